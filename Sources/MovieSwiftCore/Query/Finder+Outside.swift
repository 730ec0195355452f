import Platform

/// Questions about films that need be neither in the collection nor in the cache, such as a friend's.
extension Finder {
  /// Returns those of the films that fit. One that the index lacks is judged by its release date alone.
  package func ids(of films: [FilmRow], matching query: Query) throws -> Set<MovieID> {
    guard query != .everything else { return Set(films.map(\.id)) }
    let fitting = try compiling { compiler in
      compiler.searchesEveryTitle = true
      return try compiler.condition(for: query)
    }
    let given = films.map { [$0.id.number, $0.releaseDate?.packed] }.json.text
    let sql: SQL = """
      SELECT f.id FROM film f WHERE f.id IN (SELECT value ->> 0 FROM json_each(\(given))) AND \(fitting)
      """
    let bareSQL: SQL = """
      SELECT f.id FROM (SELECT \(try bareColumns()) FROM json_each(\(given))) f
      WHERE f.id NOT IN (SELECT id FROM film) AND \(fitting)
      """
    return Set(try [sql, bareSQL].flatMap { try database.rows(of: $0) { row in row.movie(0) } })
  }

  /// Returns those of TMDB's films whose own page is not in the cache.
  package func undetailed(among films: [MovieID]) throws -> [MovieID] {
    let sql: SQL = """
      SELECT value FROM json_each(\(films.map(\.number).json.text))
      WHERE value > 0 AND NOT EXISTS (SELECT 1 FROM film WHERE film.id = value AND (detailed OR gone))
      """
    return try database.rows(of: sql) { $0.movie(0) }
  }

  /// The columns of the `film` table for a JSON pair of an id and a date, with no marks and no other fact.
  private func bareColumns() throws -> SQL {
    let columns = try database.rows("SELECT name, \"notnull\" FROM pragma_table_info('film')") { row -> String in
      let name = row.text(0) ?? ""
      let value = ["id": "value ->> 0", "released": "value ->> 1"][name] ?? (row.flag(1) ? "0" : "NULL")
      return "\(value) AS \(name)"
    }
    return SQL(trusted: columns.joined(separator: ", "))
  }
}
