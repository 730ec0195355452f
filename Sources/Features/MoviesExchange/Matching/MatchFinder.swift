import MovieSwiftCore
import MoviesCatalog
import Platform

/// What TMDB makes of a row.
enum Verdict: Codable, Equatable, Sendable {
  case film(Film, byID: Bool)
  case television
  /// With the films that it might be.
  case unsure([MovieID])
}

/// Finds a row's film at TMDB, in one request for an id and two for a title, details included.
struct MatchFinder: Sendable {
  private static let mostCandidates: Int = 5
  private static let keyPrefix: String = "match:"

  let tmdb: CachedTMDB
  let library: Library
  let details: DetailService

  /// In order. Where TMDB can't be asked and never was, the rows that only a search could settle fail at once.
  func verdicts(for clues: [FilmClue], progress: Progress) async throws -> [Result<Verdict, Problem>] {
    guard let reason = tmdb.api.unavailableReason, try tmdb.cache.keys(startingWith: Self.keyPrefix, limit: 1).isEmpty
    else { return try await tmdb.fetchAll(clues, task: "Matching", progress: progress, verdict) }
    var verdicts: [Result<Verdict, Problem>] = []
    for clue in clues {
      let hasID = clue.tmdbID != nil || clue.imdbID != nil
      verdicts.append(hasID ? await Result.of { try await verdict(for: clue) } : .failure(reason))
    }
    return verdicts
  }

  /// Each verdict is cached as it is reached, so a second run does not ask again what the first had asked.
  private func verdict(for clue: FilmClue) async throws -> Verdict {
    let key = Self.keyPrefix + (try String(json: clue))
    if let stored = try tmdb.cache.value(Verdict.self, for: key),
      tmdb.clock.isRecent(stored.fetchedAt, within: .days(7)), tmdb.policy.source != .tmdbOnly
    {
      return stored.value
    }
    let verdict = try await ask(clue, key: key)
    // A film found by its own id is in the cache already.
    if case .film(let film, _) = verdict, film.id.tmdbID == clue.tmdbID { return verdict }
    try await tmdb.keep(verdict, as: key)
    return verdict
  }

  /// What can be said with no TMDB: an id is taken at its word, and a title only for a film that is well known here.
  func offlineMatch(for clue: FilmClue) throws -> Verdict? {
    if let id = clue.tmdbID.map(MovieID.tmdb) {
      return .film(
        try library.movie(id)?.film ?? Film(id: id, title: clue.title, year: clue.year, imdbID: clue.imdbID),
        byID: true)
    }
    if let imdbID = clue.imdbID, let movie = try library.movie(imdbID: imdbID), movie.id.tmdbID != nil {
      return .film(movie.film, byID: true)
    }
    guard clue.trust == nil, clue.imdbID == nil, clue.year != nil else { return nil }
    let known = try library.movies(titled: clue.title).filter { $0.id.tmdbID != nil && !$0.isGone }
    guard let movie = TitleMatcher(clue).winner(among: known), movie.year == clue.year, movie.votes ?? .max >= 100
    else { return nil }
    return .film(movie.film, byID: false)
  }

  private func ask(_ clue: FilmClue, key: String) async throws -> Verdict {
    if let id = clue.tmdbID.map(MovieID.tmdb) {
      if let movie = try await detailed(id) { return .film(movie.film, byID: true) }
      if clue.trust == .ownID, let verdict = try offlineMatch(for: clue) { return verdict }
    }
    if let imdbID = clue.imdbID {
      if let movie = try await details.movie(imdbID: imdbID) { return .film(movie.film, byID: true) }
      if clue.trust == .maybeTelevision, try await tmdb.api.isTelevision(imdbID: imdbID) { return .television }
    }
    guard clue.title != clue.identity else { return .unsure([]) }
    return try await weigh(try await candidates(for: clue, key: key), for: clue)
  }

  /// Nil where TMDB has no such film.
  private func detailed(_ id: MovieID) async throws -> Movie? {
    if let known = try library.movie(id), !known.isGone, details.isFresh(known, for: .cacheLimit) {
      return known
    }
    do {
      return try await details.fetch(id).movie
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  /// The few results worth keeping, cached so that a run stopped between the search and the details loses neither.
  private func candidates(for clue: FilmClue, key: String) async throws -> [Movie] {
    let matcher = TitleMatcher(clue)
    let page = try await tmdb.with(tmdb.policy.silent).response(key + ":found", freshFor: .days(7)) {
      var found: [Movie] = []
      var near: [Movie]?
      for attempt in Self.searches(for: clue, matcher: matcher) where matcher.ranked(found).isEmpty {
        found += try await search(attempt, matcher: matcher)
        near = near ?? found.filter(matcher.isInTime)
      }
      // Where no title fits, TMDB may have found the film by another of its titles.
      let others = (near ?? []).sorted { ($0.votes ?? 0, $1.id) > ($1.votes ?? 0, $0.id) }
      let kept = Array(
        (matcher.ranked(found).map(\.movie).nonEmpty ?? others).uniqued(by: \.id).prefix(Self.mostCandidates))
      return Fetched(value: kept.map(\.id), movies: kept)
    }
    return try library.movies(page.value, fresh: page.movies)
  }

  private struct Search {
    let text: String
    /// TMDB finds a film with any release in that year, which covers a premiere the year before.
    let year: Int?
    let pages: Int
  }

  /// The title, then the original one. Failing those, its longest word, which another spelling is likely to share,
  /// and the title in any year.
  private static func searches(for clue: FilmClue, matcher: TitleMatcher) -> [Search] {
    // TMDB seldom has a film but not its id, so that is worth only one more request.
    guard clue.identity == clue.address else {
      return [Search(text: clue.originalTitle ?? clue.title, year: clue.year, pages: 1)]
    }
    var searches = [clue.title, clue.originalTitle].compactMap { $0 }.map {
      Search(text: $0, year: clue.year, pages: 3)
    }
    guard clue.year != nil else { return searches }
    let words = Folding.words(clue.title)
    if words.count > 1, matcher.hasOtherSpellings, let longest = words.reversed().max(by: { $0.count < $1.count }),
      longest.count >= 4
    {
      searches.append(Search(text: longest, year: clue.year, pages: 1))
    }
    return searches + (matcher.isDistinctive ? [Search(text: clue.title, year: nil, pages: 1)] : [])
  }

  private func search(_ search: Search, matcher: TitleMatcher) async throws -> [Movie] {
    var found: [Movie] = []
    for number in 1...search.pages {
      let route = Route(
        "/search/movie", ["query": search.text, "year": search.year.map(String.init), "page": String(number)])
      let page = try await tmdb.api.movies(at: route, fetchedAt: tmdb.clock.now())
      found += page.items
      if number >= page.totalPages || (1..<10).contains(matcher.ranked(page.items).count) { break }
    }
    return found
  }

  /// Details can rule a film out, by its IMDb id or its director, or in, by another title. So they are fetched for
  /// the likeliest film until it holds its place, and for all that are in the running where only they can decide.
  private func weigh(_ found: [Movie], for clue: FilmClue) async throws -> Verdict {
    let matcher = TitleMatcher(clue)
    var movies = found
    var checked: Set<MovieID> = []
    while checked.count < 3 {
      let ranked = matcher.ranked(movies).map(\.movie)
      let winner = matcher.winner(among: movies)
      if let winner, checked.contains(winner.id) { break }
      let canDecide = clue.directors != nil || clue.imdbID != nil
      let byOtherTitle = ranked.isEmpty && clue.imdbID == nil ? movies.first : nil
      let next = winner ?? byOtherTitle ?? ranked.first { canDecide && !checked.contains($0.id) }
      guard let next, checked.insert(next.id).inserted, let index = movies.firstIndex(of: next) else { break }
      if var movie = try await detailed(next.id) {
        // What was cached in another language has another title, which must still count.
        if !movie.ownTitles.contains(next.title), !matcher.ranked([next]).isEmpty { movie.originalTitle = clue.title }
        movies[index] = movie
      } else {
        movies.remove(at: index)
      }
    }
    guard let winner = matcher.winner(among: movies), checked.contains(winner.id), clue.trust != .neverMatch else {
      return .unsure(movies.map(\.id))
    }
    return .film(winner.film, byID: false)
  }
}
