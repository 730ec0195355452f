import MovieSwiftCore
import Platform
import TerminalKit

/// Everything that the browser shows. The collection stays in the library; this holds only what was read from it.
struct BrowserState: Equatable, Sendable {
  enum Focus { case sidebar, page }
  /// The reason that the browser is about to give up the terminal.
  enum Exit { case quit, suspend, editor, player }
  /// Whether a pane is shown. An automatic pane is hidden when the window is narrow.
  enum PaneChoice { case automatic, shown, hidden }

  struct Status: Equatable, Sendable {
    let text: String
    var isError: Bool = false
  }

  var size: TerminalSize
  var today: CalendarDate

  var settings: Settings = Settings()
  var drawsPictures: Bool = true
  var hasToken: Bool = true
  /// Without a token, or with --offline, a film that is added by its title waits to be matched.
  var canAskTMDB: Bool = true

  var focus: Focus = .page
  var sidebar: Sidebar = Sidebar()
  /// The navigation history. It is never empty, and its last page is the one shown.
  var pages: [Page] = [Page(.home)]
  /// What "Pick one" was narrowed to when the user last left it.
  var lastPick: Page = Page(.pick)
  var sidebarPane: PaneChoice = .automatic
  var detailPane: PaneChoice = .automatic
  var showsWall: Bool = false
  var detail: Loadable<DetailRequest, FilmProfile> = Loadable()
  var pictures: Pictures = Pictures()
  var overlay: Overlay?
  var status: Status?
  /// Forms that were closed with their text unsaved, oldest first.
  var drafts: [DiaryForm] = []
  var formFacts: Loadable<FormRequest, FormFacts> = Loadable()

  /// The queued changes to the collection, which run one at a time.
  var jobs: [Job] = []
  var lastJobID: Int = 0
  /// Increases whenever any process changes the collection, which makes the browser reload what it shows.
  var revision: Int = 0
  /// Increases when the user asks to try again, which repeats the requests.
  var attempt: Int = 0
  var exit: Exit?

  var page: Page {
    get { pages[pages.count - 1] }
    _modify { yield &pages[pages.count - 1] }
  }

  /// The films that a key acts on: those selected, or else the one under the cursor.
  var targets: [Film] {
    if let ticked = page.tickedFilms.nonEmpty { return ticked }
    guard let film = page.film else { return [] }
    return [film]
  }

  var isFiltering: Bool { if case .filter = overlay { true } else { false } }

  /// Whether the window has room for nothing but a request to make it larger.
  var isTooSmall: Bool { size.columns < 40 || size.rows < 8 }

  /// Whether the page is drawn as a grid of posters instead of a table.
  var isWall: Bool { showsWall && page.isFilmTable && drawsPictures }
}
