import MovieSwiftCore

package struct RestoreService: Sendable {
  private let library: Library
  private let store: LibraryStore

  package init(library: Library, store: LibraryStore) {
    self.library = library
    self.store = store
  }

  /// Replaces the collection, after copying the library. Returns the copy's path.
  package func restore(_ backup: Backup) async throws -> (change: Change, copy: String) {
    let plan = try backup.plan(restoringInto: library)
    let copy = try await store.takeSnapshot(for: .restore)
    let saved = try await store.apply(plan, orPlanAgain: backup.plan)
    let unchanged = "Your collection is already as \(backup.name) has it"
    return (Change(isChanged: !saved.patch.isEmpty, summary: saved.patch.isEmpty ? unchanged : saved.summary), copy)
  }
}
