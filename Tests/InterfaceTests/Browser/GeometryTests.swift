import TerminalKit
import Testing

@testable import MoviesTUI

struct GeometryTests {
  func panes(columns: Int, after keys: [Key] = []) -> String {
    let actions = [.resized(TerminalSize(columns: columns, rows: 24))] + keys.map(BrowserAction.pressed)
    let geometry = Geometry(actions.reduce(BrowserState.blank, browserReducer))
    return (geometry.sidebarWidth > 0 ? "side " : "") + "page" + (geometry.detailWidth > 0 ? " detail" : "")
  }

  @Test(arguments: [(60, "page"), (80, "side page"), (100, "side page"), (120, "side page detail")])
  func `panes give way as the window narrows`(columns: Int, expected: String) {
    #expect(panes(columns: columns) == expected)
  }

  @Test func `a key hides or shows each pane`() {
    #expect(panes(columns: 120, after: [.character("<")]) == "page detail")
    #expect(panes(columns: 120, after: [.character(">")]) == "side page")
    #expect(panes(columns: 80, after: [.character(">")]) == "page detail")
  }

  @Test func `a hidden side bar comes back with the keys`() {
    #expect(panes(columns: 60, after: [.tab]) == "side page")
  }

  @Test(arguments: 10...70)
  func `the wall leaves less than a line empty for each row of posters`(rows: Int) {
    let wall = WallLayout(TerminalSize(columns: 115, rows: rows))
    #expect((0..<wall.down).contains(rows - 1 - wall.down * wall.cell.rows))
  }
}
