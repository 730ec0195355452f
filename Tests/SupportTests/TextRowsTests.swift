import Testing

@testable import TerminalKit
@testable import TestSupport

struct TextRowsTests {
  @Test func `text breaks at spaces and paragraphs`() {
    let lines = TextField("one two three\n\nfour").lines(in: TerminalSize(columns: 10, rows: 5), showsCursor: false)
    #expect(lines.map(\.text) == ["one two ", "three", "", "four", ""])
  }

  @Test func `up and down keep the column, and stop at the ends`() {
    var field = TextField("one two three")
    let moves = [-1, -1].map { field.moveCursor(rows: $0, width: 10) }
    field.press(.character("|"))
    #expect(moves == [true, false])
    #expect(field.text == "one t|wo three")
  }

  @Test func `cutting keys stay inside their paragraph`() {
    var field = TextField("First.\nSecond one.")
    for key in [Key.home, .alt(.character("d")), .control("k"), .control("u")] { field.press(key) }
    #expect(field.text == "First.\n")
  }

  @Test(arguments: 1...3 * effort)
  func `any text fits its box, with the cursor in view`(seed: Int) {
    var random = Seeded(seed)
    for _ in 0..<200 {
      var field = TextField(
        (0..<20).map { _ in random.pick(["a", "word ", "\n", "千尋", " ", "longerthanarow"]) }.joined())
      let size = TerminalSize(columns: random.number(3...20), rows: random.number(1...6))
      field.cursor = random.number(0...field.text.count)
      _ = field.moveCursor(rows: random.number(-3...3), width: size.columns)
      let lines = field.lines(in: size, showsCursor: true)
      #expect(lines.allSatisfy { $0.width <= size.columns })
      #expect(lines.flatMap(\.spans).count(where: \.style.isReversed) == 1)
    }
  }

  @Test func `a cover that cuts a wide character leaves a space`() {
    #expect(Line("千尋千尋").overlaid(with: "abcd", at: 1).text == " abcd 尋")
  }
}
