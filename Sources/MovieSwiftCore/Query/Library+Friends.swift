import Platform

/// What friends' exports say.
extension Library {
  package func friends() throws -> [Friend] {
    try database.table(DataKinds.friends).all().sorted(on: \.key).map(\.value)
  }

  package func friendNames() throws -> [String] {
    try database.rows("SELECT body ->> '$.name' FROM friend ORDER BY id") { $0.text(0) ?? "" }
  }

  package func findFriend(named name: String) throws -> Friend? {
    try database.table(DataKinds.friends).row(Folding.caseless(name))
  }

  package func friend(named name: String) throws -> Friend {
    if let friend = try findFriend(named: name) { return friend }
    let guess = try Spelling.nearest(to: name, among: friendNames())
    throw Problem(
      .notFound, "You keep no export of a friend named “\(name)”.",
      guess.map { "Did you mean “\($0)”?" } ?? "Add one with `movies friend add NAME PATH`.")
  }

  /// The friend's opinions, by each film's id here. One that is known only by name counts for the film of the collection
  /// that has just that title and year. So does one that the user has as a local film.
  package func opinions(of friend: Friend) throws -> [MovieID: Friend.Opinion] {
    var byName: [String: [MovieID]] = [:]
    let sql: SQL = """
      SELECT n.key || '|' || (f.released / 10000), f.id FROM film_name n JOIN film f ON f.id = n.film
      WHERE n.key IN (SELECT value FROM json_each(\(friend.opinions.map { Folding.key($0.title) }.json.text))) AND f.collected
      """
    try database.forEachRow(sql.text, sql.values) { row in
      if let name = row.text(0) { byName[name, default: []].append(row.movie(1)) }
    }
    var opinions: [MovieID: Friend.Opinion] = [:]
    for opinion in friend.opinions {
      let namesakes = opinion.year.flatMap { byName["\(Folding.key(opinion.title))|\($0)"] } ?? []
      let named = namesakes.count == 1 ? namesakes[0] : nil
      let film = named != nil && named?.tmdbID == nil ? named : opinion.tmdbID.map(MovieID.tmdb) ?? named
      if let film, opinions[film] == nil { opinions[film] = opinion }
    }
    return opinions
  }
}
