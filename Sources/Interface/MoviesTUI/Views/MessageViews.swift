import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Returns the current message: the outcome of the last key, or else a remark about the page.
func messageLines(_ state: BrowserState, width: Int) -> [Line] {
  let page = state.page
  if state.exit == .quit, !state.jobs.isEmpty { return [Line("Saving…", .warning)] }
  if state.status != nil { return statusLines(state, width: width) }
  if let held = state.heldFilm {
    let text = "From place \(held.origin + 1) to \(page.cursor + 1): \(held.film.label)"
    return [Line(text, .warning).clipped(to: width)]
  }
  if let failure = page.content.failure ?? page.remote.failure, page.count > 0 || page.source == .search {
    let hint = failure.kind == .badInput ? "" : state.retryHint
    return Layout.wrap(failure.description + hint, to: width, .warning)
  }
  if page.isGuess(page.cursor), let film = page.film {
    return [Line("Did you mean \(film.label)? Enter says yes.", .warning).clipped(to: width)]
  }
  if let note = page.content.offlineNote ?? page.remote.offlineNote {
    return [Line("\(note).\(state.retryHint)", .warning).clipped(to: width)]
  }
  if let words = page.goal?.unjudgedWords { return [Line(words, .warning).clipped(to: width)] }
  if page.candidates != nil { return [Line("Enter shows the films that it might be.", .warning).clipped(to: width)] }
  if let match = page.unconfirmed {
    let text = [match.doubt.words, match.rowFacts].filter { !$0.isEmpty }.joined(separator: " · ")
    return [Line(state.isWall ? "\(match.rowLabel): \(text)" : text, .warning).clipped(to: width)]
  }
  // The wall repeats the title here, because a poster's caption has little room for it.
  guard state.isWall, let row = page.row(page.cursor) else { return [] }
  let directors = Line(row.directors.joined(separator: ", "), .dim)
  return [[Line(row.film.label, .bold), directors].joined(by: "  ").clipped(to: width)]
}

func statusLines(_ state: BrowserState, width: Int) -> [Line] {
  guard let status = state.status else { return [] }
  return Layout.wrap(status.text, to: width, status.isError ? .failure : .seen)
}

extension BrowserState {
  /// The hint is left out in a field, where R is only a letter, and without a token, when retrying cannot help.
  var retryHint: String { overlay == nil && hasToken ? " R tries again." : "" }
}
