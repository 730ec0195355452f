import Platform
import TerminalKit

extension BrowserState {
  /// Passes a key to the open overlay, or else to the key's binding.
  mutating func press(_ key: Key) {
    switch (overlay, key) {
    case (_, .control("c")): exit = .quit
    case (_, .control("z")): exit = .suspend
    // Text fields take keys even in a window too small to show them, so that no typing is lost.
    case (.form(let form), _): press(key, in: form)
    case (.shortForm(let form), _): press(key, in: form)
    case (.prompt(let prompt), _): press(key, in: prompt)
    case (.filter(let field), _): press(key, inFilter: field)
    // Other keys must not act on a page that the user cannot see, or after the user has quit.
    case _ where isTooSmall || exit == .quit: if key == .character("q") { exit = .quit }
    case (.picker(let picker), _): press(key, in: picker)
    case (_, .alt): break
    case (.help(let offset), _): press(key, inHelpAt: offset)
    case (.question(let question), _): press(key, in: question)
    case (.heldFilm(let heldFilm), _): press(key, in: heldFilm)
    case (nil, .click(let column, let row)): click(column: column, row: row)
    case (nil, .wheel(let step, let column, _)):
      focus = column < Geometry(self).sidebarWidth ? .sidebar : .page
      move(rows: focus == .page && !isWall ? step * 3 : step)
    // Pasted text starts a search, so that its letters are never run as commands.
    case (nil, .paste):
      startSearch()
      press(key)
    case (nil, _): performBinding(of: key)
    }
  }

  private mutating func performBinding(of key: Key) {
    let bindings = Binding.all.filter { $0.keys.contains(key) }
    if let binding = bindings.first(where: { $0.applies(self) }) {
      binding.perform(&self)
      if binding.startsTyping { press(key) }
    } else if case .character = key, let binding = bindings.last {
      status = Status(text: "This page has no use for \(binding.label) (\(binding.meaning)).")
    }
  }

  private mutating func press(_ key: Key, inHelpAt offset: Int) {
    let vimStep: Int? =
      switch key {
      case .character("j"): 1
      case .character("k"): -1
      default: nil
      }
    guard let step = key.step ?? vimStep else {
      overlay = nil
      return
    }
    let lastOffset = max(0, helpLines(in: size).count - Geometry(self).height)
    overlay = .help(offset: (offset + step).clamped(to: 0...lastOffset))
  }

  private mutating func press(_ key: Key, inFilter field: TextField) {
    switch key {
    case .enter:
      overlay = nil
      if page.source == .search, page.count == 0, isSearchAnswered { askForFilmByTitle() }
    case .escape:
      overlay = nil
      if page.source == .search { pop() } else { setFilter("") }
    case .up, .down, .wheel: move(rows: key.step ?? 0)
    default:
      var field = field
      field.press(key)
      overlay = .filter(field)
      report(refusalIn: field)
      setFilter(field.text)
    }
  }

  private mutating func click(column: Int, row: Int) {
    let geometry = Geometry(self)
    guard (Geometry.top..<Geometry.top + geometry.height).contains(row) else { return }
    if column < geometry.sidebarWidth {
      let entries = sidebar.entries
      let firstShown = geometry.sidebarOffset(selected: sidebarIndex, of: entries.count)
      if let source = entries[safe: firstShown + row - Geometry.top]?.source { start(at: source) }
      focus = .page
    } else if let index = geometry.index(atColumn: column, row: row, in: self) {
      let isSecondClick = focus == .page && index == page.cursor
      focus = .page
      page.cursor = index
      if isSecondClick { open() }
    }
  }
}

extension Key {
  /// How many rows this key moves in a dialog, or nil if it is not a movement key.
  var step: Int? {
    switch self {
    case .down, .tab, .control("n"): 1
    case .up, .backTab, .control("p"): -1
    case .pageDown: 10
    case .pageUp: -10
    case .wheel(let step, _, _): step
    default: nil
    }
  }
}
