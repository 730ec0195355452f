import Platform

/// The store as the program uses it: the disk holds the state, and each action loads only what it reaches.
///
/// Every write of a process takes its turn here. A write may wait a minute for another process, so the actor has a
/// thread of its own.
package actor LibraryStore {
  /// Runs in a change's own transaction, once the change is written. If it throws, nothing is saved.
  package typealias CommitHook = @Sendable (Library, Patch) throws -> Void

  private static let pollInterval: Duration = .milliseconds(400)

  private let library: Library
  private let clock: WallClock
  private let log: (@Sendable (String) -> Void)?
  private let executor: QueueExecutor = QueueExecutor(label: "library writes")

  /// The new local films that wait for TMDB, until an action brings each into the collection.
  private var waitingFilms: [MovieID: Film] = [:]

  /// How many films this store's steps have touched since its last snapshot. It is nil if the store has made no step.
  package private(set) var changedFilms: Int?

  /// Whether this store has changed the user's data, by a step or by an undo.
  package private(set) var hasChanged: Bool = false

  package nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  package init(library: Library, clock: WallClock = .system, log: (@Sendable (String) -> Void)? = nil) {
    self.library = library
    self.clock = clock
    self.log = log
  }

  /// Saves the action, and returns the difference that it made.
  @discardableResult
  package func dispatch(_ action: MoviesAction) throws -> Patch {
    var action = action
    if !waitingFilms.isEmpty, case .group(let actions, let summary) = action {
      let waiting = action.filmsNamed.compactMap { waitingFilms[$0] }
      action = .group(actions + waiting.map { .awaitTMDB($0) }, summary: summary)
    }
    log?("action " + action.flattened.map(\.name).uniqued().joined(separator: ", "))
    let patch = try library.save(action, holding: MoviesState(), at: clock.now(), reducer: moviesStateReducer).patch
    if action.stepSummary != nil, !patch.isEmpty { changedFilms = (changedFilms ?? 0) + patch.films.count }
    if !patch.isEmpty, !action.onlyCaches { hasChanged = true }
    if !patch.isEmpty { library.database.checkpoint() }
    return patch
  }

  /// Saves the actions as one step for undo. If they change nothing, the summary returned is `unchanged`.
  package func commit(
    _ actions: [MoviesAction], _ summary: String, unchanged: String? = nil, films: [MovieID] = [],
    hook: CommitHook? = nil
  ) throws -> Change {
    let action = MoviesAction.group(actions, summary: summary)
    let isChanged = try !(hook.map { try dispatch(action, with: $0) } ?? dispatch(action)).isEmpty
    return Change(isChanged: isChanged, summary: isChanged ? summary : unchanged ?? "Nothing changed", films: films)
  }

  /// Returns the plan that was saved. Where another process has got in first, it plans again while it holds the
  /// write lock, so that none can a second time. `planAgain` must neither fetch nor prompt.
  package func apply<Planned: Plan>(_ plan: Planned, orPlanAgain planAgain: @Sendable (Library) throws -> Planned)
    throws -> Planned
  {
    do {
      try dispatch(.apply(plan.change))
      return plan
    } catch let problem as Problem where problem.detail == .writeConflict {
      return try library.database.write {
        let plan = try planAgain(library)
        try dispatch(.apply(plan.change))
        return plan
      }
    }
  }

  /// Runs `body` in one write transaction, for work beyond the state. `body` must neither fetch nor prompt.
  package func transaction<Value: Sendable>(
    durable: Bool = true, _ body: @Sendable (Library, _ dispatch: (MoviesAction) throws -> Void) throws -> Value
  ) throws -> Value {
    try library.database.write(durable: durable) { try body(library) { action in try dispatch(action) } }
  }

  /// Takes back the newest step, unless `check` throws for it. Returns the step, or nil if there is none.
  package func undo(checking check: @Sendable (HistoryStep) throws -> Void = { _ in }) throws -> HistoryStep? {
    try dispatchNextStep(toUndo: true, checking: check)
  }

  /// Brings back the step last taken back. Returns the step, or nil if there is none.
  package func redo(checking check: @Sendable (HistoryStep) throws -> Void = { _ in }) throws -> HistoryStep? {
    try dispatchNextStep(toUndo: false, checking: check)
  }

  package func reserveIDs(_ count: Int, for counter: Library.Counter) throws -> Range<Int> {
    try library.reserveIDs(count, for: counter)
  }

  /// Gives a new local film its id. If it `waitsForTMDB`, the step that first saves the film says so too.
  package func newLocalFilm(titled title: String, year: Int?, imdbID: String?, waitsForTMDB: Bool) throws -> Film {
    let id = MovieID.local(try library.reserveIDs(1, for: .localFilm).lowerBound)
    let film = Film(id: id, title: title, year: year, imdbID: imdbID)
    if waitsForTMDB { waitingFilms[id] = film }
    return film
  }

  static let lookedUpFilmsName: String = "films-looked-up"

  /// Remembers the local films that TMDB gave no sure match for. That changes nothing of the user's, so it is no step.
  package func setLookedUpInVain(_ films: [MovieID]) throws {
    try library.writeCache { try library.machineValues.set(films.nonEmpty, named: Self.lookedUpFilmsName) }
  }

  /// Caches what TMDB said, in one transaction.
  package func cache(_ movies: [Movie], responses: [CachedResponse]) throws {
    try library.writeCache {
      if !movies.isEmpty { try dispatch(.setMovies(movies)) }
      for response in responses { try library.responses.put(response) }
    }
  }

  package func dropFromCache(_ entries: CacheEntries) throws { try library.dropFromCache(entries) }

  /// Gives the disk back the room that deleted rows took.
  package func compact() throws { try library.database.script("VACUUM") }

  /// Returns the copy's path, or nil where another process is taking the one that is due.
  @discardableResult
  package func takeSnapshot(for occasion: Snapshots.Occasion) throws -> String? {
    changedFilms = changedFilms.map { _ in 0 }
    return try Snapshots(ofLibrary: library.path).take(of: library.database, for: occasion, at: clock.now())
  }

  /// Yields whenever another process has written, from now until the listener's task is cancelled. Meanwhile it
  /// folds their changes into the file, which they leave to whichever process closes it last.
  package func changesByOthers() throws -> AsyncStream<Void> {
    let first = try library.dataVersion()
    let (stream, continuation) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
    let polling = Task {
      var known = first
      while true {
        try await Task.sleep(for: Self.pollInterval)
        library.database.checkpoint()
        guard let version = try? library.dataVersion(), version != known else { continue }
        known = version
        continuation.yield()
      }
    }
    continuation.onTermination = { _ in polling.cancel() }
    return stream
  }

  private func dispatch(_ action: MoviesAction, with hook: CommitHook) throws -> Patch {
    defer { library.database.checkpoint() }
    return try library.database.write {
      let patch = try dispatch(action)
      try hook(library, patch)
      return patch
    }
  }

  private func dispatchNextStep(toUndo: Bool, checking check: (HistoryStep) throws -> Void = { _ in }) throws
    -> HistoryStep?
  {
    // A library that can't be written can still say that there is nothing to undo.
    guard try library.history.nextID(toUndo: toUndo) != nil else { return nil }
    defer { library.database.checkpoint() }
    return try library.database.write {
      guard let step = try library.history.next(toUndo: toUndo) else { return nil }
      try check(step)
      try dispatch(toUndo ? .undo(step) : .redo(step))
      return step
    }
  }
}
