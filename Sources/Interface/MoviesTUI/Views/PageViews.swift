import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Draws the inside of the middle pane.
func pageLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let page = state.page
  if page.isText, let lines = textLines(state, geometry).nonEmpty {
    return lines.dropFirst(page.offset).prefix(geometry.height).withMargin
  }
  let header = biographyLines(state, geometry).withMargin
  guard page.count > 0, !page.isText else {
    return header + [Line()] + emptyLines(state, width: geometry.textWidth).withMargin
  }
  let visible = geometry.visible(of: page)
  let rows = geometry.wall.map { wall in wallLines(state, wall, showing: visible) } ?? tableLines(state, geometry)
  guard geometry.reasonHeight > 0 else { return header + rows }

  let above = (0..<geometry.height - geometry.reasonHeight).map { row in (header + rows)[safe: row] ?? Line() }
  let reason = Layout.wrap(page.row(page.cursor)?.reason ?? "", to: geometry.textWidth, .italic)
  return above + [rule(width: geometry.pageWidth)] + reason.withMargin
}

private func biographyLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  guard let person = state.page.content.value?.person, geometry.headerHeight > 1 else { return [] }
  let lines = personHeader(person, width: geometry.textWidth).filter { !$0.isEmpty }
  return (0..<Geometry.biographyHeight - 1).map { row in lines[safe: row] ?? Line() } + [Line()]
}

private func tableLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let columns = RowLayout(state, width: geometry.pageWidth)
  let rows = geometry.visible(of: state.page).map { index in
    let line = columns.line(at: index).fitted(to: geometry.pageWidth)
    guard index == state.page.cursor else { return line }
    return line.asCursor(isFocused: state.focus == .page, color: state.heldFilm == nil ? .accent : .warning)
  }
  let notice = state.isAskingTMDB ? [Line("  Asking TMDB…", .dim)] : []
  return [columns.titles] + rows + notice
}

/// Returns every line of a page that scrolls as text.
func textLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let width = geometry.textWidth
  let content = state.page.content.value
  switch state.page.source {
  case .stats: return content?.stats.map { StatsPage($0, width: width).lines } ?? []
  case .reviews: return reviewsPage(content?.reviews ?? [], width: width)
  case .offers:
    guard let offers = content?.offers else { return [] }
    return offersPage(offers, region: state.settings.region, own: state.settings.services, width: width)
  default:
    guard let profile = state.profile else { return [] }
    return illustrated(poster(state, geometry), width: min(width, 140)) { textWidth in
      let page = FilmPage(profile, region: state.settings.region, width: textWidth)
      let reason = state.page.row(0)?.reason.map { Layout.wrap($0, to: textWidth, .italic) } ?? []
      return Layout.stack([
        page.heading, reason, page.history, page.story, page.credits, page.streaming(own: state.settings.services),
        detailStatus(state, width: textWidth),
      ])
    }
  }
}

/// Draws the inside of the right pane. It shows the row's facts until the profile loads, so that it never blinks.
func detailLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  guard let row = state.page.row(state.page.cursor) else { return [] }
  let width = geometry.detailWidth - 4
  let page = FilmPage(state.profile ?? FilmProfile(row), region: state.settings.region, width: width)
  return Layout.stack([
    poster(state, geometry) ?? [], page.heading, detailStatus(state, width: width), page.history,
    page.streaming(own: state.settings.services), page.story, page.credits,
  ]).prefix(geometry.height).withMargin
}

extension Sequence<Line> {
  fileprivate var withMargin: [Line] { map { line in " " + line } }
}

private func poster(_ state: BrowserState, _ geometry: Geometry) -> [Line]? {
  guard let size = geometry.poster else { return nil }
  return state.pictures[state.posterPath, size] ?? placeholder(state.page.film?.title ?? "", size: size)
}

private func detailStatus(_ state: BrowserState, width: Int) -> [Line] {
  if case .failed(let problem) = state.detail.phase(of: state.detailRequest) {
    return Layout.wrap(problem.cause + state.retryHint, to: width, .warning)
  }
  guard let movie = state.profile?.movie, movie.id.tmdbID != nil, movie.details == nil, !movie.isGone else { return [] }
  return Layout.wrap(state.detail.offlineNote.map { $0 + "." } ?? "Loading the details…", to: width, .dim)
}

private func emptyLines(_ state: BrowserState, width: Int) -> [Line] {
  let page = state.page
  switch page.content.phase(of: state.pageRequest) {
  case .failed(let problem) where page.source != .search:
    return Layout.stack([
      Layout.wrap(problem.cause, to: width, .warning), Layout.wrap(problem.nextStep, to: width),
      [keyHints([("R", "try again")])],
    ])
  case .loading where page.content.value == nil: return page.source.isLocal ? [] : [Line("Loading…", .dim)]
  default: break
  }
  if state.sidebar.collection == .empty, page.source.isLocal, page.filter.isEmpty, page.source != .search {
    return welcome(hasToken: state.hasToken, width: width)
  }
  let text =
    switch page.source {
    case .search where state.isAskingTMDB: "Asking TMDB…"
    case .search where page.filter.isEmpty: "Type a title, a name or a query."
    case .search where state.remoteRequest != nil:
      "No film fits. \(state.isFiltering ? "Enter" : "+") adds “\(page.filter.trimmed)” as a film of your own."
    case .pick where page.film != nil: ""
    case _ where !page.filter.isEmpty: "No film fits."
    case .list: "Nothing here yet. Press / to find a film."
    case .owned: "Nothing here. Press O on a film that you own, or run `movies scan FOLDER`."
    case .diary: "No viewings yet. Press d on a film to log one."
    case .tags: "No tags yet. Press d on a film to log it with some."
    case .pick: "Your wishlist has nothing to pick. Press w on a film to want it."
    case .recommended: "Rate some films that you loved, and this will have more like them."
    case .fanClub: "You follow nobody yet. Press c on a film, then F on a person."
    case .discover: page.film == nil ? "That was the whole deck. Press R for another." : ""
    case .matches: "There is nothing to settle."
    case .unconfirmed: "No match is unconfirmed."
    case .correction: "No film fits. Press / for other words, or x if TMDB lacks it."
    case .series: "It is not part of a series."
    case .film: ""
    default: "TMDB has nothing here."
    }
  return Layout.wrap(text, to: width, .dim)
}

private func welcome(hasToken: Bool, width: Int) -> [Line] {
  func step(_ key: String, _ text: String) -> [Line] {
    Layout.hanging(Line(key, .accent).fitted(to: 5), text, to: width)
  }
  let steps =
    step("/", "Search for a film, then press w to want it or d to log it.")
    + step("tab", "Browse TMDB's shelves in the side bar.")
  var commands = [Line("Bring your films in:"), Line("  movies import letterboxd.zip", .accent)]
  if !hasToken { commands += [Line("Reach all of TMDB:"), Line("  movies auth login", .accent)] }
  return Layout.stack([[Line("Welcome to movies", .heading)], steps, commands])
}

extension BrowserState {
  fileprivate var isAskingTMDB: Bool { page.remote.phase(of: remoteRequest) == .loading }
}
