import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Draws the whole screen from the state alone. No picture may reach the row `floor`, since text cannot cover one.
func frame(of state: BrowserState) -> (lines: [Line], floor: Int) {
  let size = state.size
  guard !state.isTooSmall else {
    let advice = Layout.wrap(
      "Make the window larger, or press \(state.overlay == nil ? "q" : "Ctrl-C").", to: size.columns)
    return (advice.prefix(size.rows).map { $0.clipped(to: size.columns) }, 0)
  }
  let body = dialog(of: state).map { dialog in (lines: cover(state, with: dialog), floor: 0) } ?? uncoveredBody(state)
  return ((body.lines + [footer(state)]).map { $0.clipped(to: size.columns) }, body.floor)
}

/// Draws the panes, with a short message in their bottom border or a long one in a box over it.
private func uncoveredBody(_ state: BrowserState) -> (lines: [Line], floor: Int) {
  let geometry = Geometry(state)
  let columns = state.size.columns
  var lines = panes(state, geometry)
  let bottomRow = lines.count - 1
  let message = Array(messageLines(state, width: columns - 6).prefix(3))
  guard message.count > 1 else {
    if let text = message.first {
      let column = min(geometry.sidebarWidth + 2, columns - text.width - 4)
      lines[bottomRow] = lines[bottomRow].overlaid(with: " " + text + " ", at: column)
    }
    return (lines, bottomRow)
  }
  let box = Box(size: TerminalSize(columns: columns, rows: message.count + 2), edge: .dim)
  lines.removeLast(message.count + 2)
  return (lines + box.lines(around: message.map { line in " " + line }), lines.count)
}

/// Draws the dialog over the panes, which are dimmed and lose their pictures.
private func cover(_ state: BrowserState, with dialog: [Line]) -> [Line] {
  var behind = state
  behind.pictures = Pictures()
  var lines = panes(behind, Geometry(state)).map { line in Line(line.text, .dim) }
  let top = Geometry.dialogTop(contentRows: dialog.count - 2, in: state.size)
  for (row, line) in zip(top..<lines.count, dialog) {
    lines[row] = lines[row].overlaid(with: line, at: (state.size.columns - line.width) / 2)
  }
  return lines
}

private func panes(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  func box(width: Int, hasFocus: Bool) -> Box {
    Box(size: TerminalSize(columns: width, rows: geometry.height + 2), edge: hasFocus ? .accent : .dim)
  }
  var panes: [[Line]] = []
  if geometry.sidebarWidth > 0 {
    let hasFocus = state.focus == .sidebar
    panes.append(
      box(width: geometry.sidebarWidth, hasFocus: hasFocus)
        .lines(around: sidebarLines(state, geometry), title: Line("movies", hasFocus ? .heading : .plain)))
  }
  let page = box(width: geometry.pageWidth + 2, hasFocus: state.focus == .page)
  let corner = Line(position(in: state), .dim)
  let title = pageTitle(state, width: page.roomForTitle(beside: corner))
  panes.append(page.lines(around: pageLines(state, geometry), title: title, corner: corner))
  if geometry.detailWidth > 0 {
    panes.append(box(width: geometry.detailWidth, hasFocus: false).lines(around: detailLines(state, geometry)))
  }
  return (0..<geometry.height + 2).map { row in panes.reduce(Line()) { line, pane in line + pane[row] } }
}

private func pageTitle(_ state: BrowserState, width: Int) -> Line {
  let name = Line(state.page.source.title, state.focus == .page ? .heading : .plain)
  if case .filter(let field) = state.overlay {
    let isSearch = state.page.source == .search || state.correcting != nil
    let label = name.clipped(to: width / 3) + Line(isSearch ? ": " : " where ", .accent)
    return label + field.line(width: width - label.width)
  }
  let current = [name, Line(facts(of: state.page).joined(separator: " · "), .dim)].joined(by: "  ")

  // The oldest breadcrumbs are dropped first when the title does not fit.
  let roomForBreadcrumbs = width - min(current.width, 40)
  var breadcrumbs = state.pages.dropLast().map { page in Line(page.source.title + " › ", .dim) }
  while !breadcrumbs.isEmpty, breadcrumbs.map(\.width).reduce(0, +) > roomForBreadcrumbs { breadcrumbs.removeFirst() }
  return breadcrumbs.reduce(Line(), +) + current
}

private func facts(of page: Page) -> [String] {
  var facts: [String] = []
  if !page.ticked.isEmpty { facts.append("\(page.ticked.count) selected") }
  if let filter = page.filter.nonBlank { facts.append("“\(filter.prefix(Query.longest))”") }
  if let facet = page.facet { facts.append(facet.phrase) }
  if let summary = page.content.value?.summary.nonEmpty { facts.append(summary) }
  if page.order != Ordering() {
    facts.append("by " + page.order.key.rawValue + (page.order.isReversed ? ", reversed" : ""))
  }
  return facts
}

/// Returns the text for the page's corner, such as "3/20".
private func position(in state: BrowserState) -> String {
  let page = state.page
  if !page.isLocal, page.content.phase(of: state.pageRequest) == .loading { return "loading…" }
  if let deck = page.content.value?.deck { return "\(min(deck.position, deck.films.count))/\(deck.films.count)" }
  return page.count > 0 && !page.isText ? "\((page.cursor + 1).grouped)/\(page.count.grouped)" : ""
}

private func sidebarLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let entries = state.sidebar.entries
  let openIndex = state.sidebarIndex
  let firstShown = geometry.sidebarOffset(selected: openIndex, of: entries.count)
  return entries.indices.dropFirst(firstShown).prefix(geometry.height).map { index in
    let isOpen = index == openIndex
    let line = sidebarLine(entries[index], isOpen: isOpen, width: geometry.sidebarWidth - 2)
    return isOpen ? line.asCursor(isFocused: state.focus == .sidebar) : line
  }
}

private func sidebarLine(_ entry: Sidebar.Entry, isOpen: Bool, width: Int) -> Line {
  guard entry.source != nil else { return Line(" " + entry.title.uppercased(), .dim) }
  let name = Line((isOpen ? "▸ " : "  ") + entry.title)
  let count = Line(entry.count.map { " \($0.grouped) " } ?? "", .dim)
  // The count is dropped if it does not fit beside the whole name.
  return name.width + count.width <= width ? name.fitted(to: width - count.width) + count : name.fitted(to: width)
}

extension Line {
  /// Highlights the line. Reverse video shows on light and dark terminals alike, and without colour.
  func asCursor(isFocused: Bool, color: TextStyle = .accent) -> Line {
    restyled { style in style = isFocused ? TextStyle(color.color, bold: true, reversed: true) : color }
  }
}
