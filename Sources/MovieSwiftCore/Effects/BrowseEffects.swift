import Platform

/// TMDB's own shelves of films.
package enum Shelf: String, CaseIterable, Sendable {
  case popular, trending
  case topRated = "top-rated"
  case nowPlaying = "now-playing"
  case upcoming

  package var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst().map { $0 == "-" ? " " : $0 } }

  fileprivate var path: String {
    self == .trending ? "/trending/movie/week" : "/movie/" + rawValue.map { $0 == "-" ? "_" : $0 }
  }
}

/// A stretch of a paged listing.
package struct Stretch: Equatable, Sendable {
  let page: Int
  let limit: Int

  package init(page: Int = 1, limit: Int) {
    self.page = page
    self.limit = limit
  }
}

package struct BrowseEffects: Sendable {
  private struct Series: Codable {
    let name: String
    let films: [MovieID]
  }

  let clients: Clients

  package func films(on shelf: Shelf, _ stretch: Stretch) async throws -> [FilmRow] {
    // Only what is in cinemas differs by region.
    let region = shelf == .upcoming || shelf == .nowPlaying ? clients.settings.chosenRegion : nil
    return try await rows(at: Route(shelf.path, ["region": region]), stretch)
  }

  package func films(in genre: Named, _ stretch: Stretch) async throws -> [FilmRow] {
    try await rows(at: Route("/discover/movie", ["with_genres": String(genre.id)]), stretch)
  }

  package func films(about keyword: Named, _ stretch: Stretch) async throws -> [FilmRow] {
    try await rows(at: Route("/discover/movie", ["with_keywords": String(keyword.id)]), stretch)
  }

  package func films(like film: Film, recommended: Bool, _ stretch: Stretch) async throws -> [FilmRow] {
    try await rows(at: Route("/movie/\(film.tmdbNumber())/\(recommended ? "recommendations" : "similar")"), stretch)
  }

  /// In the order of release. Nil for a film that stands alone.
  package func series(of film: Film) async throws -> (name: String, films: [FilmRow])? {
    _ = try film.tmdbNumber()
    var details = try await clients.details.movie(film.id).details
    if details == nil { details = try await clients.details.fetch(film.id).movie.details }
    guard let series = details?.series else { return nil }
    let route = clients.localized(Route("/collection/\(series.id)"))
    let page = try await clients.page(route.description, freshFor: .days(7)) {
      let body: TMDBSeries = try await clients.tmdb.get(route)
      let movies = body.parts.compactMap { $0.movie(fetchedAt: clients.now()) }.sorted(on: {
        $0.releaseDate?.packed ?? .max
      })
      return Fetched(value: Series(name: body.name, films: movies.map(\.id)), movies: movies)
    }
    return (page.value.name, try clients.library.rows(for: clients.movies(page.value.films, fresh: page.movies)))
  }

  package func popularPeople(_ stretch: Stretch) async throws -> [Person] {
    try await ListingEffects(clients: clients).items(
      at: Route("/person/popular"), limit: stretch.limit, from: stretch.page, id: \.id
    ) { (row: TMDBPerson) in row.person }
  }

  /// In the user's language, or as built in where TMDB can't be asked.
  package func genres() async throws -> [Named] {
    let route = clients.localized(Route("/genre/movie/list"))
    do {
      return try await clients.page(route.description, freshFor: .days(30), unseen: true) {
        Fetched(value: (try await clients.tmdb.get(route) as TMDBGenres).genres)
      }.value
    } catch {
      _ = try clients.requireFallback(after: error)
      return Genres.all
    }
  }

  /// By its name in English or in the user's language.
  package func genre(named name: String) async throws -> Named {
    if let genre = Genres.find(name) { return genre }
    let genres = try await genres()
    if let genre = Genres.find(name, among: genres) {
      return Named(id: genre.id, name: Genres.names[genre.id] ?? genre.name)
    }
    let guess = Spelling.nearest(to: name, among: genres.map(\.name)).map { "Did you mean \($0)? " } ?? ""
    throw Problem(.badInput, "“\(name)” is no genre.", "\(guess)The genres are \(genres.map(\.name).listed()).")
  }

  package func keyword(named name: String) async throws -> Named {
    let found = try await clients.search.keywords(name, limit: 60, unseen: true)
    if let keyword = found.first(where: { Folding.key($0.name) == Folding.key(name) }) { return keyword }
    let guess = found.prefix(3).map { "“\($0.name)”" }.nonEmpty.map { "Did you mean \($0.listed(with: "or"))?" }
    throw Problem(.notFound, "TMDB has no keyword “\(name)”.", guess ?? "Look with `movies search --keywords`.")
  }

  /// A misspelt service would match nothing, without a word. TMDB's list of them changes, so it is no error.
  package func warnOfUnknownServices() async throws {
    guard !clients.settings.services.isEmpty else { return }
    let route = Route("/watch/providers/movie")
    let known = try await clients.page(route.description, freshFor: .days(7), unseen: true) {
      Fetched(value: (try await clients.tmdb.get(route) as TMDBPage<TMDBService>).items.map(\.providerName))
    }.value
    for name in clients.settings.services where !known.contains(where: { Folding.isService(name, $0) }) {
      let guess = Spelling.nearest(to: name, among: known).map { " Did you mean \($0)?" } ?? ""
      clients.notify(.warning("TMDB knows no streaming service called “\(name)”.\(guess)"))
    }
  }

  private func rows(at route: Route, _ stretch: Stretch) async throws -> [FilmRow] {
    try clients.library.rows(
      for: await ListingEffects(clients: clients).movies(at: route, limit: stretch.limit, from: stretch.page))
  }
}

extension Film {
  fileprivate func tmdbNumber() throws(Problem) -> Int {
    guard let number = id.tmdbID else {
      throw Problem(.notFound, "\(label) is a local film, of which TMDB knows nothing.", "Link it with `movies match`.")
    }
    return number
  }
}

extension Clients {
  package var browse: BrowseEffects { BrowseEffects(clients: self) }
}
