import Platform

/// Fetches one film's own page.
package struct DetailEffects: Sendable {
  /// Scores and streaming offers move, so a film that is shown is fetched again after this long.
  private static let shownFreshFor: TimeInterval = .days(7)

  let clients: Clients

  /// The film with its details: from the cache while they are fresh, and also where TMDB is away or has dropped it.
  package func movie(_ id: MovieID, freshFor lifetime: TimeInterval = .cacheLimit) async throws -> Movie {
    let known = try clients.library.movie(id)
    guard id.tmdbID != nil else {
      guard let known else {
        throw Problem(.notFound, "There is no film \(id).", "Run `movies find is:unmatched` to see your local films.")
      }
      return known
    }
    if let known, isFresh(known, for: lifetime), !clients.insistsOnline { return known }
    do {
      return try await fetch(id).movie
    } catch let problem as Problem {
      guard var known else {
        guard problem.kind == .notFound else { throw problem }
        throw Problem(.notFound, "TMDB has no film \(id).", "Run `movies search` to find its id.")
      }
      if problem.kind == .notFound {
        known.isGone = true
        clients.notify(.warning("TMDB no longer has \(known.film.label). What is known of it here is kept."))
      } else {
        let age = known.fetchedAt.map { "what was fetched \($0.age(at: clients.now()))" } ?? "what is known here"
        clients.notify(.fellBack(try clients.requireFallback(after: problem), instead: "using \(age)"))
      }
      return known
    }
  }

  /// For a page that the user reads, which says its age when TMDB is not being asked.
  package func shown(_ id: MovieID) async throws -> Movie {
    let movie = try await movie(id, freshFor: Self.shownFreshFor)
    if let barrier = clients.tmdb.barrier, let age = movie.fetchedAt?.age(at: clients.now()) {
      clients.notify(.fellBack(barrier, instead: "showing what was fetched \(age)"))
    }
    return movie
  }

  /// The long parts of the page, which came with the details.
  package func extras(of movie: Movie) async throws -> MovieExtras {
    guard movie.id.tmdbID != nil else { return MovieExtras() }
    if let stored: (value: MovieExtras, fetchedAt: Date) = try clients.storedPage(Self.extrasKey(movie.id)) {
      return stored.value
    }
    return try await fetch(movie.id).extras
  }

  package func isFresh(_ movie: Movie, for lifetime: TimeInterval) -> Bool {
    movie.details?.textLanguage == clients.settings.language && clients.isFresh(movie.fetchedAt, for: lifetime)
  }

  /// One request, or two where a translation has no overview. A film that TMDB has dropped is flagged, never removed.
  func fetch(_ id: MovieID) async throws -> (movie: Movie, extras: MovieExtras) {
    do {
      return try await fetch(path: "/movie/\(id.number)")
    } catch let problem as Problem where problem.kind == .notFound {
      if let known = try clients.library.movie(id) { try clients.cache([.own(.markGone(known))]) }
      throw problem
    }
  }

  /// Nil where TMDB knows no film by it.
  func movie(imdbID: String) async throws -> Movie? {
    if let known = try clients.library.movie(imdbID: imdbID), known.id.tmdbID != nil, !known.isGone { return known }
    do {
      return try await fetch(path: "/movie/\(imdbID.percentEncoded())").movie
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  private func fetch(path: String) async throws -> (movie: Movie, extras: MovieExtras) {
    // A language also filters pictures and videos, often to none, unless the others are asked for too.
    let languages = [String(clients.settings.language.prefix(2)), "en", "null"].uniqued().joined(separator: ",")
    let route = Route(
      path,
      [
        "append_to_response": TMDBMoviePage.appended + (clients.isEnglish ? "" : ",translations"),
        "include_image_language": languages, "include_video_language": languages,
      ])
    let page: TMDBMoviePage = try await clients.tmdb.get(clients.localized(route))
    guard var movie = page.movie(fetchedAt: clients.now(), language: clients.settings.language) else {
      throw Problem(.unavailable, "TMDB's page for that film has no title.", "Try again later.")
    }
    if movie.overview == nil, !clients.isEnglish {
      movie.overview = try clients.library.movie(movie.id)?.overview
      if movie.overview == nil, let english: TMDBMovie = try? await clients.tmdb.get(Route(path)) {
        movie.overview = english.movie(fetchedAt: clients.now())?.overview
      }
    }
    let extras = page.extras
    try clients.cache([.setMovies([movie]), clients.setPage(extras, key: Self.extrasKey(movie.id), about: movie.id)])
    return (movie, extras)
  }

  private static func extrasKey(_ id: MovieID) -> String { "extras:\(id)" }
}

extension Clients {
  package var details: DetailEffects { DetailEffects(clients: self) }
}
