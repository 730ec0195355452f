import MovieSwiftCore
import Platform

/// Reads TMDB's paged listings through the cache.
package struct ListingService: Sendable {
  private let tmdb: CachedTMDB
  private let library: Library
  private let lifetime: TimeInterval

  package init(tmdb: CachedTMDB, library: Library, freshFor lifetime: TimeInterval = .days(0.25)) {
    self.tmdb = tmdb
    self.library = library
    self.lifetime = lifetime
  }

  func movies(at route: Route, limit: Int, from firstPage: Int = 1, where fits: (Movie) -> Bool = { _ in true })
    async throws -> [Movie]
  {
    try await collect(limit: limit, from: firstPage, id: \.id, where: fits) { try await moviePage(route, number: $0) }
  }

  package func moviePage(_ route: Route, number: Int) async throws -> Paged<Movie> {
    let english = route.with("page", String(number))
    let route = tmdb.localized(english)
    let response = try await tmdb.response(route.description, freshFor: lifetime) {
      let page = try await tmdb.api.movies(at: route, fetchedAt: tmdb.clock.now())
      var movies = try await tmdb.api.addingEnglish(to: page.items, in: tmdb.language) {
        try await tmdb.api.movies(at: english, fetchedAt: tmdb.clock.now()).items
      }
      if route.query["region"] != nil { try await restorePrimaryDates(of: &movies) }
      return Fetched(value: Paged(items: movies.map(\.id), totalPages: page.totalPages), movies: movies)
    }
    let movies = try library.movies(response.value.items, fresh: response.movies)
    return Paged(items: movies, totalPages: response.value.totalPages)
  }

  /// Reads a listing of anything other than films.
  func items<Item: Codable & Sendable>(
    at route: Route, limit: Int, from firstPage: Int = 1, id: (Item) -> Int,
    fetch: @escaping @Sendable (Route) async throws -> Paged<Item>
  ) async throws -> [Item] {
    try await collect(limit: limit, from: firstPage, id: id) { number in
      let route = tmdb.localized(route.with("page", String(number)))
      return try await tmdb.response(route.description, freshFor: lifetime) { Fetched(value: try await fetch(route)) }
        .value
    }
  }

  /// Reads pages until it has `limit` distinct items, since a page may be short or repeat another's rows.
  private func collect<Item, ID: Hashable>(
    limit: Int, from firstPage: Int, id: (Item) -> ID, where fits: (Item) -> Bool = { _ in true },
    page: @escaping @Sendable (Int) async throws -> Paged<Item>
  ) async throws -> [Item] {
    let first = try await page(firstPage)
    var items = first.items.filter(fits).uniqued(by: id)
    var next = firstPage + 1
    while items.count < limit, next <= first.totalPages {
      guard next <= TMDB.lastPage else {
        tmdb.notify(
          .warning("TMDB serves only the first \(TMDB.lastPage) pages of a listing, so this one stops there."))
        break
      }
      let pagesAfterNext = (limit - items.count - 1) / 20
      let last = min(next + pagesAfterNext, first.totalPages, TMDB.lastPage)
      let pages = try await Array(next...last).concurrently(page)
      let arrived = pages.prefix { $0.problem == nil }.compactMap { try? $0.get().items }
      items = (items + arrived.joined().filter(fits)).uniqued(by: id)
      if let problem = pages.lazy.compactMap(\.problem).first {
        tmdb.notify(.fellBack(try tmdb.requireFallback(after: problem), instead: "showing the pages known here"))
        break
      }
      if arrived.allSatisfy(\.isEmpty) { break }
      next = last + 1
    }
    return Array(items.prefix(limit))
  }

  /// Replaces each date with the film's first release, or nil. A regional listing may give a local re-release.
  private func restorePrimaryDates(of movies: inout [Movie]) async throws {
    let details = DetailService(tmdb: tmdb, library: library)
    let dates = try await movies.map(\.id).concurrently { id in
      if let date = try library.movie(id)?.releaseDate, date.day != nil { return Optional(date) }
      return try await details.fetch(id).movie.releaseDate
    }
    for (index, date) in dates.enumerated() { movies[index].releaseDate = try? date.get() }
  }
}
