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
  let sheet = sheetLines(state)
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

extension Line {
  /// Reversed, which shows on a light or a dark terminal and with no colour.
  func asCursor(isFocused: Bool) -> Line {
    restyled { $0 = isFocused ? Style(bold: $0.isBold, reversed: true) : .heading }
  }
}
