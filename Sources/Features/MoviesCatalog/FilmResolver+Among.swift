import MovieSwiftCore
import Platform

/// Resolves a name for a removal or a move, which can apply only to a film that is already there.
extension FilmResolver {
  /// Looks only among the films that pass `fits`, without asking TMDB. `place` completes the error "… is not", as in
  /// "on your wishlist".
  package func film(_ name: FilmName, among fits: (MovieID) throws -> Bool, place: String) throws -> Movie {
    let known = try knownFilms(named: name)
    let found = try known.filter { try fits($0.id) }
    guard found.count < 2 else { throw ambiguity(name, found) }
    if let movie = found.first { return movie }
    var guesses: [FilmGuess] = []
    if case .title(let title, let year) = name {
      guesses = try guesser.guesses(for: title, year: year, among: fits)
      // Only an exact title is accepted: if a subtitle was left off, the user may mean a film that is not here.
      if known.isEmpty, year == nil, TypedTitle(title).sequel != nil, guesses.first?.ground == .title(.same),
        let sequel = guesses.clearSequel
      {
        return taking(name, toMean: sequel)
      }
    }
    throw Problem(
      .notFound, "“\(known.count == 1 ? known[0].film.label : name.description)” is not \(place).",
      guesses.first.map { "Did you mean \($0.movie.film.label)?" }
        ?? "Run `movies list show` or `movies find` to see what is.",
      // No guesses are offered if the name is exactly another film's, since it is then not a typo.
      detail: known.isEmpty ? guesses.offer : nil)
  }

  /// Reads a command's arguments as one title in several words, as in `Past Lives`, or else as a film each. Only the
  /// films that pass `fits` count.
  package func names(in words: [String], among fits: (MovieID) throws -> Bool) throws -> [String] {
    let joined = words.joined(separator: " ")
    guard words.count > 1, !words.contains("-"), case .title(let title, let year)? = try? FilmName(joined) else {
      return words
    }
    func isKnown(_ text: String) throws -> Bool {
      guard let name = try? FilmName(text) else { return false }
      return try knownFilms(named: name).contains { try fits($0.id) }
    }
    if try isKnown(joined) { return [joined] }
    let known = try words.filter(isKnown)
    if known.count == words.count { return words }
    // "Alien Resurection" is a slip for one title, though its first word is another.
    let isNearlyOne = try guesser.guesses(for: title, year: year, among: fits).contains(where: \.isStrong)
    return isNearlyOne || known.isEmpty ? [joined] : words
  }

  private func knownFilms(named name: FilmName) throws -> [Movie] {
    switch name {
    case .id(let id): return [try library.movie(library.currentID(for: id))].compactMap { $0 }
    case .imdb(let id): return [try library.movie(imdbID: id)].compactMap { $0 }
    case .letterboxd(let address): return try knownFilms(named: .id(importedFilm(at: address)))
    case .title(let title, let year):
      let exact = try knownFilms(titled: title, year: year)
      guard exact.isEmpty, year == nil, let dated = TypedTitle(title).dated else { return exact }
      return try knownFilms(titled: dated.title, year: dated.year)
    }
  }
}
