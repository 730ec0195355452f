import Platform

/// A page's own value, and the films that came with it.
struct Fetched<Value: Codable & Sendable>: Sendable {
  let value: Value
  /// None when the page came from the cache, where its films already are.
  var movies: [Movie] = []
}

extension Clients {
  /// A fresh page is served with no request. A stale one is fetched again, or served with its age if TMDB is away.
  ///
  /// An `unseen` page is only a means to an end, so its age is no news unless TMDB failed.
  func page<Value>(
    _ key: String, freshFor lifetime: TimeInterval, unseen: Bool = false, fetch: () async throws -> Fetched<Value>
  ) async throws -> Fetched<Value> {
    let stored: (value: Value, fetchedAt: Date)? = try storedPage(key)
    if let stored, isFresh(stored.fetchedAt, for: lifetime), !insistsOnline, unseen || tmdb.barrier == nil {
      if !unseen { notify(.cached(age: stored.fetchedAt.age(at: now()))) }
      return Fetched(value: stored.value)
    }
    do {
      let fetched = try await fetch()
      try cache([.setMovies(fetched.movies), setPage(fetched.value, key: key)])
      return fetched
    } catch {
      let problem = try requireFallback(after: error)
      guard let stored else { throw problem }
      notify(.fellBack(problem, instead: "showing what was fetched \(stored.fetchedAt.age(at: now()))"))
      return Fetched(value: stored.value)
    }
  }

  /// A page that another release wrote in another shape counts as absent.
  func storedPage<Value: Decodable>(_ key: String) throws -> (value: Value, fetchedAt: Date)? {
    guard let page = try library.database.page(key),
      let value = try? JSONDecoder().decode(Value.self, from: Data(page.body.utf8))
    else { return nil }
    return (value, page.fetchedAt)
  }

  func setPage(_ value: some Encodable, key: String, about film: MovieID? = nil) throws -> MoviesAction {
    .own(.setPage(CachedPage(body: try String(json: value), fetchedAt: now(), film: film), key: key))
  }

  /// What claims to be from the future came from a wrong clock, and is not trusted.
  func isFresh(_ fetchedAt: Date?, for lifetime: TimeInterval) -> Bool {
    fetchedAt.map { (-60..<lifetime).contains(now().timeIntervalSince($0)) } ?? false
  }

  /// In the user's language.
  func localized(_ route: Route) -> Route {
    route.with("language", settings.language == "en" ? nil : settings.language)
  }

  var isEnglish: Bool { settings.language.hasPrefix("en") }

  /// Drops what TMDB's terms no longer allow to be kept. The collection's own films are fetched again instead.
  package func dropExpired() throws {
    let expired = try library.strays(before: now() - .cacheLimit)
    guard !expired.movies.isEmpty || !expired.pages.isEmpty else { return }
    try quietlyOffline.cache([.own(.dropFromCache(movies: expired.movies, pages: expired.pages))])
    try trimPosters()
  }
}
