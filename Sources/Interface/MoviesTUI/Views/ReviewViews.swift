import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Draws the page on which the user reads their own reviews of a film.
func ownReviewLines(_ viewings: [Viewing], of film: Film, width: Int, showsSpoilers: Bool) -> [Line] {
  guard !viewings.isEmpty else { return [] }
  let reviews = viewings.map { viewing in datedReviewLines(viewing, width: width, showsSpoilers: showsSpoilers) }
  return Layout.stack([Layout.wrap(film.label, to: width, .heading)] + reviews)
}

/// Draws one review under a rule and the facts of its viewing.
func datedReviewLines(_ viewing: Viewing, width: Int, showsSpoilers: Bool) -> [Line] {
  let heading = [rule(width: width)] + viewing.facts.wrapped(to: width, keepsSpaces: true) + [Line()]
  guard let review = viewing.note else { return heading + Layout.wrap("No review yet. E writes one.", to: width, .dim) }
  guard showsSpoilers || !viewing.isSpoiler else {
    return heading + Layout.wrap("This review has spoilers. z unfolds it.", to: width, .warning)
  }
  return heading + reviewLines(review, width: width)
}
