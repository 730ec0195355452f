import Platform

/// Answers questions of the collection, from the index alone and never the network.
package struct Finder: Sendable {
  /// Puts films in the order of the user's taste, best first unless reversed.
  package typealias TasteRanking = @Sendable ([FilmRow], _ reversed: Bool) throws -> [FilmRow]

  let library: Library
  let settings: Settings
  private let rankByTaste: TasteRanking
  let onFault: @Sendable (ListFault) -> Void
  let onWarning: @Sendable (String) -> Void

  /// When a film joined the first of the lists that it is on.
  static let firstAdded: SQL = "(SELECT min(added) FROM entry WHERE film = f.id)"

  /// `onFault` is told of each smart list that counted as empty, and `onWarning` of films that a query could not judge.
  package init(
    library: Library, settings: Settings, rankByTaste: @escaping TasteRanking,
    onFault: @escaping @Sendable (ListFault) -> Void = { _ in },
    onWarning: @escaping @Sendable (String) -> Void = { _ in }
  ) {
    self.library = library
    self.settings = settings
    self.rankByTaste = rankByTaste
    self.onFault = onFault
    self.onWarning = onWarning
  }

  var database: Database { library.database }
  var columns: SQL { SQL(trusted: FilmRow.columns) }

  /// By default whole titles come first, then other matches in titles, then the rest, each group by title.
  package func films(matching query: Query, _ order: Ordering = Ordering()) throws -> [FilmRow] {
    try films(where: "f.collected AND \(condition(for: query))", ranking: query, order)
  }

  /// `filter` narrows the list without changing its films' positions. A smart list that can't be worked out throws.
  package func films(on list: ListInfo, _ order: Ordering = Ordering(), filter: Query = .everything) throws -> [FilmRow]
  {
    let narrowing = try compiling { compiler in
      if list.query == nil { compiler.listOfAdded = list.id }
      return try compiler.condition(for: filter)
    }
    if list.query != nil {
      let membership = try compiling { try $0.membership(of: list) }
      var films = try films(where: "\(membership) AND \(narrowing)", ranking: .everything, order)
      for index in films.indices { films[index].place = FilmRow.Place(position: index + 1, added: nil, note: nil) }
      return films
    }
    let startsAtTop = order.key == .position && !order.isReversed && filter == .everything
    let sql: SQL = """
      SELECT \(columns), e.position, e.added, e.note
      FROM (SELECT film, added, note, row_number() OVER (ORDER BY rank) AS position
            FROM (SELECT film, added, note, rank FROM entry WHERE list = \(list.id) ORDER BY rank LIMIT \(startsAtTop ? order.limit ?? -1 : -1))) e
      CROSS JOIN film f ON f.id = e.film WHERE \(narrowing) \(order.sql(natural: ["e.position"], added: "e.added"))
      """
    let films = try database.rows(of: sql) { row in
      var film = FilmRow(row)
      let first = FilmRow.columnCount
      film.place = FilmRow.Place(position: row.count(first), added: row.date(first + 1), note: row.text(first + 2))
      return film
    }
    return try finished(films, order)
  }

  package func progress(of list: ListInfo) throws -> ListProgress { try progress(of: [list])[0] }

  package func progress(of lists: [ListInfo]) throws -> [ListProgress] {
    try zip(lists, memberships(of: lists)).map { list, membership in
      let sql: SQL =
        membership.map { "SELECT count(*), sum(f.seen) FROM film f WHERE \($0)" }
        ?? "SELECT count(*), count(s.film) FROM entry e LEFT JOIN entry s ON s.film = e.film AND s.list = 'seen' WHERE e.list = \(list.id)"
      return try database.rows(of: sql) { ListProgress(count: $0.count(0), seen: $0.count(1)) }[0]
    }
  }

  /// Returns each smart list's present films in order of title, and nil for each other list.
  package func presentFilms(on lists: [ListInfo]) throws -> [[MovieID]?] {
    try memberships(of: lists).map { membership in
      guard let membership else { return nil }
      return try database.rows(
        of: "SELECT f.id FROM film f WHERE \(membership) ORDER BY f.sort_title, f.released, f.id"
      ) {
        $0.movie(0)
      }
    }
  }

  /// Returns the faults of the lists that can't be worked out, without calling `onFault`.
  package func faults(among lists: [ListInfo]) throws -> [ListFault] {
    var compiler = QueryCompiler(library: library, settings: settings)
    _ = try lists.map { try compiler.membershipOrNothing(of: $0) }
    let asked = Set(lists.map(\.id))
    return compiler.faults.filter { asked.contains($0.list.id) }.uniqued(by: \.list.id)
  }

  /// Returns what keeps the list, or a smart list inside it, from being worked out.
  package func firstFault(within list: ListInfo) throws -> ListFault? {
    var compiler = QueryCompiler(library: library, settings: settings)
    _ = try compiler.membershipOrNothing(of: list)
    return compiler.faults.first ?? compiler.missingList.map { ListFault(list: list, problem: $0) }
  }

  /// Refuses a query that the list of this name could not hold.
  package func check(_ text: String, forListNamed name: String) throws {
    try compiling { try $0.check(Query(text), forListNamed: name) }
  }

  /// Those of `films` that fit, whether they are in the collection or only cached.
  package func films(among films: [MovieID], matching query: Query) throws -> [FilmRow] {
    let ids = films.map(\.number).json.text
    return try self.films(
      where: "f.id IN (SELECT value FROM json_each(\(ids))) AND \(condition(for: query))", ranking: .everything,
      Ordering())
  }

  private func condition(for query: Query) throws -> SQL { try compiling { try $0.condition(for: query) } }

  private func memberships(of lists: [ListInfo]) throws -> [SQL?] {
    try compiling { compiler in try lists.map { try compiler.membershipOrNothing(of: $0) } }
  }

  func compiling<Value>(_ body: (inout QueryCompiler) throws -> Value) throws -> Value {
    var compiler = QueryCompiler(library: library, settings: settings)
    let value = try body(&compiler)
    compiler.faults.uniqued(by: \.list.id).forEach(onFault)
    if compiler.readsProduction,
      case let count = try library.countLackingProduction(orGenders: compiler.fields.contains(.directorGender)),
      count > 0
    {
      onWarning(
        "The countries, studios and crew of \(count.counted("film")) are unknown until you run `movies refresh`.")
    }
    return value
  }

  private func films(where condition: SQL, ranking query: Query, _ order: Ordering) throws -> [FilmRow] {
    let natural = Self.titleRanking(for: query) + ["f.sort_title", "f.released"]
    let ordering = order.sql(natural: natural, added: Self.firstAdded)
    return try finished(
      database.rows(of: "SELECT \(columns) FROM film f WHERE \(condition) \(ordering)", FilmRow.init), order)
  }

  /// The ascending keys that put whole titles first, then other matches in titles. A query with no words has none.
  static func titleRanking(for query: Query) -> [SQL] {
    let words = query.wantedTerms.filter { $0.field == nil || $0.field == .title }.map(\.value)
    guard let inTitle = SQL(joining: words.map { "(\(QueryCompiler.text($0, in: "title")))" }, with: "+") else {
      return []
    }
    return ["f.id NOT IN (\(QueryCompiler.films(called: words.joined(separator: " "))))", "-\(inTitle)"]
  }

  /// Does what `finished` does, for items of which a film may have several. The limit counts the items.
  func finished<Item>(_ items: [Item], of film: (Item) -> FilmRow, _ order: Ordering) throws -> [Item] {
    guard order.key == .taste else { return items }
    let byFilm = Dictionary(grouping: items) { film($0).id }
    let films = try finished(items.map(film).uniqued(by: \.id), order)
    return Array(films.flatMap { byFilm[$0.id] ?? [] }.prefix(order.limit ?? .max))
  }

  /// Puts the films in order of taste if the ordering asks for that, since SQL can't.
  func finished(_ films: [FilmRow], _ order: Ordering) throws -> [FilmRow] {
    guard order.key == .taste else { return films }
    return Array(try rankByTaste(films, order.isReversed).prefix(order.limit ?? .max))
  }
}
