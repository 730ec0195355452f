import Platform

extension Clients {
  /// A run that changes this many films, as an import does, is too much to leave for tomorrow's snapshot.
  private static let largeChange: Int = 100

  private var snapshots: Snapshots { Snapshots(ofLibrary: library.path) }

  /// For the end of a run: one a day, and only if the run changed the collection.
  package func takeSnapshotIfDue() throws {
    guard let count = store.changedFilms,
      count >= Self.largeChange || !isFresh(snapshots.all(.daily).first?.taken, for: .days(1))
    else { return }
    try snapshots.take(of: library.database, for: .daily, at: now())
  }

  /// Replaces the collection, after copying the library. Returns the copy's path.
  package func restore(_ backup: Backup, named name: String) throws -> (change: Change, copy: String) {
    let copy = try snapshots.take(of: library.database, for: .restore, at: now())
    let summary = "Restored \(backup.state.collectionSize.counted("film")) from \(name)"
    return (
      try commit([.overwrite(backup.state)], summary, unchanged: "Your collection is already as \(name) has it"), copy
    )
  }
}
