import Platform

/// People, keywords, genres and services, in our own models. Nothing here is cached.
extension TMDB {
  package func people(at route: Route) async throws -> Paged<Person> {
    let page: TMDBPage<TMDBPerson> = try await get(route)
    var people = page.items.map(\.person)
    let language = route.query["language"] ?? "en"
    let knownFor = page.items.map { $0.knownFor.compactMap { $0.movie(fetchedAt: Date()) } }
    let untranslated = knownFor.joined().filter { $0.language != "en" && $0.seemsUntranslated(into: language) }
    let inEnglish = try await addingEnglish(to: untranslated.uniqued(by: \.id), in: language) {
      let english: TMDBPage<TMDBPerson> = try await get(route.with("language", nil))
      return english.items.flatMap(\.knownFor).compactMap { $0.movie(fetchedAt: Date()) }
    }.keyed(by: \.id)
    for index in people.indices { people[index].knownFor = knownFor[index].map { (inEnglish[$0.id] ?? $0).title } }
    return Paged(items: people, totalPages: page.totalPages ?? 1)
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

  /// Returns the start of the address of TMDB's pictures, up to the size.
  package func pictureBase() async throws -> String {
    (try await get(Route("/configuration")) as TMDBConfiguration).images.secureBaseUrl
  }
}
