import Platform

/// Finding a film by something other than its exact title or id.
extension Library {
  /// The films known here whose folded title passes a test: the collection's first, then the best known.
  package func movies(onlyCollected: Bool, limit: Int, titled fits: (_ folded: String) -> Bool) throws -> [Movie] {
    var found: [(id: MovieID, isCollected: Int, votes: Int)] = []
    let sql = "SELECT id, sort_title, collected, votes FROM film" + (onlyCollected ? " WHERE collected" : "")
    try database.forEachRow(sql) { row in
      if fits(row.text(1) ?? "") { found.append((row.movie(0), row.count(2), row.count(3))) }
    }
    let best = found.sorted { ($0.isCollected, $0.votes) > ($1.isCollected, $1.votes) }.prefix(limit).map(\.id)
    let starters = onlyCollected ? [] : StarterFilms.all.filter { fits(Folding.spaced($0.title)) }.map(\.id)
    return try (best + starters).uniqued().compactMap(movie)
  }
}
