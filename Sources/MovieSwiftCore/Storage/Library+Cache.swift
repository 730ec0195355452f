import Platform

/// What the cache holds, and what may be dropped from it.
extension Library {
  package struct CacheCounts: Equatable, Sendable {
    package let collected: Int
    /// Of those in the collection.
    package let detailed: Int
    package let others: Int
    package let pages: Int
  }

  package func cacheCounts() throws -> CacheCounts {
    let sql = """
      SELECT sum(collected), sum(collected AND detailed), sum(NOT collected AND fetched IS NOT NULL),
        (SELECT count(*) FROM page) FROM film
      """
    return try database.rows(sql) {
      CacheCounts(collected: $0.count(0), detailed: $0.count(1), others: $0.count(2), pages: $0.count(3))
    }[0]
  }

  package func localFilmCount() throws -> Int {
    try database.integer("SELECT count(*) FROM film WHERE collected AND id < 0") ?? 0
  }

  package func isCollectionEmpty() throws -> Bool {
    try database.integer("SELECT 1 FROM film WHERE collected LIMIT 1") == nil
  }

  package func undetailedCount() throws -> Int {
    try database.integer("SELECT count(*) FROM film WHERE collected AND id > 0 AND NOT detailed AND NOT gone") ?? 0
  }

  /// What was fetched before `cutoff` and belongs to no film in the collection. Quick enough to ask on every run.
  func strays(before cutoff: Date) throws -> (movies: [MovieID], pages: [String]) {
    let movies = try database.rows("SELECT id FROM film WHERE NOT collected AND fetched < ?", [cutoff]) { $0.movie(0) }
    var pages = try database.rows("SELECT id FROM page WHERE film IS NULL AND fetched < ?", [cutoff]) { $0.text(0) }
    for movie in movies { pages += try database.rows("SELECT id FROM page WHERE film = ?", [movie]) { $0.text(0) } }
    return (movies, pages.compactMap { $0 })
  }

  func everythingCached() throws -> (movies: [MovieID], pages: [String]) {
    (
      try database.rows("SELECT id FROM movie") { $0.movie(0) },
      try database.rows("SELECT id FROM page") { $0.text(0) ?? "" }
    )
  }

  /// The collection's TMDB films whose details were not fetched since `cutoff`, or were in another language.
  func filmsNeedingDetails(since cutoff: Date, language: String) throws -> [MovieID] {
    let sql = """
      SELECT id FROM film LEFT JOIN movie USING (id) WHERE collected AND id > 0
        AND (NOT detailed OR gone OR fetched < ? OR body ->> '$.details.textLanguage' <> ?)
      """
    return try database.rows(sql, [cutoff, language]) { $0.movie(0) }
  }

  /// The collection's films whose data is older than `cutoff`.
  package func overdueFilms(before cutoff: Date) throws -> [MovieID] {
    try database.rows("SELECT id FROM film WHERE collected AND NOT gone AND fetched < ?", [cutoff]) { $0.movie(0) }
  }

  /// Gives the disk back the room that deleted rows took.
  func compact() throws { try database.script("VACUUM") }

  package func collectionPosterPaths() throws -> [String] {
    try database.rows("SELECT DISTINCT poster FROM film WHERE collected AND poster IS NOT NULL") { $0.text(0) ?? "" }
  }

  /// Newest first.
  func pageKeys(startingWith prefix: String, limit: Int) throws -> [String] {
    try database.rows(
      "SELECT id FROM page WHERE id >= ?1 AND id < ?1 || char(1114111) ORDER BY fetched DESC, rowid DESC LIMIT ?2",
      [prefix, limit]
    ) { $0.text(0) ?? "" }
  }
}
