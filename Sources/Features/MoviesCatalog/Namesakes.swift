import MovieSwiftCore
import Platform

/// The films that share one exact title, and how they were found.
struct Namesakes {
  /// A film with fewer votes than this is seldom the one that the user means.
  private static let obscureVotes: Int = 50
  private static let wellKnownVotes: Int = 1_000

  let title: String
  let year: Int?
  /// Why TMDB could not be asked.
  var failure: Problem?
  /// Everything that TMDB's search found, whatever its title.
  var hits: [Movie] = []
  var candidates: [Movie] = []
  /// Those of the candidates that are in the collection.
  var collected: Set<MovieID> = []

  var name: FilmName { .title(title, year: year) }

  var areObscure: Bool { collected.isEmpty && candidates.allSatisfy { $0.votes ?? .max < Self.obscureVotes } }

  /// Whether the guess, which has another title, is more likely meant than these obscure films.
  func areOutshone(by guess: FilmGuess) -> Bool {
    guard case .title(let fit) = guess.ground, fit >= .start, year == nil || guess.movie.year == year,
      !candidates.contains(where: { $0.id == guess.movie.id })
    else { return false }
    return guess.isCollected || guess.movie.votes ?? 0 >= Self.wellKnownVotes
  }

  /// Returns the error that asks whether the user means `likelier` or one of these films. A title that only starts with
  /// the text is no default, since these have all of it.
  func doubt(for likelier: FilmGuess) -> Problem {
    let ranked = candidates.sorted { ($0.votes ?? 0, $1.id) > ($1.votes ?? 0, $0.id) }
    let which = candidates.count == 1 ? "Only a little-known film is" : "Only little-known films are"
    return Problem(
      .ambiguous, "\(which) called “\(name)”.", "Name the film by its id, as in \(likelier.movie.id).",
      detail: .guesses([likelier.movie] + ranked, hasDefault: likelier.ground != .title(.start)))
  }
}
