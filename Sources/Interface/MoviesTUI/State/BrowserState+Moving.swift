import MovieSwiftCore
import Platform
import TerminalKit

extension BrowserState {
  var sidebarIndex: Int? { sidebar.entries.firstIndex { pages[0].source.sharesRow(with: $0.source) } }

  mutating func move(rows: Int) {
    if focus == .sidebar {
      let sources = sidebar.entries.compactMap(\.source)
      let current = sources.firstIndex(where: pages[0].source.sharesRow) ?? 0
      let next = (current + rows).clamped(to: 0...sources.count - 1)
      start(at: pages[0].source.sharesRow(with: sources[next]) ? pages[0].source : sources[next])
    } else if page.isText {
      page.offset += rows
    } else {
      page.cursor += rows * Geometry(self).across
    }
  }

  mutating func moveLeft() {
    if focus == .page, page.cursor % Geometry(self).across > 0 {
      page.cursor -= 1
    } else if focus == .page, pages.count > 1 {
      pop()
    } else {
      focus = .sidebar
    }
  }

  mutating func moveRight() {
    if focus == .page, isWall { page.cursor += 1 } else { open() }
  }

  /// Makes `source` the only page in the history. If it is the first page already, it keeps its cursor and filter.
  /// "Pick one" always keeps its filter and facet, since it takes several looks elsewhere to settle on a film.
  mutating func start(at source: Source) {
    let first = pages[0]
    if first.source == .pick {
      lastPick.filter = first.filter
      lastPick.facet = first.facet
    }
    if source.isSame(as: first.source) {
      pages = [first]
    } else {
      pages = [source == .pick ? lastPick : Page(source)]
    }
  }

  mutating func open() {
    guard focus == .page else {
      focus = .page
      return
    }
    if let candidates = page.candidates {
      push { film in .candidates(film, candidates) }
    } else if page.isPeople, let person = page.person {
      pages.append(Page(.person(id: person.person, name: person.name)))
    } else if let tag = page.tag {
      pages.append(Page(.diary))
      page.filter = Query.text(forTag: tag.name)
    } else if let companion = page.companion, companion.viewings > 0 {
      pages.append(Page(.diary))
      page.filter = Query.text(forCompany: companion.name)
    } else if page.companion != nil {
      compareWithFriend()
    } else if let progress = page.goal {
      pages.append(Page(.goal(progress.goal.name)))
    } else if page.isFilmTable || page.source == .home {
      push(Source.film)
    }
  }

  mutating func compareWithFriend() {
    if let name = page.companion?.friendName { pages.append(Page(.friend(name))) }
    focus = .page
  }

  /// Opens the diary entry under the cursor, or else all the user's reviews of the film.
  mutating func readOwnReviews() {
    let viewing = page.viewing?.id
    let showsSpoilers = page.showsSpoilers
    push { film in .ownReviews(film, only: viewing) }
    page.showsSpoilers = showsSpoilers
  }

  mutating func push(_ source: (Film) -> Source) {
    guard let film = page.film, source(film) != page.source else { return }
    pages.append(Page(source(film)))
    focus = .page
  }

  mutating func pop() { if pages.count > 1 { pages.removeLast() } }

  /// Steps back by one thing: first the selection, then the filter, then the page.
  mutating func back() {
    // The diary that a tag or a companion opened is that filter, so both go together.
    let isFilterThePage = [.tags, .company].contains(pages.dropLast().last?.source)
    if !page.ticked.isEmpty {
      page.ticked = []
    } else if !page.filter.isEmpty, page.source != .search, !isFilterThePage {
      setFilter("")
    } else {
      pop()
    }
  }

  mutating func startSearch() {
    if page.source != .search, correcting == nil { pages.append(Page(.search)) }
    startFilter()
  }

  mutating func startFilter() {
    focus = .page
    overlay = .filter(TextField(page.filter))
  }

  /// Sets the filter and drops TMDB's results for the old text at once, so that no key acts on one by mistake.
  mutating func setFilter(_ text: String) {
    guard text != page.filter else { return }
    page.dropRemoteRows()
    page.filter = text
    page.cursor = 0
  }

  mutating func toggleSidebar() {
    let isShown = Geometry(self).sidebarWidth > 0
    sidebarPane = isShown ? .hidden : .shown
    if isShown { focus = .page }
  }

  mutating func toggleDetail() { detailPane = Geometry(self).detailWidth > 0 ? .hidden : .shown }

  /// Shows the next of the films that were picked, or picks afresh after the last.
  mutating func pickAnother() {
    page.offset = 0
    guard page.cursor + 1 >= page.count else {
      page.cursor += 1
      return
    }
    // A reload would keep the cursor on its film, and the new picks must be shown from their first.
    if page.count > 1 { page.content = Loadable() }
    page.cursor = 0
    retry()
  }

  mutating func retry() {
    attempt += 1
    pictures.forgetFailures()
  }

  mutating func keepCursorInView() {
    let geometry = Geometry(self)
    if page.isText {
      keepTextInView(geometry)
    } else if page.source == .home {
      page.cursor = page.cursor.clamped(to: 0...max(0, page.count - 1))
      page.offset = HomeLayout(self, geometry).offsetShowingCursor
    } else {
      scrollToCursor(geometry)
      extendChartNearItsEnd()
    }
  }

  private mutating func keepTextInView(_ geometry: Geometry) {
    guard page.offset != 0 else { return }  // This avoids laying out every line just to count them.
    let lastOffset = max(0, textLines(self, geometry).count - geometry.height)
    page.offset = page.offset.clamped(to: 0...lastOffset)
  }

  private mutating func scrollToCursor(_ geometry: Geometry) {
    let lastIndex = max(0, page.count - 1)
    page.cursor = page.cursor.clamped(to: 0...lastIndex)

    let cursorRow = page.cursor / geometry.across
    let lastRow = lastIndex / geometry.across
    let topsShowingCursor = (cursorRow - geometry.down + 1)...cursorRow
    let topsFillingPane = 0...max(0, lastRow - geometry.down + 1)
    let topRow = (page.offset / geometry.across).clamped(to: topsShowingCursor).clamped(to: topsFillingPane)
    page.offset = topRow * geometry.across
  }

  private mutating func extendChartNearItsEnd() {
    guard page.source.isChart else { return }
    let mayHaveMore = page.count >= page.limit
    let isNearEnd = page.cursor + 20 >= page.count
    if mayHaveMore, isNearEnd { page.limit += Page.stride }
  }
}
