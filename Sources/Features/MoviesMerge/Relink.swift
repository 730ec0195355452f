import MovieSwiftCore

/// A request to link a local film to TMDB, or to correct or confirm a match.
package struct Relink: Equatable, Sendable {
  package let from: MovieID
  /// The right film, or nil if TMDB does not have it. Giving the same film as `from` confirms an unconfirmed match.
  package let to: Film?
  /// Whether the user made this link, rather than a matcher.
  package var isAnswer: Bool
  /// Why the matcher's evidence is weak, if it is.
  package var doubt: MatchDoubt?
  /// Whether the link only repeats another machine's. The rows' doubts then come from that machine, and are left alone.
  var isFollowing: Bool = false
  /// Whether everything recorded about `from` moves, as when TMDB has merged it into another film.
  package var movesAll: Bool
  /// The name key of the mismatched rows, if the user named the film by those rows' title and year.
  package var rowName: String?
  /// Another machine's provenance for a row, which lost to this machine's. Only what that row alone brought moves.
  package var losingRow: Provenance?
  /// The viewings that must not be merged with one of the new film's, even on the same day.
  package var distinctViewings: Set<Viewing.ID> = []

  package init(
    from: MovieID, to: Film?, isAnswer: Bool = true, doubt: MatchDoubt? = nil, movesAll: Bool = false,
    rowName: String? = nil
  ) {
    self.from = from
    self.to = to
    self.isAnswer = isAnswer
    self.doubt = doubt
    self.movesAll = movesAll
    self.rowName = rowName
  }

  /// Makes a link that repeats what was settled on another machine.
  package init(following from: MovieID, to film: Film, isAnswer: Bool) {
    self.init(from: from, to: film, isAnswer: isAnswer)
    isFollowing = true
  }

  package var isConfirmation: Bool { from == to?.id }
}
