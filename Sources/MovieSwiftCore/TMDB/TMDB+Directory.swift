import Platform

/// People, keywords, genres and services, in our own models. Nothing here is cached.
extension TMDB {
  package func people(at route: Route) async throws -> Paged<Person> {
    let page: TMDBPage<TMDBPerson> = try await get(route)
    return Paged(items: page.items.map(\.person), totalPages: page.totalPages ?? 1)
  }

  package func person(at route: Route, fetchedAt now: Date) async throws -> (biography: Biography, movies: [Movie]) {
    (try await get(route) as TMDBPerson).page(fetchedAt: now)
  }

  package func keywords(at route: Route) async throws -> Paged<Named> {
    let page: TMDBPage<Named> = try await get(route)
    return Paged(items: page.items, totalPages: page.totalPages ?? 1)
  }

  package func genres(at route: Route) async throws -> [Named] { (try await get(route) as TMDBGenres).genres }

  package func services(at route: Route) async throws -> [String] {
    (try await get(route) as TMDBPage<TMDBService>).items.map(\.providerName)
  }

  /// Where TMDB keeps its pictures, up to the size.
  package func pictureBase() async throws -> String {
    (try await get(Route("/configuration")) as TMDBConfiguration).images.secureBaseUrl
  }
}
