import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// The whole screen, as a pure function of the state. `floor` is the first row that is not the body's.
func frame(of state: BrowserState) -> (lines: [Line], floor: Int) {
  let (size, geometry) = (state.size, Geometry(state))
  guard size.columns >= 40, size.rows >= 8 else {
    return (Layout.wrap("Make the window larger, or press q.", to: size.columns), 0)
  }
  var lines = [titleBar(state)] + body(state, geometry)
  var sheet = statusLines(state)
  if case .menu(let menu) = state.overlay { sheet = menuLines(menu, state) + [Line()] }
  let floor = max(1, size.rows - 1 - sheet.count)
  lines = lines.prefix(floor) + sheet.suffix(size.rows - 2) + [footer(state)]
  return (lines.map { $0.clipped(to: size.columns) }, floor)
}

private func body(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let rows = 0..<geometry.height
  if case .help(let offset) = state.overlay {
    let help = helpLines(width: state.size.columns)
    return rows.map { help[safe: offset + $0] ?? Line() }
  }
  let (sidebar, page) = (sidebarLines(state, geometry), pageLines(state, geometry))
  let detail = geometry.detailWidth > 0 ? detailLines(state, geometry) : nil
  return rows.map { row in
    let left =
      (sidebar[safe: row] ?? Line()).fitted(to: geometry.sidebarWidth) + Line("│ ", .dim)
      + (page[safe: row] ?? Line()).fitted(to: geometry.pageWidth)
    return detail.map { left + Line(" │ ", .dim) + ($0[safe: row] ?? Line()) } ?? left
  }
}

private func titleBar(_ state: BrowserState) -> Line {
  let page = state.page
  let order =
    page.order == Ordering() ? nil : "by \(page.order.key.rawValue)\(page.order.isReversed ? ", reversed" : "")"
  let facts = [
    page.content.value?.summary.nonEmpty, order, page.filter.nonBlank.map { "“\($0)”" },
    page.ticked.nonEmpty.map { "\($0.count) selected" },
  ]
  let here = Line(page.source.title, .heading) + Line("  " + facts.compactMap { $0 }.joined(separator: " · "), .dim)
  let deck = page.content.value?.deck.map { "\(min($0.position, $0.films.count))/\($0.films.count)" }
  let isLoading = !page.source.isLocal && page.content.phase(of: state.pageRequest) == .loading
  let right = Line(
    isLoading
      ? "loading… " : (deck ?? (page.count > 0 ? "\((page.cursor + 1).grouped)/\(page.count.grouped)" : "")) + " ", .dim
  )
  let brand = Line(" movies ", Style(Style.accent.color, bold: true, reversed: true)) + " "
  let room = state.size.columns - right.width - 1
  var way = state.pages.dropLast().map { Line($0.source.title + " › ", .dim) }[...]
  while !way.isEmpty, way.reduce(brand.width + min(here.width, 30), { $0 + $1.width }) > room { way.removeFirst() }
  return (way.reduce(brand, +) + here).fitted(to: room) + " " + right
}

private func sidebarLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let (entries, open) = (state.sidebar.entries, state.sidebarIndex)
  return entries.enumerated().dropFirst(geometry.sidebarOffset(selected: open, of: entries.count)).prefix(
    geometry.height
  ).map { index, entry in
    guard entry.source != nil else { return Line(" " + entry.title.uppercased(), .dim) }
    let count = Line(entry.count.map { " \($0.grouped) " } ?? " ", .dim)
    let line =
      Line((index == open ? " ▸ " : "   ") + entry.title).fitted(to: geometry.sidebarWidth - count.width) + count
    let name =
      geometry.sidebarWidth < 18
      ? Line((index == open ? "▸ " : "  ") + entry.title).fitted(to: geometry.sidebarWidth) : line
    return index == open ? name.asCursor(isFocused: state.focus == .sidebar) : name
  }
}

/// One line, or more for a long message. A prompt stays on the last.
private func statusLines(_ state: BrowserState) -> [Line] {
  let (width, page) = (state.size.columns, state.page)
  var message: [Line] = []
  if let status = state.status {
    message = Layout.hanging(" ", status.text, to: width, status.isError ? .failure : .seen)
  } else if let failure = page.content.failure ?? page.remote.failure, page.count > 0 || page.source == .search {
    message = Layout.hanging(
      " ", failure.description + (failure.kind == .badInput ? "" : " R tries again."), to: width, .warning)
  } else if let note = page.content.offlineNote ?? page.remote.offlineNote {
    message = [Line(" \(note). R tries again.", .warning)]
  }
  guard case .prompt(let prompt) = state.overlay else { return Array(message.prefix(3)).nonEmpty ?? [Line()] }
  let question =
    switch prompt.purpose {
    case .filter: page.source == .search ? "Search" : "Filter"
    case .rating(let films): "Stars for \(films.label)"
    case .viewing(let films): "Note on watching \(films.label)"
    case .newList: "New list"
    }
  let label = Line(" " + question, .heading).clipped(to: width / 2) + Line(": ", .heading)
  return message.prefix(2) + [label + prompt.field.line(width: width - label.width)]
}

private func menuLines(_ menu: Menu, _ state: BrowserState) -> [Line] {
  let rows = menu.visible(in: state.size).map { index in
    let text =
      switch menu.choices[index] {
      case .list(let name): (menu.films.count == 1 && state.profile?.lists.contains(name) == true ? "✓ " : "  ") + name
      case .newList: "  New list…"
      case .sort(let key): (key == state.page.order.key ? "✓ " : "  ") + key.rawValue
      }
    let line = Line(" " + text).fitted(to: min(state.size.columns, 40))
    return index == menu.cursor ? line.asCursor(isFocused: true) : line
  }
  let title = Line("─ ", .dim) + Line(menu.title + " ", .heading)
  return [title + Line(String(repeating: "─", count: max(0, state.size.columns - title.width)), .dim)] + rows
}

extension Line {
  /// Reversed, which shows on a light or a dark terminal and with no colour.
  func asCursor(isFocused: Bool) -> Line {
    restyled { $0 = isFocused ? Style(bold: $0.isBold, reversed: true) : .heading }
  }
}
