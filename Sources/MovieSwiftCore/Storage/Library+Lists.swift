import Platform

/// A list of any kind, without its films.
package struct ListInfo: Equatable, Sendable {
  package let id: ListID
  package let name: String
  package var description: String?
  package var query: String?

  package init(_ list: BuiltInList) { (id, name) = (.builtIn(list), list.rawValue) }

  init(_ list: CustomList) {
    (id, name, description, query) = (.custom(list.id), list.name, list.description, list.query)
  }

  /// For a sentence: `your wishlist`, `“Space horror”`.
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

package enum SortKey: String, CaseIterable, Sendable {
  case position, added, watched, release, title, rating, score, popularity, runtime
}

package struct Ordering: Equatable, Sendable {
  package var key: SortKey?
  package var isReversed: Bool
  package var limit: Int?

  package init(_ key: SortKey? = nil, reversed: Bool = false, limit: Int? = nil) {
    self.key = key
    isReversed = reversed
    self.limit = limit
  }

  /// Unknown values come last either way. `position` and `added` are the SQL for those keys; ties keep `position`.
  func sql(position: String, added: String) -> String {
    let (column, highestFirst): (String, Bool) =
      switch key ?? .position {
      case .position: (position, false)
      case .added: (added, false)
      case .watched: ("f.watched", false)
      case .release: ("f.released", false)
      case .title: ("f.sort_title", false)
      case .runtime: ("f.runtime", false)
      case .rating: ("f.rating", true)
      case .score: ("f.score", true)
      case .popularity: ("f.popularity", true)
      }
    let direction = { (descends: Bool) in descends ? "DESC" : "ASC" }
    return """
      ORDER BY \(column) \(direction(highestFirst != isReversed)) NULLS LAST, \(position) \(direction(isReversed)), f.id
      LIMIT \(limit ?? -1)
      """
  }
}

extension Library {
  /// The built-in lists, then the user's by name.
  package func lists() throws -> [ListInfo] {
    try BuiltInList.allCases.map(ListInfo.init)
      + database.customLists.all().values.sorted(on: { Folding.caseless($0.name) }).map(ListInfo.init)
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

  package func progress(of list: ListInfo) throws -> ListProgress {
    let sql = """
      SELECT count(*), count(s.film) FROM entry e LEFT JOIN entry s ON s.film = e.film AND s.list = 'seen'
      WHERE e.list = ?
      """
    return try database.rows(sql, [list.id]) { ListProgress(count: $0.count(0), seen: $0.count(1)) }[0]
  }

  package func films(on list: ListInfo, _ order: Ordering = Ordering()) throws -> [FilmRow] {
    let startsAtTop = (order.key ?? .position) == .position && !order.isReversed
    let sql = """
      SELECT \(FilmRow.columns), e.position, e.added, e.note
      FROM (SELECT film, added, note, row_number() OVER (ORDER BY rank) AS position
            FROM (SELECT film, added, note, rank FROM entry WHERE list = ? ORDER BY rank LIMIT ?)) e
      CROSS JOIN film f ON f.id = e.film \(order.sql(position: "e.position", added: "e.added"))
      """
    return try database.rows(sql, [list.id, startsAtTop ? order.limit ?? -1 : -1]) { row in
      var film = FilmRow(row)
      let first = FilmRow.columnCount
      film.place = FilmRow.Place(position: row.count(first), added: row.date(first + 1), note: row.text(first + 2))
      return film
    }
  }

  /// Nil if the film is not on the list.
  package func entry(for movie: MovieID, on list: ListID) throws -> ListEntry? {
    try database.rows("SELECT added, note FROM entry WHERE film = ? AND list = ?", [movie, list]) {
      ListEntry(movie: movie, added: $0.date(0), note: $0.text(1))
    }.first
  }

  package func cover(of list: ListID) throws -> FilmRow? {
    try database.integer("SELECT film FROM cover WHERE list = ?", [list]).flatMap { try row(MovieID(number: $0)) }
  }
}
