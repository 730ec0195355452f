import MovieSwiftCore
import Platform

/// Fetches the series that a film is part of.
struct SeriesService: Sendable {
  private struct Series: Codable {
    let name: String
    let films: [MovieID]
  }

  let tmdb: CachedTMDB
  let library: Library

  /// Returns the film's series in order of release, or nil if it is in none.
  func series(of film: Film) async throws -> (name: String, films: [Movie])? {
    guard film.id.tmdbID != nil else { return nil }
    let details = DetailService(tmdb: tmdb, library: library)
    var movie = try await details.movie(film.id)
    if movie.details == nil { movie = try await details.fetch(film.id).movie }
    guard let series = movie.details?.series else { return nil }
    let english = Route("/collection/\(series.id)")
    let route = tmdb.localized(english)
    let page = try await tmdb.response(route.description, freshFor: .days(7)) {
      let series = try await tmdb.api.series(at: route, fetchedAt: tmdb.clock.now())
      let films = try await tmdb.api.addingEnglish(to: series.films, in: tmdb.language) {
        try await tmdb.api.series(at: english, fetchedAt: tmdb.clock.now()).films
      }
      let movies = films.sorted(on: { $0.releaseDate?.packed ?? .max })
      return Fetched(value: Series(name: series.name, films: movies.map(\.id)), movies: movies)
    }
    return (page.value.name, try library.movies(page.value.films, fresh: page.movies))
  }
}
