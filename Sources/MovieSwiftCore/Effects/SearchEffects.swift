import Platform

package struct SearchEffects: Sendable {
  private static let recentPrefix: String = "searched:"

  let clients: Clients

  /// Always asks TMDB, since a search is how a new film is found. Failing that, it searches every film known here.
  /// An id, an address and "Alien (1979)" mean what they do everywhere else.
  package func films(_ text: String, year: Int? = nil, limit: Int) async throws -> [FilmRow] {
    switch try? FilmName(text) {
    case .title(let title, let named?) where year == nil:
      return try await films(titled: title, year: named, limit: limit)
    case .title, nil: return try await films(titled: text, year: year, limit: limit)
    case let id?:
      let found = await Result.of { try await clients.resolver.film(id, for: .looking) }
      return try found.problem?.kind == .notFound ? [] : clients.library.rows(for: [found.get()])
    }
  }

  private func films(titled text: String, year: Int?, limit: Int) async throws -> [FilmRow] {
    let route = try Self.route(for: text, year: year)
    var insisting = clients
    insisting.insistsOnline = true
    do {
      return try clients.library.rows(for: await ListingEffects(clients: insisting).movies(at: route, limit: limit))
    } catch {
      clients.notify(.fellBack(try clients.requireFallback(after: error), instead: "searched the films known here"))
      // TMDB also matches titles that are not known here, so its last answer to the same search comes first.
      let earlier = try? await ListingEffects(clients: clients.quietlyOffline).movies(at: route, limit: limit)
      let rows = try clients.library.rows(for: earlier ?? []) + clients.library.search(text, year: year, limit: limit)
      return Array(rows.uniqued(by: \.id).prefix(limit))
    }
  }

  package func people(_ name: String, limit: Int, unseen: Bool = false) async throws -> [Person] {
    try await ListingEffects(clients: clients, freshFor: .days(1), unseen: unseen)
      .items(at: Route("/search/person", ["query": Self.checked(name).lowercased()]), limit: limit, id: \.id) {
        (row: TMDBPerson) in
        row.person
      }
  }

  package func keywords(_ text: String, limit: Int, unseen: Bool = false) async throws -> [Named] {
    try await ListingEffects(clients: clients, freshFor: .days(1), unseen: unseen)
      .items(at: Route("/search/keyword", ["query": Self.checked(text).lowercased()]), limit: limit, id: \.id) {
        (row: Named) in row
      }
  }

  /// Keeps a search for `recent`, as a page of the cache.
  package func remember(_ text: String) throws {
    guard try recent(limit: 1) != [text] else { return }
    try clients.quietlyOffline.cache([clients.setPage(text, key: Self.recentPrefix + Folding.caseless(text))])
  }

  /// Newest first.
  package func recent(limit: Int) throws -> [String] {
    try clients.library.pageKeys(startingWith: Self.recentPrefix, limit: limit).compactMap {
      try clients.storedPage($0)?.value
    }
  }

  static func route(for text: String, year: Int?) throws(Problem) -> Route {
    Route("/search/movie", ["query": try checked(text), "primary_release_year": year.map(String.init)])
  }

  private static func checked(_ text: String) throws(Problem) -> String {
    guard (1...FilmName.longestTitle).contains(text.trimmed.unicodeScalars.count) else {
      throw Problem(.badInput, "A search needs 1 to \(FilmName.longestTitle) characters.", "Try `movies search alien`.")
    }
    return text.trimmed
  }
}

extension Clients {
  package var search: SearchEffects { SearchEffects(clients: self) }
}
