import Platform

/// A list of any kind, without its films.
package struct ListInfo: Equatable, Sendable {
  package let id: ListID
  package let name: String
  package var description: String?
  package var query: String?

  package init(_ list: BuiltInList) {
    id = .builtIn(list)
    name = list.rawValue
  }

  init(_ list: CustomList) {
    id = .custom(list.id)
    name = list.name
    description = list.description
    query = list.query
  }

  /// The list's name for use in a heading.
  package var title: String { if case .builtIn = id { name.startingUpper } else { name } }

  /// The list's name for use in a sentence, as in `your wishlist` or `“Space horror”`.
  package var label: String {
    switch id {
    case .builtIn(.wishlist): "your wishlist"
    case .builtIn(let list): "your \(list.rawValue) films"
    case .custom: "“\(name)”"
    }
  }
}

package struct ListProgress: Equatable, Sendable {
  package let count: Int
  package let seen: Int
}

extension ListProgress {
  package init(_ films: [FilmRow]) { self.init(count: films.count, seen: films.count(where: \.isSeen)) }
}

extension Library {
  /// The built-in lists, then the user's by name.
  package func lists() throws -> [ListInfo] {
    try BuiltInList.allCases.map(ListInfo.init)
      + database.table(DataKinds.customLists).all().values.sorted(on: { Folding.caseless($0.name) }).map(ListInfo.init)
  }

  package func findList(named name: String) throws -> ListInfo? {
    if let list = BuiltInList(named: name) { return ListInfo(list) }
    let key = Folding.caseless(name)
    return try lists().first { Folding.caseless($0.name) == key }
  }

  package func list(named name: String) throws -> ListInfo {
    if let list = try findList(named: name) { return list }
    let guess = try Spelling.nearest(to: name, among: lists().map(\.name))
    throw Problem(
      .notFound, "You have no list named “\(name)”.",
      guess.map { "Did you mean “\($0)”?" } ?? "Run `movies list` to see your lists.")
  }

  /// Returns nil if the film is not on the list.
  package func entry(for movie: MovieID, on list: ListID) throws -> ListEntry? {
    try database.rows("SELECT added, note FROM entry WHERE film = ? AND list = ?", [movie, list]) {
      ListEntry(movie: movie, added: $0.date(0), note: $0.text(1))
    }.first
  }

  /// Returns the position, counted from 1, or zero if the film is not on the list.
  package func position(of movie: MovieID, on list: ListID) throws -> Int {
    let sql =
      "SELECT count(*) FROM entry WHERE list = ?1 AND rank <= (SELECT rank FROM entry WHERE list = ?1 AND film = ?2)"
    return try database.integer(sql, [list, movie]) ?? 0
  }

  package func entries(on list: ListID) throws -> [ListEntry] {
    try EntryTable(database: database).contents(of: list).entries
  }

  /// The entries from the first of these films on the list to the last, and the films just outside them.
  package func stretch(of list: ListID, holding films: [MovieID]) throws
    -> (above: MovieID?, entries: [ListEntry], below: MovieID?)
  {
    let ranks = try films.compactMap { film in
      try database.integer("SELECT rank FROM entry WHERE film = ? AND list = ?", [film, list])
    }
    guard let first = ranks.min(), let last = ranks.max() else { return (nil, [], nil) }
    let sql = "SELECT film, added, note FROM entry WHERE list = ? AND "
    let entry = { (row: Row) in ListEntry(movie: row.movie(0), added: row.date(1), note: row.text(2)) }
    return (
      try database.rows(sql + "rank < ? ORDER BY rank DESC LIMIT 1", [list, first], entry).first?.movie,
      try database.rows(sql + "rank BETWEEN ? AND ? ORDER BY rank", [list, first, last], entry),
      try database.rows(sql + "rank > ? ORDER BY rank LIMIT 1", [list, last], entry).first?.movie
    )
  }

  package func coverID(of list: ListID) throws -> MovieID? {
    try database.integer("SELECT film FROM cover WHERE list = ?", [list]).map(MovieID.init(number:))
  }

  package func cover(of list: ListID) throws -> FilmRow? { try coverID(of: list).flatMap(row) }
}
