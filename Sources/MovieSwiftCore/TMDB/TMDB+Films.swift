import Platform

/// One page of a listing.
package struct Paged<Item: Codable & Sendable>: Codable, Sendable {
  package var items: [Item]
  package var totalPages: Int

  package init(items: [Item], totalPages: Int) {
    self.items = items
    self.totalPages = totalPages
  }
}

/// Films, in our own models. Nothing here is cached.
extension TMDB {
  /// One page of the films that TMDB finds for a title, twenty at most and the likeliest first. They come without
  /// their details. Dispatch `setMovies` to keep them.
  ///
  /// Throws a `Problem` for a blank or very long title, and where TMDB can't be reached or refuses.
  public func search(_ title: String, year: Int? = nil, page: Int = 1, language: String = "en") async throws -> [Movie]
  {
    let route = try Route.search(for: title, year: year).with("page", String(page))
    let now = Date()
    let found = try await movies(at: route.localized(in: language), fetchedAt: now).items
    return try await addingEnglish(to: found, in: language) { try await movies(at: route, fetchedAt: now).items }
  }

  /// A film with its runtime, directors, genres and IMDb id. Dispatch `setMovies` to keep it.
  ///
  /// Throws a `Problem` for a local film, for one that TMDB lacks, and where TMDB can't be reached or refuses.
  public func details(of id: MovieID, language: String = "en") async throws -> Movie {
    guard let number = id.tmdbID else {
      throw Problem(
        .notFound, "\(id) is your own film or is not matched yet, so TMDB knows nothing of it.",
        "Search for it by its title.")
    }
    return try await film(at: .film(String(number)), language: language, fetchedAt: Date()).movie
  }

  package func movies(at route: Route, fetchedAt now: Date) async throws -> Paged<Movie> {
    let page: TMDBPage<TMDBMovie> = try await get(route)
    return Paged(items: page.items.compactMap { $0.movie(fetchedAt: now) }, totalPages: page.totalPages ?? 1)
  }

  /// Outside English, TMDB gives an untranslated title as the original and an untranslated overview as empty.
  /// `english` fetches the same listing in English, which fills those in and gives each film its English title.
  package func addingEnglish(to movies: [Movie], in language: String, from english: () async throws -> [Movie])
    async throws -> [Movie]
  {
    guard !language.hasPrefix("en"), !movies.isEmpty else { return movies }
    let twins = try await english().keyed(by: \.id)
    var filled: [Movie] = []
    for var movie in movies {
      var twin = twins[movie.id]
      // Rankings differ by language, so the English listing may lack a film.
      if twin == nil, movie.language != "en", movie.seemsUntranslated(into: language) {
        twin = try? await bareFilm(at: .film(String(movie.id.number)), fetchedAt: movie.fetchedAt ?? Date())
      }
      if let twin { movie.fillIn(from: twin, textLanguage: language) }
      filled.append(movie)
    }
    return filled
  }

  /// Fetches a film's own page, with all its parts, in one request.
  package func film(at route: Route, language: String, fetchedAt now: Date) async throws -> (
    movie: Movie, extras: MovieExtras
  ) {
    // A language also filters pictures and videos, often to none, unless the others are asked for too.
    let languages = [String(language.prefix(2)), "en", "null"].uniqued().joined(separator: ",")
    let parts = TMDBMoviePage.appended + (language.hasPrefix("en") ? "" : ",translations")
    let whole = route.localized(in: language).with("append_to_response", parts)
      .with("include_image_language", languages).with("include_video_language", languages)
    let page: TMDBMoviePage = try await get(whole)
    guard let movie = page.movie(fetchedAt: now, language: language) else {
      throw Problem(.unavailable, "TMDB's page for that film has no title.", "Try again later.")
    }
    return (movie, page.extras)
  }

  /// Fetches a film in English, with only what a listing would give.
  package func bareFilm(at route: Route, fetchedAt now: Date) async throws -> Movie? {
    (try await get(route) as TMDBMovie).movie(fetchedAt: now)
  }

  package func reviews(at route: Route) async throws -> [MovieExtras.Review] {
    (try await get(route) as TMDBPage<TMDBReview>).items.map(\.review)
  }

  package func series(at route: Route, fetchedAt now: Date) async throws -> (name: String, films: [Movie]) {
    let series: TMDBSeries = try await get(route)
    return (series.name, series.parts.compactMap { $0.movie(fetchedAt: now) })
  }

  package func isTelevision(imdbID: String) async throws -> Bool {
    let found: TMDBFound = try await get(Route("/find/\(imdbID.percentEncoded())", ["external_source": "imdb_id"]))
    return found.isTelevision
  }
}

extension Route {
  /// The id may be TMDB's or IMDb's.
  package static func film(_ id: String) -> Route { Route("/movie/\(id.percentEncoded())") }

  /// The route lists the best-known films first, since TMDB's own order favours this season's.
  package static func discover(_ filters: [String: String?]) -> Route {
    Route("/discover/movie", filters).with("sort_by", "vote_count.desc")
  }

  /// The route narrowed to films with a vote. The caller must drop unreleased films, since today's date in a cached
  /// response's key would lose the response tomorrow.
  package var votedOn: Route { with("vote_count.gte", "1") }

  package static func search(for title: String, year: Int?) throws(Problem) -> Route {
    Route("/search/movie", ["query": try searchText(title), "primary_release_year": year.map(String.init)])
  }

  package static func searchText(_ typed: String) throws(Problem) -> String {
    guard (1...FilmName.longestTitle).contains(typed.trimmed.unicodeScalars.count) else {
      throw Problem(.badInput, "A search needs 1 to \(FilmName.longestTitle) characters.", "Try `movies search alien`.")
    }
    return typed.trimmed
  }
}
