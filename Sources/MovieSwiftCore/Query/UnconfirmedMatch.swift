import Platform

/// A row that was taken for a film on weak evidence.
package struct UnconfirmedMatch: Equatable, Sendable {
  package let film: Film
  package let clue: FilmClue
  package let doubt: MatchDoubt
  /// The file or the service that the row came from. Nil for a film that the user made by hand.
  package let source: String?
  package let rating: Rating?
  package let lastWatched: CalendarDate?

  /// The row's own title and year, as in "Confessions (2023)".
  package var rowLabel: String { Film(id: film.id, title: clue.title, year: clue.year).label }
}

extension UnconfirmedMatch: JSONConvertible {
  package var json: JSON {
    .object(["title": clue.title, "year": clue.year, "source": source, "reason": doubt.rawValue])
  }
}

extension UnconfirmedMatch {
  /// The first test is spelt as in the index `match_doubt`, or SQLite would read every imported row.
  fileprivate static let isMarked: SQL = #"instr(body, '"doubt"') AND json_extract(body, '$.doubt') NOTNULL"#

  /// The condition on the `film` table as `f`. Only TMDB's films are marked, so each id starts with "tmdb:".
  static let condition: SQL = """
    (f.collected AND f.id IN (
      SELECT CAST(substr(json_extract(body, '$.film'), 6) AS INTEGER) FROM match_decision WHERE \(isMarked)))
    """
}

extension Library {
  package func unconfirmedFilms() throws -> [MovieID] {
    try database.rows(of: "SELECT f.id FROM film f WHERE \(UnconfirmedMatch.condition)") { $0.movie(0) }
  }

  /// Returns the collection's or one film's unconfirmed matches, by title. Rows with one name and film count once.
  package func unconfirmedMatches(of film: MovieID? = nil) throws -> [UnconfirmedMatch] {
    let isOfFilm: SQL = film.map { "json_extract(body, '$.film') = \($0.description)" } ?? "1"
    return try database.read {
      let sql: SQL = "SELECT id, body FROM match_decision WHERE \(UnconfirmedMatch.isMarked) AND \(isOfFilm)"
      let rows = try database.rows(of: sql) { (key: $0.text(0) ?? "", decision: try $0.decoded(1) as MatchDecision) }
      let matches = try rows.sorted(on: \.key).compactMap(unconfirmedMatch)
      let name = { (match: UnconfirmedMatch) in "\(Folding.spaced(match.rowLabel)) \(match.film.id)" }
      return matches.uniqued(by: name).sorted(on: name)
    }
  }

  private func unconfirmedMatch(ofRow key: String, _ decision: MatchDecision) throws -> UnconfirmedMatch? {
    guard let doubt = decision.doubt, let row = try row(decision.film), row.isCollected else { return nil }
    let source = try importSource(decision.source)
    let claims = try provenance(key)?.traces.map(\.lastSeen) ?? []
    return UnconfirmedMatch(
      film: row.film, clue: decision.clue, doubt: doubt, source: source?.name ?? source?.service,
      rating: claims.first { $0.slot == .rating }?.rating,
      lastWatched: claims.filter(\.isViewing).compactMap(\.date).max())
  }
}
