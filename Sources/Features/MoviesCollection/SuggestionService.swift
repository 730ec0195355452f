import MovieSwiftCore
import MoviesCatalog
import Platform

/// The films that were drawn for an evening, each with its reason.
package struct Picks: Equatable, Sendable {
  package let films: [FilmRow]
  /// How many films they were drawn from.
  package let among: Int
  /// How many more would have done if they were out.
  package let notOutYet: Int

  package init(films: [FilmRow], among: Int, notOutYet: Int) {
    self.films = films
    self.among = among
    self.notOutYet = notOutYet
  }
}

/// Suggests what to watch next.
package struct SuggestionService: Sendable {
  private static let favourites: Int = 10
  /// How many of TMDB's recommendations get their details, which is what most reasons and queries need.
  private static let shortlist: Int = 40

  private let tmdb: CachedTMDB
  private let library: Library
  private let finder: Finder
  private let details: DetailService
  private let taste: TasteRanking
  private let random: @Sendable () -> Double

  package init(
    tmdb: CachedTMDB, library: Library, finder: Finder, details: DetailService, taste: TasteRanking,
    random: @escaping @Sendable () -> Double
  ) {
    self.tmdb = tmdb
    self.library = library
    self.finder = finder
    self.details = details
    self.taste = taste
    self.random = random
  }

  /// Picks up to `count` different released films at random, from the wishlist unless the query names a list or copies.
  /// Each one's reason says how many it was drawn from, and which of the query's services has it.
  package func pick(_ query: Query, count: Int) throws -> Picks {
    let fitting =
      try query.namesListOrShelf
      ? finder.films(matching: query) : finder.films(on: ListInfo(.wishlist), filter: query)
    let today = tmdb.clock.today
    var remaining = fitting.filter { ($0.releaseDate ?? today) <= today }
    let among = remaining.count
    var films: [FilmRow] = []
    while films.count < count, !remaining.isEmpty {
      var film = remaining.remove(at: min(Int(random() * Double(remaining.count)), remaining.count - 1))
      let services = try finder.services(streaming: film.id, askedBy: query)
      film.reason = "picked from \(among.counted("film"))" + (services.isEmpty ? "" : ", and on \(services.listed())")
      films.append(film)
    }
    return Picks(films: films, among: among, notOutYet: fitting.count - among)
  }

  /// Unseen films of the collection, and those that TMDB recommends after the user's favourites, best first.
  package func recommend(_ query: Query, limit: Int) async throws -> [FilmRow] {
    let own = try finder.films(matching: query)
    let others = query.namesListOrShelf ? [] : try await tmdbRecommendations(beyond: limit)
    let films = try (own + finder.films(among: others, matching: query)).uniqued(by: \.id)
    return Array(try taste.ranked(films.filter { !$0.isSeen && $0.rating == nil }).prefix(limit))
  }

  private func tmdbRecommendations(beyond limit: Int) async throws -> [MovieID] {
    let rated = try finder.films(matching: Query("rating:3.5.. not is:unmatched"), Ordering(.rating))
    let fondness = { (film: FilmRow) in (film.rating?.halves ?? 0, film.isLiked ? 1 : 0, film.lastWatched?.packed ?? 0)
    }
    let favourites = rated.sorted { fondness($0) > fondness($1) }
    let listing = ListingService(tmdb: tmdb.incidental, library: library, freshFor: .days(7))
    let pages = try await Array(favourites.prefix(Self.favourites)).concurrently {
      try await listing.moviePage(Route("/movie/\($0.id.number)/recommendations"), number: 1).items
    }
    if let problem = pages.lazy.compactMap(\.problem).first(where: { $0.kind != .notFound }) {
      tmdb.notify(
        .fellBack(try tmdb.requireFallback(after: problem), instead: "chose among the films known here"))
    }
    let movies = pages.flatMap { (try? $0.get()) ?? [] }.uniqued(by: \.id)
    if tmdb.api.unavailableReason == nil {
      let best = try taste.ranked(library.rows(for: movies).filter { !$0.isSeen }).prefix(
        max(Self.shortlist, limit))
      _ = try await best.map(\.id).concurrently { try await details.movie($0) }
    }
    return movies.map(\.id)
  }
}
