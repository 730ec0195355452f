import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

private typealias Hint = (key: String, meaning: String)

func footer(_ state: BrowserState) -> Line {
  let hints: [Hint] =
    switch state.overlay {
    case .help: [("↑↓", "scroll"), ("any other key", "close")]
    case .filter where state.correcting != nil: [("enter", "to the results"), ("esc", "cancel")]
    case .filter: [("enter", "to the results"), ("esc", "cancel"), ("try", "director:kubrick year:..1979")]
    case .heldFilm: [("↑↓ g G", "carry"), ("1-9", "to a place"), ("enter", "drop"), ("esc", "put back")]
    case .prompt: [("enter", "done"), ("esc", "cancel")]
    case .picker: [("↑↓", "move"), ("enter", "choose"), ("esc", "cancel")]
    case .question: []
    case .form(let form): formHints(form, state)
    case .shortForm: [("enter", "save"), ("tab", "next"), ("esc", "cancel")]
    case nil: pageHints(state)
    }
  return " " + keyHints(hints)
}

private func formHints(_ form: DiaryForm, _ state: BrowserState) -> [Hint] {
  let next: [Hint] = form.fields.count > 1 ? [("tab", "next")] : []
  let rest: [Hint] = [("esc", "keep as a draft")]
  switch form.focus {
  case .note:
    let enter: [Hint] = form.note.text.isEmpty ? [("enter", "save")] : [("^S", "save"), ("enter", "new line")]
    return enter + next + [("^O", "your editor")] + rest
  case .stars: return [("enter", "save"), ("← →", "half a star")] + next + rest
  case .date, .tags, .company:
    let canComplete = form.namesInFocus?.completion(from: state.knownNames(for: form.focus)) != nil
    return [("enter", "save")] + (canComplete ? [("tab", "complete"), (",", "another")] : next) + rest
  case .like, .rewatch, .spoiler, .privacy: return [("enter", "save"), ("space", "tick")] + next + rest
  }
}

/// Returns as many applicable hints as fit, always followed by those for help and quit.
private func pageHints(_ state: BrowserState) -> [Hint] {
  let bindings = Binding.all.filter { $0.applies(state) }.uniqued(by: \.label)
  var hints = bindings.compactMap { binding -> Hint? in
    guard let word = binding.hint else { return nil }
    return (binding.label, word)
  }
  let leading = leadingKeys(on: state.page)
  hints = hints.filter { leading.contains($0.key) } + hints.filter { !leading.contains($0.key) }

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

/// Returns the keys that matter most on a page, which the footer lists first.
private func leadingKeys(on page: Page) -> Set<String> {
  switch page.source {
  case .film: return ["y", "V", "z", "D", "d", "c", "m", "W", "v", "t", "esc"]
  case .pick: return ["space", "f", "F", "d", "W"]
  case .search: return ["enter", "d", "w", "+", "esc"]
  case .person: return ["C", "f", "o", "F", "esc"]
  case .owned: return ["P", "B", "d", "f", "o", "enter"]
  case .home: return page.homeRow?.section == .toRate ? ["r", "x", "N", "enter"] : ["N", "enter", "/", "d"]
  case .chart: return ["C", "enter", "w", "d"]
  case .toCheck: return ["y", "n", "A", "enter", "u"]
  case .correction: return ["enter", "x", "/", "esc"]
  case .stats: return ["y", "f"]
  case .diary: return ["V", "E", "f"]
  case .ownReviews: return ["z", "E", "esc"]
  case .goal: return ["enter", "V", "esc"]
  case .friend: return ["C", "w", "f", "enter", "esc"]
  case .list(let list) where BuiltInList(named: list.name) == nil: return ["/", "d", "E", "M", "1-9"]
  default: return page.isFilmTable ? ["enter", "/", "d"] : []
  }
}

private let helpColumnWidth: Int = 36

func helpWidth(in size: TerminalSize) -> Int { min(size.columns - 6, 4 * helpColumnWidth) }

func helpLines(in size: TerminalSize) -> [Line] {
  let width = helpWidth(in: size)
  let columns = balance(helpBlocks(), columnCount: max(1, width / helpColumnWidth))
  var keys: [Line] = []
  for column in columns.reversed() { keys = Layout.beside(column, width: helpColumnWidth - 1, keys, gap: 1) }
  let legend =
    "✓ is seen, + wanted, ♥ liked, ◉ owned, ↻ a rewatch, ✎ reviewed, ⊘ private, ● selected, · a result from TMDB and ? a guess. "
    + "The mouse scrolls, a click chooses and a second opens. "
  return Layout.stack([keys.map(\.trimmed), Layout.wrap(legend + About.tmdbNotice, to: max(2, width), .dim)])
}

/// Returns a block of lines for each group of keys. Groups that apply in only one place come last.
private func helpBlocks() -> [[Line]] {
  let special: Set<String> = [
    "On Home", "In the deck", "Picking one", "Matches to check", "In the side bar", "Among the tags",
    "Goals and company",
  ]
  let groups = Binding.groups.sorted(on: { group in special.contains(group.title) ? 1 : 0 })
  return groups.map { group in
    let keys = group.bindings.map { binding in
      Line(binding.label, .accent).fitted(to: 8) + Line(binding.meaning)
    }
    return [Line(group.title, .bold)] + keys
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
