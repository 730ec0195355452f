import Platform

extension Library {
  /// The collection's films that are not matched yet: they were kept by title, and TMDB has never been asked about them.
  /// The user's own films are not among them, nor those that `match` has looked up in vain.
  package func filmsNotMatchedYet() throws -> [MovieID] {
    let local = try database.rows("SELECT id FROM film WHERE collected AND id < 0") { $0.movie(0) }
    guard !local.isEmpty else { return [] }
    let lookedUp: [MovieID] = try machineValues.value(named: LibraryStore.lookedUpFilmsName) ?? []
    let sql: SQL = """
      SELECT body ->> '$.film' AS film FROM match_decision
      WHERE json_extract(body, '$.film') IN (SELECT +value FROM json_each(\(local.json.text))) GROUP BY film
      HAVING min(body ->> '$.link' = \(MatchDecision.Basis.notAsked.rawValue))
      """
    let waiting = try database.rows(of: sql) { $0.text(0).flatMap(MovieID.init) }.compactMap { $0 }
    let settled = try usersOwnFilms(among: waiting).union(lookedUp)
    return waiting.filter { !settled.contains($0) }
  }
}
