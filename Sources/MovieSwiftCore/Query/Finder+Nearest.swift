import Platform

extension Finder {
  /// For a query whose bare words no film has all of, returns the films that have the rarest of those words. Each
  /// film's reason names its words. The query's other terms still apply.
  package func nearest(to query: Query, limit: Int = 5) throws -> [FilmRow] {
    let (typed, rest) = query.separatingWords
    let words = RememberedWords(typed)
    guard typed.count > 1, !words.all.isEmpty else { return [] }
    let candidates = try films(matching: rest).keyed(by: \.id)
    let holders = try words.all.map { word -> [MovieID] in
      let test = QueryCompiler.text(RememberedWords.stem(of: word), in: nil)
      return try database.rows(of: "SELECT f.id FROM film f WHERE f.collected AND \(test)") { $0.movie(0) }
    }
    let total = try database.integer("SELECT count(*) FROM film WHERE collected") ?? 0
    let matches = words.matches(holders: holders, among: total) { film in candidates[film].map { $0.votes ?? 0 } }
    return matches.prefix(limit).compactMap { match in
      var film = candidates[match.film]
      film?.reason = "has " + match.words.map { "“\($0)”" }.listed()
      return film
    }
  }
}
