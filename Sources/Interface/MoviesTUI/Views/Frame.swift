import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// The whole screen, as a pure function of the state. `floor` is the first row that is not the body's.
func frame(of state: BrowserState) -> (lines: [Line], floor: Int) {
  let size = state.size
  guard !state.isTooSmall else {
    let advice = Layout.wrap(
      "Make the window larger, or press \(state.prompt == nil ? "q" : "Ctrl-C").", to: size.columns)
    return (advice.prefix(size.rows).map { $0.clipped(to: size.columns) }, 0)
  }
  var lines = [titleBar(state)] + body(state, Geometry(state))
  let sheet = sheetLines(state)
  let floor = max(1, size.rows - 1 - sheet.count)
  lines = lines.prefix(floor) + sheet.suffix(size.rows - 2) + [footer(state)]
  return (lines.map { $0.clipped(to: size.columns) }, floor)
}

private func body(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let rows = 0..<geometry.height
  if case .help(let offset) = state.overlay {
    let help = helpLines(width: state.size.columns)
    return rows.map { row in help[safe: offset + row] ?? Line() }
  }
  let sidebar = sidebarLines(state, geometry)
  let page = pageLines(state, geometry)
  let detail = geometry.detailWidth > 0 ? detailLines(state, geometry) : nil
  return rows.map { row in
    var line = (sidebar[safe: row] ?? Line()).fitted(to: geometry.sidebarWidth)
    line += Line("│ ", .dim) + (page[safe: row] ?? Line()).fitted(to: geometry.pageWidth)
    if let detail { line += Line(" │ ", .dim) + (detail[safe: row] ?? Line()) }
    return line
  }
}

private func titleBar(_ state: BrowserState) -> Line {
  let brand = Line(" movies ", Style(Style.accent.color, bold: true, reversed: true)) + " "
  let here = Line(state.page.source.title, .heading) + Line("  " + facts(of: state.page).joined(separator: " · "), .dim)
  let right = Line(position(in: state) + " ", .dim)
  let room = state.size.columns - right.width - 1

  // The oldest steps of the way here give up their room first.
  let roomForSteps = room - brand.width - min(here.width, 30)
  var steps = state.pages.dropLast().map { page in Line(page.source.title + " › ", .dim) }
  while !steps.isEmpty, steps.map(\.width).reduce(0, +) > roomForSteps { steps.removeFirst() }
  return (steps.reduce(brand, +) + here).fitted(to: room) + " " + right
}

private func facts(of page: Page) -> [String] {
  var facts: [String] = []
  if let summary = page.content.value?.summary.nonEmpty { facts.append(summary) }
  if page.order != Ordering() {
    facts.append("by " + page.order.key.rawValue + (page.order.isReversed ? ", reversed" : ""))
  }
  if let filter = page.filter.nonBlank { facts.append("“\(filter.prefix(Query.longest))”") }
  if !page.ticked.isEmpty { facts.append("\(page.ticked.count) selected") }
  return facts
}

/// "3/20".
private func position(in state: BrowserState) -> String {
  let page = state.page
  if !page.source.isLocal, page.content.phase(of: state.pageRequest) == .loading { return "loading…" }
  if let deck = page.content.value?.deck { return "\(min(deck.position, deck.films.count))/\(deck.films.count)" }
  return page.count > 0 ? "\((page.cursor + 1).grouped)/\(page.count.grouped)" : ""
}

private func sidebarLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let entries = state.sidebar.entries
  let openIndex = state.sidebarIndex
  let firstShown = geometry.sidebarOffset(selected: openIndex, of: entries.count)
  return entries.indices.dropFirst(firstShown).prefix(geometry.height).map { index in
    let isOpen = index == openIndex
    let line = sidebarLine(entries[index], isOpen: isOpen, width: geometry.sidebarWidth)
    return isOpen ? line.asCursor(isFocused: state.focus == .sidebar) : line
  }
}

private func sidebarLine(_ entry: Sidebar.Entry, isOpen: Bool, width: Int) -> Line {
  guard entry.source != nil else { return Line(" " + entry.title.uppercased(), .dim) }
  let name = (isOpen ? "▸ " : "  ") + entry.title
  let hasRoomForCount = width >= 18
  guard hasRoomForCount else { return Line(name).fitted(to: width) }
  let count = Line(entry.count.map { " \($0.grouped) " } ?? " ", .dim)
  return Line(" " + name).fitted(to: width - count.width) + count
}

extension Line {
  /// Reversed, which shows on a light or a dark terminal and with no colour.
  func asCursor(isFocused: Bool) -> Line {
    restyled { style in style = isFocused ? Style(bold: style.isBold, reversed: true) : .heading }
  }
}
