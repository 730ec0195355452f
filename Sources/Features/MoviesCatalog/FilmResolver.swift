import MovieSwiftCore
import Platform

/// Works out which film a name means. It never guesses for a change: a name that fits several is a question.
package struct FilmResolver: Sendable {
  package enum Purpose: Sendable {
    /// Part of a title will do.
    case looking
    case changing
    /// A change to a film that TMDB is not asked about. A title that is new gets a new local id.
    case changingLocal
  }

  private let tmdb: CachedTMDB
  private let library: Library
  private let store: LibraryStore
  private let finder: Finder
  private let details: DetailService

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, finder: Finder, details: DetailService) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.finder = finder
    self.details = details
  }

  /// A film that no title may mean.
  package var excluded: MovieID?

  package func film(_ name: FilmName, for purpose: Purpose) async throws -> Movie {
    switch name {
    case .id(let id):
      let id = try library.currentID(for: id)
      if let known = try library.movie(id) { return known }
      return try await details.movie(id)
    case .imdb(let id):
      if let known = try library.movie(imdbID: id) { return known }
      if purpose == .changingLocal { return try await newLocalFilm(id, year: nil, imdbID: id) }
      if let movie = try await details.movie(imdbID: id) { return movie }
      throw Problem(
        .notFound, "TMDB knows no film by the IMDb id \(id).", "Name it by its title, with --local if TMDB lacks it.")
    case .title(let title, let year) where purpose == .changingLocal:
      return try await localFilm(titled: title, year: year)
    case .title(let title, let year):
      return try await film(titled: title, year: year, name: name, takesPart: purpose == .looking)
    }
  }

  /// Looks only among the films that `fits`, and asks nobody. `place` ends "… is not", as in "on your wishlist".
  package func film(_ name: FilmName, among fits: (MovieID) throws -> Bool, place: String) throws -> Movie {
    let known: [Movie] =
      switch name {
      case .id(let id): [try library.movie(library.currentID(for: id))].compactMap { $0 }
      case .imdb(let id): [try library.movie(imdbID: id)].compactMap { $0 }
      case .title(let title, let year): try knownFilms(titled: title, year: year)
      }
    let found = try known.filter { try fits($0.id) }
    guard found.count < 2 else { throw ambiguity(name, found) }
    if let movie = found.first { return movie }
    var near: FilmRow?
    if case .title(let title, _) = name {
      near = try library.search(title, limit: 200).first { try fits($0.id) }
      if near == nil, let guess = try respelt(title), try fits(guess.id) { near = guess }
    }
    throw Problem(
      .notFound, "“\(known.count == 1 ? known[0].film.label : name.description)” is not \(place).",
      near.map { "Did you mean \($0.film.label)?" } ?? "Run `movies list show` or `movies find` to see what is.")
  }

  private func film(titled title: String, year: Int?, name: FilmName, takesPart: Bool) async throws -> Movie {
    var hits: [Movie] = []
    var failure: Problem?
    do { hits = try await search(title, year: year) } catch { failure = try tmdb.requireFallback(after: error) }

    let key = Folding.key(title)
    var candidates =
      (hits.filter { $0.isTitled(key) && (year == nil || $0.year == year) }
      + (try knownFilms(titled: title, year: year))).uniqued(by: \.id)
    candidates.removeAll { $0.id == excluded }
    let collected = Set(try candidates.map(\.id).filter { try library.row($0)?.isCollected == true })
    // What TMDB dropped or the user let go of is a candidate only for want of any other.
    candidates =
      candidates.filter { collected.contains($0.id) || $0.id.tmdbID != nil && !$0.isGone }.nonEmpty ?? candidates

    if candidates.isEmpty {
      if year != nil, failure == nil { hits += (try? await search(title, year: nil)) ?? [] }
      let local = try library.search(title, limit: 20).compactMap { try library.movie($0.id) }
      let near = (hits + local).uniqued(by: \.id).sorted {
        ($0.isTitled(key) ? 1 : 0, $0.votes ?? 0) > ($1.isTitled(key) ? 1 : 0, $1.votes ?? 0)
      }
      guard takesPart, let best = near.first(where: { year == nil || $0.year == year }) else {
        let guess = try near.first?.film ?? respelt(title)?.film
        throw notFound(name, near: guess, failure: failure)
      }
      tmdb.notify(.remark("Taking “\(name)” to mean \(best.film.label)."))
      return best
    }
    let winner = Self.winner(among: candidates, collected: collected)
    if let failure {
      let age = winner?.fetchedAt.map { "using what was fetched \($0.age(at: tmdb.clock.now()))" }
      tmdb.notify(.fellBack(failure, instead: age ?? "chose among the films known here"))
    }
    guard let winner else { throw ambiguity(name, candidates) }
    if collected.isEmpty { try remarkOnOwnFilm(titled: "The " + title, year: year, beside: winner) }
    return winner
  }

  /// One wins if it is alone, or has ten times the votes of each other one and none of those is in the collection.
  package static func winner(among candidates: [Movie], collected: Set<MovieID>) -> Movie? {
    guard let best = candidates.max(by: { $0.votes ?? 0 < $1.votes ?? 0 }) else { return nil }
    let rivals = candidates.filter { $0.id != best.id }
    let isClear = rivals.allSatisfy { rival in !collected.contains(rival.id) && best.outshines(rival) }
    return isClear ? best : nil
  }

  /// TMDB does not always put a whole title first, so this reads on while more of them may follow.
  private func search(_ title: String, year: Int?) async throws -> [Movie] {
    let listing = ListingService(tmdb: tmdb.incidental, library: library, freshFor: .days(7))
    let route = try Route.search(for: title, year: year)
    let key = Folding.key(title)
    var hits: [Movie] = []
    for number in 1...3 {
      let page = try await listing.moviePage(route, number: number)
      hits += page.items
      if number >= page.totalPages || (1..<10).contains(page.items.count { $0.isTitled(key) }) { break }
    }
    return hits
  }

  /// A year in brackets may also be the end of the title itself.
  private func knownFilms(titled title: String, year: Int?) throws -> [Movie] {
    guard let year else { return try library.movies(titled: title) }
    let dated = try library.movies(titled: title).filter {
      try $0.year == year || library.record($0.id)?.film.year == year
    }
    return try dated.nonEmpty ?? library.movies(titled: "\(title) (\(year))").filter { $0.title.hasSuffix(")") }
  }

  /// Without a year, the one local film of that title is meant, and not a second of it.
  private func localFilm(titled title: String, year: Int?) async throws -> Movie {
    let locals = try library.movies(titled: title).filter { $0.id.tmdbID == nil }
    if let same = locals.first(where: { $0.year == year }) { return same }
    let owned = try locals.filter { try year == nil && library.row($0.id)?.isCollected == true }
    guard owned.count < 2 else { throw ambiguity(.title(title, year: nil), owned) }
    if let only = owned.first { return only }
    let new = try await newLocalFilm(title, year: year)
    try remarkOnOwnFilm(titled: title, year: year, beside: new)
    return new
  }

  /// Says so where the user may have meant a film that they have.
  private func remarkOnOwnFilm(titled title: String, year: Int?, beside chosen: Movie) throws {
    let rows = try library.rows(for: knownFilms(titled: title, year: year))
    guard let own = rows.first(where: { $0.isCollected && $0.id != chosen.id }) else { return }
    tmdb.notify(.warning("This is not \(own.film.label), \(own.id), which is in your collection."))
  }

  /// The film of the collection that a misspelt title may mean, if there is one.
  private func respelt(_ title: String) throws -> FilmRow? {
    try finder.suggestion(for: Query(title: title))?.film
  }

  private func newLocalFilm(_ title: String, year: Int?, imdbID: String? = nil) async throws -> Movie {
    let id = try await store.reserveIDs(1, for: .localFilm).lowerBound
    return Movie(Film(id: .local(id), title: title, year: year, imdbID: imdbID))
  }

  private func ambiguity(_ name: FilmName, _ candidates: [Movie]) -> Problem {
    let ranked = candidates.sorted { ($0.votes ?? 0, $1.id) > ($1.votes ?? 0, $0.id) }
    return Problem(
      .ambiguous, "\(candidates.count) films are called “\(name)”.",
      "Name one by its year or its id, as in \(ranked[0].id).", detail: .films(ranked))
  }

  private func notFound(_ name: FilmName, near: Film?, failure: Problem?) -> Problem {
    let guess = near.map { "Did you mean \($0.label), \($0.id)? " } ?? ""
    guard let failure else {
      return Problem(
        .notFound, "No film is called “\(name)”.", guess + "Look with `movies search`, or add your own with --local.")
    }
    return Problem(
      .unavailable,
      "No film known here is called “\(name)”. \(failure.cause)",
      guess + failure.nextStep + " Or add it with --local.")
  }
}

extension Movie {
  private static let clearLead: Int = 10

  fileprivate func outshines(_ rival: Movie) -> Bool {
    guard let theirs = rival.votes else { return false }
    return votes ?? 0 >= max(1, theirs * Self.clearLead)
  }

  func isTitled(_ key: String) -> Bool { ownTitles.contains { Folding.key($0) == key } }
}
