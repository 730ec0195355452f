import Platform

extension Middleware<MoviesState, MoviesAction> {
  /// Makes each dispatch one transaction: load what the reducers can reach, reduce, and write the difference.
  ///
  /// The reducers see the disk's state, not the store's, so no other process's change is ever written over.
  package static func saving(to library: Library) -> Self {
    Middleware { state, action, next in
      let tables = StateTables(database: library.database)
      return try library.database.write(durable: !action.onlyCaches) {
        _ = try Schema.version(of: library.database)
        var before = state
        try tables.load(rootReducer.reach(of: action), into: &before)
        let after = try next(before, action)
        try tables.write(from: before, to: after)
        return after
      }
    }
  }

  /// Keeps each change to the collection as a step for undo. It goes inside `saving`, to share the transaction.
  package static func recordingHistory(
    in library: Library, now: @escaping @Sendable () -> Date, onStep: @escaping @Sendable (Patch) -> Void = { _ in }
  ) -> Self {
    Middleware { state, action, next in
      let after = try next(state, action)
      switch action.ownKind {
      case .undo(let step): try library.history.mark(step, undone: true)
      case .redo(let step): try library.history.mark(step, undone: false)
      case .noteRemovals: break
      case _ where action.onlyCaches: break
      default:
        var summary = "Changed the collection (\(action.name))"
        if case .group(_, let words) = action { summary = words }
        let patch = Patch(from: state, to: after)
        try library.history.push(patch, summary: summary, at: now())
        onStep(patch)
      }
      return after
    }
  }

  /// Starts each dispatch with nothing in hand, so that memory does not grow with all that was ever fetched.
  /// The state that a dispatch returns then holds only what its action reached.
  package static var travellingLight: Self {
    Middleware { _, action, next in try next(MoviesState(), action) }
  }

  package static func logging(to log: @escaping @Sendable (String) -> Void) -> Self {
    Middleware { state, action, next in
      log("action " + action.flattened.map(\.name).uniqued().joined(separator: ", "))
      return try next(state, action)
    }
  }
}
