let moviesReducer: Reducer<[MovieID: Movie], MoviesAction> = Reducer { action in
  switch action {
  case .setMovies(let movies):
    return movies.map { movie in .row(movie.id) { $0 = $0?.updated(with: movie) ?? movie } }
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
