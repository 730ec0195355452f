import MovieSwiftCore
import Platform

/// The charts of films that TMDB keeps.
package enum TMDBChart: String, CaseIterable, Sendable {
  case popular, trending
  case topRated = "top-rated"
  case nowPlaying = "now-playing"
  case upcoming

  package var title: String { rawValue.replacing("-", with: " ").startingUpper }

  fileprivate var path: String {
    self == .trending ? "/trending/movie/week" : "/movie/" + rawValue.map { $0 == "-" ? "_" : $0 }
  }
}

/// A part of a paged listing: up to `limit` items, starting at `page`.
package struct PageRange: Equatable, Sendable {
  let page: Int
  let limit: Int

  package init(page: Int = 1, limit: Int) {
    self.page = page
    self.limit = limit
  }
}

/// Browses TMDB by chart, genre, keyword, series or likeness to a film.
package struct BrowseService: Sendable {
  private let tmdb: CachedTMDB
  private let library: Library
  private let details: DetailService
  private let settings: Settings

  package init(tmdb: CachedTMDB, library: Library, details: DetailService, settings: Settings) {
    self.tmdb = tmdb
    self.library = library
    self.details = details
    self.settings = settings
  }

  package func films(on chart: TMDBChart, _ range: PageRange) async throws -> [FilmRow] {
    // Only the charts of cinema releases differ by region.
    let region = chart == .upcoming || chart == .nowPlaying ? settings.chosenRegion : nil
    return try await rows(at: Route(chart.path, ["region": region]), range)
  }

  package func films(in genre: Named, _ range: PageRange) async throws -> [FilmRow] {
    let route = Route.discover(["with_genres": String(genre.id)]).votedOn
    let today = tmdb.clock.today
    let movies = try await listing.movies(at: route, limit: range.limit, from: range.page) {
      $0.releaseDate ?? today <= today
    }
    return try library.rows(for: movies)
  }

  package func films(about keyword: Named, _ range: PageRange) async throws -> [FilmRow] {
    try await rows(at: .discover(["with_keywords": String(keyword.id)]), range)
  }

  package func films(like film: Film, recommended: Bool, _ range: PageRange) async throws -> [FilmRow] {
    try await rows(at: Route("/movie/\(film.tmdbNumber())/\(recommended ? "recommendations" : "similar")"), range)
  }

  /// Returns the film's series in order of release, or nil if it is in none.
  package func series(of film: Film) async throws -> (name: String, films: [FilmRow])? {
    _ = try film.tmdbNumber()
    guard let series = try await SeriesService(tmdb: tmdb, library: library).series(of: film) else { return nil }
    return (series.name, try library.rows(for: series.films))
  }

  package func popularPeople(_ range: PageRange) async throws -> [Person] {
    try await listing.items(
      at: Route("/person/popular"), limit: range.limit, from: range.page, id: \.id, fetch: tmdb.api.people)
  }

  /// Returns the genres in the user's language, or the built-in ones if TMDB cannot be asked.
  package func genres() async throws -> [Named] {
    let route = tmdb.localized(Route("/genre/movie/list"))
    do {
      return try await tmdb.incidental.response(route.description, freshFor: .days(30)) {
        Fetched(value: try await tmdb.api.genres(at: route))
      }.value
    } catch {
      _ = try tmdb.requireFallback(after: error)
      return Genres.all
    }
  }

  /// Finds a genre by its name in English or in the user's language.
  package func genre(named name: String) async throws -> Named {
    if let genre = Genres.find(name) { return genre }
    let genres = try await genres()
    if let genre = Genres.find(name, among: genres) {
      return Named(id: genre.id, name: Genres.names[genre.id] ?? genre.name)
    }
    let guess = Spelling.nearest(to: name, among: genres.map(\.name)).map { "Did you mean \($0)? " } ?? ""
    throw Problem(.badInput, "“\(name)” is no genre.", "\(guess)The genres are \(genres.map(\.name).listed()).")
  }

  package func keywords(_ text: String, limit: Int) async throws -> [Named] {
    try await keywords(text, limit: limit, from: tmdb)
  }

  package func keyword(named name: String) async throws -> Named {
    let found = try await keywords(name, limit: 60, from: tmdb.incidental)
    if let keyword = found.first(where: { Folding.key($0.name) == Folding.key(name) }) { return keyword }
    let guess = found.prefix(3).map { "“\($0.name)”" }.nonEmpty.map { "Did you mean \($0.listed(with: "or"))?" }
    throw Problem(.notFound, "TMDB has no keyword “\(name)”.", guess ?? "Look with `movies search --keywords`.")
  }

  /// Warns of configured services that TMDB does not know, which would silently match nothing. This is not an error,
  /// because TMDB's list of services changes.
  package func warnOfUnknownServices() async throws {
    guard !settings.services.isEmpty else { return }
    let route = Route("/watch/providers/movie")
    let known = try await tmdb.incidental.response(route.description, freshFor: .days(7)) {
      Fetched(value: try await tmdb.api.services(at: route))
    }.value
    for name in settings.services where !known.contains(where: { Folding.isService(name, $0) }) {
      let guess = Spelling.nearest(to: name, among: known).map { " Did you mean \($0)?" } ?? ""
      tmdb.notify(.warning("TMDB knows no streaming service called “\(name)”.\(guess)"))
    }
  }

  private var listing: ListingService { ListingService(tmdb: tmdb, library: library) }

  private func keywords(_ text: String, limit: Int, from tmdb: CachedTMDB) async throws -> [Named] {
    let route = Route("/search/keyword", ["query": try Route.searchText(text).lowercased()])
    return try await ListingService(tmdb: tmdb, library: library, freshFor: .days(1))
      .items(at: route, limit: limit, id: \.id, fetch: tmdb.api.keywords)
  }

  private func rows(at route: Route, _ range: PageRange) async throws -> [FilmRow] {
    try library.rows(
      for: await listing.movies(at: route, limit: range.limit, from: range.page))
  }
}

extension Film {
  fileprivate func tmdbNumber() throws(Problem) -> Int {
    guard let number = id.tmdbID else {
      throw Problem(
        .notFound, "\(label) is your own film or is not matched yet, so TMDB knows nothing of it.",
        "If TMDB has it, run `movies match`.")
    }
    return number
  }
}
