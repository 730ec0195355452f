import MovieSwiftCore

/// Says which film another really is.
package struct Relink: Equatable, Sendable {
  package let from: MovieID
  /// Nil for a film that TMDB does not have. The film itself confirms an unconfirmed match.
  package let to: Film?
  /// Whether the user said so, and no matcher.
  package var isAnswer: Bool
  /// Where a matcher's evidence is weak.
  package var doubt: MatchDoubt?
  /// Whether it only repeats what another machine did, whose marks come with its rows.
  var isFollowing: Bool = false
  /// Whether all that is said of `from` moves, as when TMDB has merged it into another.
  package var movesAll: Bool
  /// The name and year in the mismatched rows, where the user named the film by those.
  package var rowName: String?
  /// Another machine's account of a row, which has lost to this one's. Only what that row alone brought moves.
  package var losingRow: Provenance?
  /// Viewings that are known to be none of the new film's, whatever their day.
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

  /// For what was settled on another machine.
  package init(following from: MovieID, to film: Film, isAnswer: Bool) {
    self.init(from: from, to: film, isAnswer: isAnswer)
    isFollowing = true
  }

  package var isConfirmation: Bool { from == to?.id }
}
