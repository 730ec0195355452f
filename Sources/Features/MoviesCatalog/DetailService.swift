import MovieSwiftCore
import Platform

/// Fetches one film's own page.
package struct DetailService: Sendable {
  /// Scores and streaming offers move, so a film that is shown is fetched again after this long.
  private static let shownFreshFor: TimeInterval = .days(7)

  private let tmdb: CachedTMDB
  private let library: Library

  package init(tmdb: CachedTMDB, library: Library) {
    self.tmdb = tmdb
    self.library = library
  }

  /// The film with its details: from the cache while they are fresh, and also where TMDB is away or has dropped it.
  package func movie(_ id: MovieID, freshFor lifetime: TimeInterval = .cacheLimit) async throws -> Movie {
    let known = try library.movie(id)
    guard id.tmdbID != nil else {
      guard let known else {
        throw Problem(.notFound, "There is no film \(id).", "Run `movies find is:unmatched` to see your local films.")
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
        tmdb.notify(.warning("TMDB no longer has \(known.film.label). What is known of it here is kept."))
      } else {
        let age = known.fetchedAt.map { "what was fetched \($0.age(at: tmdb.clock.now()))" } ?? "what is known here"
        tmdb.notify(.fellBack(try tmdb.requireFallback(after: problem), instead: "using \(age)"))
      }
      return known
    }
  }

  /// For a page that the user reads, which says its age when TMDB is not being asked.
  package func shown(_ id: MovieID) async throws -> Movie {
    let movie = try await movie(id, freshFor: Self.shownFreshFor)
    if let reason = tmdb.api.unavailableReason, let age = movie.fetchedAt?.age(at: tmdb.clock.now()) {
      tmdb.notify(.fellBack(reason, instead: "showing what was fetched \(age)"))
    }
    return movie
  }

  /// The long parts of the page, which came with the details.
  package func extras(of movie: Movie) async throws -> MovieExtras {
    guard movie.id.tmdbID != nil else { return MovieExtras() }
    if let stored = try tmdb.cache.value(MovieExtras.self, for: Self.extrasKey(movie.id)) { return stored.value }
    return try await fetch(movie.id).extras
  }

  package func isFresh(_ movie: Movie, for lifetime: TimeInterval) -> Bool {
    movie.details?.textLanguage == tmdb.language && tmdb.clock.isRecent(movie.fetchedAt, within: lifetime)
  }

  /// One request, or two where a translation has no overview. A film that TMDB has dropped is flagged, never removed.
  package func fetch(_ id: MovieID) async throws -> (movie: Movie, extras: MovieExtras) {
    do {
      return try await fetch(at: .film(String(id.number)))
    } catch let problem as Problem where problem.kind == .notFound {
      if let known = try library.movie(id) { try await tmdb.markGone(known) }
      throw problem
    }
  }

  /// Nil where TMDB knows no film by it.
  package func movie(imdbID: String) async throws -> Movie? {
    if let known = try library.movie(imdbID: imdbID), known.id.tmdbID != nil, !known.isGone { return known }
    do {
      return try await fetch(at: .film(imdbID)).movie
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  /// The films with their details, as far as those can be had. The lack of them does not stop a change.
  package func completing(_ movies: [Movie]) async throws -> [Movie] {
    let results = try await movies.concurrently { $0.id.tmdbID == nil ? $0 : try await movie($0.id) }
    if let problem = results.lazy.compactMap(\.problem).first {
      guard problem.kind != .failed, tmdb.policy.source != .tmdbOnly else { throw problem }
      tmdb.notify(.warning("\(problem.cause) Going on without the details."))
    }
    return zip(movies, results).map { bare, result in (try? result.get()) ?? bare }
  }

  private func fetch(at route: Route) async throws -> (movie: Movie, extras: MovieExtras) {
    let now = tmdb.clock.now()
    let page = try await tmdb.api.film(at: route, language: tmdb.language, fetchedAt: now)
    var movie = page.movie
    if movie.overview == nil, !tmdb.isEnglish {
      movie.overview = try library.movie(movie.id)?.overview
      if movie.overview == nil { movie.overview = try? await tmdb.api.bareFilm(at: route, fetchedAt: now)?.overview }
    }
    try await tmdb.keep(page.extras, as: Self.extrasKey(movie.id), about: movie.id, movies: [movie])
    return (movie, page.extras)
  }

  private static func extrasKey(_ id: MovieID) -> String { "extras:\(id)" }
}
