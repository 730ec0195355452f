import MovieSwiftCore
import Platform

/// A response's own value, and the films that came with it.
package struct Fetched<Value: Codable & Sendable>: Sendable {
  package let value: Value
  /// This is empty for a cached response, whose films are in the cache already.
  package let movies: [Movie]

  package init(value: Value, movies: [Movie] = []) {
    self.value = value
    self.movies = movies
  }
}

/// TMDB in the user's language, behind the cache of responses and under one policy.
package struct CachedTMDB: Sendable {
  package let language: String
  package let clock: WallClock
  package let cache: ResponseCache
  package let policy: CachePolicy
  private let client: TMDB
  private let store: LibraryStore
  private let onNotice: @Sendable (Notice) -> Void

  package init(
    _ client: TMDB, cache: ResponseCache, store: LibraryStore, language: String, clock: WallClock, policy: CachePolicy,
    onNotice: @escaping @Sendable (Notice) -> Void
  ) {
    self.client = client
    self.cache = cache
    self.store = store
    self.language = language
    self.clock = clock
    self.policy = policy
    self.onNotice = onNotice
  }

  package func with(_ policy: CachePolicy) -> CachedTMDB {
    CachedTMDB(client, cache: cache, store: store, language: language, clock: clock, policy: policy, onNotice: onNotice)
  }

  package var incidental: CachedTMDB { with(policy.incidental) }

  /// The TMDB client, which is set offline if the policy allows only the cache.
  package var api: TMDB {
    var api = client
    if policy.source == .cacheOnly { api.isOffline = true }
    return api
  }

  package var isEnglish: Bool { language.hasPrefix("en") }

  package func localized(_ route: Route) -> Route { route.localized(in: language) }

  package func notify(_ notice: Notice) { if policy.notices != .none { onNotice(notice) } }

  /// Serves a fresh response from the cache. A stale one is refetched, or served with its age if TMDB is unreachable.
  package func response<Value>(
    _ key: String, freshFor lifetime: TimeInterval, fetch: () async throws -> Fetched<Value>
  ) async throws -> Fetched<Value> {
    let stored = try cache.value(Value.self, for: key)
    if let stored, policy.source != .tmdbOnly, clock.isRecent(stored.fetchedAt, within: lifetime) {
      if policy.notices != .all { return Fetched(value: stored.value) }
      // If TMDB cannot be asked, the fetch below fails and tells the user that instead.
      if api.unavailableReason == nil {
        notify(.cached(age: stored.fetchedAt.age(at: clock.now())))
        return Fetched(value: stored.value)
      }
    }
    do {
      let fetched = try await fetch()
      try await keep(fetched.value, as: key, movies: fetched.movies)
      return fetched
    } catch {
      let problem = try requireFallback(after: error)
      guard let stored else { throw problem }
      notify(.fellBack(problem, instead: "showing what was fetched \(stored.fetchedAt.age(at: clock.now()))"))
      return Fetched(value: stored.value)
    }
  }

  package func keep(_ value: some Encodable, as key: String, about film: MovieID? = nil, movies: [Movie] = [])
    async throws
  {
    let response = try CachedResponse(value, key: key, fetchedAt: clock.now(), about: film)
    try await unlessUnwritable { try await store.cache(movies, responses: [response]) }
  }

  /// Flags a film that TMDB no longer has.
  func markGone(_ movie: Movie) async throws {
    try await unlessUnwritable { try await store.dispatch(.markGone(movie)) }
  }

  /// Returns the error if the cache may stand in for TMDB after it, and rethrows it otherwise.
  package func requireFallback(after error: any Error) throws -> Problem {
    guard let problem = error as? Problem, problem.detail == .offline, policy.source != .tmdbOnly else { throw error }
    return problem
  }

  /// Only warns if the write fails because the library is read-only, which must still be usable for reading.
  private func unlessUnwritable(_ write: () async throws -> Void) async throws {
    do {
      try await write()
    } catch let problem as Problem where problem.detail == .unwritable {
      notify(.warning("The library can't be written, so what was fetched is not kept."))
    }
  }
}

extension Library {
  /// Returns the cached films, which are at least as full as the `fresh` ones. Those fill in if caching failed.
  package func movies(_ ids: [MovieID], fresh: [Movie]) throws -> [Movie] {
    let fresh = fresh.keyed(by: \.id)
    return try read { try ids.compactMap { try cachedMovie($0) ?? fresh[$0] } }
  }
}
