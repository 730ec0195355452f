import Foundation

@testable import MovieSwiftCore

let someDay = CalendarDate("2026-03-15")!
let alien = Film(id: .tmdb(348), title: "Alien", year: 1979)
let aliens = Film(id: .tmdb(679), title: "Aliens", year: 1986)

extension Seeded {
  /// Any action, on few enough films and lists that actions meet. Many are refused, which is part of the test.
  mutating func action(in state: MoviesState, viewingID: Int) -> MoviesAction {
    let number = number(1...7)
    let film = Film(id: number > 5 ? .local(number) : .tmdb(number), title: "Film \(number)", year: 1990 + number)
    let custom = UUID(uuidString: "00000000-0000-0000-0000-00000000000\(self.number(1...3))")!
    let list = chance(2) ? ListID.custom(custom) : .builtIn(pick(BuiltInList.allCases))
    let name = pick(["Noir", "noir", "Space", "Seen", " ", "100%'; --"])
    let rating = Rating(halves: self.number(0...10))
    let date = CalendarDate(pick(["2020-01-02", "2021-05", "2019", "unknown"]))
    var viewing = Viewing(id: viewingID, date: date, rating: rating, isRewatch: chance(2), note: text(), tags: [text()])
    if chance(3) { (viewing.company, viewing.isSpoiler, viewing.isPrivate) = ([text()], chance(2), chance(2)) }
    let logged = state.records[film.id]?.viewings.first?.id ?? 0
    switch self.number(0...30) {
    case 0, 1: return .createCustomList(custom, name: name)
    case 2: return .renameCustomList(custom, to: name)
    case 3: return .describeCustomList(custom, as: text())
    case 4: return chance(2) ? .deleteCustomList(custom) : .setCustomListQuery(custom, to: pick([nil, "is:seen"]))
    case 5...10: return .add(film, to: list, on: someDay)
    case 11: return .remove(film.id, from: list)
    case 12, 13: return .moveMovie(film.id, list: list, to: self.number(0...6))
    case 14: return .setCover(film.id, list: list)
    case 15: return .setListNote(film.id, list: list, to: text())
    case 16: return .rate(film, rating, on: someDay)
    case 17: return .logViewing(viewing, of: film, on: someDay)
    case 18:
      return chance(2)
        ? .removeViewing(logged, of: film.id)
        : .editViewing(Viewing(id: logged, date: date, rating: rating), of: film.id)
    case 19: return chance(2) ? .setNote(film, to: text()) : .editLocalFilm(Film(id: film.id, title: text()))
    case 20: return chance(2) ? .forget(film.id) : .setMovies([Movie(id: film.id, title: text())])
    case 21: return chance(2) ? .unfollow(number) : .follow(Person(id: number, name: text()))
    case 22:
      var filter = DiscoverFilter()
      filter.name = name
      return chance(3) ? .removeFilter(named: name) : .saveFilter(filter)
    case 23: return .chooseForSync(custom, !chance(3))
    case 25:
      var details = Copy.Details()
      details.note = text()
      let copy = Copy(
        id: self.number(1...4), uid: String(hiddenIDFrom: String(next())), film: film.id, added: nil, details: details)
      return pick([
        .addCopy(copy, of: film), .editCopy(copy.id, from: Copy.Details(), to: details), .removeCopy(copy.id),
      ])
    case 28:
      let goal = Goal(name: name, count: self.number(0...3), query: nil, from: someDay, to: someDay)
      return chance(3) ? .removeGoal(named: name) : .setGoal(goal)
    case 29:
      let opinion = Friend.Opinion(
        tmdbID: film.id.tmdbID, title: text(), year: film.year, rating: rating, lists: [.seen])
      return chance(3)
        ? .removeFriend(named: name) : .keepFriend(Friend(name: name, renewed: someDay, opinions: [opinion]))
    case 30:
      var facts = FilmFacts()
      facts.directors = [text()]
      let fact = MoviesAction.setOwnFact(
        chance(4) ? nil : OwnFact(film: film.id, facts: facts), key: "\(number)/directors")
      return .group([.add(film, to: .builtIn(.wishlist), on: someDay), fact], summary: "Described")
    case 24: return plannedChange(to: state, about: film)
    default:
      return .group(
        [action(in: state, viewingID: viewingID * 2), action(in: state, viewingID: viewingID * 2 + 1)], summary: "Two")
    }
  }
}

extension MoviesState {
  var viewingCount: Int { records.values.map(\.viewings.count).reduce(0, +) }

  /// The user's own data.
  var withoutCache: MoviesState {
    var state = self
    state.movies = [:]
    return state
  }

  /// After `count` random actions, of which the refused are passed over.
  static func random(_ count: Int, using random: inout Seeded, from start: MoviesState = MoviesState()) -> MoviesState {
    (0..<count).reduce(start) { state, _ in
      let action = random.action(in: state, viewingID: random.number(1...1 << 30) << 12)
      return (try? moviesStateReducer(state: state, action: action)) ?? state
    }
  }
}

extension Seeded {
  /// A change to the parts that only plans write.
  fileprivate mutating func plannedChange(to state: MoviesState, about film: Film) -> MoviesAction {
    var next = state
    let key = "file-\(number(1...2))"
    let row = RowKey.key(film.id.description, in: key)
    let decision = MatchDecision(source: key, clue: FilmClue(title: text()), film: film.id, basis: .byTitle)
    next.matchDecisions[row] = chance(4) ? nil : decision
    next.provenance[row] = next.matchDecisions[row].map { _ in Provenance(traces: [Trace(.noted(text()))]) }
    next.importSources[key] = chance(4) ? nil : ImportSource(service: "file", name: text())
    next.aliases[.local(number(8...9))] = chance(4) ? nil : film.id
    let part = CopyFiles.Part(path: "/" + text(), size: 1, modified: 1)
    next.copyFiles[number(1...2)] = chance(4) ? nil : CopyFiles(root: "/", kind: .video, parts: [part])
    next.scanFolders["/" + key] = chance(4) ? nil : someDay
    let change = GuardedPatch(from: PartialState(state: state), to: next, summary: "Planned")
    // In a group it is guarded by its rows alone, and not by the library's revision.
    return .group([.apply(change)], summary: change.summary)
  }
}
