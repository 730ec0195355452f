let moviesReducer: Reducer<[MovieID: Movie], MoviesAction> = Reducer { action in
  if case .setMovies(let movies) = action {
    return movies.map { movie in .row(movie.id) { $0 = $0?.updated(with: movie) ?? movie } }
  }
  switch action.ownKind {
  case .dropFromCache(let movies):
    return movies.map { .row($0) { $0 = nil } }
  case .markGone(let movie):
    return [
      .row(movie.id) {
        $0 = $0 ?? movie
        $0?.isGone = true
      }
    ]
  default: return []
  }
}
