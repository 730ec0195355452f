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
    let (columns, page) = (state.size.columns, state.page)
    height = max(1, state.size.rows - 3)
    sidebarWidth = (columns / 6).clamped(to: 14...26)
    detailWidth =
      columns >= 80 && page.isFilmTable && !(state.isWall && columns < 140)
      ? (columns * 3 / 10 - 2).clamped(to: 22...60) : 0
    pageWidth = max(1, columns - sidebarWidth - 2 - (detailWidth > 0 ? detailWidth + 3 : 0))
    // As large as lets two rows of them show, or one in a low window.
    let posterRows = height >= 19 ? (height + 1) / 2 - 3 : height - 2
    wall = state.isWall ? Wall(width: pageWidth, widest: (posterRows * 4 / 3).clamped(to: 4...20)) : nil
    let posterColumns = page.isText ? min(pageWidth / 3, height * 4 / 3, 40) : min(detailWidth, height * 2 / 3)
    let showsFilm = page.isText ? page.source == .discover || page.film.map { page.source == .film($0) } == true : true
    poster = state.drawsPictures && showsFilm && posterColumns >= 8 ? .poster(columns: posterColumns) : nil
    if case .person = page.source, height >= 16 {
      headerHeight = wall == nil ? 7 : 6
    } else {
      headerHeight = wall == nil && !page.isText ? 1 : 0
    }
  }

  var pageLeft: Int { sidebarWidth + 2 }
  var across: Int { wall?.across ?? 1 }
  var down: Int { max(1, wall.map { (height - headerHeight + 1) / $0.cell.rows } ?? height - headerHeight) }

  func visible(of page: Page) -> Range<Int> {
    min(page.offset, page.count)..<min(page.offset + across * down, page.count)
  }

  /// The row or poster at a cell of the screen.
  func index(atColumn column: Int, row: Int, of page: Page) -> Int? {
    let (x, y) = (column - pageLeft, row - Self.top - headerHeight)
    guard (0..<pageWidth).contains(x), y >= 0 else { return nil }
    let index = page.offset + (wall.map { y / $0.cell.rows * across + min(x / $0.cell.columns, across - 1) } ?? y)
    return visible(of: page).contains(index) ? index : nil
  }

  /// The first entry on show, which keeps the open one near the middle.
  func sidebarOffset(selected: Int?, of count: Int) -> Int {
    ((selected ?? 0) - height / 2).clamped(to: 0...max(0, count - height))
  }
}
