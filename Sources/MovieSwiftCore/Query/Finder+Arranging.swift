import Platform

extension Finder {
  /// Filters and sorts rows that need not be in the collection, such as a filmography. Each stays as it was given, and
  /// the default ordering keeps their order.
  package func arrange(_ rows: [FilmRow], matching query: Query, _ order: Ordering = Ordering()) throws -> [FilmRow] {
    var compiler = QueryCompiler(library: library, settings: settings)
    compiler.searchesEveryTitle = true
    let fitting = try compiler.condition(for: query)
    compiler.faults.uniqued(by: \.list.id).forEach(onFault)
    // A film that the cache could not keep has no row in the index, and is sorted as one of which nothing is known.
    let given: SQL = """
      (SELECT key AS place, value AS film FROM json_each(\(rows.map(\.id.number).json.text))) given
      LEFT JOIN film f ON f.id = given.film
      """
    if compiler.readsDetails {
      let lacking: SQL = compiler.readsProduction ? "f.id NOT IN (SELECT film FROM film_making)" : "NOT f.detailed"
      let sql: SQL = "SELECT count(*) FROM \(given) WHERE f.id > 0 AND \(lacking)"
      let count = try database.rows(of: sql) { $0.count(0) }[0]
      if count > 0 { onWarning("The filter can't judge \(count.counted("film")) whose details were never fetched.") }
    }
    let ordering = order.sql(natural: ["given.place"], added: Self.firstAdded)
    let arranged = try database.rows(of: "SELECT given.place FROM \(given) WHERE \(fitting) \(ordering)") { row in
      rows[row.count(0)]
    }
    return try finished(arranged, order)
  }
}
