import Platform

/// What storage needs to know of an action, and short ways to make some.
extension MoviesAction {
  package static func add(_ film: Film, to list: ListID, on day: CalendarDate) -> MoviesAction {
    switch list {
    case .builtIn(let list): .addMovieToBuiltInList(film, list: list, on: day)
    case .custom(let id): .addMovieToCustomList(film, list: id, on: day)
    }
  }

  package static func remove(_ movie: MovieID, from list: ListID) -> MoviesAction {
    switch list {
    case .builtIn(let list): .removeMovieFromBuiltInList(movie, list: list)
    case .custom(let id): .removeMovieFromCustomList(movie, list: id)
    }
  }

  /// The single actions, with all groups unpacked.
  var flattened: [MoviesAction] {
    if case .group(let actions, _) = self { actions.flatMap(\.flattened) } else { [self] }
  }

  /// Whether the action only caches what TMDB said, so that it needs no step for undo and no wait for the disk.
  var onlyCaches: Bool {
    flattened.allSatisfy { action in
      switch action {
      case .setMovies, .dropFromCache, .markGone: true
      default: false
      }
    }
  }

  var loggedViewings: Set<Viewing.ID> {
    Set(flattened.compactMap { if case .logViewing(let viewing, _, _) = $0 { viewing.id } else { nil } })
  }

  /// The films for which the action starts a record if there is none.
  var filmsNamed: [MovieID] {
    flattened.compactMap { action in
      switch action {
      case .addMovieToCustomList(let film, _, _), .addMovieToBuiltInList(let film, _, _), .rate(let film, _, _),
        .setNote(let film, _), .logViewing(_, let film, _), .addCopy(_, let film):
        film.id
      default: nil
      }
    }
  }

  var isUndo: Bool { if case .undo = self { true } else { false } }

  var overwrites: Bool { flattened.contains { action in if case .overwrite = action { true } else { false } } }

  /// The difference that the action makes, if the action itself carries that.
  var knownPatch: Patch? {
    switch self {
    case .apply(let change): change.patch
    case .redo(let step): step.patch
    // Taking back a sync also depends on what the collection holds now.
    case .undo(let step) where step.patch.after.syncState.base == nil: step.patch.reversed
    default: nil
    }
  }

  /// The summary of the action's step for undo, or nil if it makes no step.
  var stepSummary: String? {
    if onlyCaches { return nil }
    switch self {
    case .group(_, let summary): return summary
    case .undo, .redo, .noteRemovals: return nil
    case .apply(let change): return change.summary
    default: return "Changed the collection (\(name))"
    }
  }

  /// The case's name, for the log.
  var name: String {
    Mirror(reflecting: self).children.first?.label ?? "\(self)"
  }
}
