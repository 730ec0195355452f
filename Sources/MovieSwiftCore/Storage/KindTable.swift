import Platform

/// The table of `(id, body)` rows that holds one kind of data.
struct KindTable<Key: RowID, Value: Codable & Sendable> {
  private let database: Database
  /// The name is one of the schema's own, and never a user's text.
  private let name: String
  private let insertion: String
  private let deletion: String

  init<Kind: AnyDataKind>(of kind: Kind, in database: Database) where Kind.Key == Key, Kind.Value == Value {
    self.database = database
    name = kind.table
    insertion = "INSERT INTO \(name) (id, body) VALUES (?, ?)"
    deletion = "DELETE FROM \(name) WHERE id = ?"
  }

  func row(_ key: Key) throws -> Value? {
    try database.rows("SELECT body FROM \(name) WHERE id = ?", [key.stored]) { try $0.decoded(0) as Value }.first
  }

  /// A row's JSON, as it is stored.
  func body(_ key: Key) throws -> String? {
    try database.rows("SELECT body FROM \(name) WHERE id = ?", [key.stored]) { $0.text(0) }.first ?? nil
  }

  func all() throws -> [Key: Value] { try rows(where: "1") }

  func rows(where condition: SQL) throws -> [Key: Value] {
    var rows: [Key: Value] = [:]
    var bodies: [(key: Key, json: String)] = []
    // Rows are decoded on every core, a few thousand at a time, so that their text is never all held at once.
    func decodeBodies() throws {
      guard let values = try? bodies.parallelMap({ try $0.json.decodedJSON(as: Value.self) }) else {
        throw Problem.damaged(database.path, "a stored row can't be read")
      }
      for (body, value) in zip(bodies, values) { rows[body.key] = value }
      bodies = []
    }
    try forEach(where: condition) { key, row in
      bodies.append((key, row.text(0) ?? ""))
      if bodies.count == 4_000 { try decodeBodies() }
    }
    try decodeBodies()
    return rows
  }

  /// Calls `read` for each row in order of id. The body is the row's first column.
  func forEach(where condition: SQL = "1", _ read: (Key, Row) throws -> Void) throws {
    try database.forEachRow("SELECT body, id FROM \(name) WHERE \(condition.text) ORDER BY id", condition.values) {
      try read($0.key(1), $0)
    }
  }

  /// Fails if the row exists, so that a row which was never loaded is never written over.
  func insert(_ body: String, for key: Key) throws {
    try database.run(insertion, [key.stored, body])
  }

  /// A nil body removes the row.
  func set(_ body: String?, for key: Key) throws {
    guard let body else { return try database.run(deletion, [key.stored]) }
    try database.run(
      insertion + " ON CONFLICT DO UPDATE SET body = excluded.body", [key.stored, body])
  }
}

extension Database {
  func table<Kind: AnyDataKind>(_ kind: Kind) -> KindTable<Kind.Key, Kind.Value> { KindTable(of: kind, in: self) }
}
