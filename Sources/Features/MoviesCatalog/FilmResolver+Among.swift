import MovieSwiftCore
import Platform

/// For a removal or a move, which can only be of a film that is there.
extension FilmResolver {
  /// Looks only among the films that `fits`, and asks nobody. `place` ends "… is not", as in "on your wishlist".
  package func film(_ name: FilmName, among fits: (MovieID) throws -> Bool, place: String) throws -> Movie {
    let known = try knownFilms(named: name)
    let found = try known.filter { try fits($0.id) }
    guard found.count < 2 else { throw ambiguity(name, found) }
    if let movie = found.first { return movie }
    var guesses: [FilmGuess] = []
    if case .title(let title, let year) = name {
      guesses = try guesser.guesses(for: title, year: year, among: fits)
      // With a subtitle left off, the film that is meant may be one that is not here.
      if known.isEmpty, year == nil, TypedTitle(title).sequel != nil, guesses.first?.ground == .title(.same),
        let sequel = guesses.clearSequel
      {
        return taking(name, toMean: sequel)
      }
    }
    let near = guesses.shortlist
    throw Problem(
      .notFound, "“\(known.count == 1 ? known[0].film.label : name.description)” is not \(place).",
      near.first.map { "Did you mean \($0.film.label)?" } ?? "Run `movies list show` or `movies find` to see what is.",
      // A name that is right for another film is no slip.
      detail: known.isEmpty ? near.nonEmpty.map(Problem.Detail.guesses) : nil)
  }

  private func knownFilms(named name: FilmName) throws -> [Movie] {
    switch name {
    case .id(let id): return [try library.movie(library.currentID(for: id))].compactMap { $0 }
    case .imdb(let id): return [try library.movie(imdbID: id)].compactMap { $0 }
    case .letterboxd(let address): return try knownFilms(named: .id(importedFilm(at: address)))
    case .title(let title, let year):
      let whole = try knownFilms(titled: title, year: year)
      guard whole.isEmpty, year == nil, let dated = TypedTitle(title).dated else { return whole }
      return try knownFilms(titled: dated.title, year: dated.year)
    }
  }
}
