import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

private typealias Hint = (key: String, meaning: String)

func footer(_ state: BrowserState) -> Line {
  let hints: [Hint] =
    switch state.overlay {
    case .help: [("↑↓", "scroll"), ("any other key", "close")]
    case .menu: [("↑↓", "move"), ("enter", "choose"), ("esc", "cancel")]
    case .prompt(let prompt): promptHints(prompt)
    case nil: pageHints(state)
    }
  return " " + keyHints(hints)
}

private func promptHints(_ prompt: Prompt) -> [Hint] {
  if prompt.purpose == .filter {
    return [("enter", "to the results"), ("esc", "cancel"), ("try", "director:kubrick year:..1979")]
  }
  var hints: [Hint] = [("enter", "save"), ("esc", "cancel")]
  if case .rating = prompt.purpose { hints.append(("0.5 to 5", "or none")) }
  if prompt.fields.count > 1 { hints.append(("tab", "next field")) }
  return hints
}

/// As many of the keys that apply as fit, and always the way to the rest.
private func pageHints(_ state: BrowserState) -> [Hint] {
  let bindings = Binding.all.filter { $0.applies(state) }.uniqued(by: \.label)
  var hints = bindings.compactMap { binding -> Hint? in
    guard let word = binding.hint else { return nil }
    return (binding.label, word)
  }
  // A film's own page leads deeper, so there those keys come first.
  if case .film = state.page.source {
    let leading: Set<String> = ["c", "m", "e", "v", "t", "esc"]
    hints = hints.filter { leading.contains($0.key) } + hints.filter { !leading.contains($0.key) }
  }

  let always: [Hint] = [("?", "keys"), ("q", "quit")]
  var room = state.size.columns - 1 - keyHints(always).width
  var fitting: [Hint] = []
  for hint in hints {
    room -= keyHints([hint]).width + 2
    if room < 0 { break }
    fitting.append(hint)
  }
  return fitting + always
}

func helpLines(width: Int) -> [Line] {
  let columns = balance(helpBlocks(), columnCount: (width / 38).clamped(to: 1...4))
  var keys: [Line] = []
  for column in columns.reversed() { keys = Layout.beside(column, width: 37, keys, gap: 1) }
  let legend =
    "✓ is seen, + wanted, ♥ liked, ● selected, and · a result from TMDB. "
    + "The mouse scrolls, a click chooses and a second opens. "
  return Layout.stack([keys, Layout.hanging(" ", legend + About.tmdbNotice, to: width - 1, .dim)])
}

/// A block for each group of keys. Those that serve only one place come last.
private func helpBlocks() -> [[Line]] {
  let special: Set<String> = ["In the deck", "Matching", "In the side bar"]
  let groups = Binding.groups.sorted(on: { group in special.contains(group.title) ? 1 : 0 })
  return groups.map { group in
    let keys = group.bindings.map { binding in
      Line("  " + binding.label, .heading).fitted(to: 11) + Line(binding.meaning)
    }
    return [Line(" " + group.title, .heading)] + keys
  }
}

/// Puts each block in the column that is shortest so far.
private func balance(_ blocks: [[Line]], columnCount: Int) -> [[Line]] {
  var columns = [[[Line]]](repeating: [], count: columnCount)
  for block in blocks {
    let heights = columns.map { column in column.joined().count }
    let shortest = heights.indices.min { first, second in heights[first] < heights[second] } ?? 0
    columns[shortest].append(block)
  }
  return columns.map(Layout.stack)
}
