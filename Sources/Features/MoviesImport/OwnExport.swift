import MovieSwiftCore
import MoviesMerge
import Platform

/// Recognizes the items in this program's own export, however they have been matched, renamed or edited since.
///
/// No trace says what such an export was made from. But the library keeps its past values, and a claim that has one of
/// those is known to be out of date.
struct OwnExport {
  /// A film here that a row may be about.
  struct Candidate {
    /// The id that the film had when it went by the row's name.
    let formerID: MovieID
    /// The film's record as it is now.
    let record: FilmRecord
  }

  let library: Library
  /// The state must have the lists and the aliases loaded.
  let state: MoviesState

  private var past: PastValues { library.pastValues }

  /// Gives each list the id of the list here that it was exported from. A name or description that the user has changed
  /// since is replaced by the present one.
  func recognizing(_ lists: [SourceList]) throws -> [SourceList] {
    let mine = state.customLists.values.sorted(on: { Folding.caseless($0.name) })
    let byName = mine.keyed { Folding.caseless($0.name) }
    let bySlug = Dictionary(zip(OwnFormat.slugs(ofLists: mine.map(\.name)), mine)) { first, _ in first }
    return try lists.map { given in
      var list = given
      switch list.naming {
      case .sourcesOwn: break
      case .usersName: list.ownID = try byName[Folding.caseless(list.name)]?.id ?? self.list(formerlyNamed: list.name)
      case .slug(let slug): list.ownID = try bySlug[slug]?.id ?? self.list(formerlyNamed: slug)
      }
      guard list.isSourcesOwn, let here = list.ownID.flatMap({ state.customLists[$0] }) else { return list }
      let digests = try past.digests(of: .list(.custom(here.id)))
      if digests.contains(Field.name.digest(of: list.name)) { list.name = here.name }
      if digests.contains(Field.description.digest(of: list.description)) { list.description = here.description }
      return list
    }
  }

  func wasRemoved(_ item: ItemKey) throws -> Bool {
    try past.digests(of: item).contains(Field.exists.digest(of: Field.yes))
  }

  /// The films of the collection that have or had the row's id or name. One that was forgotten is not among them, so
  /// an export brings it back whole.
  func candidates(for row: SourceRow) throws -> [Candidate] {
    let clue = row.clue
    if let number = clue.tmdbID { return try [candidate(.tmdb(number))].compactMap { $0 } }
    if let uid = row.localFilm?.hiddenID, let id = try library.identities.film(for: .own(uid)) {
      return try [candidate(id)].compactMap { $0 }
    }
    var ids = try library.localFilms(titled: [clue.title])
    for case .film(let key) in try past.items(whose: .title, was: clue.title) {
      if let id = try library.identities.film(for: key), id.tmdbID == nil { ids.append(id) }
    }
    return try ids.uniqued().sorted().filter { try hasOrHad(clue.year, $0) }.compactMap(candidate).filter { candidate in
      candidate.record.film.imdbID.agrees(with: clue.imdbID)
    }
  }

  private func list(formerlyNamed name: String) throws -> CustomList.ID? {
    for case .list(.custom(let id)) in try past.items(whose: .name, was: name) where state.customLists[id] != nil {
      return id
    }
    return nil
  }

  private func hasOrHad(_ year: Int?, _ film: MovieID) throws -> Bool {
    if let record = try library.record(film), record.film.year == year { return true }
    guard let key = try library.identities.key(of: film) else { return false }
    return try past.digests(of: .film(key)).contains(Field.year.digest(of: year?.description))
  }

  /// Follows a film through every link and correction, to the record that it has now.
  private func candidate(_ first: MovieID) throws -> Candidate? {
    var pending = [first]
    var visited: Set<MovieID> = []
    while let id = pending.popLast() {
      guard visited.insert(id).inserted else { continue }
      if let record = try library.record(id) { return Candidate(formerID: first, record: record) }
      if let linked = state.aliases[id] {
        pending.append(linked)
      } else if let key = try library.identities.key(of: id) {
        for case .film(let successor) in try past.items(whose: .film, was: key.description) {
          if let film = try library.identities.film(for: successor) { pending.append(film) }
        }
      }
    }
    return nil
  }
}
