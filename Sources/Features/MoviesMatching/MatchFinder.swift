import MovieSwiftCore
import MoviesCatalog
import Platform

/// What TMDB makes of a row.
package enum Verdict: Codable, Equatable, Sendable {
  /// The row is this film. If there is a doubt, the match is to be marked as unconfirmed.
  case film(Film, byID: Bool, doubt: MatchDoubt? = nil)
  case television
  /// No film stands clear. The ids are those of the films that the row might be.
  case unsure([MovieID])
}

/// Finds a row's film at TMDB, in one request for an id and two for a title, details included.
struct MatchFinder: Sendable {
  private struct Shortlist: Codable, Sendable {
    let films: [MovieID]
    let hits: Int?
  }

  private static let mostCandidates: Int = 5
  private static let keyPrefix: String = "verdict:"

  let tmdb: CachedTMDB
  let library: Library
  let details: DetailService

  /// Returns a verdict for each clue, in order. With no TMDB and no cached verdicts, clues with no id fail at once.
  func verdicts(for clues: [FilmClue], progress: ProgressHandler) async throws -> [Result<Verdict, Problem>] {
    guard let reason = tmdb.api.unavailableReason, try tmdb.cache.keys(startingWith: Self.keyPrefix, limit: 1).isEmpty
    else { return try await tmdb.fetchAll(clues, task: "Matching", progress: progress, verdict) }
    var verdicts: [Result<Verdict, Problem>] = []
    for clue in clues {
      let hasID = clue.tmdbID != nil || clue.imdbID != nil
      verdicts.append(hasID ? await Result.of { try await verdict(for: clue) } : .failure(reason))
    }
    return verdicts
  }

  /// Returns the films that TMDB last offered for the clue, however long ago. It neither asks nor writes.
  func knownCandidates(for clue: FilmClue) throws -> [MovieID] {
    switch try tmdb.cache.value(Verdict.self, for: Self.keyPrefix + String(json: clue))?.value {
    case .film(let film, _, _): [film.id]
    case .unsure(let ids): ids
    case .television, nil: []
    }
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
    if case .film(let film, _, _) = verdict, film.id.tmdbID == clue.tmdbID { return verdict }
    try await tmdb.keep(verdict, as: key)
    return verdict
  }

  /// Matches a clue without TMDB. An id is trusted as it is, and a title only for a well-known film in the cache.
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
    guard !known.isEmpty else { return nil }
    let matcher = TitleMatcher(clue)
    guard let movie = matcher.winner(among: known), movie.year == clue.year, movie.votes ?? .max >= 100
    else { return nil }
    return .film(movie.film, byID: false, doubt: matcher.doubt(about: movie, among: known))
  }

  private func ask(_ clue: FilmClue, key: String) async throws -> Verdict {
    if let id = clue.tmdbID.map(MovieID.tmdb) {
      if let movie = try await movieWithDetails(id), let verdict = Self.verdict(on: movie, foundByIDOf: clue) {
        return verdict
      }
      if clue.trust == .ownID, let verdict = try offlineMatch(for: clue) { return verdict }
    }
    if let imdbID = clue.imdbID {
      if let movie = try await details.movie(imdbID: imdbID) { return .film(movie.film, byID: true) }
      if clue.trust == .maybeTelevision, try await tmdb.api.isTelevision(imdbID: imdbID) { return .television }
    }
    guard clue.title != clue.identity else { return .unsure([]) }
    // A title with two names is tried by each of them, in the place of its parts.
    let byEachName = Self.clue(withEachNameOf: clue)
    let found = try await candidates(for: clue, key: key, scope: byEachName == nil ? .titlesThenParts : .wholeTitles)
    let verdict = try await weigh(found.movies, hits: found.hits, for: clue)
    guard case .unsure = verdict, let byEachName, TitleMatcher(clue).ranked(found.movies).isEmpty else {
      return verdict
    }
    let byOneName = try await self.verdict(onEitherNameOf: byEachName)
    return byOneName ?? verdict
  }

  /// Judges the film that has the row's TMDB id. Series are numbered apart from films, so the id of a row that may be
  /// a series can be an unrelated film's. Returns nil if the rest of the row shows that.
  static func verdict(on movie: Movie, foundByIDOf clue: FilmClue) -> Verdict? {
    let sure = Verdict.film(movie.film, byID: true)
    guard clue.trust == .maybeTelevision, clue.title != clue.identity else { return sure }
    if clue.imdbID != nil, clue.imdbID == movie.imdbID { return sure }
    let matcher = TitleMatcher(clue)
    if matcher.titleFit(of: movie) != .different { return sure }
    guard matcher.isInTime(movie), clue.imdbID == nil || movie.imdbID == nil else { return nil }
    // The title may be a translation that TMDB lacks.
    return clue.year == nil ? .film(movie.film, byID: false, doubt: .otherTitle) : sure
  }

  /// Returns the clue with its title's two names as its title and its original title, or nil if it has only one.
  private static func clue(withEachNameOf clue: FilmClue) -> FilmClue? {
    guard clue.identity == nil, clue.trust == nil, let names = DoubleTitle(clue.title)?.names else { return nil }
    // With no year, what follows a dash is as likely to be an episode or a sequel as another name.
    guard clue.year != nil || !clue.title.contains(" - ") && !clue.title.contains(" – ") else { return nil }
    var split = clue
    split.title = names[0]
    split.originalTitle = names[1]
    return split
  }

  /// Tries both of the clue's titles. One must match beyond doubt, and even then the match is unconfirmed.
  private func verdict(onEitherNameOf clue: FilmClue) async throws -> Verdict? {
    let key = Self.keyPrefix + (try String(json: clue)) + ":names"
    let found = try await candidates(for: clue, key: key, scope: .firstPages)
    guard !TitleMatcher(clue).ranked(found.movies).isEmpty else { return nil }
    let verdict = try await weigh(found.movies, hits: found.hits, for: clue)
    guard case .film(let film, _, nil) = verdict else { return nil }
    return .film(film, byID: false, doubt: .otherTitle)
  }

  /// Returns the film with fresh details, or nil if TMDB has no such film.
  private func movieWithDetails(_ id: MovieID) async throws -> Movie? {
    if let known = try library.movie(id), !known.isGone, details.isFresh(known, for: .cacheLimit) {
      return known
    }
    do {
      return try await details.fetch(id).movie
    } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  /// Searches for the clue and caches the best few results, so that a stopped run need not search again.
  private func candidates(for clue: FilmClue, key: String, scope: TitleSearch.Scope) async throws -> (
    movies: [Movie], hits: Int?
  ) {
    let matcher = TitleMatcher(clue)
    let page = try await tmdb.with(tmdb.policy.silent).response(key + ":found", freshFor: .days(7)) {
      let found = try await TitleSearch(tmdb: tmdb, matcher: matcher).run(scope)
      // Where no title fits, TMDB may have found the film by another of its titles, which its details will show.
      let inTime = found.byTitle.filter(matcher.isInTime).sorted { ($0.votes ?? 0, $1.id) > ($1.votes ?? 0, $0.id) }
      let best =
        matcher.ranked(found.all).map(\.movie).nonEmpty ?? inTime.prefix(1) + inTime.filter(matcher.isWorthOffering)
      let rival = [matcher.hiddenRival(among: found.byTitle)].compactMap { $0 }
      let kept = Array(best.uniqued(by: \.id).prefix(Self.mostCandidates - rival.count)) + rival
      return Fetched(value: Shortlist(films: kept.map(\.id), hits: found.hits), movies: kept)
    }
    return (try library.movies(page.value.films, fresh: page.movies), page.value.hits)
  }

  /// Picks the clue's film. Details can rule a film out, by its IMDb id or director, or in, by another title. So they
  /// are fetched for the likeliest film until it stays first, and for each contender if only they can decide.
  private func weigh(_ found: [Movie], hits: Int?, for clue: FilmClue) async throws -> Verdict {
    let matcher = TitleMatcher(clue)
    var movies = found
    if let rival = matcher.hiddenRival(among: movies), let index = movies.firstIndex(of: rival) {
      let detailed = try await movieWithDetails(rival.id)
      movies[index] = detailed ?? rival
    }
    var checked: Set<MovieID> = []
    while checked.count < 3 {
      let ranked = matcher.ranked(movies).map(\.movie)
      let winner = matcher.winner(among: movies)
      if let winner, checked.contains(winner.id) { break }
      let canDecide = clue.directors != nil || clue.imdbID != nil
      let byOtherTitle = ranked.isEmpty && clue.imdbID == nil ? movies.first : nil
      let next = winner ?? byOtherTitle ?? ranked.first { canDecide && !checked.contains($0.id) }
      guard let next, checked.insert(next.id).inserted, let index = movies.firstIndex(of: next) else { break }
      if var movie = try await movieWithDetails(next.id) {
        // A film cached in another language has another title, but the one that the search found must still count.
        if !movie.ownTitles.contains(next.title), !matcher.ranked([next]).isEmpty { movie.originalTitle = clue.title }
        movies[index] = movie
      } else {
        movies.remove(at: index)
      }
    }
    guard let winner = matcher.winner(among: movies), checked.contains(winner.id), clue.trust != .neverMatch else {
      return .unsure(movies.filter(matcher.isWorthOffering).map(\.id))
    }
    return .film(winner.film, byID: false, doubt: matcher.doubt(about: winner, among: movies, hits: hits))
  }
}
