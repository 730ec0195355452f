import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Every line of the Home page. Its rows differ in height and have headings between them, so it scrolls by lines.
struct HomeLayout {
  private struct Entry {
    let line: Line
    /// The index of the row that the line belongs to, or nil if the cursor can't rest on it.
    var row: Int?
  }

  private let state: BrowserState
  private let geometry: Geometry
  private var entries: [Entry] = []

  init(_ state: BrowserState, _ geometry: Geometry) {
    self.state = state
    self.geometry = geometry
    guard let home = state.page.home else { return }
    if home.isLibraryEmpty { add(welcome(hasToken: state.hasToken, width: geometry.textWidth)) }
    for (index, row) in home.rows.enumerated() {
      if row.section != home.rows[safe: index - 1]?.section {
        if !entries.isEmpty { add([Line()]) }
        add([Line(row.section.rawValue, .heading)])
      }
      entries += lines(of: row, width: geometry.textWidth - 1).map { line in Entry(line: "  " + line, row: index) }
      if index == home.news.count - 1 { add(linesUnderNews(of: home)) }
    }
  }

  var visibleLines: [Line] {
    entries.dropFirst(state.page.offset).prefix(geometry.height).map { entry in
      let line = entry.line.fitted(to: geometry.pageWidth)
      return entry.row == state.page.cursor ? line.asCursor(isFocused: state.focus == .page) : line
    }
  }

  /// The offset nearest to the page's own that shows the cursor's row, with the line above it, which may be its heading.
  var offsetShowingCursor: Int {
    let cursor = state.page.cursor
    guard let first = entries.firstIndex(where: { $0.row == cursor }),
      let last = entries.lastIndex(where: { $0.row == cursor })
    else { return 0 }
    let offset = min(state.page.offset, cursor == 0 ? 0 : first - 1, entries.count - geometry.height)
    return max(0, offset, min(first, last - geometry.height + 1))
  }

  /// Returns the index of the row on a line of the pane.
  func row(onLine line: Int) -> Int? { entries[safe: state.page.offset + line]?.row }

  private mutating func add(_ lines: [Line]) { entries += lines.map { line in Entry(line: " " + line) } }

  private func linesUnderNews(of home: HomeContent) -> [Line] {
    var sentences: [String] = []
    if home.moreNews > 0 { sentences.append("N marks these read, and \(home.moreNews.grouped) more follow.") }
    if home.news.contains(where: \.event.needsStreamingCredit) { sentences.append(About.streamingCredit) }
    return sentences.flatMap { sentence in Layout.hanging(" ", sentence, to: geometry.textWidth, .dim) }
  }

  private func lines(of row: HomeContent.Row, width: Int) -> [Line] {
    switch row {
    case .news(let item): return Layout.hanging(Line("• ", .accent), item.sentence, to: width)
    case .toRate(let entry), .lately(let entry):
      let date = Line(entry.viewing.date?.description ?? "", .dim).fitted(to: 12)
      let marks = [entry.viewing.rating?.line ?? "", Line(entry.viewing.note == nil ? "" : "✎", .accent)]
      return [spread(date + Line(entry.film.film.label), marks.joined(by: " "), over: width)]
    case .tonight(let film):
      return [spread(Line(film.film.label), Line(film.runtime?.runningTime ?? "", .dim), over: width)]
    case .goal(let progress):
      let bar = meter(
        progress.share, width: (width / 5).clamped(to: 1...20), progress.pace == .reached ? .seen : .accent)
      let pace = Line(" " + progress.pace.words, progress.fault == nil ? .dim : .warning)
      return [spread(Line(progress.goal.name), Line(progress.figures), over: width), (bar + pace).clipped(to: width)]
    }
  }

  /// Sets `fact` at the end of the line, and cuts `name` to leave it room.
  private func spread(_ name: Line, _ fact: Line, over width: Int) -> Line {
    name.fitted(to: max(1, width - fact.width - 1)) + " " + fact
  }
}

/// Draws the first steps, with those that need no token first.
private func welcome(hasToken: Bool, width: Int) -> [Line] {
  func step(_ text: String, command: String? = nil) -> [Line] {
    Layout.wrap(text, to: width) + (command.map { command in Layout.hanging("  ", command, to: width, .accent) } ?? [])
  }
  let importing = step(
    "Bring your films from Letterboxd, IMDb or a CSV file. Quit with q, and import the export:",
    command: "movies import letterboxd.zip")
  let logging = step("Or log a film now: press / and type its title.")
  let token = step("Posters, details and news need a free token from TMDB:", command: "movies auth login")
  return Layout.stack([[Line("Welcome to movies", .heading)], importing, logging, hasToken ? [] : token])
}
