import Platform

/// Maps the parts of `MoviesState` to their tables. Call it inside a transaction.
struct StateTables {
  let database: Database

  private var entries: EntryTable { EntryTable(database: database) }

  /// Replaces what `reach` covers with what is on the disk. The cache is only ever loaded row by row.
  func load(_ reach: Reach<MoviesState>, into state: inout MoviesState) throws {
    if case .everything = reach[\.movies] { (state.movies, state.pages) = ([:], [:]) }
    for id in reach[\.movies].keys(as: MovieID.self) { state.movies[id] = try database.movies.row(id) }
    for key in reach[\.pages].keys(as: String.self) { state.pages[key] = try database.page(key) }

    try database.records.load(reach[\.records], into: &state.records)
    try database.fanClub.load(reach[\.fanClub], into: &state.fanClub)
    try database.filters.load(reach[\.filters], into: &state.filters)
    try database.sync.load(reach[\.sync], into: &state.sync)
    try database.aliases.load(reach[\.aliases], into: &state.aliases)
    try database.importedFilms.load(reach[\.importedFilms], into: &state.importedFilms)
    try database.importSources.load(reach[\.importSources], into: &state.importSources)

    try database.customLists.load(reach[\.customLists], into: &state.customLists)
    var lists = reach[\.customLists].keys(as: CustomList.ID.self).map(ListID.custom)
    if case .everything = reach[\.customLists] { lists = state.customLists.keys.map(ListID.custom) }
    for list in BuiltInList.allCases {
      if case .everything = reach[list.keyPath] { lists.append(.builtIn(list)) }
    }
    for list in lists { state[list] = try entries.contents(of: list) }
  }

  /// Writes only what differs, and brings the index up to date with it.
  func write(from old: MoviesState, to new: MoviesState) throws {
    let patch = Patch(from: old, to: new)
    let movies = old.movies.changes(to: new.movies)
    try database.movies.write(movies)
    try write(old.pages.changes(to: new.pages))
    try database.records.write(patch.records)
    try database.customLists.write(patch.customLists)
    try database.fanClub.write(patch.fanClub)
    try database.filters.write(patch.filters)
    try database.sync.write(patch.syncChanges)
    try database.aliases.write(patch.aliases)
    try database.importedFilms.write(patch.importedFilms)
    try database.importSources.write(patch.importSources)
    for splice in patch.contents { try entries.write(splice, giving: new[splice.list] ?? ListContents()) }
    try raiseCounters(past: patch)

    let index = FilmIndex(database: database)
    for id in (movies.map(\.key) + patch.films).uniqued() { try index.update(id) }
  }

  private func write(_ pages: [RowChange<String, CachedPage>]) throws {
    for change in pages {
      try database.run("DELETE FROM page WHERE id = ?", [change.key])
      guard let page = change.after else { continue }
      try database.run("INSERT INTO page VALUES (?, ?, ?, ?)", [change.key, page.fetchedAt, page.film, page.body])
    }
  }

  /// Ids that came from elsewhere, as in a backup, must not be handed out again either.
  private func raiseCounters(past patch: Patch) throws {
    let (records, imported) = (patch.records.compactMap(\.after), patch.importedFilms.compactMap(\.after))
    let films = records.map(\.film.id) + imported.map(\.film) + patch.aliases.map(\.key)
    let viewings = records.flatMap(\.viewings).map(\.id) + imported.flatMap(\.facts).compactMap(\.viewingID)
    if let lowest = films.map(\.number).min(), lowest < 0 { try database.raise(.localFilm, to: -lowest) }
    if let highest = viewings.max() { try database.raise(.viewing, to: highest) }
  }
}

extension Database {
  func page(_ key: String) throws -> CachedPage? {
    try rows("SELECT body, fetched, film FROM page WHERE id = ?", [key]) {
      CachedPage(
        body: $0.text(0) ?? "", fetchedAt: $0.instant(1) ?? .distantPast, film: $0.integer(2).map(MovieID.init(number:))
      )
    }.first
  }
}
