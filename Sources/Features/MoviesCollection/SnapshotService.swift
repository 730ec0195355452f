import MovieSwiftCore
import Platform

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

  /// For the end of a run: one a day, and only if the run changed the collection.
  package func takeIfDue() async throws {
    guard let count = await store.changedFilms else { return }
    // One that is dated in the future shows that the clock can't be trusted to say whether a day has passed.
    let latest = Snapshots(ofLibrary: library.path).unordered(.daily).map(\.taken).max()
    if !clock.isRecent(latest, within: .days(1)) {
      try await store.takeSnapshot(for: .daily)
    } else if count >= Self.largeChange {
      try await store.takeSnapshot(for: .large)
    }
  }
}
