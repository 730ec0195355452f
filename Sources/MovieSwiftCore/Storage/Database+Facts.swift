import Platform

extension Database {
  /// Gathers the user's facts about those of the films that are local. A poster comes without its bytes.
  func facts(of films: [MovieID]) throws -> [MovieID: FilmFacts] {
    guard let local = films.filter({ $0.tmdbID == nil }).nonEmpty else { return [:] }
    var gathered: [MovieID: FilmFacts] = [:]
    let sql = """
      SELECT json_remove(body, '$.facts.poster.data') FROM own_fact
      WHERE json_extract(body, '$.film') IN (SELECT +value FROM json_each(?)) ORDER BY id
      """
    try forEachRow(sql, [local.json.text]) { row in
      let fact: OwnFact = try row.decoded(0)
      for name in FilmFacts.Name.allCases where fact.facts.only(name) != nil {
        gathered[fact.film, default: FilmFacts()].take(name, from: fact.facts)
      }
    }
    return gathered
  }
}

extension Library {
  /// The rows of a film's facts, by key.
  package func ownFacts(of film: MovieID) throws -> [String: OwnFact] {
    try DataKinds.ownFacts.rows(of: [film], in: self)
  }

  /// The bytes of a poster that the user gave a film.
  package func ownPoster(at path: String) throws -> [UInt8]? {
    let films = try database.rows("SELECT id FROM film WHERE id < 0 AND poster = ? LIMIT 1", [path]) { $0.movie(0) }
    let posters = try DataKinds.ownFacts.rows(of: films, in: self).values.compactMap(\.facts.poster)
    return posters.first { $0.path == path }?.data.map(Array.init)
  }
}
