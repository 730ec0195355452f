extension MoviesAction {
  /// Returns the action with each local film replaced by the film that it has since been linked to. `linked` returns
  /// nil for a film that is not linked. Actions that remove a whole film from a list or the collection are left as they
  /// are, since the linked film may hold more than the user had in view.
  func following(_ linked: (MovieID) throws -> Film?) rethrows -> MoviesAction {
    switch self {
    case .addMovieToCustomList(let film, let list, let day):
      .addMovieToCustomList(try linked(film.id) ?? film, list: list, on: day)
    case .addMovieToBuiltInList(let film, let list, let day):
      .addMovieToBuiltInList(try linked(film.id) ?? film, list: list, on: day)
    case .rate(let film, let rating, let day): .rate(try linked(film.id) ?? film, rating, on: day)
    case .setNote(let film, let note): .setNote(try linked(film.id) ?? film, to: note)
    case .logViewing(let viewing, let film, let day): .logViewing(viewing, of: try linked(film.id) ?? film, on: day)
    case .editViewing(let viewing, let id): .editViewing(viewing, of: try linked(id)?.id ?? id)
    case .removeViewing(let viewing, let id): .removeViewing(viewing, of: try linked(id)?.id ?? id)
    case .moveMovie(let id, let list, let position): .moveMovie(try linked(id)?.id ?? id, list: list, to: position)
    case .setCover(let id, let list): .setCover(try linked(id)?.id ?? id, list: list)
    case .setListNote(let id, let list, let note): .setListNote(try linked(id)?.id ?? id, list: list, to: note)
    case .group(let actions, let summary): .group(try actions.map { try $0.following(linked) }, summary: summary)
    case .replaceTag(let old, let new, let films):
      .replaceTag(old, with: new, of: try films.map { try linked($0)?.id ?? $0 })
    case .noteEffects(let effects, let viewing, let id):
      .noteEffects(effects, ofViewing: viewing, of: try linked(id)?.id ?? id)
    case .restoreWish(let wish, let id): .restoreWish(wish, of: try linked(id)?.id ?? id)
    case .placeMovies(let films, let list, let position):
      .placeMovies(try films.map { try linked($0)?.id ?? $0 }, list: list, at: position)
    default: self
    }
  }
}
