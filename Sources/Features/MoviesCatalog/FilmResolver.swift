import MovieSwiftCore
import Platform

/// Works out which film a name means. It never guesses for a change: a name that fits several films is an error.
package struct FilmResolver: Sendable {
  package enum Purpose: Sendable {
    /// The film is only shown, so part of a title is enough.
    case looking
    case changing
    /// The film is changed without asking TMDB. A new title gets a new local id.
    case changingLocal
  }

  private let tmdb: CachedTMDB
  let library: Library
  private let store: LibraryStore
  private let details: DetailService

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.details = details
  }

  /// A film that a title is never resolved to.
  package var excluded: MovieID?
  /// Whether the user can be asked to choose when a title was more likely meant for another film.
  package var canAsk: Bool = false
  /// Whether TMDB has just failed to answer, so that a new local film should be matched later.
  package var isTMDBOutOfReach: Bool = false

  var guesser: FilmGuesser { FilmGuesser(tmdb: tmdb, library: library) }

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
    case .letterboxd(let address):
      return try await film(.id(importedFilm(at: address)), for: purpose)
    case .title(let title, let year) where purpose == .changingLocal:
      return try await localFilm(titled: title, year: year)
    case .title(let title, let year):
      return try await film(titled: title, year: year, allowsPartialTitle: purpose == .looking)
    }
  }

  /// Reads the text as a whole title, then as a title and a year, then as a sequel's number. Anything else is a guess.
  private func film(titled title: String, year: Int?, allowsPartialTitle: Bool) async throws -> Movie {
    let name = FilmName.title(title, year: year)
    let exact = try await namesakes(titled: title, year: year)
    if !exact.candidates.isEmpty { return try choose(among: exact) }
    let typed = TypedTitle(title)
    if year == nil, let dated = typed.dated {
      let films = try await namesakes(titled: dated.title, year: dated.year, after: exact.failure)
      if !films.candidates.isEmpty { return try choose(among: films) }
    }

    let guesser = exact.failure == nil ? guesser : guesser.offline
    let findGuesses = { try await guesser.guesses(for: title, year: year).filter { $0.movie.id != excluded } }
    var guesses: [FilmGuess]?
    if typed.sequel != nil {
      guesses = try await findGuesses()
      let byPlace = guesses?.first.flatMap { best in
        allowsPartialTitle && best.ground == .placeInSeries ? best.movie : nil
      }
      if let sequel = guesses?.clearSequel ?? byPlace, year == nil || sequel.year == year {
        return taking(name, toMean: sequel)
      }
    }
    if allowsPartialTitle, let best = try await bestKnownFilm(withWordsOf: exact) { return taking(name, toMean: best) }
    if guesses == nil { guesses = try await findGuesses() }
    throw notFound(name, near: guesses ?? [], failure: exact.failure)
  }

  /// Finds the films with exactly this title. After an earlier `failure`, it does not wait for TMDB again.
  func namesakes(titled title: String, year: Int?, after failure: Problem? = nil) async throws -> Namesakes {
    var found = Namesakes(title: title, year: year, failure: failure)
    if failure == nil {
      do { found.hits = try await search(title, year: year) } catch {
        found.failure = try tmdb.requireFallback(after: error)
      }
    }
    let key = Folding.key(title)
    let titled = found.hits.filter { $0.isTitled(key) && (year == nil || $0.year == year) }
    let all = (titled + (try knownFilms(titled: title, year: year))).uniqued(by: \.id).filter { $0.id != excluded }
    let collected = Set(try all.map(\.id).filter { try library.row($0)?.isCollected == true })
    // A film that TMDB dropped, or a local film, that is not in the collection is a candidate only if no other is.
    found.candidates = all.filter { collected.contains($0.id) || $0.id.tmdbID != nil && !$0.isGone }.nonEmpty ?? all
    found.collected = collected
    return found
  }

  private func choose(among found: Namesakes) throws -> Movie {
    let winner = Self.winner(among: found.candidates, collected: found.collected)
    if let failure = found.failure {
      let age = winner?.fetchedAt.map { "using what was fetched \($0.age(at: tmdb.clock.now()))" }
      tmdb.notify(.fellBack(failure, instead: age ?? "chose among the films known here"))
    }
    let likelier = try likelierFilm(than: found)
    if canAsk, let likelier { throw found.doubt(for: likelier) }
    guard let winner else { throw ambiguity(found.name, found.candidates) }
    if let film = likelier?.movie.film {
      tmdb.notify(.warning("This is not \(film.label), \(film.id), which you may have meant."))
    } else if found.collected.isEmpty {
      try remarkOnOwnFilm(titled: "The " + found.title, year: found.year, beside: winner)
    }
    return winner
  }

  /// If only obscure films have the exact title, returns a collected or well-known film with nearly the same title.
  private func likelierFilm(than found: Namesakes) throws -> FilmGuess? {
    guard found.areObscure else { return nil }
    let others = try guesser.lookalikes(of: found.title, year: found.year, hits: found.hits)
    return others.first { $0.movie.id != excluded && found.areOutshone(by: $0) }
  }

  private func bestKnownFilm(withWordsOf found: Namesakes) async throws -> Movie? {
    var hits = found.hits
    if found.year != nil, found.failure == nil { hits += (try? await search(found.title, year: nil)) ?? [] }
    let local = try library.search(found.title, limit: 20).compactMap { try library.movie($0.id) }
    let key = Folding.key(found.title)
    func rank(_ movie: Movie) -> (Int, Int) { (movie.isTitled(key) ? 1 : 0, movie.votes ?? 0) }
    let ranked = (hits + local).uniqued(by: \.id).sorted { rank($0) > rank($1) }
    return ranked.first { found.year == nil || $0.year == found.year }
  }

  /// Tells the user which film an inexact name was taken for, and returns that film.
  func taking(_ name: FilmName, toMean movie: Movie) -> Movie {
    tmdb.notify(.remark("Taking “\(name)” to mean \(movie.film.label)."))
    return movie
  }

  func importedFilm(at address: LetterboxdAddress) throws -> MovieID {
    if let id = try library.importedFilm(at: address) { return id }
    throw Problem(
      .notFound, "No film that you imported has the address \(address).",
      "Letterboxd is never asked, so name the film by its title.")
  }

  /// Returns the only candidate, or one with ten times the votes of every rival if no rival is in the collection.
  package static func winner(among candidates: [Movie], collected: Set<MovieID>) -> Movie? {
    guard let best = candidates.max(by: { $0.votes ?? 0 < $1.votes ?? 0 }) else { return nil }
    let rivals = candidates.filter { $0.id != best.id }
    let isClear = rivals.allSatisfy { rival in !collected.contains(rival.id) && best.outshines(rival) }
    return isClear ? best : nil
  }

  /// Reads up to three pages while more exact titles may follow, since TMDB does not always put them first.
  private func search(_ title: String, year: Int?) async throws -> [Movie] {
    let listing = ListingService(tmdb: tmdb.incidental, library: library, freshFor: .days(7))
    let route = try Route.search(for: title, year: year)
    let key = Folding.key(title)
    var hits: [Movie] = []
    for number in 1...3 {
      let page = try await listing.moviePage(route, number: number)
      hits += page.items
      let exactTitles = page.items.count { $0.isTitled(key) }
      if number >= page.totalPages || (1..<10).contains(exactTitles) { break }
    }
    return hits
  }

  /// Returns the library's films with this title. A year in brackets may also be the end of the title itself.
  func knownFilms(titled title: String, year: Int?) throws -> [Movie] {
    guard let year else { return try library.movies(titled: title) }
    let dated = try library.movies(titled: title).filter {
      try $0.year == year || library.record($0.id)?.film.year == year
    }
    return try dated.nonEmpty ?? library.movies(titled: "\(title) (\(year))").filter { $0.title.hasSuffix(")") }
  }

  /// Finds or creates a local film. With no year, the collection's one local film of that title is reused. If that film
  /// was imported it may only be a namesake of the user's own, so the name is ambiguous.
  private func localFilm(titled title: String, year: Int?) async throws -> Movie {
    let locals = try library.movies(titled: title).filter { $0.id.tmdbID == nil }
    if let same = locals.first(where: { $0.year == year }) { return same }
    let collected = try locals.filter { try year == nil && library.row($0.id)?.isCollected == true }
    let isImported = try library.matchDecisions(for: collected.map(\.id)).values.contains {
      $0.source != RowKey.typedSource
    }
    if collected.count == 1, !isImported { return collected[0] }
    let new = try await newLocalFilm(title, year: year)
    guard collected.isEmpty else { throw doubt(between: collected, and: new) }
    try remarkOnOwnFilm(titled: title, year: year, beside: new)
    return new
  }

  private func doubt(between locals: [Movie], and new: Movie) -> Problem {
    let count = locals.count == 1 ? "an imported film" : "\(locals.count) films"
    return Problem(
      .ambiguous, "You have \(count) called “\(new.title)” already.",
      "Name it by its id, as in \(locals[0].id). For another film of your own, give its year, as in “\(new.title) (\(tmdb.clock.today.year))”.",
      detail: .films(locals, orNew: new))
  }

  /// Warns if the user may have meant a film in their collection instead of the `chosen` one.
  private func remarkOnOwnFilm(titled title: String, year: Int?, beside chosen: Movie) throws {
    let rows = try library.rows(for: knownFilms(titled: title, year: year))
    guard let own = rows.first(where: { $0.isCollected && $0.id != chosen.id }) else { return }
    tmdb.notify(.warning("This is not \(own.film.label), \(own.id), which is in your collection."))
  }

  private func newLocalFilm(_ title: String, year: Int?, imdbID: String? = nil) async throws -> Movie {
    // If TMDB is available, --local means that the film is the user's own. If not, the film may be matched later.
    let waitsForTMDB = isTMDBOutOfReach || tmdb.api.unavailableReason != nil
    return Movie(try await store.newLocalFilm(titled: title, year: year, imdbID: imdbID, waitsForTMDB: waitsForTMDB))
  }

  func ambiguity(_ name: FilmName, _ candidates: [Movie]) -> Problem {
    let ranked = candidates.sorted { ($0.votes ?? 0, $1.id) > ($1.votes ?? 0, $0.id) }
    return Problem(
      .ambiguous, "\(candidates.count) films are called “\(name)”.",
      "Name one by its year or its id, as in \(ranked[0].id).", detail: .films(ranked))
  }

  func notFound(_ name: FilmName, near: [FilmGuess], failure: Problem?) -> Problem {
    let guess = near.first.map { "Did you mean \($0.movie.film.label), \($0.movie.id)? " } ?? ""
    let detail = near.offer
    guard let failure else {
      return Problem(
        .notFound, "No film is called “\(name)”.",
        guess + "Look with `movies search`, or add your own film with --local.",
        detail: detail)
    }
    return Problem(
      .unavailable, "No film known here is called “\(name)”. \(failure.cause)",
      guess + failure.nextStep + " Or keep it by its title with --local.", detail: detail)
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
