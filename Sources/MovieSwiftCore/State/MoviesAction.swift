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

