import MoviesViews
import Platform
import TerminalKit

/// Where everything goes on a screen of this size. The reducer scrolls and finds clicks by it, and views draw by it.
struct Geometry {
  /// The title is above the body, and the status and the footer are below it.
  static let top: Int = 1

  let height: Int
  let sidebarWidth: Int
  let pageWidth: Int
  /// Zero where there is no room for the pane, or no use for it.
  let detailWidth: Int
  let wall: Wall?
  /// Of the film in front.
  let poster: Size?
  /// The lines above a table's rows.
  let headerHeight: Int

  init(_ state: BrowserState) {
    let columns = state.size.columns
    height = max(1, state.size.rows - 3)
    sidebarWidth = (columns / 6).clamped(to: 14...26)

    let hasDetail = state.page.isFilmTable && columns >= (state.isWall ? 140 : 80)
    detailWidth = hasDetail ? (columns * 3 / 10 - 2).clamped(to: 22...60) : 0
    let detailWithRule = hasDetail ? detailWidth + 3 : 0
    pageWidth = max(1, columns - sidebarWidth - 2 - detailWithRule)

    wall = state.isWall ? Self.wall(width: pageWidth, height: height) : nil
    headerHeight = Self.headerHeight(of: state, height: height)

    let posterColumns = state.page.isText ? min(pageWidth / 3, height * 4 / 3, 40) : min(detailWidth, height * 2 / 3)
    let hasPoster = state.drawsPictures && Self.canHavePoster(state.page) && posterColumns >= 8
    poster = hasPoster ? .poster(columns: posterColumns) : nil
  }

  /// Its posters are as large as lets two rows of them show, or one in a low window.
  private static func wall(width: Int, height: Int) -> Wall {
    let posterRows = height >= 19 ? (height + 1) / 2 - 3 : height - 2
    return Wall(width: width, widest: (posterRows * 4 / 3).clamped(to: 4...20))
  }

  private static func headerHeight(of state: BrowserState, height: Int) -> Int {
    let columnTitles = state.isWall || state.page.isText ? 0 : 1
    guard case .person = state.page.source, height >= 16 else { return columnTitles }
    let biography = 6
    return biography + columnTitles
  }

  private static func canHavePoster(_ page: Page) -> Bool {
    switch page.source {
    case .film, .discover: true
    default: !page.isText
    }
  }

  var pageLeft: Int { sidebarWidth + 2 }
  var across: Int { wall?.across ?? 1 }

  /// How many rows of a table, or of posters, fit.
  var down: Int {
    let room = height - headerHeight
    guard let wall else { return max(1, room) }
    return max(1, (room + 1) / wall.cell.rows)  // The last row needs no blank line below it.
  }

  func visible(of page: Page) -> Range<Int> {
    min(page.offset, page.count)..<min(page.offset + across * down, page.count)
  }

  /// The row or poster at a cell of the screen.
  func index(atColumn column: Int, row: Int, of page: Page) -> Int? {
    let x = column - pageLeft
    let y = row - Self.top - headerHeight
    guard (0..<pageWidth).contains(x), y >= 0 else { return nil }
    var index = page.offset
    if let wall {
      let posterRow = y / wall.cell.rows
      let posterColumn = min(x / wall.cell.columns, across - 1)
      index += posterRow * across + posterColumn
    } else {
      index += y
    }
    return visible(of: page).contains(index) ? index : nil
  }

  /// The first entry on show, which keeps the open one near the middle.
  func sidebarOffset(selected: Int?, of count: Int) -> Int {
    ((selected ?? 0) - height / 2).clamped(to: 0...max(0, count - height))
  }
}
