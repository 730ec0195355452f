import MovieSwiftCore
import Platform

/// What a last word that could be a rating means, as in "Anora 4.5" and "Toy Story 3".
package enum LastWord: Sendable {
  case rating
  /// The word ends the title. `isAlsoRating` says that the words before it name a film too.
  case endOfTitle(isAlsoRating: Bool)
  /// Only the user knows. `titles` are the films that all the words may name, and `problem` is what a script is told.
  case unclear(titles: [Movie], problem: Problem)
}

extension FilmResolver {
  /// Says what `word`, which reads as a rating, means after `front`. A title that fits all the words comes first.
  package func meaning(of word: String, after front: String, for purpose: Purpose) async throws -> LastWord {
    // No title goes on after an id or a year in brackets, and none ends in stars.
    guard case .title(let title, nil) = try FilmName(front), !word.contains(where: { $0 == "★" || $0 == "*" }) else {
      return .rating
    }
    let whole = title + " " + word
    let mayBeSequel = word.digits != nil
    if purpose == .changingLocal {
      // Any words can be a new film's title, so only a number that would be odd in one is a rating.
      let isKnown = try !knownFilms(titled: whole, year: nil).isEmpty
      guard isKnown || mayBeSequel else { return .rating }
      return .endOfTitle(isAlsoRating: try !isKnown || !knownFilms(titled: title, year: nil).isEmpty)
    }

    var wholeFilms = try await namesakes(titled: whole, year: nil)
    let frontFilms = try await namesakes(titledOrDated: title, after: wholeFilms.failure)
    let guesser = wholeFilms.failure == nil ? guesser : guesser.offline
    let guesses = wholeFilms.candidates.isEmpty ? try await guesser.guesses(for: whole, year: nil) : []
    if TypedTitle(whole).sequel != nil, let sequel = guesses.clearSequel {
      wholeFilms.candidates = [sequel]
      wholeFilms.collected = guesses[0].isCollected ? [sequel.id] : []
    }
    let hasFront = !frontFilms.candidates.isEmpty
    let name = FilmName.title(whole, year: nil)
    let advice = "If \(word) is your rating of “\(title)”, give it as --rating \(word)."

    if let film = wholeFilms.candidates.first {
      guard hasFront, wholeFilms.areObscure, !frontFilms.areObscure else { return .endOfTitle(isAlsoRating: hasFront) }
      let problem = Problem(
        .ambiguous, "“\(name)” may be a little-known film, or a film and its rating.",
        "For \(film.film.label), give \(film.id). " + advice)
      return .unclear(titles: wholeFilms.candidates, problem: problem)
    }
    let near = guesses.filter(\.isStrong)
    // Without TMDB, nothing shows that there is no such sequel.
    let mayBeTitle = !near.isEmpty || mayBeSequel && wholeFilms.failure != nil
    let missing = notFound(name, near: near, failure: wholeFilms.failure)
    let unclear = LastWord.unclear(
      titles: near.shortlist, problem: Problem(missing.kind, missing.cause, advice + " " + missing.nextStep))
    // If neither reading is known here, either may become a new film, so whoever can be asked is.
    if mayBeTitle { return hasFront || canAsk && near.isEmpty ? unclear : .endOfTitle(isAlsoRating: false) }
    if hasFront || !mayBeSequel { return .rating }
    // Neither reading is a title as it stands, but the words before the number may still name a film.
    let frontGuesses = try await guesser.guesses(for: title, year: nil)
    if TypedTitle(title).sequel != nil, frontGuesses.clearSequel != nil { return .rating }
    return frontGuesses.contains(where: \.isStrong) ? unclear : .endOfTitle(isAlsoRating: false)
  }

  private func namesakes(titledOrDated title: String, after failure: Problem?) async throws -> Namesakes {
    let exact = try await namesakes(titled: title, year: nil, after: failure)
    guard exact.candidates.isEmpty, let dated = TypedTitle(title).dated else { return exact }
    return try await namesakes(titled: dated.title, year: dated.year, after: exact.failure)
  }
}
