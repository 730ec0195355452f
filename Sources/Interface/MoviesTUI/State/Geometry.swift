import MoviesViews
import Platform
import TerminalKit

/// Where everything goes on a screen of this size. The reducer scrolls and finds clicks by it, and views draw by it.
struct Geometry {
  /// The panes' top edge is above their rows. Their bottom edge and the keys are below.
  static let top: Int = 1
  static let biographyHeight: Int = 6

  /// What a table needs for a title of some thirty columns. Other panes give way to keep it.
  private static let roomyPage: Int = 60
  /// Less than this is never left to the page, even for a pane that the user asked for.
  private static let leastPage: Int = 22

  /// Of the inside of each pane.
  let height: Int
  /// With its frame. Zero where it is hidden.
  let sidebarWidth: Int
  /// With its frame. Zero where it is hidden, or has no use.
  let detailWidth: Int
  /// Inside its frame.
  let pageWidth: Int
  let wall: WallLayout?
  /// Of the film in front.
  let poster: TerminalSize?
  /// The lines above a table's rows, and below them.
  let headerHeight: Int
  let reasonHeight: Int

  init(_ state: BrowserState) {
    height = max(1, state.size.rows - 3)
    (sidebarWidth, detailWidth) = Self.sidePanes(of: state)
    pageWidth = max(1, state.size.columns - sidebarWidth - detailWidth - 2)

    headerHeight = Self.headerHeight(of: state, height: height)
    reasonHeight = state.page.showsReasons && height >= 10 ? 3 : 0
    wall = state.isWall ? WallLayout(TerminalSize(columns: pageWidth, rows: height - headerHeight - reasonHeight)) : nil

    let posterColumns =
      state.page.isText ? min(pageWidth / 3, height * 4 / 3, 40) : min(detailWidth - 4, height * 2 / 3)
    let hasPoster = state.drawsPictures && state.page.source.showsPoster && posterColumns >= 8
    poster = hasPoster ? .poster(columns: posterColumns) : nil
  }

  /// The details give way first, and then the side bar, which comes back whenever it has the keys.
  private static func sidePanes(of state: BrowserState) -> (sidebar: Int, detail: Int) {
    let columns = state.size.columns
    let sidebar = (columns / 6).clamped(to: 19...28)
    let detail = (columns * 3 / 10).clamped(to: 30...64)
    let canHaveDetail = state.page.isFilmTable

    let wantsSidebar = state.focus == .sidebar || state.sidebarPane == .shown
    let wantsDetail = canHaveDetail && state.detailPane == .shown
    var sidebarWidth = wantsSidebar && columns - sidebar >= leastPage ? sidebar : 0
    var detailWidth = wantsDetail && columns - sidebarWidth - detail >= leastPage ? detail : 0
    if state.sidebarPane == .automatic, columns - detailWidth - sidebar >= roomyPage { sidebarWidth = sidebar }
    // Posters want more room than titles.
    let wantedPage = state.isWall ? 2 * roomyPage : roomyPage
    if canHaveDetail, state.detailPane == .automatic, columns - sidebarWidth - detail >= wantedPage {
      detailWidth = detail
    }
    return (sidebarWidth, detailWidth)
  }

  private static func headerHeight(of state: BrowserState, height: Int) -> Int {
    let columnTitles = state.isWall || state.page.isText ? 0 : 1
    guard case .person = state.page.source, height >= 16 else { return columnTitles }
    return biographyHeight + columnTitles
  }

  /// Of text in the page, which keeps a cell clear of each edge.
  var textWidth: Int { pageWidth - 2 }
  var across: Int { wall?.across ?? 1 }

  /// How many rows of a table, or of posters, fit.
  var down: Int { wall?.down ?? max(1, height - headerHeight - reasonHeight) }

  func visible(of page: Page) -> Range<Int> {
    min(page.offset, page.count)..<min(page.offset + across * down, page.count)
  }

  /// The row or poster at a cell of the screen.
  func index(atColumn column: Int, row: Int, of page: Page) -> Int? {
    let x = column - sidebarWidth - 1
    let y = row - Self.top - headerHeight
    guard (0..<pageWidth).contains(x), y >= 0 else { return nil }
    let index = page.offset + (wall?.index(atColumn: x, row: y) ?? y)
    return visible(of: page).contains(index) ? index : nil
  }

  /// The first entry on show, which keeps the open one near the middle.
  func sidebarOffset(selected: Int?, of count: Int) -> Int {
    ((selected ?? 0) - height / 2).clamped(to: 0...max(0, count - height))
  }
}

/// Dialogs.
extension Geometry {
  /// The row of a dialog's top edge. It stands a little above the middle, and clear of the keys.
  static func dialogTop(contentRows: Int, in size: TerminalSize) -> Int {
    max(0, (size.rows - 3 - contentRows) * 2 / 5)
  }

  /// Inside the frame and its margins.
  static func dialogWidth(atMost widest: Int, in size: TerminalSize) -> Int { max(2, min(widest, size.columns - 8)) }

  static func noteWidth(in size: TerminalSize) -> Int {
    dialogWidth(atMost: (size.columns - 16).clamped(to: 56...80), in: size)
  }
}

/// Posters in a grid that fills a pane from top to bottom. Around each is room for the frame that marks the cursor.
struct WallLayout {
  /// Two lines of caption, and an edge that is shared with the next row.
  private static let rowsBesidePoster: Int = 3
  /// Of a poster with those, where it is large enough to know and small enough to see many.
  private static let idealCellRows: Int = 12

  let across: Int
  let down: Int
  let cell: TerminalSize
  let poster: TerminalSize

  init(_ pane: TerminalSize) {
    let room = pane.rows - 1  // The last row's bottom edge.
    down = max(1, (room + Self.idealCellRows / 2) / Self.idealCellRows)
    let cellRows = max(Self.rowsBesidePoster + 1, room / down)
    let posterRows = cellRows - Self.rowsBesidePoster
    let posterColumns = min((posterRows * 4 + 1) / 3, max(1, pane.columns - 2))
    across = max(1, pane.columns / (max(8, posterColumns) + 2))
    cell = TerminalSize(columns: pane.columns / across, rows: cellRows)
    poster = TerminalSize(columns: posterColumns, rows: posterRows)
  }

  func index(atColumn column: Int, row: Int) -> Int {
    row / cell.rows * across + min(column / cell.columns, across - 1)
  }
}
