import MovieSwiftCore
import Platform

/// Takes the automatic snapshots of the library.
package struct SnapshotService: Sendable {
  /// A run that changes this many films, as an import does, is too much to leave for tomorrow's snapshot.
  private static let largeChange: Int = 100

  private let library: Library
  private let store: LibraryStore
  private let clock: WallClock

  package init(library: Library, store: LibraryStore, clock: WallClock) {
    self.library = library
    self.store = store
    self.clock = clock
  }

  /// Call this at the end of a run. If the run changed the collection, it takes one snapshot a day, and one more after
  /// a large change.
  package func takeIfDue() async throws {
    guard let count = await store.changedFilms else { return }
    // A snapshot dated in the future shows that the clock can't be trusted to say whether a day has passed.
    let latest = Snapshots(ofLibrary: library.path).unordered(.daily).map(\.taken).max()
    if !clock.isRecent(latest, within: .days(1)) {
      try await store.takeSnapshot(for: .daily)
    } else if count >= Self.largeChange {
      try await store.takeSnapshot(for: .large)
    }
  }
}
