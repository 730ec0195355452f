import Testing

@testable import TerminalKit
@testable import TestSupport

struct ScreenTests {
  let size = TerminalSize(columns: 12, rows: 3)

  @Test func `only changed cells are drawn, and nothing for an equal frame`() {
    var screen = Screen(colored: true, pictures: .symbols)
    _ = screen.update(to: ["Alien 千尋", "Heat"], size: size, floor: 3)
    #expect(screen.update(to: ["Alien 千尋", "Heat"], size: size, floor: 3) == "")
    #expect(
      screen.update(to: ["Alien 千a", "Heat"], size: size, floor: 3)
        == "\u{1b}[?2026h\u{1b}[1;9H\u{1b}[0ma \u{1b}[0m\u{1b}[?2026l")
  }

  @Test func `a picture is sent once, and wiped when it goes or is covered`() {
    var screen = Screen(colored: true, pictures: .kitty)
    let frame = [Line(Graphic(size: TerminalSize(columns: 2, rows: 2), sequence: "PICTURE"))]
    #expect(screen.update(to: frame, size: size, floor: 3).contains("PICTURE"))
    #expect(!screen.update(to: frame + ["  text"], size: size, floor: 3).contains("PICTURE"))
    #expect(screen.update(to: frame, size: size, floor: 1).contains(Graphic.removeAllFromKitty))
  }

  @Test func `a picture of an odd width keeps its colours in their places`() throws {
    let painter = Painter(environment: ["COLORTERM": "truecolor"], colored: true)
    let lines = try #require(
      painter.lines(ofFile: fixtures.path + "/poster.jpg", size: TerminalSize(columns: 10, rows: 10)))
    func colors(_ line: Line) -> [(red: Int, blue: Int)] {
      line.spans.map(\.style.background).compactMap {
        if case .rgb(let red, _, let blue) = $0 { (Int(red), Int(blue)) } else { nil }
      }
    }
    #expect(colors(lines[0]).count >= 10 && colors(lines[0]).allSatisfy { $0.blue > $0.red * 2 })
    #expect(colors(lines[9]).allSatisfy { $0.red > $0.blue * 2 })
  }

  @Test func `keys, clicks and pastes are read`() {
    var decoder = KeyDecoder()
    let keys = decoder.keys(
      from:
        "a千\u{1b}[A\u{1b}OB\u{1b}[6~\u{12}\u{1b}[<0;5;2M\u{1b}[<0;5;2m\u{1b}[<65;1;1M\u{1b}[200~q\u{1b}[A\u{1b}[201~\u{1b}"
        .utf8)
    #expect(
      keys == [
        .character("a"), .character("千"), .up, .down, .pageDown, .control("r"), .click(column: 4, row: 1),
        .wheel(by: 1, column: 0, row: 0), .paste("q\u{1b}[A"),
      ])
    #expect(decoder.giveUpWaiting() == [.escape])
  }

  @Test func `any bytes give the same keys however they are split`() {
    var random = Seeded(7)
    for _ in 0..<1000 * effort {
      let bytes =
        Array(
          random.text(
            from: ["\u{1b}", "[", "O", "<", "200~", "\u{1b}[201~", "\u{1b}[200~", ";", "1", "M", "A"], upTo: 14
          ).utf8) + [UInt8(random.number(0...255))]
      var (whole, split) = (KeyDecoder(), KeyDecoder())
      #expect(whole.keys(from: bytes) == bytes.flatMap { split.keys(from: [$0]) }, "\(bytes)")
    }
  }

  @Test func `a combining mark joins its letter, and goes with it`() {
    var field = TextField()
    for key in [Key.character("e"), .character("\u{301}"), .character("千"), .left, .backspace, .paste("a\r\nb")] {
      field.press(key)
    }
    #expect(field.text == "a\nb千")
  }
}
