import MovieSwiftCore
import Platform

/// Fetches a film's details from TMDB.
package struct DetailService: Sendable {
  /// Scores and streaming offers change, so a film that is shown is fetched again after this long.
  private static let shownFreshFor: TimeInterval = .days(7)

  private let tmdb: CachedTMDB
  private let library: Library

  package init(tmdb: CachedTMDB, library: Library) {
    self.tmdb = tmdb
    self.library = library
  }

  /// Returns the film with its details. The cache answers if it is fresh, or TMDB is unreachable or dropped the film.
  package func movie(_ id: MovieID, freshFor lifetime: TimeInterval = .cacheLimit) async throws -> Movie {
    let known = try library.movie(id)
    guard id.tmdbID != nil else {
      guard let known else {
        throw Problem(
          .notFound, "There is no film \(id).",
          "Run `movies find is:unmatched` to see your own films, and those not matched yet.")
      }
      return known
    }
    if let known, isFresh(known, for: lifetime), tmdb.policy.source != .tmdbOnly { return known }
    do {
      return try await fetch(id).movie
    } catch let problem as Problem {
      guard var known else {
        guard problem.kind == .notFound else { throw problem }
        throw Problem(.notFound, "TMDB has no film \(id).", "Run `movies search` to find its id.")
      }
      if problem.kind == .notFound {
        known.isGone = true
        tmdb.notify(.warning("\(known.film.label) is no longer at TMDB. What is known of it here is kept."))
      } else {
        let age = known.fetchedAt.map { "what was fetched \($0.age(at: tmdb.clock.now()))" } ?? "what is known here"
        tmdb.notify(.fellBack(try tmdb.requireFallback(after: problem), instead: "using \(age)"))
      }
      return known
    }
  }

  /// Returns the film for a page that the user reads, and reports the details' age if TMDB is not being asked.
  package func shown(_ id: MovieID) async throws -> Movie {
    let movie = try await movie(id, freshFor: Self.shownFreshFor)
    if let reason = tmdb.api.unavailableReason, let age = movie.fetchedAt?.age(at: tmdb.clock.now()) {
      tmdb.notify(.fellBack(reason, instead: "showing what was fetched \(age)"))
    }
    return movie
  }

  /// Returns the long parts of a film's page, which are cached with its details. TMDB filters reviews by language,
  /// mostly to none, so `withEnglishReviews` adds the English ones at the cost of a request.
  package func extras(of movie: Movie, withEnglishReviews: Bool = false) async throws -> MovieExtras {
    guard movie.id.tmdbID != nil else { return MovieExtras() }
    var extras: MovieExtras
    if let stored = try tmdb.cache.value(MovieExtras.self, for: MovieExtras.cacheKey(of: movie.id)) {
      extras = stored.value
    } else {
      extras = try await fetch(movie.id).extras
    }
    guard withEnglishReviews, !tmdb.isEnglish else { return extras }
    let english = try await englishReviews(of: movie.id)
    extras.reviews = (extras.reviews + english).uniqued { [$0.author, $0.text] }
    return extras
  }

  /// Whether the details are recent and in the user's language. A translation with no English title, as release 1.0.0
  /// cached them, counts as stale.
  package func isFresh(_ movie: Movie, for lifetime: TimeInterval) -> Bool {
    movie.details?.textLanguage == tmdb.language && (tmdb.isEnglish || movie.englishTitle != nil)
      && tmdb.clock.isRecent(movie.fetchedAt, within: lifetime)
  }

  /// Fetches and caches a film, with a second request if its translation has no overview. A film that TMDB has dropped
  /// is flagged, never removed.
  package func fetch(_ id: MovieID) async throws -> (movie: Movie, extras: MovieExtras) {
    do {
      let page = try await page(at: .film(String(id.number)))
      try await keep(page)
      return page
    } catch let problem as Problem where problem.kind == .notFound {
      if let known = try library.movie(id) { try await tmdb.markGone(known) }
      throw problem
    }
  }

  /// Returns the film with this IMDb id, or nil if TMDB knows none.
  package func movie(imdbID: String) async throws -> Movie? {
    if let known = try library.movie(imdbID: imdbID), known.id.tmdbID != nil, !known.isGone { return known }
    do {
      let page = try await page(at: .film(imdbID))
      // An IMDb id can still lead to a film that TMDB has dropped, so only a fetch by TMDB id may clear the flag.
      if let known = try library.cachedMovie(page.movie.id), known.isGone {
        let refetched = await Result.of { try await fetch(known.id).movie }
        return try refetched.problem?.kind == .notFound ? known : refetched.get()
      }
      try await keep(page)
      return page.movie
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  /// Returns the films with whatever details can be fetched. Missing details do not stop the caller's change.
  package func completing(_ movies: [Movie]) async throws -> [Movie] {
    let results = try await movies.concurrently { $0.id.tmdbID == nil ? $0 : try await movie($0.id) }
    if let problem = results.lazy.compactMap(\.problem).first {
      guard problem.kind != .failed, tmdb.policy.source != .tmdbOnly else { throw problem }
      tmdb.notify(.warning("\(problem.cause) Going on without the details."))
    }
    return zip(movies, results).map { bare, result in (try? result.get()) ?? bare }
  }

  private func page(at route: Route) async throws -> (movie: Movie, extras: MovieExtras) {
    let now = tmdb.clock.now()
    var page = try await tmdb.api.film(at: route, language: tmdb.language, fetchedAt: now)
    guard !tmdb.isEnglish else { return page }
    if page.movie.overview == nil { page.movie.overview = try library.movie(page.movie.id)?.overview }
    if page.movie.overview == nil || page.movie.englishTitle == nil,
      let english = try? await tmdb.api.bareFilm(at: route, fetchedAt: now)
    {
      page.movie.fillIn(from: english, textLanguage: tmdb.language)
    }
    return page
  }

  private func keep(_ page: (movie: Movie, extras: MovieExtras)) async throws {
    try await tmdb.keep(
      page.extras, as: MovieExtras.cacheKey(of: page.movie.id), about: page.movie.id, movies: [page.movie])
  }

  private func englishReviews(of id: MovieID) async throws -> [MovieExtras.Review] {
    let route = Route("/movie/\(id.number)/reviews")
    do {
      return try await tmdb.incidental.response(route.description, freshFor: Self.shownFreshFor) {
        Fetched(value: try await tmdb.api.reviews(at: route))
      }.value
    } catch let problem as Problem where problem.kind == .notFound {
      return []
    } catch {
      let problem = try tmdb.requireFallback(after: error)
      tmdb.notify(.warning("The English reviews are left out. \(problem.cause)"))
      return []
    }
  }
}
