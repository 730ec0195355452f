import Platform

/// Tells this library's backups from another's. A library takes the id of a backup that it restores.
package struct LibraryIDs {
  private static let name: String = "lineage"

  let values: MachineValues

  /// Every id that the library has had, the present one last.
  package func ids() throws -> [String] { try values.value(named: Self.name) ?? [] }

  func adopt(_ id: String) throws { try values.set(ids().filter { $0 != id } + [id], named: Self.name) }
}

extension Library {
  package var libraryIDs: LibraryIDs { LibraryIDs(values: machineValues) }
}
