import Platform

/// A table of `(id, body)` rows that holds one dictionary of the state.
struct CodableTable<Key: RowKey, Value: Equatable & Codable & Sendable> {
  let database: Database
  /// One of the schema's own names, never a user's text.
  let name: StaticString

  func row(_ key: Key) throws -> Value? {
    try database.rows("SELECT body FROM \(name) WHERE id = ?", [key]) { try $0.decoded(0) as Value }.first
  }

  func all() throws -> [Key: Value] {
    var rows: [Key: Value] = [:]
    try database.forEachRow("SELECT id, body FROM \(name)") { row in
      guard let key = Key(row) else { throw Problem.damaged(database.path, "a stored id can't be read") }
      rows[key] = try row.decoded(1) as Value
    }
    return rows
  }

  func load(_ extent: Reach<MoviesState>.Extent, into rows: inout [Key: Value]) throws {
    if case .everything = extent { rows = try all() }
    for key in extent.keys(as: Key.self) { rows[key] = try row(key) }
  }

  func write(_ changes: [RowChange<Key, Value>]) throws {
    for change in changes {
      if let value = change.after {
        try database.run(
          "INSERT INTO \(name) (id, body) VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
          [change.key, SQLValue.json(value)])
      } else {
        try database.run("DELETE FROM \(name) WHERE id = ?", [change.key])
      }
    }
  }
}

extension Database {
  var movies: CodableTable<MovieID, Movie> { CodableTable(database: self, name: "movie") }
  var records: CodableTable<MovieID, FilmRecord> { CodableTable(database: self, name: "record") }
  var customLists: CodableTable<CustomList.ID, CustomList> { CodableTable(database: self, name: "list") }
  var fanClub: CodableTable<Int, Person> { CodableTable(database: self, name: "fan") }
  var aliases: CodableTable<MovieID, MovieID> { CodableTable(database: self, name: "alias") }
  var importedFilms: CodableTable<String, ImportedFilm> { CodableTable(database: self, name: "imported_film") }
  var importSources: CodableTable<String, ImportSource> { CodableTable(database: self, name: "import_source") }
  var sync: CodableTable<String, SyncState> { CodableTable(database: self, name: "sync") }
  var filters: CodableTable<String, DiscoverFilter> { CodableTable(database: self, name: "filter") }
}

extension Reach.Extent {
  /// The rows that it names one by one.
  func keys<Key>(as type: Key.Type) -> [Key] {
    if case .rows(let keys) = self { keys.compactMap { $0.base as? Key } } else { [] }
  }
}

/// A dictionary's key, as a row's first column.
protocol RowKey: SQLConvertible, Hashable, Codable {
  init?(_ row: Row)
}

extension MovieID: RowKey {
  init?(_ row: Row) { self = row.movie(0) }
}

extension Int: RowKey {
  init?(_ row: Row) { self = row.count(0) }
}

extension String: RowKey {
  init?(_ row: Row) { self = row.text(0) ?? "" }
}

extension UUID: RowKey {
  init?(_ row: Row) { self.init(uuidString: row.text(0) ?? "") }
}
