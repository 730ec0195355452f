import Platform

extension Finder {
  /// Returns the copies that a query finds. Its words also look in what was typed into each copy, and its terms about
  /// copies are about the copy itself. In the ordering, `added` is when the copy was, and the limit counts copies.
  package func copies(matching query: Query, _ order: Ordering = Ordering(.title)) throws
    -> [(film: FilmRow, copy: ShelvedCopy)]
  {
    try library.read {
      let all = try library.allCopies().sorted { left, right in
        (left.copy.added?.packed ?? 0, left.copy.id) < (right.copy.added?.packed ?? 0, right.copy.id)
      }
      let fitting = try compiling { compiler in
        compiler.copyTexts = CopyTexts(of: query.hasWords ? all.map(\.copy) : [])
        return try compiler.condition(for: query)
      }
      let pairs = all.map { [$0.copy.id, $0.copy.film.number] }.json.text
      let natural = order.key == .position ? Self.titleRanking(for: query) : []
      let ordering = order.sql(natural: natural + ["f.sort_title", "f.released", "f.id", "c.id"], added: "c.arrival")
      let sql: SQL = """
        SELECT \(columns), c.arrival
        FROM (SELECT key AS arrival, value ->> 0 AS id, value ->> 1 AS film FROM json_each(\(pairs))) c
        CROSS JOIN film f ON f.id = c.film WHERE \(fitting) \(ordering)
        """
      let found = try database.rows(of: sql) { row in (film: FilmRow(row), copy: all[row.count(FilmRow.columnCount)]) }
      return try finished(found, of: \.film, order)
    }
  }
}
