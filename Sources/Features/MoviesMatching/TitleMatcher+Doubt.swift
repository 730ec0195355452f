import MovieSwiftCore
import MoviesCatalog
import Platform

/// Judges how far a winner can be trusted, and which other films are worth offering to the user.
///
/// Nearly every wrong match is a namesake of a film that TMDB lacks. So the signs are those of a title that many
/// films have, on a film that few people would mean.
extension TitleMatcher {
  /// A title is common once a search for it, in any year, finds this many films.
  private static let commonHits: Int = 5
  private static let barelyKnownVotes: Int = 10
  /// A film is beyond doubt once it has this many times the runner-up's weight.
  private static let sureLead: Double = 10
  private static let sureLeadWithoutYear: Double = 50

  /// Returns the reason to doubt `winner`, or nil if there is none. `hits` counts the films of any year that a search
  /// for the title found. Without it, the title is taken to be common.
  func doubt(about winner: Movie, among movies: [Movie], hits: Int? = nil) -> MatchDoubt? {
    if clue.imdbID != nil, clue.imdbID == winner.imdbID { return nil }
    if directorFit(of: winner) == .same { return nil }
    let hits = hits ?? Self.commonHits
    let isWellKnown = isWellKnown(winner)
    let year = yearFit(of: winner)

    switch titleFit(of: winner) {
    case .own: break
    case .loose where isWellKnown && year == .same: break
    default: return .otherTitle
    }
    switch year {
    case .notGiven:
      // Nothing but a year could tell the film from a series of its name.
      guard clue.trust != .maybeTelevision else { return .noYear }
      return isWellKnown && lead(among: movies) >= Self.sureLeadWithoutYear ? nil : .noYear
    case .twoApart, .different: return .otherYear
    // If a well-known film is the only one of its name, the row has merely dated it by its premiere.
    case .oneApart: return isWellKnown && hits <= 1 ? nil : .otherYear
    case .same:
      if !isWellKnown, hits >= Self.commonHits { return .obscure }
      if winner.votes ?? .max < Self.barelyKnownVotes, hits > 1 { return .obscure }
      return lead(among: movies) < Self.sureLead ? .namesake : nil
    }
  }

  /// Whether searching can stop: further results are less well known than the winner, so none could take its place.
  func isDecided(by movies: [Movie]) -> Bool {
    guard clue.directors == nil, let winner = winner(among: movies) else { return false }
    return isWellKnown(winner) && titleFit(of: winner) == .own && yearFit(of: winner) == .same
  }

  /// Whether a person could take the movie for the row's film. A search for "9" also finds V/H/S/94.
  func isWorthOffering(_ movie: Movie) -> Bool {
    guard titleFit(of: movie) == .different else { return true }
    let ours = LooseTitle(clue.title)
    let titles = movie.ownTitles + (movie.details?.otherTitles ?? [])
    let fits = titles.compactMap { title in ours.fit(of: title).map { (title: title, fit: $0) } }
    // TMDB found the movie by a title that it does not show, such as a translation, or by chance if ours is short.
    guard !fits.isEmpty else { return isDistinctive }
    let length = Self.looseKey(clue.title).count
    return fits.contains { title, fit in
      let isHalfOfIt = length * 2 >= Self.looseKey(title).count
      return isHalfOfIt || fit > .start || fit == .start && isDistinctive
    }
  }

  /// A film with no vote count counts as well known, since only the starter shelf and the user's own records lack one.
  private func isWellKnown(_ movie: Movie) -> Bool { movie.votes ?? .max >= Self.wellKnownVotes }

  private func lead(among movies: [Movie]) -> Double {
    let candidates = ranked(movies)
    return candidates.count > 1 ? candidates[0].weight / candidates[1].weight : .infinity
  }
}
