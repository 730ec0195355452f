import Platform

/// Notes which items each change touches, in that change's own transaction, until they are sealed for other machines.
/// It is off until the library first joins a shared folder.
package struct Journal {
  package struct Status: Codable, Equatable, Sendable {
    /// Whether any item may have changed, as after joining or a restore.
    package var isWhole: Bool = false
    /// Restores that stand and have not been sent. Sending one needs the user's word.
    package var restores: Int = 0
  }

  private static let name: String = "journal"

  let database: Database

  /// Nil while it is off.
  package func status() throws -> Status? { try MachineValues(database: database).value(named: Self.name) }

  package func start() throws { if try status() == nil { try set(Status(isWhole: true)) } }

  /// `isImported` says that an import, and not the user's hand, last changed it.
  package func items() throws -> [(key: ItemKey, isImported: Bool)] {
    try database.rows("SELECT item, imported FROM journal") { row in
      guard let key = row.text(0).flatMap(ItemKey.init) else {
        throw Problem.damaged(database.path, "a stored id can't be read")
      }
      return (key, row.flag(1))
    }
  }

  package func isEmpty() throws -> Bool {
    try status()?.isWhole != true && database.integer("SELECT 1 FROM journal LIMIT 1") == nil
  }

  package func clear() throws {
    try database.run("DELETE FROM journal")
    if try status() != Status() { try set(Status()) }
  }

  func note(_ patch: Patch, madeBy action: MoviesAction, over status: Status) throws {
    let kind = action.ownKind
    if patch.origin == .restore {
      var isUndone = false
      if case .undo = kind { isUndone = true }
      return try set(Status(isWhole: true, restores: max(0, status.restores + (isUndone ? -1 : 1))))
    }
    var origin = Patch.Origin.edit
    // Undoing or redoing anything is the user's own change.
    if case .apply = kind { origin = patch.origin }
    guard origin != .news else { return }
    for key in try patch.items(namedBy: Identities(database: database)) {
      try database.run("REPLACE INTO journal VALUES (?, ?)", [key.description, origin == .imported])
    }
  }

  private func set(_ status: Status) throws { try MachineValues(database: database).set(status, named: Self.name) }
}

extension Library {
  package var journal: Journal { Journal(database: database) }
}
