import MovieSwiftCore
import Platform

/// Searches for films, and remembers recent searches.
package struct SearchService: Sendable {
  private static let recentPrefix: String = "searched:"

  private let tmdb: CachedTMDB
  private let library: Library
  private let resolver: FilmResolver

  package init(tmdb: CachedTMDB, library: Library, resolver: FilmResolver) {
    self.tmdb = tmdb
    self.library = library
    self.resolver = resolver
  }

  /// Always asks TMDB, since a search is how a new film is found, and falls back on every film known locally. An id, an
  /// address or "Alien (1979)" is read as it is in any other command.
  package func films(_ text: String, year: Int? = nil, limit: Int) async throws -> [FilmRow] {
    switch try? FilmName(text) {
    case .title(let title, let named?) where year == nil:
      return try await films(titled: title, year: named, limit: limit)
    case .title, nil: return try await films(titled: text, year: year, limit: limit)
    case let id?:
      let found = await Result.of { try await resolver.film(id, for: .looking) }
      return try found.problem?.kind == .notFound ? [] : library.rows(for: [found.get()])
    }
  }

  /// Returns the films that the words probably meant, best first, or none if nothing is near. It allows for a typo,
  /// part of a title, a sequel's number, or a title followed by a year.
  package func nearest(to words: String, limit: Int) async throws -> [FilmRow] {
    guard case .title(let title, let year) = try? FilmName(words) else { return [] }
    let guesses = try await FilmGuesser(tmdb: tmdb, library: library).guesses(for: title, year: year)
    return try library.rows(for: guesses.prefix(max(0, limit)).map(\.movie))
  }

  /// Keeps a search for `recent`, among the cached responses.
  package func remember(_ text: String) async throws {
    guard try recent(limit: 1) != [text] else { return }
    try await tmdb.with(.cacheOnly).keep(text, as: Self.recentPrefix + Folding.caseless(text))
  }

  /// Returns the recent searches, newest first.
  package func recent(limit: Int) throws -> [String] {
    try tmdb.cache.keys(startingWith: Self.recentPrefix, limit: limit).compactMap {
      try tmdb.cache.value(String.self, for: $0)?.value
    }
  }

  private func films(titled text: String, year: Int?, limit: Int) async throws -> [FilmRow] {
    let route = try Route.search(for: text, year: year)
    if tmdb.policy.source == .cacheOnly { return try await knownFilms(titled: text, year: year, limit: limit) }
    let afresh = CachePolicy(source: .tmdbOnly, notices: tmdb.policy.notices)
    do {
      return try library.rows(for: await listing(under: afresh).movies(at: route, limit: limit))
    } catch {
      tmdb.notify(.fellBack(try tmdb.requireFallback(after: error), instead: "searched the films known here"))
      return try await knownFilms(titled: text, year: year, limit: limit)
    }
  }

  /// Searches offline. TMDB's cached answer comes first, since TMDB also matches titles that the library lacks.
  private func knownFilms(titled text: String, year: Int?, limit: Int) async throws -> [FilmRow] {
    let earlier = try? await listing(under: .cacheOnly).movies(at: .search(for: text, year: year), limit: limit)
    let rows = try library.rows(for: earlier ?? []) + library.search(text, year: year, limit: limit)
    return Array(rows.uniqued(by: \.id).prefix(limit))
  }

  private func listing(under policy: CachePolicy) -> ListingService {
    ListingService(tmdb: tmdb.with(policy), library: library)
  }
}
