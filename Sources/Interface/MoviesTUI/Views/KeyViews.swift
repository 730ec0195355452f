import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// As many of the keys that apply as fit, and always the way to the rest.
func footer(_ state: BrowserState) -> Line {
  switch state.overlay {
  case .help: return " " + keyHints([("↑↓", "scroll"), ("any other key", "close")])
  case .menu: return " " + keyHints([("↑↓", "move"), ("enter", "choose"), ("esc", "cancel")])
  case .prompt(let prompt):
    var hints = [("enter", "save"), ("esc", "cancel")]
    if prompt.purpose == .filter {
      hints = [("enter", "to the results"), ("esc", "cancel"), ("try", "director:kubrick year:..1979")]
    }
    if case .rating = prompt.purpose { hints.append(("0.5 to 5", "or none")) }
    if prompt.fields.count > 1 { hints.append(("tab", "next field")) }
    return " " + keyHints(hints)
  case nil:
    let last = [(key: "?", meaning: "keys"), (key: "q", meaning: "quit")]
    var hints = Binding.all.filter { $0.applies(state) }.uniqued(by: \.label).compactMap { binding in
      binding.hint.map { (key: binding.label, meaning: $0) }
    }
    // A film's own page leads deeper, so there those keys come first.
    if case .film = state.page.source {
      hints = hints.sorted(on: { "cmevt".contains($0.key) || $0.key == "esc" ? 0 : 1 })
    }
    var room = state.size.columns - 1 - keyHints(last).width
    return " "
      + keyHints(
        hints.prefix {
          room -= keyHints([$0]).width + 2
          return room >= 0
        } + last)
  }
}

func helpLines(width: Int) -> [Line] {
  let blocks = Binding.groups.sorted(on: { ["In the deck", "Matching", "In the side bar"].contains($0.title) ? 1 : 0 })
    .map {
      title, bindings in
      [Line(" " + title, .heading)]
        + bindings.map { Line("  " + $0.label, .heading).fitted(to: 11) + Line($0.meaning) }
    }
  var columns = [[[Line]]](repeating: [], count: (width / 38).clamped(to: 1...4))
  for block in blocks {
    columns[columns.indices.min { columns[$0].joined().count < columns[$1].joined().count } ?? 0].append(block)
  }
  let keys = columns.map(Layout.stack).reversed().reduce([]) { Layout.beside($1, width: 37, $0, gap: 1) }
  return Layout.stack([
    keys,
    Layout.hanging(
      " ",
      "✓ is seen, + wanted, ♥ liked, ● selected, and · a result from TMDB. The mouse scrolls, a click chooses and a second opens. "
        + About.tmdbNotice, to: width - 1, .dim),
  ])
}
