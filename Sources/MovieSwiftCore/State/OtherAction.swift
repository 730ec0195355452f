import Platform

/// Keeps the package's own actions, and all the types that they carry, out of the public API.
public struct OtherAction: Sendable {
  package enum Kind: Sendable {
    case dropFromCache([MovieID])
    case markGone(Movie)
    case follow(Person)
    case unfollow(Int)
    case saveFilter(DiscoverFilter)
    case removeFilter(named: String)
    /// On every viewing of these films that has it, whatever its case. Nil removes it.
    case replaceTag(String, with: String?, of: [MovieID])
    /// Puts those of the films that are on the list in this order, the first of them at that position.
    case placeMovies([MovieID], list: ListID, at: Int)
    /// Says what a viewing did to its film. It does nothing if the film has no such viewing.
    case noteEffects(ViewingEffects, ofViewing: Viewing.ID, of: MovieID)
    /// Puts a film back on the wishlist where it stood, unless it is on it.
    case restoreWish(ViewingEffects.Wish, of: MovieID)
    /// Says that a new local film is one only because TMDB could not be asked.
    case awaitTMDB(Film)
    case addCopy(Copy, of: Film)
    /// Only the details that differ between the two are changed.
    case editCopy(Copy.ID, from: Copy.Details, to: Copy.Details)
    case removeCopy(Copy.ID)
    case chooseForSync(CustomList.ID, Bool)
    /// As in `SyncState.Base.removing`. No step for undo, which could not take the removals back.
    case noteRemovals([String: [Int]])
    /// What an import, a match, a restore or a sync planned.
    case apply(GuardedPatch)
    case undo(HistoryStep)
    case redo(HistoryStep)
  }

  package let kind: Kind
}

extension MoviesAction {
  package static func own(_ kind: OtherAction.Kind) -> MoviesAction { .other(OtherAction(kind: kind)) }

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

  var ownKind: OtherAction.Kind? { if case .other(let action) = self { action.kind } else { nil } }

  /// The actions themselves, out of their groups.
  var flattened: [MoviesAction] {
    if case .group(let actions, _) = self { actions.flatMap(\.flattened) } else { [self] }
  }

  /// Whether it only keeps what TMDB said, which is no step for undo and is not worth waiting for the disk.
  var onlyCaches: Bool {
    flattened.allSatisfy { action in
      if case .setMovies = action { return true }
      switch action.ownKind {
      case .dropFromCache, .markGone: return true
      default: return false
      }
    }
  }

  var loggedViewings: Set<Viewing.ID> {
    Set(flattened.compactMap { if case .logViewing(let viewing, _, _) = $0 { viewing.id } else { nil } })
  }

  /// The films for which it starts a record if there is none.
  var filmsNamed: [MovieID] {
    flattened.compactMap { action in
      switch action {
      case .addMovieToCustomList(let film, _, _), .addMovieToBuiltInList(let film, _, _), .rate(let film, _, _),
        .setNote(let film, _), .logViewing(_, let film, _):
        film.id
      default: if case .addCopy(_, let film) = action.ownKind { film.id } else { nil }
      }
    }
  }

  var isUndo: Bool { if case .undo = ownKind { true } else { false } }

  var overwrites: Bool { flattened.contains { action in if case .overwrite = action { true } else { false } } }

  /// The difference that it makes, where the action carries that itself.
  var knownPatch: Patch? {
    switch ownKind {
    case .apply(let change): change.patch
    case .redo(let step): step.patch
    // Taking back a sync also depends on what the collection holds now.
    case .undo(let step) where step.patch.after.syncState.base == nil: step.patch.reversed
    default: nil
    }
  }

  /// The words of the step that it makes for undo. Nil where it makes none.
  var stepSummary: String? {
    if onlyCaches { return nil }
    if case .group(_, let summary) = self { return summary }
    switch ownKind {
    case .undo, .redo, .noteRemovals: return nil
    case .apply(let change): return change.summary
    default: return "Changed the collection (\(name))"
    }
  }

  /// The case's name, for the log.
  var name: String {
    let value: Any = ownKind ?? self
    return Mirror(reflecting: value).children.first?.label ?? "\(value)"
  }
}
