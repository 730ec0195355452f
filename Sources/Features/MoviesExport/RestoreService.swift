import MovieSwiftCore
import MoviesCatalog
import Platform

package struct RestoreService: Sendable {
  private let library: Library
  private let store: LibraryStore
  private let notify: @Sendable (Notice) -> Void

  package init(library: Library, store: LibraryStore, notify: @escaping @Sendable (Notice) -> Void) {
    self.library = library
    self.store = store
    self.notify = notify
  }

  /// Replaces the collection, after copying the library. Returns the copy's path, if it could be made.
  package func restore(_ backup: Backup) async throws -> (change: Change, copy: String?) {
    let plan = try backup.plan(restoringInto: library)
    for list in backup.state.listsInCircles {
      notify(.warning("The smart list “\(list)” contained itself, so its query is now in its description."))
    }
    let copy = try await copyLibrary()
    let saved = try await store.apply(plan, orPlanAgain: backup.plan)
    let unchanged = "Your collection is already as \(backup.name) has it"
    return (Change(isChanged: !saved.patch.isEmpty, summary: saved.patch.isEmpty ? unchanged : saved.summary), copy)
  }

  /// A restore can be undone, so the lack of a copy must not stand in the way of recovering.
  private func copyLibrary() async throws -> String? {
    do {
      return try await store.takeSnapshot(for: .restore)
    } catch  where error is FileError || Problem(error).detail == .unwritable {
      notify(.warning("No copy of the library could be kept. `movies undo` takes the restore back."))
      return nil
    }
  }
}
