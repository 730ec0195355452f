extension Database {
  private static let changeCounter: String = "change"

  func counter(_ name: String) throws -> Int { try integer("SELECT value FROM counter WHERE name = ?", [name]) ?? 0 }

  func raise(_ counter: Library.Counter, to value: Int) throws { try raise(counter.rawValue, to: value) }

  func raiseChangeCount(to value: Int) throws { try raise(Self.changeCounter, to: value) }

  func raise(_ name: String, to value: Int) throws {
    try run(
      "INSERT INTO counter VALUES (?, ?) ON CONFLICT DO UPDATE SET value = max(value, excluded.value)", [name, value])
  }

  /// How often the user's data has changed. It only rises, even with an undo.
  func changeCount() throws -> Int { try counter(Self.changeCounter) }

  func countChange() throws {
    try run("INSERT INTO counter VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1", [Self.changeCounter])
  }
}

extension Library {
  /// Call it inside a transaction.
  func revision() throws -> Revision {
    var revision = Revision()
    revision.changes = try database.changeCount()
    revision.lastIDs.viewing = try database.counter(Counter.viewing.rawValue)
    revision.lastIDs.localFilm = try database.counter(Counter.localFilm.rawValue)
    for kind in DataKinds.userRows where kind.isNumbered {
      revision.lastIDs.rows[kind.name] = try database.counter(kind.name)
    }
    return revision
  }
}

extension Library {
  /// A number that differs after any change to the user's data.
  package func changeCount() throws -> Int { try database.changeCount() }
}
