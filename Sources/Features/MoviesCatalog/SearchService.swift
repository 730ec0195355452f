import MovieSwiftCore
import Platform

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

  /// Always asks TMDB, since a search is how a new film is found. Failing that, it searches every film known here.
  /// An id, an address and "Alien (1979)" mean what they do everywhere else.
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

  /// The films that the words were probably meant for, best first: despite a slip, by part of a title, by a sequel's
  /// number, or by a title and a year. Empty if nothing is near.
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

  /// Newest first.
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

  /// TMDB also matches titles that are not known here, so its last answer to the same search comes first.
  private func knownFilms(titled text: String, year: Int?, limit: Int) async throws -> [FilmRow] {
    let earlier = try? await listing(under: .cacheOnly).movies(at: .search(for: text, year: year), limit: limit)
    let rows = try library.rows(for: earlier ?? []) + library.search(text, year: year, limit: limit)
    return Array(rows.uniqued(by: \.id).prefix(limit))
  }

  private func listing(under policy: CachePolicy) -> ListingService {
    ListingService(tmdb: tmdb.with(policy), library: library)
  }
}
