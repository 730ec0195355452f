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

  /// The friend's opinions, by each film's id here. Where two of their rows are one film, they are joined, unless only
  /// one of them is sure.
  package func opinions(of friend: Friend) throws -> [MovieID: Friend.Opinion] {
    var opinions: [MovieID: Friend.Opinion] = [:]
    for case (var opinion, let film?) in zip(friend.opinions, try films(of: friend)) {
      if opinion.tmdbID == nil, opinion.year == nil { opinion.doubt = .noYear }
      guard let first = opinions[film], first.doubt == nil || opinion.doubt != nil else {
        opinions[film] = opinion
        continue
      }
      guard first.doubt != nil || opinion.doubt == nil else { continue }
      opinions[film]?.rating = first.rating ?? opinion.rating
      opinions[film]?.lists = (first.lists + opinion.lists).uniqued()
    }
    return opinions
  }

  /// The friend's opinions of films that neither TMDB nor the collection could identify.
  package func unidentifiedOpinions(of friend: Friend) throws -> [Friend.Opinion] {
    try zip(friend.opinions, films(of: friend)).filter { _, film in film == nil }.map { opinion, _ in opinion }
  }

  /// Returns the film of each opinion. One that is known only by name counts for the film of the collection that has
  /// just that title and year. So does one that the user has as a local film.
  private func films(of friend: Friend) throws -> [MovieID?] {
    let keys = friend.opinions.map { Folding.key($0.title) }
    var byName: [String: [(film: MovieID, year: Int?)]] = [:]
    let sql: SQL = """
      SELECT n.key, f.id, f.released FROM film_name n JOIN film f ON f.id = n.film
      WHERE n.key IN (SELECT value FROM json_each(\(keys.json.text))) AND f.collected
      """
    try database.forEachRow(sql.text, sql.values) { row in
      byName[row.text(0) ?? "", default: []].append((row.movie(1), row.date(2)?.year))
    }
    return zip(friend.opinions, keys).map { opinion, key in
      let namesakes = (byName[key] ?? []).filter { $0.year == opinion.year }
      let matched = opinion.tmdbID.map(MovieID.tmdb)
      guard namesakes.count == 1 else { return matched }
      return namesakes[0].film.tmdbID == nil ? namesakes[0].film : matched ?? namesakes[0].film
    }
  }
}
