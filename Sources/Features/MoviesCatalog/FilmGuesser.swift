import MovieSwiftCore
import Platform

/// Finds the films that some words were probably meant for. If TMDB is unreachable, it silently uses the cache.
struct FilmGuesser: Sendable {
  /// The most films from the library that are weighed. The collection's and the best known are taken first.
  private static let mostKnown: Int = 200

  private let tmdb: CachedTMDB
  private let library: Library

  init(tmdb: CachedTMDB, library: Library) {
    self.tmdb = tmdb.with(tmdb.policy.dispensable)
    self.library = library
  }

  /// A guesser that does not ask TMDB.
  var offline: FilmGuesser { FilmGuesser(tmdb: tmdb.with(.cacheOnly), library: library) }

  /// Returns the guesses, likeliest first.
  func guesses(for words: String, year: Int?) async throws -> [FilmGuess] {
    guard let hits = await search(words, year: nil) else {
      // The first search failed, so the user is not made to wait for TMDB again.
      return try await offline.guesses(for: words, year: year, hits: [])
    }
    return try await guesses(for: words, year: year, hits: hits)
  }

  /// Guesses only among the collection's films that pass `fits`.
  func guesses(for words: String, year: Int?, among fits: (MovieID) throws -> Bool) throws -> [FilmGuess] {
    var readings = [(title: words, year: year)]
    if year == nil, let dated = TypedTitle(words).dated { readings.append((dated.title, dated.year)) }
    return try readings.flatMap { title, year in
      try weigh(knownFilms(like: title, onlyCollected: true).filter { try fits($0.id) }, as: title, year: year)
    }.ranked
  }

  /// Ranks the search `hits` and the collection's films whose titles resemble `title`.
  func lookalikes(of title: String, year: Int?, hits: [Movie]) throws -> [FilmGuess] {
    try weigh(hits + knownFilms(like: title, onlyCollected: true), as: title, year: year).ranked
  }

  private func guesses(for words: String, year: Int?, hits: [Movie]) async throws -> [FilmGuess] {
    let typed = TypedTitle(words)
    var guesses = try titleGuesses(for: words, year: year, hits: hits)
    var title = (words: words, year: year)
    if year == nil, let dated = typed.dated {
      title = (dated.title, dated.year)
      let hits = await search(each: [dated.title], year: dated.year) + search(each: [dated.title])
      guesses += try titleGuesses(for: dated.title, year: dated.year, hits: hits)
    }
    if let sequel = typed.sequel {
      let hits = await search(each: [sequel.series])
      guesses += try weigh(hits, as: words, year: year)
      let places = try await films(numbered: sequel.number, in: sequel.series, hits: hits)
      guesses += try places.map { try guess($0, .placeInSeries, year: year) }
    }
    // Wider searches look for a misspelling. They are skipped if the exact words found something.
    if hits.isEmpty, !guesses.contains(where: { $0.isNamed || $0.ground == .placeInSeries }) {
      guesses += try await weigh(search(each: TypedTitle(title.words).widerSearches), as: title.words, year: title.year)
    }
    try Task.checkCancellation()
    return guesses.ranked
  }

  private func titleGuesses(for title: String, year: Int?, hits: [Movie]) throws -> [FilmGuess] {
    let hits = try hits + library.search(title, limit: 20).compactMap { try library.movie($0.id) }
    let fitting = try weigh(hits + knownFilms(like: title, onlyCollected: false), as: title, year: year)
    return try fitting + hits.map { try guess($0, .searchHit, year: year) }
  }

  /// Returns the film at position `number` in each series that the words are likely to name.
  private func films(numbered number: Int, in words: String, hits: [Movie]) async throws -> [Movie] {
    let fitting = try titleGuesses(for: words, year: nil, hits: hits).ranked
    // A series is known by its first film's exact title. A later film with a subtitle may start a series of its own.
    let members = (fitting.filter { $0.ground == .title(.same) }.nonEmpty ?? fitting).prefix(2)
    let service = SeriesService(tmdb: tmdb, library: library)
    var films: [Movie] = []
    for member in members where member.likelihood * FilmGuess.clearLead >= members[0].likelihood {
      // A film in no series counts as the first of a series of one.
      let alone = member.isNamed ? [member.movie] : []
      let series = (try? await service.series(of: member.movie.film))?.films ?? alone
      if let film = series[safe: number - 1] { films.append(film) }
    }
    return films
  }

  private func knownFilms(like title: String, onlyCollected: Bool) throws -> [Movie] {
    let loose = LooseTitle(title)
    return try library.movies(onlyCollected: onlyCollected, limit: Self.mostKnown) { folded in
      loose.mayFit(folded: folded) && loose.fit(of: folded) != nil
    }
  }

  /// Makes a guess of each film whose title fits, and leaves out the rest.
  private func weigh(_ movies: [Movie], as title: String, year: Int?) throws -> [FilmGuess] {
    let loose = LooseTitle(title)
    return try movies.uniqued(by: \.id).compactMap { movie in
      guard let fit = movie.ownTitles.uniqued().compactMap(loose.fit).max() else { return nil }
      let guess = try guess(movie, .title(fit), year: year)
      // A film that TMDB dropped, or a local film, is a guess only while it is in the collection.
      return guess.isCollected || movie.id.tmdbID != nil && !movie.isGone ? guess : nil
    }
  }

  private func guess(_ movie: Movie, _ ground: FilmGuess.Ground, year: Int?) throws -> FilmGuess {
    FilmGuess(movie, ground, year: year, isCollected: try library.row(movie.id)?.isCollected == true)
  }

  private func search(each texts: [String], year: Int? = nil) async -> [Movie] {
    let results = try? await texts.concurrently { await search($0, year: year) ?? [] }
    return results?.flatMap { (try? $0.get()) ?? [] } ?? []
  }

  /// Returns the first page of results, or nil if neither TMDB nor the cache has an answer.
  private func search(_ text: String, year: Int?) async -> [Movie]? {
    let listing = ListingService(tmdb: tmdb, library: library, freshFor: .days(7))
    return try? await listing.moviePage(.search(for: text, year: year), number: 1).items
  }
}
