import TerminalKit
import Testing

@testable import TestSupport

struct LayoutTests {
  @Test(arguments: [("Alien", 5), ("千と千尋", 8), ("e\u{301}", 1), ("👩‍🚀", 2), ("🇯🇵", 2), ("❤️", 2), ("올드보이", 8), ("★½✓", 3)])
  func `text is measured in cells`(text: String, width: Int) {
    #expect(text.cellWidth == width)
  }

  @Test func `columns align past wide characters`() {
    let table = Table(
      [.init("Title"), .init("Year")], rows: [["千と千尋", "2001"], ["🎃 Night", "1978"], ["Up", "2009"]])
    #expect(table.lines(width: 80).map(\.text) == ["Title     Year", "千と千尋  2001", "🎃 Night  1978", "Up        2009"])
  }

  @Test func `any text in any width stays inside it, and holds no instruction`() {
    var random = Seeded(2)
    for _ in 0..<500 * effort {
      let width = random.number(4...60)
      let rows = (0..<3).map { _ in (0..<3).map { _ in Line(random.text(upTo: 20)) } }
      let table = Table([.init("A", shrinksTo: 8), .init("B", priority: 1), .init("C", right: true)], rows: rows)
      for line in table.lines(width: width) + Layout.wrap(random.text(upTo: 60), to: width) {
        #expect(line.width <= width, "\(line)")
        #expect(!line.text.unicodeScalars.contains { $0.isInstruction })
      }
    }
  }

  @Test func `a record stays on its line and in its columns`() {
    #expect(
      TabSeparated.text([["a\tb", "c\r\nd", "e\\f", "\u{1b}[2J\u{202e}"]]).dropLast()
        == #"a\tb\#tc\r\nd\#te\\f\#t\u001b[2J\u202e"#)
  }
}
