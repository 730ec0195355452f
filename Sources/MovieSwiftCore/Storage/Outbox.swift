import Platform

/// Notes which items each change touches, in that change's own transaction, until they are made into a batch. It is off
/// until the library first joins a shared folder.
package struct Outbox {
  package struct Status: Codable, Equatable, Sendable {
    /// Whether any item may have changed, as after joining or a restore.
    package var isWhole: Bool = false
    /// The number of restores that are neither undone nor sent. The user must confirm sending one.
    package var restores: Int = 0
  }

  package struct Entry {
    package let item: ItemKey
    /// Whether an import or a scan, and not the user, last changed the item.
    package let isImported: Bool
    package let withdrawal: Withdrawal?
  }

  private static let name: String = "journal"
  private static let importsName: String = "imports"

  let database: Database

  /// Returns nil while the outbox is off.
  package func status() throws -> Status? { try MachineValues(database: database).value(named: Self.name) }

  package func start() throws {
    guard try status() == nil else { return }
    try set(Status(isWhole: true))
    try noteImports(database.table(DataKinds.importSources).all().values.flatMap(\.fingerprints))
  }

  package func entries() throws -> [Entry] {
    try database.rows("SELECT item, imported, withdraws FROM journal") { row in
      guard let key = row.text(0).flatMap(ItemKey.init) else {
        throw Problem.damaged(database.path, "a stored id can't be read")
      }
      return Entry(item: key, isImported: row.flag(1), withdrawal: row.text(2).map(Withdrawal.init))
    }
  }

  /// The fingerprints of the exports that were imported on this machine, and not undone.
  package func importsHere() throws -> Set<String> {
    try MachineValues(database: database).value(named: Self.importsName) ?? []
  }

  package func noteImports(_ fingerprints: [String]) throws { try setImports(importsHere().union(fingerprints)) }

  package func isEmpty() throws -> Bool {
    try status()?.isWhole != true && database.integer("SELECT 1 FROM journal LIMIT 1") == nil
  }

  package func clear() throws {
    try database.run("DELETE FROM journal")
    if try status() != Status() { try set(Status()) }
  }

  func note(_ patch: Patch, madeBy action: MoviesAction, over status: Status) throws {
    if patch.origin == .restore {
      return try set(Status(isWhole: true, restores: max(0, status.restores + (action.isUndo ? -1 : 1))))
    }
    // Undoing or redoing anything is the user's own change.
    var origin = Patch.Origin.edit
    if case .apply = action { origin = patch.origin }
    guard origin != .incoming else { return }

    var withdrawal: Withdrawal?
    if patch.origin == .scan || patch.origin == .imported && patch.before.copyFiles != patch.after.copyFiles {
      withdrawal = .scan
    } else if patch.origin == .imported, action.isUndo, let undone = patch.reversed.newFingerprints.nonEmpty {
      withdrawal = .imports(undone)
      try setImports(importsHere().subtracting(undone))
    } else if patch.origin == .imported, let new = patch.newFingerprints.nonEmpty {
      try noteImports(new)
    }
    for key in try patch.items(namedBy: HiddenIDs(database: database)) {
      let isImported = origin == .imported || origin == .scan
      try database.run("REPLACE INTO journal VALUES (?, ?, ?)", [key.description, isImported, withdrawal?.description])
    }
  }

  private func setImports(_ fingerprints: Set<String>) throws {
    try MachineValues(database: database).set(fingerprints.sorted(), named: Self.importsName)
  }

  private func set(_ status: Status) throws { try MachineValues(database: database).set(status, named: Self.name) }
}

/// Marks a change that speaks only for the machine that made it. Another machine that has the same thing from its own
/// disk, or from its own import, keeps it.
package enum Withdrawal: Equatable, Sendable, CustomStringConvertible {
  /// This machine's disks no longer have the file.
  case scan
  /// The import of the exports with these fingerprints was undone here.
  case imports([String])

  package init(_ text: String) { self = text == "scan" ? .scan : .imports(text.split(separator: " ").map(String.init)) }

  package var description: String {
    switch self {
    case .scan: "scan"
    case .imports(let fingerprints): fingerprints.joined(separator: " ")
    }
  }
}

extension Patch {
  /// The fingerprints of the exports that it brings in for the first time.
  var newFingerprints: [String] {
    after.importSources.sorted(on: \.key).flatMap { id, source in
      source.fingerprints.filter { before.importSources[id]?.fingerprints.contains($0) != true }
    }
  }
}

extension Library {
  package var outbox: Outbox { Outbox(database: database) }
}
