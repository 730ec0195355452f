import MovieSwiftCore
import MoviesCollection
import MoviesServices
import MoviesShelf
import Platform

extension BrowserEffect {
  /// The change is saved first and at once. What needs the network follows, without holding up the next job.
  static func perform(_ job: Job, deck: Deck?, environment: [String: String]) -> Self {
    Effect { services, dispatch in
      let result = await Result.of { try await services.perform(job.kind, deck: deck ?? Deck()) }
      try dispatch(.jobFinished(id: job.id, result))

      if case .openTrailer(let film) = job.kind {
        return try dispatch(.told(await services.openTrailer(of: film, environment: environment)))
      }
      guard services.api.unavailableReason == nil, let films = try? result.get().films.prefix(100) else { return }
      let bare = try films.filter { try services.library.row($0)?.isCollected == true }.compactMap(
        services.library.movie
      )
      .filter { $0.details == nil && $0.id.tmdbID != nil }
      guard !bare.isEmpty else { return }
      _ = try await services.pictures.files(at: services.details.completing(bare).compactMap(\.posterPath))
      try dispatch(.collectionChanged)
    }
  }
}

extension Services {
  fileprivate func perform(_ job: Job.Kind, deck: Deck) async throws -> Job.Outcome {
    let change: Change
    switch job {
    case .toggle(let films, let name): change = try await toggle(films, onListNamed: name)
    case .remove(let films, let list): change = try await lists.remove(films, from: list)
    case .create(let name, let films):
      change = try await films.isEmpty ? lists.create(name) : lists.add(whole(films), toListNamed: name)
    case .nudge(let film, let list, let step):
      change = try await lists.move(film, on: list, to: max(1, library.position(of: film.id, on: list.id) + step))
    case .send(let films, let list, let typed): change = try await send(films, on: list, to: typed)
    case .rename(let list, let name): change = try await lists.rename(list, to: name)
    case .delete(let list): change = try await lists.delete(list)
    case .rate(let films, let stars): change = try await diary.rate(whole(films), Rating.typed(stars))
    case .save(let form): change = try await save(form)
    case .removeViewings(let ids): change = try await diary.remove(ids.map { try finder.diaryEntry(String($0)) })
    case .renameTag(let old, let new): change = try await diary.renameTag(old, to: new)
    case .removeTag(let name): change = try await diary.removeTag(name)
    case .nameOwnFilm(let name): return .named(try await resolver.film(FilmName(name), for: .changingLocal).film)
    case .own(let films, let typed):
      var details = Copy.Details()
      details.format = Copy.format(named: typed.beforeAndAfterComma.0)
      details.place = typed.beforeAndAfterComma.1
      change = try await copies.own(whole(films), as: details).change
    case .lend(let copy, let typed):
      let due = try typed.beforeAndAfterComma.1.map { try CalendarDate.due($0, today: clock.today) }
      change = try await copies.lend(copy, to: typed.beforeAndAfterComma.0, due: due)
    case .getBack(let copy): change = try await copies.takeBack(copy)
    case .toggleFollowing(let credit):
      let person = Person(id: credit.person, name: credit.name)
      let isFollowed = try library.fanClub().contains { member in member.id == person.id }
      change = try await isFollowed ? fanClub.unfollow(person) : fanClub.follow(person)
    case .decide(let verdict):
      let outcome = try await discover.decide(verdict, in: deck)
      return .decided(outcome.change, outcome.deck)
    case .takeBack:
      let outcome = try await discover.takeBack(in: deck)
      return .decided(outcome.change, outcome.deck)
    case .match(let film, let target):
      change = try await matching.apply([matching.answer(film, is: target.map { try whole([$0])[0] })])
    case .settle(let match, let target):
      change = try await matching.settle(match, as: target.map { try whole([$0])[0] })
    case .undo(let agreed): return try await undo(agreed: agreed)
    case .redo: change = try await history.redo()
    case .openTrailer(let film): change = Change(isChanged: false, summary: "Looking for the trailer of \(film.label)")
    }
    return .changed(change)
  }

  private func undo(agreed: Int?) async throws -> Job.Outcome {
    do {
      return .changed(try await history.undoOwnWork(orStep: agreed))
    } catch let news as HistoryService.IsNews {
      return .metNews(step: news.step, summary: news.summary)
    }
  }

  /// A row has no IMDb id, and the user's record should.
  private func whole(_ films: [Film]) throws -> [Film] {
    try films.map { film in try library.movie(film.id)?.film ?? film }
  }

  private func toggle(_ films: [Film], onListNamed name: String) async throws -> Change {
    let list = try library.list(named: name)
    let isOnIt = try films.allSatisfy { film in try library.entry(for: film.id, on: list.id) != nil }
    return try await isOnIt ? lists.remove(films, from: list) : lists.add(whole(films), toListNamed: name)
  }

  private func send(_ films: [Film], on list: ListInfo, to typed: String) async throws -> Change {
    guard let position = typed.trimmed.digits, position > 0 else {
      throw Problem(.badInput, "“\(typed)” is no place in a list.", "Give a number, from 1 for the top.")
    }
    guard films.count > 1 else { return try await lists.move(films[0], on: list, to: position) }
    return try await lists.add(whole(films), toListNamed: list.name, at: position)
  }

  private func save(_ form: DiaryForm) async throws -> Change {
    let knownTags = form.tags.tags.isEmpty ? [] : try diary.tags().map(\.name)
    var draft = try form.draft(today: clock.today, knownTags: knownTags)
    switch form.subject {
    case .newViewing(let films):
      if draft.isRewatch == nil, films.count == 1, let day = try form.day(today: clock.today) {
        draft.isRewatch = try diary.wasSeen(films[0].id, before: day)
      }
      return try await diary.watch(whole(films), draft).change
    case .viewing(let viewing, _):
      let entry = try finder.diaryEntry(String(viewing.id))
      draft.note = draft.note.map { typed in form.note(typed, keepingNewsIn: entry.viewing.note) }
      return try await diary.edit(entry, draft)
    case .note(let film):
      guard let note = draft.note else { return Change(isChanged: false, summary: "Nothing changed") }
      return try await diary.setNote(
        form.note(note, keepingNewsIn: library.record(film.id)?.note), on: whole([film])[0])
    }
  }

  fileprivate func openTrailer(of film: Film, environment: [String: String]) async -> BrowserState.Status {
    do {
      guard let address = try await details.extras(of: Movie(film)).videos.first?.address else {
        return BrowserState.Status(text: "TMDB has no trailer for \(film.label).")
      }
      // The address is only ever an argument, and the browser is left to run on by itself.
      let browser = environment["BROWSER"]?.nonBlank ?? System.opener
      let script = "command -v \(browser.prefix { $0 != " " }) || exit 1; \(browser) \"$1\" &"
      let isOpen = Subprocess.run(["sh", "-c", script, "sh", address], environment: environment, quietly: true) == 0
      return BrowserState.Status(text: isOpen ? "Opening \(address)" : "Set BROWSER to open \(address)")
    } catch {
      return BrowserState.Status(text: Problem(error).description, isError: true)
    }
  }
}

extension String {
  fileprivate var beforeAndAfterComma: (String, String?) {
    let first = prefix { $0 != "," }
    return (first.trimmed, dropFirst(first.count + 1).trimmed.nonEmpty)
  }
}
