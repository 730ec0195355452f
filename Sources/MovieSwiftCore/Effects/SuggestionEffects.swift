import Platform

/// What to watch next.
package struct SuggestionEffects: Sendable {
  private static let favourites: Int = 10
  /// How many of TMDB's recommendations get their details, which is what most reasons and queries need.
  private static let shortlist: Int = 40

  let clients: Clients

  /// One film that is out already, from the wishlist unless the query names a list.
  package func pick(_ query: Query) throws -> (film: FilmRow?, among: Int, notOutYet: Int) {
    let fitting =
      try query.namesList
      ? clients.finder.films(matching: query) : clients.finder.films(on: ListInfo(.wishlist), filter: query)
    let today = clients.today
    let films = fitting.filter { $0.releaseDate ?? today <= today }
    return (films[safe: Int(clients.random() * Double(films.count))], films.count, fitting.count - films.count)
  }

  /// Unseen films of the collection, and those that TMDB recommends after the user's favourites, best first.
  package func recommend(_ query: Query, limit: Int) async throws -> [FilmRow] {
    let own = try clients.finder.films(matching: query)
    let others = query.namesList ? [] : try await widened(beyond: limit)
    let films = try (own + clients.finder.films(among: others, matching: query)).uniqued(by: \.id)
    return Array(try clients.library.ranked(byTaste: films.filter { !$0.isSeen && $0.rating == nil }).prefix(limit))
  }

  private func widened(beyond limit: Int) async throws -> [MovieID] {
    let rated = try clients.finder.films(matching: Query("rating:3.5.. not is:unmatched"), Ordering(.rating))
    let favourites = rated.sorted {
      ($0.rating?.halves ?? 0, $0.isLiked ? 1 : 0, $0.lastWatched?.packed ?? 0) > (
        $1.rating?.halves ?? 0, $1.isLiked ? 1 : 0, $1.lastWatched?.packed ?? 0
      )
    }
    let listing = ListingEffects(clients: clients, freshFor: .days(7), unseen: true)
    let pages = try await Array(favourites.prefix(Self.favourites)).concurrently {
      try await listing.moviePage(Route("/movie/\($0.id.number)/recommendations"), number: 1).items
    }
    if let problem = pages.lazy.compactMap(\.problem).first(where: { $0.kind != .notFound }) {
      clients.notify(
        .fellBack(try clients.requireFallback(after: problem), instead: "chose among the films known here"))
    }
    let movies = pages.flatMap { (try? $0.get()) ?? [] }.uniqued(by: \.id)
    if clients.tmdb.barrier == nil {
      let best = try clients.library.ranked(byTaste: clients.library.rows(for: movies).filter { !$0.isSeen }).prefix(
        max(Self.shortlist, limit))
      _ = try await best.map(\.id).concurrently { try await clients.details.movie($0) }
    }
    return movies.map(\.id)
  }
}

extension Clients {
  package var suggestions: SuggestionEffects { SuggestionEffects(clients: self) }
}
