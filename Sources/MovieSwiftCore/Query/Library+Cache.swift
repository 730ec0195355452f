import Platform

/// What the cache holds, and what may be dropped from it.
extension Library {
  package struct CacheCounts: Equatable, Sendable {
    package let collected: Int
    /// The number of the collection's films that have their details.
    package let detailed: Int
    package let others: Int
    package let responses: Int
  }

  package func cacheCounts() throws -> CacheCounts {
    let sql = """
      SELECT sum(collected), sum(collected AND detailed), sum(NOT collected AND fetched IS NOT NULL),
        (SELECT count(*) FROM page) FROM film
      """
    return try database.rows(sql) {
      CacheCounts(collected: $0.count(0), detailed: $0.count(1), others: $0.count(2), responses: $0.count(3))
    }[0]
  }

  package func isCollectionEmpty() throws -> Bool {
    try database.integer("SELECT 1 FROM film WHERE collected LIMIT 1") == nil
  }

  package func undetailedCount() throws -> Int {
    try database.integer("SELECT count(*) FROM film WHERE collected AND id > 0 AND NOT detailed AND NOT gone") ?? 0
  }

  /// The collection's films whose countries, studios and crew `movies refresh` has yet to fetch. With `orGenders`, a
  /// film counts too if only its directors' genders are missing.
  package func countLackingProduction(orGenders: Bool = false) throws -> Int {
    let sql = """
      SELECT count(*) FROM film WHERE collected AND id > 0 AND NOT gone
        AND id NOT IN (SELECT film FROM film_making WHERE NOT ? OR director_genders NOTNULL)
      """
    return try database.integer(sql, [orGenders]) ?? 0
  }

  /// Returns what was fetched before `cutoff` and belongs to no film in the collection. It is quick enough to call on
  /// every run.
  package func unreferencedEntries(before cutoff: Date) throws -> CacheEntries {
    let movies = try database.rows("SELECT id FROM film WHERE NOT collected AND fetched < ?", [cutoff]) { $0.movie(0) }
    var keys = try database.rows("SELECT id FROM page WHERE film IS NULL AND fetched < ?", [cutoff]) { $0.text(0) }
    for movie in movies { keys += try database.rows("SELECT id FROM page WHERE film = ?", [movie]) { $0.text(0) } }
    return CacheEntries(movies: movies, responses: keys.compactMap { $0 })
  }

  package func everythingCached() throws -> CacheEntries {
    CacheEntries(
      movies: try database.rows("SELECT id FROM movie") { $0.movie(0) },
      responses: try database.rows("SELECT id FROM page") { $0.text(0) ?? "" }
    )
  }

  /// The collection's TMDB films whose details were not fetched since `cutoff`, were in another language, or lack their
  /// `Production`.
  package func filmsNeedingDetails(since cutoff: Date, language: String) throws -> [MovieID] {
    let sql = """
      SELECT id FROM film LEFT JOIN movie USING (id) WHERE collected AND id > 0
        AND (NOT detailed OR gone OR fetched < ? OR body ->> '$.details.textLanguage' <> ?
          OR id NOT IN (SELECT film FROM film_making WHERE director_genders NOTNULL))
      """
    return try database.rows(sql, [cutoff, language]) { $0.movie(0) }
  }

  /// The collection's films whose data is older than `cutoff`.
  package func overdueFilms(before cutoff: Date) throws -> [MovieID] {
    try database.rows("SELECT id FROM film WHERE collected AND NOT gone AND fetched < ?", [cutoff]) { $0.movie(0) }
  }

  package func collectionPosterPaths() throws -> [String] {
    try database.rows("SELECT DISTINCT poster FROM film WHERE collected AND poster IS NOT NULL") { $0.text(0) ?? "" }
  }
}
