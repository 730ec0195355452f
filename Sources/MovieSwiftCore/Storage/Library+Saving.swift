import Platform

extension Library {
  /// The one way in which the state is written, for `makeStore()` and for the program alike. In one transaction it
  /// checks the format, loads what the action reaches, reduces, and writes the difference with its step for undo.
  ///
  /// The reducer sees the disk's state, not what is `held`, so no other process's change is ever written over.
  func save(
    _ action: MoviesAction, holding held: MoviesState, at time: Date,
    reducer: (MoviesState, MoviesAction) throws -> MoviesState
  ) throws -> (state: MoviesState, patch: Patch) {
    try database.write(durable: !action.onlyCaches) {
      _ = try Schema.version(of: database)
      let action = try action.following(linkedFilm)
      let sharing = action.onlyCaches ? nil : try outbox.status()
      var source: EncodedState?
      var hints = HiddenIDs.Hints(unique: sharing == nil ? [] : action.loggedViewings)
      switch action {
      case .apply(let change):
        guard try revision() == change.revision else { throw Problem.writeConflict }
        source = change.source
        hints.given = change.hiddenIDs
        hints.distrustsNumbers = change.patch.origin == .restore
      case .undo(let step):
        try history.mark(step, undone: true)
        try pastValues.recordUndo(of: step.patch)
      case .redo(let step): try history.mark(step, undone: false)
      default: break
      }

      let tables = StateTables(database: database)
      let knownPatch = action.knownPatch
      var before = held
      if let knownPatch {
        try tables.load(whatChanges: knownPatch, into: &before)
      } else {
        try tables.load(rootReducer.reach(of: action), into: &before)
        try tables.loadRecords(holding: action.loggedViewings, into: &before)
      }
      let after = try reducer(before, action)
      var patch = knownPatch ?? Patch(from: before, to: after)
      if action.overwrites {
        patch.origin = .restore
        hints.distrustsNumbers = true
      }
      for renaming in patch.renamings { hints.given[renaming.number] = renaming.after }
      try patch.validate(giving: after, in: tables.surroundings)
      // Undo and redo only bring back what was stored before.
      if action.stepSummary != nil { try patch.requireNoNewCircle(in: tables.surroundings) }

      let summary = patch.isEmpty ? nil : action.stepSummary
      let step = try summary.map { try history.push(summary: $0, at: time) }
      try tables.write(patch, giving: after, from: source, naming: hints, as: step)
      if let source { try pastValues.add(source.pastValues) }
      if let id = source?.libraryID { try libraryIDs.adopt(id) }
      guard !patch.isEmpty else { return (after, patch) }

      try database.countChange()
      if !action.isUndo, !action.onlyCaches { try pastValues.record(patch) }
      if knownPatch == nil, !action.overwrites, !action.onlyCaches {
        try changeDays.note(patch.items(namedBy: identities), on: CalendarDate(time))
      }
      if let sharing { try outbox.note(patch, madeBy: action, over: sharing) }
      return (after, patch)
    }
  }

  /// Another process may have linked a local film since the action was made.
  private func linkedFilm(_ id: MovieID) throws -> Film? {
    guard id.tmdbID == nil, let target = try database.table(DataKinds.aliases).row(id) else { return nil }
    return try database.table(DataKinds.records).row(target)?.film ?? Film(id: target, title: target.description)
  }

  /// A store that starts with the whole collection. Each dispatch is on the disk, and can be undone, when it returns.
  ///
  /// A dispatch blocks while another process writes. It throws a `Problem` where the reducer refuses the action or
  /// the file can't be written, and then nothing has changed.
  public func makeStore() throws -> Store<MoviesState, MoviesAction> {
    let saving = Middleware<MoviesState, MoviesAction> { state, action, next in
      try self.save(action, holding: state, at: Date(), reducer: next).state
    }
    return Store(state: try loadState(), reducer: moviesStateReducer, middleware: [saving])
  }
}
