import Platform

/// A film that the user has seen, as statistics count it. It is valid only inside the closure that is given it.
package struct SeenFilm {
  /// Each raw value is the index of a column of names in the query.
  package enum Facet: Int32, CaseIterable {
    case decade = 5
    case genre, language, director, actor, country
  }

  fileprivate let row: Row

  package var id: MovieID { row.movie(0) }
  package var rating: Rating? { row.rating(1) }
  package var runtime: Int? { row.integer(2) }
  package var score: Double? { row.real(3) }
  package var votes: Int? { row.integer(4) }
  /// Whether TMDB has yet to be asked for its countries.
  package var awaitsCountries: Bool { row.flag(11) }
  package var releaseDate: CalendarDate? { row.date(12) }

  /// The names come as bytes, since making a `String` of each would be most of the work of counting them.
  package func forEachName(of facet: Facet, _ body: (UnsafeBufferPointer<UInt8>) -> Void) {
    row.forEachName(facet.rawValue, body)
  }
}

/// A viewing, as statistics count it.
package struct CountedViewing {
  package let id: Int
  package let film: MovieID
  package let date: CalendarDate?
  package let rating: Rating?
  package let isRewatch: Bool
  package let tags: [String]
  package let company: [String]
}

/// What the index knows of a film's kind, beyond its row.
package struct FilmFacets {
  package var actors: [String] = []
  package var keywords: [String] = []
  package var language: String?
}

/// Where a film was made and in what language, as two-letter codes.
package struct FilmOrigin: Sendable {
  package let countries: [String]
  package let language: String?
}

/// What statistics and taste are worked out from.
extension Library {
  /// Calls `body` for each film that is seen or rated, or with a `year`, for each that was watched in it.
  package func forEachSeenFilm(in year: Int?, _ body: (SeenFilm) -> Void) throws {
    let watched: SQL? = year.map { "f.id IN (SELECT film FROM viewing WHERE date / 10000 = \($0))" }
    let sql: SQL = """
      SELECT f.id, f.rating, f.runtime, f.score, f.votes, (f.released / 100000) || '0s', f.genres, f.language,
        f.directors, t.actors, m.countries, m.film IS NULL AND f.id > 0 AND NOT f.gone, f.released
      FROM film f LEFT JOIN film_trait t ON t.film = f.id LEFT JOIN film_making m ON m.film = f.id
      WHERE \(watched ?? "f.collected AND (f.seen OR f.rating IS NOT NULL)")
      """
    try database.forEachRow(sql.text, sql.values) { body(SeenFilm(row: $0)) }
  }

  package func forEachViewing(in year: Int?, _ body: (CountedViewing) -> Void) throws {
    let sql = "SELECT id, film, date, rating, rewatch, tags, company FROM viewing WHERE ?1 IS NULL OR date / 10000 = ?1"
    try database.forEachRow(sql, [year]) { row in
      body(
        CountedViewing(
          id: row.count(0), film: row.movie(1), date: row.date(2), rating: row.rating(3), isRewatch: row.flag(4),
          tags: row.names(5), company: row.names(6)))
    }
  }

  /// The origin of each film in the collection.
  package func origins() throws -> [MovieID: FilmOrigin] {
    var origins: [MovieID: FilmOrigin] = [:]
    let sql = "SELECT id, countries, language FROM film LEFT JOIN film_making ON film = id WHERE collected"
    try database.forEachRow(sql) { row in
      origins[row.movie(0)] = FilmOrigin(countries: row.names(1), language: row.text(2))
    }
    return origins
  }

  package func ratedFilms() throws -> [FilmRow] {
    try database.rows("SELECT \(FilmRow.columns) FROM film f WHERE collected AND rating IS NOT NULL", [], FilmRow.init)
  }

  package func facets(of film: MovieID) throws -> FilmFacets {
    let sql = "SELECT actors, keywords, language FROM film LEFT JOIN film_trait ON film = id WHERE id = ?"
    let found = try database.rows(sql, [film]) { row in
      FilmFacets(actors: row.names(0), keywords: row.names(1), language: row.text(2))
    }
    return found.first ?? FilmFacets()
  }
}
