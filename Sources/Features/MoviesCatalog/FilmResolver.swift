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
  let library: Library
  private let store: LibraryStore
  private let details: DetailService

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.details = details
  }

  /// A film that no title may mean.
  package var excluded: MovieID?
  /// Whether there is someone to ask, so that a title which is likelier meant for another film can be a question.
  package var canAsk: Bool = false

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
      return try await film(titled: title, year: year, takesPart: purpose == .looking)
    }
  }

  /// A whole title wins over a title and a year, and that over a sequel's number. All else is a guess.
  private func film(titled title: String, year: Int?, takesPart: Bool) async throws -> Movie {
    let name = FilmName.title(title, year: year)
    let whole = try await namesakes(titled: title, year: year)
    if !whole.candidates.isEmpty { return try choose(among: whole) }
    let typed = TypedTitle(title)
    if year == nil, let dated = typed.dated {
      let films = try await namesakes(titled: dated.title, year: dated.year, after: whole.failure)
      if !films.candidates.isEmpty { return try choose(among: films) }
    }

    let guesser = whole.failure == nil ? guesser : guesser.offline
    let findGuesses = { try await guesser.guesses(for: title, year: year).filter { $0.movie.id != excluded } }
    var guesses: [FilmGuess]?
    if typed.sequel != nil {
      guesses = try await findGuesses()
      let byPlace = guesses?.first.flatMap { takesPart && $0.ground == .placeInSeries ? $0.movie : nil }
      if let sequel = guesses?.clearSequel ?? byPlace, year == nil || sequel.year == year {
        return taking(name, toMean: sequel)
      }
    }
    if takesPart, let best = try await bestKnownFilm(withWordsOf: whole) { return taking(name, toMean: best) }
    if guesses == nil { guesses = try await findGuesses() }
    throw notFound(name, near: guesses?.shortlist ?? [], failure: whole.failure)
  }

  /// After a `failure`, TMDB is not waited for again.
  private func namesakes(titled title: String, year: Int?, after failure: Problem? = nil) async throws -> Namesakes {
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
    // What TMDB dropped or the user let go of is a candidate only for want of any other.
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
    if canAsk, let likelier { throw found.doubt(for: likelier.movie) }
    guard let winner else { throw ambiguity(found.name, found.candidates) }
    if let film = likelier?.movie.film {
      tmdb.notify(.warning("This is not \(film.label), \(film.id), which you may have meant."))
    } else if found.collected.isEmpty {
      try remarkOnOwnFilm(titled: "The " + found.title, year: found.year, beside: winner)
    }
    return winner
  }

  /// Where hardly anybody knows the films of that very title, one that the user has or that many know, and that goes
  /// by nearly the same.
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
    return (hits + local).uniqued(by: \.id)
      .sorted { ($0.isTitled(key) ? 1 : 0, $0.votes ?? 0) > ($1.isTitled(key) ? 1 : 0, $1.votes ?? 0) }
      .first { found.year == nil || $0.year == found.year }
  }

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
  func knownFilms(titled title: String, year: Int?) throws -> [Movie] {
    guard let year else { return try library.movies(titled: title) }
    let dated = try library.movies(titled: title).filter {
      try $0.year == year || library.record($0.id)?.film.year == year
    }
    return try dated.nonEmpty ?? library.movies(titled: "\(title) (\(year))").filter { $0.title.hasSuffix(")") }
  }

  /// Without a year, the one local film of that title is meant, and not a second of it. But one that came from a source
  /// may well be a namesake of the user's own film, so that is a question.
  private func localFilm(titled title: String, year: Int?) async throws -> Movie {
    let locals = try library.movies(titled: title).filter { $0.id.tmdbID == nil }
    if let same = locals.first(where: { $0.year == year }) { return same }
    let owned = try locals.filter { try year == nil && library.row($0.id)?.isCollected == true }
    let isImported = try library.matchDecisions(for: owned.map(\.id)).values.contains {
      $0.source != RowKey.typedSource
    }
    if owned.count == 1, !isImported { return owned[0] }
    let new = try await newLocalFilm(title, year: year)
    guard owned.isEmpty else { throw doubt(between: owned, and: new) }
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

  /// Says so where the user may have meant a film that they have.
  private func remarkOnOwnFilm(titled title: String, year: Int?, beside chosen: Movie) throws {
    let rows = try library.rows(for: knownFilms(titled: title, year: year))
    guard let own = rows.first(where: { $0.isCollected && $0.id != chosen.id }) else { return }
    tmdb.notify(.warning("This is not \(own.film.label), \(own.id), which is in your collection."))
  }

  private func newLocalFilm(_ title: String, year: Int?, imdbID: String? = nil) async throws -> Movie {
    // With TMDB at hand, --local says that the film is the user's own. Without it, there was no other way to add one.
    let waitsForTMDB = tmdb.api.unavailableReason != nil
    return Movie(try await store.newLocalFilm(titled: title, year: year, imdbID: imdbID, waitsForTMDB: waitsForTMDB))
  }

  func ambiguity(_ name: FilmName, _ candidates: [Movie]) -> Problem {
    let ranked = candidates.sorted { ($0.votes ?? 0, $1.id) > ($1.votes ?? 0, $0.id) }
    return Problem(
      .ambiguous, "\(candidates.count) films are called “\(name)”.",
      "Name one by its year or its id, as in \(ranked[0].id).", detail: .films(ranked))
  }

  private func notFound(_ name: FilmName, near: [Movie], failure: Problem?) -> Problem {
    let guess = near.first.map { "Did you mean \($0.film.label), \($0.id)? " } ?? ""
    let detail = near.nonEmpty.map(Problem.Detail.guesses)
    guard let failure else {
      return Problem(
        .notFound, "No film is called “\(name)”.", guess + "Look with `movies search`, or add your own with --local.",
        detail: detail)
    }
    return Problem(
      .unavailable, "No film known here is called “\(name)”. \(failure.cause)",
      guess + failure.nextStep + " Or add it with --local.", detail: detail)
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
