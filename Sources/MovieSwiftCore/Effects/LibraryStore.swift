import Platform
import Synchronization

/// The store as the program uses it: saved to a library, with history, and holding only what each action reaches.
package final class LibraryStore: Sendable {
  /// What the action in flight did, as the innermost middleware saw it.
  private final class Outcome: Sendable {
    let patch: Mutex<Patch?> = Mutex(nil)
    let changedFilms: Mutex<Int?> = Mutex(nil)
  }

  package let library: Library
  private let store: Store<MoviesState, MoviesAction>
  private let outcome: Outcome = Outcome()
  private let turn: RecursiveLock = RecursiveLock()

  package init(
    library: Library, now: @escaping @Sendable () -> Date = { Date() }, log: (@Sendable (String) -> Void)? = nil
  ) {
    self.library = library
    let logging: [Middleware<MoviesState, MoviesAction>] = log.map { [.logging(to: $0)] } ?? []
    let history = Middleware.recordingHistory(in: library, now: now) { [outcome] patch in
      outcome.patch.withLock { $0 = patch }
    }
    store = Store(
      state: MoviesState(), reducer: moviesStateReducer,
      middleware: logging + [.travellingLight, .saving(to: library), history])
  }

  /// How many films its steps have touched so far. Nil if it has made no step.
  var changedFilms: Int? { outcome.changedFilms.withLock { $0 } }

  /// Returns the step that it made for undo, which is empty if it made none.
  @discardableResult
  package func dispatch(_ action: MoviesAction) throws -> Patch {
    try turn.withLock {
      outcome.patch.withLock { $0 = nil }
      try store.dispatch(action)
      guard let patch = outcome.patch.withLock({ $0.take() }), !patch.isEmpty else { return .empty }
      outcome.changedFilms.withLock { $0 = ($0 ?? 0) + patch.films.count }
      return patch
    }
  }
}
