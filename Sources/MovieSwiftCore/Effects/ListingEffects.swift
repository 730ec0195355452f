import Platform

/// One page of a listing at TMDB.
struct Paged<Item: Codable & Sendable>: Codable, Sendable {
  var items: [Item]
  var totalPages: Int
}

/// Reads TMDB's paged listings through the cache.
struct ListingEffects: Sendable {
  let clients: Clients
  var freshFor: TimeInterval = .days(0.25)
  /// Whether the listing is only a means to an end.
  var unseen: Bool = false

  func movies(at route: Route, limit: Int, from firstPage: Int = 1) async throws -> [Movie] {
    try await collect(limit: limit, from: firstPage, id: \.id) { try await moviePage(route, number: $0) }
  }

  func moviePage(_ route: Route, number: Int) async throws -> Paged<Movie> {
    let route = route.with("page", String(number))
    let page = try await clients.page(clients.localized(route).description, freshFor: freshFor, unseen: unseen) {
      let body: TMDBPage<TMDBMovie> = try await clients.tmdb.get(clients.localized(route))
      var movies = body.items.compactMap { $0.movie(fetchedAt: clients.now()) }
      if !clients.isEnglish { await fillOverviews(of: &movies, from: route) }
      if route.query["region"] != nil { try await restorePrimaryDates(of: &movies) }
      return Fetched(value: Paged(items: movies.map(\.id), totalPages: body.totalPages ?? 1), movies: movies)
    }
    return Paged(items: try clients.movies(page.value.items, fresh: page.movies), totalPages: page.value.totalPages)
  }

  /// A listing of anything but films.
  func items<Row: Decodable & Sendable, Item: Codable & Sendable>(
    at route: Route, limit: Int, from firstPage: Int = 1, id: @escaping @Sendable (Item) -> Int,
    _ map: @escaping @Sendable (Row) -> Item
  ) async throws -> [Item] {
    try await collect(limit: limit, from: firstPage, id: id) { number in
      let route = clients.localized(route.with("page", String(number)))
      return try await clients.page(route.description, freshFor: freshFor, unseen: unseen) {
        let body: TMDBPage<Row> = try await clients.tmdb.get(route)
        return Fetched(value: Paged(items: body.items.map(map), totalPages: body.totalPages ?? 1))
      }.value
    }
  }

  /// Pages may be short and may repeat each other's rows, so it reads on until it has enough different ones.
  private func collect<Item, ID: Hashable>(
    limit: Int, from firstPage: Int, id: (Item) -> ID, page: @escaping @Sendable (Int) async throws -> Paged<Item>
  ) async throws -> [Item] {
    let first = try await page(firstPage)
    var items = first.items.uniqued(by: id)
    var next = firstPage + 1
    while items.count < limit, next <= first.totalPages {
      guard next <= TMDB.lastPage else {
        clients.notify(
          .warning("TMDB serves only the first \(TMDB.lastPage) pages of a listing, so this one stops there."))
        break
      }
      let last = min(next + (limit - items.count - 1) / 20, first.totalPages, TMDB.lastPage)
      let pages = try await Array(next...last).concurrently(page)
      let arrived = pages.prefix { $0.problem == nil }.compactMap { try? $0.get().items }
      items = (items + arrived.joined()).uniqued(by: id)
      if let problem = pages.lazy.compactMap(\.problem).first {
        clients.notify(.fellBack(try clients.requireFallback(after: problem), instead: "showing the pages known here"))
        break
      }
      if arrived.allSatisfy(\.isEmpty) { break }
      next = last + 1
    }
    return Array(items.prefix(limit))
  }

  /// TMDB gives an untranslated overview as empty, not in English.
  private func fillOverviews(of movies: inout [Movie], from route: Route) async {
    guard movies.contains(where: { $0.overview == nil }),
      let english: TMDBPage<TMDBMovie> = try? await clients.tmdb.get(route)
    else { return }
    let overviews = english.items.compactMap { $0.movie(fetchedAt: clients.now()) }.keyed(by: \.id)
    for index in movies.indices {
      movies[index].overview = movies[index].overview ?? overviews[movies[index].id]?.overview
    }
  }

  /// With a region, a row's date may be a local re-release. The film's own date comes from elsewhere, or is unknown.
  private func restorePrimaryDates(of movies: inout [Movie]) async throws {
    let dates = try await movies.map(\.id).concurrently { id in
      if let date = try clients.library.movie(id)?.releaseDate, date.day != nil { return Optional(date) }
      return try await clients.details.fetch(id).movie.releaseDate
    }
    for (index, date) in dates.enumerated() { movies[index].releaseDate = try? date.get() }
  }
}

extension Clients {
  /// The cache knows at least as much as what was just fetched, unless it could not be written.
  func movies(_ ids: [MovieID], fresh: [Movie]) throws -> [Movie] {
    let fresh = fresh.keyed(by: \.id)
    return try library.database.read { try ids.compactMap { try library.database.movies.row($0) ?? fresh[$0] } }
  }
}
