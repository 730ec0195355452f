import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// This stands for a review in a column that is too narrow to read one in.
private let reviewHint: String = "✎ V reads the review"

/// Draws the inside of the middle pane.
func pageLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let page = state.page
  if page.isText, let lines = textLines(state, geometry).nonEmpty {
    return lines.dropFirst(page.offset).prefix(geometry.height).withMargin
  }
  if page.source == .home, let lines = HomeLayout(state, geometry).visibleLines.nonEmpty { return lines }
  let header = prefaceLines(state, geometry).withMargin
  guard page.count > 0, !page.isText else {
    return header + [Line()] + emptyLines(state, width: geometry.textWidth).withMargin
  }
  guard page.source != .goals else { return goalRows(state, geometry) }
  let visible = geometry.visible(of: page)
  let rows = geometry.wall.map { wall in wallLines(state, wall, showing: visible) } ?? tableLines(state, geometry)
  guard geometry.captionHeight > 0 else { return header + rows }

  let above = (0..<geometry.height - geometry.captionHeight).map { row in (header + rows)[safe: row] ?? Line() }
  return above + [rule(width: geometry.pageWidth)] + captionLines(page, geometry).withMargin
}

/// Draws the reason or the blurb of the film under the cursor, cut to the lines that are kept for it.
private func captionLines(_ page: Page, _ geometry: Geometry) -> [Line] {
  let film = page.row(page.cursor)
  let text = (page.showsReasons ? film?.reason : film?.place?.note) ?? ""
  let room = geometry.captionHeight - 1
  let words = text.prefix(2 * room * geometry.pageWidth).split(whereSeparator: \.isWhitespace)
  let lines = Layout.wrap(words.joined(separator: " "), to: geometry.textWidth, .italic)
  // The last line takes all the rest, so that clipping it shows that there is more.
  return lines.prefix(room - 1) + [Array(lines.dropFirst(room - 1)).joined(by: " ").clipped(to: geometry.textWidth)]
}

private func prefaceLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  guard let content = state.page.content.value, geometry.headerHeight > 1 else { return [] }
  let width = geometry.textWidth
  let lines =
    content.person.map { person in personHeader(person, width: width).filter { !$0.isEmpty } }
    ?? content.goal.map { progress in goalLines(progress, width: width) }
    ?? Layout.wrap(content.preface, to: width, .accent)
  return (0..<Geometry.prefaceHeight - 1).map { row in lines[safe: row] ?? Line() } + [Line()]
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

/// Draws each visible goal in the same number of lines, so that the cursor and the mouse can count them as rows.
private func goalRows(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let page = state.page
  return geometry.visible(of: page).flatMap { index -> [Line] in
    guard let progress = page.content.value?.goals[safe: index] else { return [] }
    let figures = Line(progress.figures + " ")
    let name = Line(" " + progress.goal.name, .bold).fitted(to: geometry.pageWidth - figures.width) + figures
    let barWidth = (geometry.textWidth / 3).clamped(to: 1...30)
    let bar = meter(progress.share, width: barWidth, progress.pace == .reached ? .seen : .accent)
    let pace = Line(" " + progress.pace.words, progress.fault == nil ? .plain : .warning)
    let facts = [bar + pace, Line(progress.goal.words, .dim)].map { line in line.clipped(to: geometry.textWidth) }
    let heading = index == page.cursor ? name.asCursor(isFocused: state.focus == .page) : name
    return [heading] + facts.withMargin + [Line()]
  }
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
  case .ownReviews(let film, _):
    return ownReviewLines(
      content?.viewings ?? [], of: film, width: min(width, Geometry.readingWidth),
      showsSpoilers: state.page.showsSpoilers)
  default: return state.profile.map { profile in filmLines(profile, state, geometry) } ?? []
  }
}

/// Draws the facts beside the poster, and the user's reviews under both, where they have the page's whole width.
private func filmLines(_ profile: FilmProfile, _ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let facts = illustrated(poster(state, geometry), width: min(geometry.textWidth, 140)) { width in
    let page = FilmPage(profile, region: state.settings.region, width: width)
    let reason = state.page.row(state.page.cursor)?.reason.map { Layout.wrap($0, to: width, .italic) } ?? []
    return Layout.stack([
      page.heading, reason, page.history(replacingReviewsWith: reviewHint), page.story, page.credits,
      page.streaming(own: state.settings.services), detailStatus(state, width: width),
    ])
  }
  let reviewed = (profile.record?.viewings ?? []).reversed().filter { viewing in viewing.note != nil }
  let width = min(geometry.textWidth, Geometry.readingWidth)
  return Layout.stack(
    [facts]
      + reviewed.map { viewing in
        datedReviewLines(viewing, width: width, showsSpoilers: state.page.showsSpoilers)
      })
}

/// Draws the inside of the right pane. It shows the row's facts until the profile loads, so that it never blinks.
func detailLines(_ state: BrowserState, _ geometry: Geometry) -> [Line] {
  let width = geometry.detailWidth - 4
  if let progress = state.page.goal { return goalLines(progress, width: width).prefix(geometry.height).withMargin }
  guard let row = state.page.row(state.page.cursor) else { return [] }
  let page = FilmPage(state.profile ?? FilmProfile(row), region: state.settings.region, width: width)
  return Layout.stack([
    poster(state, geometry) ?? [], page.heading, detailStatus(state, width: width),
    page.history(replacingReviewsWith: reviewHint),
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
  case .loading where page.content.value == nil: return page.isLocal ? [] : [Line("Loading…", .dim)]
  default: break
  }
  let text =
    switch page.source {
    case .search where state.isAskingTMDB: "Asking TMDB…"
    case .search where page.filter.isEmpty: "Type a title, a name or a query."
    case .search where state.remoteRequest != nil && !state.canAskTMDB:
      "No film known here fits. \(state.isFiltering ? "Enter" : "+") keeps “\(page.filter.trimmed)” by its title, "
        + "to log it or want it. It can be matched once \(state.hasToken ? "you are online" : "you have a token")."
    case .search where state.remoteRequest != nil:
      "No film fits. \(state.isFiltering ? "Enter" : "+") adds “\(page.filter.trimmed)” as your own film."
    case .pick where page.film != nil: ""
    case _ where !page.filter.isEmpty: "No film fits."
    case .home: "There is nothing for today. Press / to find a film, then d to log it or w to want it."
    case .list: "Nothing here yet. Press / to find a film."
    case .owned: "Nothing here. Press O on a film that you own, or run `movies scan FOLDER`."
    case .diary: "No viewings yet. Press d on a film to log one."
    case .tags: "No tags yet. Press d on a film to log it with some."
    case .company: "Nobody yet. Press d on a film to log who you watched it with."
    case .goals: "No goal yet. Press n to set one."
    case .goal: "No film counts yet."
    case .friend: "No film is in this part of the comparison."
    case .ownReviews: "There is no review here."
    case .pick where page.facet != nil: "No film suits you both."
    case .pick: "Your wishlist has nothing to pick. Press w on a film to want it."
    case .recommended: "Rate some films that you loved, and this will have more like them."
    case .fanClub: "You follow nobody yet. Press c on a film, then F on a person."
    case .discover: page.film == nil ? "That was the whole deck. Press R for another." : ""
    case .toCheck: "There is nothing to check."
    case .unmatched: "No film waits to be matched."
    case .ownFilms: "None yet. Press / and then + to add your own film."
    case .correction: "No film fits. Press / for other words, or x if TMDB lacks it."
    case .series: "It is not part of a series."
    case .film: ""
    case .cast(let film) where film.id.tmdbID == nil: "Only a film that is matched at TMDB has a cast and crew."
    default: "TMDB has nothing here."
    }
  return Layout.wrap(text, to: width, .dim)
}

extension BrowserState {
  fileprivate var isAskingTMDB: Bool { page.remote.phase(of: remoteRequest) == .loading }
}
