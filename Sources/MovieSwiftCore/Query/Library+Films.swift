import Platform

/// Looks films up in the collection, the cache and the starter films alike.
extension Library {
  package func movie(_ id: MovieID) throws -> Movie? {
    let (cached, facts) = (try database.table(DataKinds.movies).row(id), try database.facts(of: [id])[id])
    return try Movie(cached: cached, record: record(id), facts: facts) ?? StarterFilms.movie(id)
  }

  package func record(_ id: MovieID) throws -> FilmRecord? { try database.table(DataKinds.records).row(id) }

  /// A local film that was linked goes by its TMDB id.
  package func currentID(for id: MovieID) throws -> MovieID { try database.table(DataKinds.aliases).row(id) ?? id }

  package func movie(imdbID: String) throws -> Movie? {
    try movies("SELECT id FROM film WHERE imdb = ? ORDER BY collected DESC, id < 0 LIMIT 1", [imdbID]).first
  }

  /// The films whose whole title, as shown, original or English, is this one.
  package func movies(titled title: String) throws -> [Movie] {
    let key = Folding.key(title)
    let stored = try movies("SELECT film FROM film_name WHERE key = ?", [key])
    return (stored + StarterFilms.movies(keyed: key)).uniqued(by: \.id)
  }

  package func row(_ id: MovieID) throws -> FilmRow? {
    try database.rows("SELECT \(FilmRow.columns) FROM film f WHERE id = ?", [id], FilmRow.init).first
      ?? StarterFilms.movie(id).map(FilmRow.init)
  }

  /// Returns the films' rows, with the user's marks. A film that could not be cached still gets a row.
  package func rows(for movies: [Movie]) throws -> [FilmRow] {
    try database.read { try movies.map { try row($0.id) ?? FilmRow($0) } }
  }

  /// Returns only what came from TMDB, and nothing from the user's record or the starter films.
  package func cachedMovie(_ id: MovieID) throws -> Movie? { try database.table(DataKinds.movies).row(id) }

  /// Whether any of the films is in the collection with nothing cached of it.
  package func lacksDetails(ofAny films: [MovieID]) throws -> Bool {
    try films.contains { film in
      try film.tmdbID != nil && row(film)?.isCollected == true && database.table(DataKinds.movies).body(film) == nil
    }
  }

  /// Finds every known film whose title has words that start with those of `text`. Whole titles come first.
  package func search(_ text: String, year: Int? = nil, limit: Int) throws -> [FilmRow] {
    let key = Folding.key(text)
    let terms = FullText.terms(text)
    let wholeTitles = "SELECT film FROM film_name WHERE key = ?2"
    let stored = try database.rows(
      """
      SELECT \(FilmRow.columns), f.id IN (\(wholeTitles)) AS whole FROM film f
      WHERE f.id IN (SELECT rowid FROM title_text(?1) UNION ALL \(wholeTitles)) AND (?3 IS NULL OR released / 10000 = ?3)
      ORDER BY whole DESC, votes DESC, id LIMIT ?4
      """, [terms.map(FullText.prefixPhrase).joined(separator: " ").nonEmpty ?? "\"\"", key, year, limit]
    ) { (row: FilmRow($0), isWhole: $0.flag(FilmRow.columnCount)) }
    let starters = StarterFilms.movies(startingAs: terms, orKeyed: key).filter { year == nil || $0.year == year }
    let found = try stored + rows(for: starters).map { ($0, Folding.key($0.title) == key) }
    return Array((found.filter(\.isWhole) + found.filter { !$0.isWhole }).map(\.row).uniqued(by: \.id).prefix(limit))
  }

  /// The best known of the cached films that fit a filter, and that the user has neither seen nor wished for.
  package func undecidedFilms(_ filter: DiscoverFilter) throws -> [FilmRow] {
    let years = (filter.firstYear ?? 0)...(filter.lastYear ?? 9_999)
    let sql = """
      SELECT \(FilmRow.columns) FROM film f WHERE id > 0 AND NOT seen AND NOT wished AND NOT gone
        AND (?1 IS NULL OR instr(genres, ?1)) AND ifnull(released, 0) / 10000 BETWEEN ?2 AND ?3
      ORDER BY votes DESC LIMIT 400
      """
    let cached = try database.rows(sql, [filter.genre?.name, years.lowerBound, years.upperBound], FilmRow.init)
    let starters = try rows(for: StarterFilms.all.filter { filter.genre == nil && years.contains($0.year ?? 0) })
    return (cached + starters.filter { !$0.isSeen && !$0.isWished }).uniqued(by: \.id)
  }

  /// Titles as a shell can complete them, with the year where two films share one.
  package func namesInCollection(startingAs text: String) throws -> [String] {
    let start = Folding.words(text).first ?? ""
    let sql =
      "SELECT id, title, released / 10000 FROM film WHERE collected AND substr(sort_title, 1, length(?1)) = ?1 ORDER BY sort_title"
    let films = try database.rows(sql, [start]) { Film(id: $0.movie(0), title: $0.text(1) ?? "", year: $0.integer(2)) }
    let namesakes = Dictionary(grouping: films, by: \.title)
    return films.map { namesakes[$0.title]?.count == 1 ? $0.title : $0.label }
  }

  package func fanClub() throws -> [Person] { try database.table(DataKinds.fanClub).all().values.sorted(on: \.name) }

  package func filters() throws -> [DiscoverFilter] {
    try database.table(DataKinds.filters).all().values.sorted(on: \.name)
  }

  package func isFollowing(_ person: Int) throws -> Bool { try followedPerson(person) != nil }

  package func filter(named name: String) throws -> DiscoverFilter? {
    try database.table(DataKinds.filters).row(Folding.caseless(name))
  }

  package func syncState() throws -> SyncState { try database.table(DataKinds.sync).row(SyncState.key) ?? SyncState() }

  private func movies(_ idQuery: String, _ values: [any SQLConvertible]) throws -> [Movie] {
    try database.rows(idQuery, values) { try movie($0.movie(0)) }.compactMap { $0 }
  }
}
