import MoviesViews
import Platform
import TerminalKit

/// The layout of the screen. The reducer uses it to scroll and to locate clicks, and the views use it to draw.
struct Geometry {
  /// The screen row where the panes' content starts, just under their top border.
  static let top: Int = 1
  /// The lines above the rows that say who a person is, how a goal stands, or how alike a friend is.
  static let prefaceHeight: Int = 6
  /// A goal takes three lines, and a blank one under them.
  private static let goalHeight: Int = 4
  /// A review takes the whole window up to this width. Longer lines would be hard to follow.
  static let readingWidth: Int = 100

  /// The page width that leaves about thirty columns for a title. Automatic panes hide to preserve it.
  private static let roomyPageWidth: Int = 60
  /// The page is never made narrower than this, even for a pane that the user asked for.
  private static let minimumPageWidth: Int = 22

  /// The number of rows inside each pane's border.
  let height: Int
  /// The side bar's width including its border, or zero if it is hidden.
  let sidebarWidth: Int
  /// The detail pane's width including its border, or zero if it is hidden or the page has no details.
  let detailWidth: Int
  /// The page's width inside its border.
  let pageWidth: Int
  let wall: WallLayout?
  /// The size of the current film's poster, or nil if none is drawn.
  let poster: TerminalSize?
  /// The number of lines above a table's rows.
  let headerHeight: Int
  /// The number of lines below the rows, which say why a film is recommended or give its blurb.
  let captionHeight: Int
  /// The number of lines that each row of a table takes.
  let rowHeight: Int

  init(_ state: BrowserState) {
    height = max(1, state.size.rows - 3)
    (sidebarWidth, detailWidth) = Self.sidePanes(of: state)
    pageWidth = max(1, state.size.columns - sidebarWidth - detailWidth - 2)

    headerHeight = Self.headerHeight(of: state, height: height)
    captionHeight = state.page.showsCaption && height >= 10 ? 3 : 0
    rowHeight = state.page.source == .goals ? Self.goalHeight : 1
    wall =
      state.isWall ? WallLayout(TerminalSize(columns: pageWidth, rows: height - headerHeight - captionHeight)) : nil

    let posterColumns =
      state.page.isText ? min(pageWidth / 3, height * 4 / 3, 40) : min(detailWidth - 4, height * 2 / 3)
    let hasPoster = state.drawsPictures && state.page.source.showsPoster && posterColumns >= 8
    poster = hasPoster ? .poster(columns: posterColumns) : nil
  }

  /// Returns the side panes' widths. A narrow window hides the details first, then the side bar unless it has focus.
  private static func sidePanes(of state: BrowserState) -> (sidebar: Int, detail: Int) {
    let columns = state.size.columns
    let sidebar = (columns / 6).clamped(to: 19...28)
    let detail = (columns * 3 / 10).clamped(to: 30...64)
    let canHaveDetail = state.page.canShowDetails

    let wantsSidebar = state.focus == .sidebar || state.sidebarPane == .shown
    let wantsDetail = canHaveDetail && state.detailPane == .shown
    var sidebarWidth = wantsSidebar && columns - sidebar >= minimumPageWidth ? sidebar : 0
    var detailWidth = wantsDetail && columns - sidebarWidth - detail >= minimumPageWidth ? detail : 0
    let isRoomy = columns - detailWidth - sidebar >= (state.page.source.isOwnReviews ? readingWidth : roomyPageWidth)
    if state.sidebarPane == .automatic, isRoomy { sidebarWidth = sidebar }
    // A wall of posters needs more room than a table.
    let wantedPageWidth = state.isWall ? 2 * roomyPageWidth : roomyPageWidth
    if canHaveDetail, state.detailPane == .automatic, columns - sidebarWidth - detail >= wantedPageWidth {
      detailWidth = detail
    }
    return (sidebarWidth, detailWidth)
  }

  private static func headerHeight(of state: BrowserState, height: Int) -> Int {
    let columnTitles = state.isWall || state.page.isText ? 0 : 1
    switch state.page.source {
    case .home, .goals: return 0
    case .person, .goal, .friend: return columnTitles + (height >= 16 ? prefaceHeight : 0)
    default: return columnTitles
    }
  }

  /// The width of text in the page, which leaves a one-cell margin on each side.
  var textWidth: Int { pageWidth - 2 }
  /// How many films fit side by side, which is one in a table.
  var across: Int { wall?.across ?? 1 }

  /// How many rows of a table, or of posters, fit.
  var down: Int { wall?.down ?? max(1, (height - headerHeight - captionHeight) / rowHeight) }

  func visible(of page: Page) -> Range<Int> {
    min(page.offset, page.count)..<min(page.offset + across * down, page.count)
  }

  /// Returns the index of the row or poster at a cell of the screen.
  func index(atColumn column: Int, row: Int, in state: BrowserState) -> Int? {
    let page = state.page
    let x = column - sidebarWidth - 1
    let y = row - Self.top - headerHeight
    guard (0..<pageWidth).contains(x), y >= 0 else { return nil }
    guard page.source != .home else { return HomeLayout(state, self).row(onLine: y) }
    let index = page.offset + (wall?.index(atColumn: x, row: y) ?? y / rowHeight)
    return visible(of: page).contains(index) ? index : nil
  }

  /// Returns the index of the first visible side bar entry, chosen to keep the selected one near the middle.
  func sidebarOffset(selected: Int?, of count: Int) -> Int {
    ((selected ?? 0) - height / 2).clamped(to: 0...max(0, count - height))
  }
}

// MARK: Dialogs

extension Geometry {
  /// Returns the row of a dialog's top border. A dialog sits a little above the middle, clear of the footer.
  static func dialogTop(contentRows: Int, in size: TerminalSize) -> Int {
    max(0, (size.rows - 3 - contentRows) * 2 / 5)
  }

  /// Returns the width of a dialog's content, inside its border and margins.
  static func dialogWidth(atMost widest: Int, in size: TerminalSize) -> Int { max(2, min(widest, size.columns - 8)) }

  static func noteWidth(in size: TerminalSize) -> Int {
    dialogWidth(atMost: (size.columns - 16).clamped(to: 56...80), in: size)
  }
}

/// A grid of posters that fills a pane's height. Each poster has room around it for the cursor's frame.
struct WallLayout {
  /// Each poster needs two lines of caption, and one of frame that it shares with the next row.
  private static let rowsBesidePoster: Int = 3
  /// At this cell height, caption included, a poster is large enough to recognise and many still fit.
  private static let idealCellRows: Int = 12

  let across: Int
  let down: Int
  let cell: TerminalSize
  let poster: TerminalSize

  init(_ pane: TerminalSize) {
    let room = pane.rows - 1  // One line is kept for the frame under the last row.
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
