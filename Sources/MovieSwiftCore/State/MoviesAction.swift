import Platform

/// Everything that can happen to a `MoviesState`. An action carries every fact it needs, dates and new ids too.
///
/// An action that is refused throws a `Problem` and changes nothing. Later releases add cases, so switch over it
/// with a `default`.
@nonexhaustive
public enum MoviesAction: Sendable {
  /// Caches films, and fills in the IMDb id or the title of a record that lacks one. It adds nothing to the
  /// collection. Never refused.
  case setMovies([Movie])

  /// Makes an empty list, or does nothing if the id is in use. Refused if the name is blank, or is that of another
  /// list, a built-in one or "watchlist", whatever its case.
  case createCustomList(CustomList.ID, name: String)
  /// Renames a list, also in the queries of smart lists. Refused if there is no such list, or for a name that
  /// `createCustomList` would refuse, other than the list's own, or if a smart list would then contain itself.
  case renameCustomList(CustomList.ID, to: String)
  /// Sets a list's description. Nil or blank text removes it. Refused if there is no such list.
  case describeCustomList(CustomList.ID, as: String?)
  /// Makes a list a smart one, or with nil or blank text an ordinary one. The query's syntax is not checked.
  /// Refused if there is no such list, if a query is given to a list that has films of its own, or if the list would
  /// contain itself, directly or through other smart lists.
  case setCustomListQuery(CustomList.ID, to: String?)
  /// Deletes a list, if it exists. Its films keep their records. Never refused.
  case deleteCustomList(CustomList.ID)
  /// Puts a film at the end of a list, unless it is on it. Refused if there is no such list, or it is a smart one.
  case addMovieToCustomList(Film, list: CustomList.ID, on: CalendarDate)
  /// Takes a film off a list, if it is on it. The film keeps its record. Refused if there is no such list.
  case removeMovieFromCustomList(MovieID, list: CustomList.ID)

  /// Puts a film at the end of a built-in list, unless it is on it. Never refused.
  case addMovieToBuiltInList(Film, list: BuiltInList, on: CalendarDate)
  /// Takes a film off a built-in list, if it is on it. Refused if the list is `seen` and the film has viewings.
  case removeMovieFromBuiltInList(MovieID, list: BuiltInList)

  /// Moves a film within a list. Positions count from 1, and one beyond either end means that end. Refused if there
  /// is no such list, or the film is not among its entries.
  case moveMovie(MovieID, list: ListID, to: Int)
  /// Makes a film a list's cover. Refused if there is no such list, or the film is not among its entries.
  case setCover(MovieID, list: ListID)
  /// Sets the note on a list's entry. Nil or blank text removes it. Refused if there is no such list, or the film
  /// is not among its entries.
  case setListNote(MovieID, list: ListID, to: String?)

  /// Rates a film and marks it seen. Nil only removes the rating. Never refused.
  case rate(Film, Rating?, on: CalendarDate)
  /// Sets the user's note on a film. Nil or blank text removes it. Never refused.
  case setNote(Film, to: String?)
  /// Adds a viewing to the diary, marks the film seen and takes it off the wishlist. If it is the film's newest
  /// viewing and has a rating, that becomes the film's. Never refused.
  ///
  /// It replaces the film's viewing with the same id. The caller must give an id that no other film's viewing has.
  case logViewing(Viewing, of: Film, on: CalendarDate)
  /// Replaces the film's viewing that has the same id. Its rating becomes the film's if the edit makes it the newest
  /// viewing, or changes the newest one's rating. Refused if the film has no record, or no such viewing.
  case editViewing(Viewing, of: MovieID)
  /// Takes a viewing out of the diary. The film stays seen. If the film's rating came from this viewing, it gets back
  /// its earlier one, where there is one. Refused if the film has no record, or no such viewing.
  case removeViewing(Viewing.ID, of: MovieID)
  /// Corrects a local film's title, year and IMDb id. Refused if the film has no record, if its id is TMDB's, or if
  /// the title is blank, or is a new one of over 500 characters.
  case editLocalFilm(Film)
  /// Takes a film out of the collection, with all that the user said of it. Never refused.
  case forget(MovieID)

  /// Replaces the whole state. What the last sync saw is dropped, so that nothing missing is taken for a removal.
  ///
  /// Refused if the state is not consistent: a list holds a film twice or one with no record, or its cover is not on
  /// it; a list's name is blank, reserved or shared; viewings share an id; an id is out of range; or something is
  /// filed under another's id.
  case overwrite(MoviesState)
  /// All of the actions or none, as one step for undo. `summary` says what was done, in the user's words. Refused if
  /// any of them is, each on the state that the earlier ones left.
  case group([MoviesAction], summary: String)

  /// Takes films out of the cache. Never refused.
  case dropFromCache([MovieID])
  /// Caches a film as one that TMDB no longer serves. Never refused.
  case markGone(Movie)

  /// Adds a person to the fan club, unless they are in it. Never refused.
  case follow(Person)
  /// Takes the person with this id out of the fan club. Never refused.
  case unfollow(Int)
  /// Saves a filter for `discover`, in the place of any with its name. Never refused.
  case saveFilter(DiscoverFilter)
  /// Removes a saved filter, whatever the case of its name. Never refused.
  case removeFilter(named: String)

  /// Replaces a tag, whatever its case, on every viewing of these films. Nil removes it. Never refused.
  case replaceTag(String, with: String?, of: [MovieID])
  /// Puts those of the films that are on the list in this order, the first of them at that position. Refused if there
  /// is no such list.
  case placeMovies([MovieID], list: ListID, at: Int)
  /// Records what a viewing did to its film. It does nothing if the film has no such viewing. Never refused.
  case noteEffects(ViewingEffects, ofViewing: Viewing.ID, of: MovieID)
  /// Puts a film back on the wishlist where it stood, unless it is on it. Never refused.
  case restoreWish(ViewingEffects.Wish, of: MovieID)
  /// Records that a new local film is one only because TMDB could not be asked. Never refused.
  case awaitTMDB(Film)

  /// Puts a copy on the shelf. Never refused.
  case addCopy(Copy, of: Film)
  /// Changes those details of a copy that differ between the two. Refused if there is no such copy.
  case editCopy(Int, from: Copy.Details, to: Copy.Details)
  /// Takes a copy off the shelf, if it is there. Never refused.
  case removeCopy(Int)

  /// Sets or, with nil, removes one fact about a film that TMDB lacks. Refused if the film has no record.
  case setOwnFact(OwnFact?, key: String)
  /// Keeps what a friend's export says, in the place of any friend with that name. Refused if the name is blank.
  case keepFriend(Friend)
  /// Removes a friend's data, whatever the case of the name. Never refused.
  case removeFriend(named: String)
  /// Sets a goal, in the place of any with its name. Refused if the name is blank, the count is under one, or it ends
  /// before it starts.
  case setGoal(Goal)
  /// Removes a goal, whatever the case of its name. Never refused.
  case removeGoal(named: String)
  /// Makes the goals' queries follow a list to its new name. It belongs in a group with `renameCustomList`. Never refused.
  case renameListInGoals(from: String, to: String)

  /// Chooses whether a list syncs with the TMDB account. Never refused.
  case chooseForSync(CustomList.ID, Bool)
  /// Records which films, by list, a sync is removing at TMDB. It is no step for undo, which could not take those
  /// removals back. Never refused.
  case noteRemovals([String: [Int]])

  /// Makes the change that an import, a match, a scan, a restore or a sync planned. Refused if the collection is no
  /// longer as it was when the plan was made.
  case apply(GuardedPatch)
  /// Takes back a step of the history. Refused if it is no longer the newest.
  case undo(HistoryStep)
  /// Brings back a step that was undone. Refused if it is no longer the next.
  case redo(HistoryStep)
}
