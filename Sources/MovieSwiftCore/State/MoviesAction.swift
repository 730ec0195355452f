import Platform

/// Everything that can happen to a `MoviesState`. An action carries every fact it needs, dates and new ids too.
///
/// Later releases add cases, so switch over it with a `default`.
@nonexhaustive
public enum MoviesAction: Sendable {
  /// Caches films. This is no change to the collection.
  case setMovies([Movie])

  case createCustomList(CustomList.ID, name: String)
  case renameCustomList(CustomList.ID, to: String)
  case describeCustomList(CustomList.ID, as: String?)
  case setCustomListQuery(CustomList.ID, to: String?)
  case deleteCustomList(CustomList.ID)
  case addMovieToCustomList(Film, list: CustomList.ID, on: CalendarDate)
  case removeMovieFromCustomList(MovieID, list: CustomList.ID)

  case addMovieToBuiltInList(Film, list: BuiltInList, on: CalendarDate)
  case removeMovieFromBuiltInList(MovieID, list: BuiltInList)

  /// Positions count from 1. One past the end means the end.
  case moveMovie(MovieID, list: ListID, to: Int)
  case setCover(MovieID, list: ListID)
  case setListNote(MovieID, list: ListID, to: String?)

  /// A rating also marks the film seen.
  case rate(Film, Rating?, on: CalendarDate)
  case setNote(Film, to: String?)
  /// Also marks the film seen and takes it off the wishlist.
  case logViewing(Viewing, of: Film, on: CalendarDate)
  case editViewing(Viewing, of: MovieID)
  case removeViewing(Viewing.ID, of: MovieID)
  case editLocalFilm(Film)
  /// Takes a film out of the collection, with all that the user said of it.
  case forget(MovieID)

  /// Replaces the whole state. What the last sync saw is dropped, so that nothing missing is taken for a removal.
  case overwrite(MoviesState)
  /// All of the actions or none, as one step for undo. `summary` says what was done, in the user's words.
  case group([MoviesAction], summary: String)
  /// An action that only this package makes.
  case other(OtherAction)
}

/// Keeps the package's own actions, and all the types that they carry, out of the public API.
public struct OtherAction: Sendable {
  package enum Kind: Sendable {
    case setPage(CachedPage, key: String)
    case dropFromCache(movies: [MovieID], pages: [String])
    case markGone(Movie)
    case follow(Person)
    case unfollow(Int)
    case saveFilter(DiscoverFilter)
    case removeFilter(named: String)
    case merge(ImportBatch)
    case relink([Relink], FreshIDs)
    case chooseForSync(CustomList.ID, Bool)
    case requireUnchanged(SyncCheck)
    case setSyncState(SyncState)
    /// No step for undo, which could not take the removals back.
    case noteRemovals([SyncMerge.Edit])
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
      case .setPage, .dropFromCache, .markGone: return true
      default: return false
      }
    }
  }

  /// The case's name, for the log.
  var name: String {
    let value: Any = ownKind ?? self
    return Mirror(reflecting: value).children.first?.label ?? "\(value)"
  }
}
