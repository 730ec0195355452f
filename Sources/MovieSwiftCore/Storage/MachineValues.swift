import Platform

/// Small values that are this machine's own. They are no part of the state, so no backup, undo or sharing touches them.
package struct MachineValues {
  let database: Database

  package func value<Value: Decodable>(named name: String) throws -> Value? {
    try database.rows("SELECT body FROM machine WHERE name = ?", [name]) { try $0.decoded(0) as Value }.first
  }

  /// A nil value removes the entry.
  package func set(_ value: (some Encodable)?, named name: String) throws {
    guard let value else { return try database.run("DELETE FROM machine WHERE name = ?", [name]) }
    try database.run("REPLACE INTO machine VALUES (?, ?)", [name, try String(json: value)])
  }
}

extension Library {
  package var machineValues: MachineValues { MachineValues(database: database) }
}
