import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// The middle pane.
func pageLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let page = state.page
  let width = geometry.pageWidth
  if page.isText, let lines = textLines(state, geometry).nonEmpty { return Array(lines.dropFirst(page.offset)) }
  guard page.count > 0 else { return [Line()] + emptyLines(state, width: width) }

  var header: [Line] = []
  if let person = page.content.value?.person, geometry.headerHeight > 1 {
    let lines = personHeader(person, width: width).filter { !$0.isEmpty }
    header = (0..<5).map { lines[safe: $0] ?? Line() } + [Line()]
  }
  let visible = geometry.visible(of: page)
  if let wall = geometry.wall {
    let films = visible.compactMap(page.row)
    let ticked = Set(page.ticked.map(\.film.id))
    let posters = wall.lines(films, selected: page.cursor - page.offset, ticked: ticked) { film in
      state.pictures[film.posterPath, wall.poster]
    }
    return header + posters
  }
  let columns = RowLayout(page, width: width)
  let rows = visible.map { index in
    let line = columns.line(at: index).fitted(to: width)
    return index == page.cursor ? line.asCursor(isFocused: state.focus == .page) : line
  }
  let notice = state.isAskingTMDB ? [Line("  Asking TMDB…", .dim)] : []
  return header + [columns.titles] + rows + notice
}

/// All the lines of a page that scrolls as text.
func textLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let width = geometry.pageWidth - 1
  switch state.page.source {
  case .stats: return state.page.content.value?.stats.map { StatsPage($0, width: width).lines } ?? []
  case .reviews: return reviewsPage(state.page.content.value?.reviews ?? [], width: width)
  default:
    guard let profile = state.profile else { return [] }
    return illustrated(poster(state, geometry), width: min(width, 140)) { textWidth in
      let page = FilmPage(profile, region: state.region, width: textWidth)
      return Layout.stack([page.lines, detailTrouble(state, width: textWidth)])
    }
  }
}

/// The right pane. Until the film's profile comes, it shows what the row knows, so that it never blinks.
func detailLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  guard let row = state.page.row(state.page.cursor) else { return [] }
  let page = FilmPage(state.profile ?? FilmProfile(row), region: state.region, width: geometry.detailWidth)
  return Layout.stack([
    poster(state, geometry) ?? [], page.heading, detailTrouble(state, width: geometry.detailWidth), page.history,
    page.story, page.credits,
  ])
}

private func poster(_ state: BrowserState, _ geometry: Geometry) -> [Line]? {
  guard let size = geometry.poster else { return nil }
  return state.pictures[state.posterPath, size] ?? placeholder(state.page.film?.title ?? "", size: size)
}

private func detailTrouble(_ state: BrowserState, width: Int) -> [Line] {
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
    case _ where !page.filter.isEmpty: "No film fits."
    case .list: "Nothing here yet. Press / to find a film."
    case .diary: "No viewings yet. Press d on a film to log one."
    case .fanClub: "You follow nobody yet. Press c on a film, then F on a person."
    case .discover: page.film == nil ? "That was the whole deck. Press R for another." : ""
    case .matches: "There is nothing to settle."
    case .series: "It is not part of a series."
    case .film: ""
    default: "TMDB has nothing here."
    }
  return Layout.wrap(text, to: width, .dim)
}

private func welcome(hasToken: Bool, width: Int) -> [Line] {
  func step(_ key: String, _ text: String) -> [Line] {
    Layout.hanging(Line(key, .heading).fitted(to: 5), text, to: width)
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
