import Testing

@testable import TerminalKit
@testable import TestSupport

struct KeyTests {
  /// Each character stands for one byte, and ⎋ for Escape.
  static func bytes(_ text: String) -> [UInt8] { text.unicodeScalars.map { $0 == "⎋" ? 0x1b : UInt8($0.value) } }

  /// The parts come with a pause after each.
  func keys(_ parts: String...) -> [Key] {
    var decoder = KeyDecoder()
    return parts.flatMap { part in
      let keys = decoder.keys(from: Self.bytes(part))
      return decoder.timeout == KeyDecoder.escapeTimeout ? keys + decoder.giveUpWaiting() : keys
    }
  }

  static let modified: [(String, Key)] = [
    ("⎋w", .alt(.character("w"))), ("⎋\u{7f}", .alt(.backspace)), ("⎋\u{8}", .alt(.backspace)), ("⎋\r", .alt(.enter)),
    ("⎋ ", .alt(.character(" "))), ("⎋\u{12}", .alt(.control("r"))), ("⎋\u{c3}\u{a9}", .alt(.character("é"))),
    ("⎋[119;3u", .alt(.character("w"))), ("⎋[127;67u", .alt(.backspace)), ("⎋[98:66;3:1u", .alt(.character("b"))),
    ("⎋[27;3;13~", .alt(.enter)), ("⎋[3;3~", .alt(.delete)), ("⎋⎋[3~", .alt(.delete)), ("⎋[1;3D", .alt(.left)),
    ("⎋[1;5C", .alt(.right)), ("⎋[99;5u", .control("c")), ("⎋[27u", .escape),
  ]

  @Test(arguments: modified)
  func `a key with Alt or Ctrl is one key, in each form that terminals send`(sent: String, key: Key) {
    #expect(keys(sent + "j") == [key, .character("j")])
  }

  static let reports: [(String, [Key])] = [
    ("⎋[M s%", [.click(column: 82, row: 4)]), ("⎋[M#s%", []), ("⎋[M \u{c3}\u{a9}", [.click(column: 162, row: 136)]),
    ("⎋[M \u{ff}w", [.click(column: 222, row: 86)]), ("⎋[Maxx", [.wheel(by: 1, column: 87, row: 87)]),
    ("⎋[M \u{0}s", []),
  ]

  @Test(arguments: reports)
  func `an X10 mouse report is the mouse, wherever a pause cuts it`(sent: String, meant: [Key]) {
    for cut in 2...sent.count {
      #expect(keys(String(sent.prefix(cut)), sent.dropFirst(cut) + "j") == meant + [.character("j")], "\(cut)")
    }
  }

  @Test func `a report that is cut after its first byte is Escape, but never letters`() {
    #expect(keys("⎋", "[M s%") == [.escape, .click(column: 82, row: 4)])
  }

  static let replies: [String] = [
    "⎋]11;rgb:dddd/0000/0000\u{7}", "⎋]52;c;d3N4⎋\\", "⎋]2;\u{c5}\u{9c}ws\r\u{9c}", "⎋P>|XTerm(390)⎋\\",
    "⎋P1$r0m⎋\\", "⎋_Gi=1;ENOENT:no such file⎋\\", "⎋[I", "⎋[O", "⎋[?62;4c", "⎋[12;40R", "⎋[?2026;2$y", "⎋[?1u",
    "⎋[" + String(repeating: "1;", count: 40) + "s", "⎋[[E", "⎋[3$", "⎋[3;5~", "⎋[3;2~", "⎋[119;3:3u", "⎋[119;9u",
    "⎋[119u", "⎋[5A", "⎋OP", "⎋[32;83;5M", "⎋[<0;99999999999999999999;1M",
  ]

  @Test(arguments: replies)
  func `a reply or an unknown sequence is no key, wherever a pause cuts it`(sent: String) {
    for cut in 2...sent.count {
      #expect(keys(String(sent.prefix(cut)), sent.dropFirst(cut) + "j") == [.character("j")], "\(cut)")
    }
  }

  @Test(arguments: ["⎋^sw⎋\\", "⎋Xsw⎋\\", "⎋_sw⎋\\", "⎋]lws⎋\\", "\u{9b}2s", "\u{9d}0;sw\u{9c}", "\u{e5}"])
  func `the rarer strings, eight-bit controls and broken characters are no keys either`(sent: String) {
    #expect(keys(sent + "j") == [.character("j")])
  }

  @Test(arguments: ["⎋[", "⎋O", "⎋]", "⎋P", "⎋_", "⎋^", "⎋X"])
  func `typing goes on after an Alt key that looks like the start of a sequence`(sent: String) {
    #expect(keys(sent, "so") == [.character("s"), .character("o")])
  }

  @Test func `a key that follows Escape after a pause is itself`() {
    #expect(keys("⎋", "w", "⎋⎋", "⎋[A") == [.escape, .character("w"), .escape, .escape, .up])
  }

  @Test(arguments: ["⎋]11;rgb", "⎋[1;", "⎋[M ", "⎋[200~Lost"])
  func `a sequence that never ends does not keep Ctrl-C from working`(sent: String) {
    var decoder = KeyDecoder()
    _ = decoder.keys(from: Self.bytes(sent))
    while decoder.timeout != nil { _ = decoder.giveUpWaiting() }
    #expect(decoder.keys(from: [3]).last == .control("c"))
  }

  @Test func `a slow paste is still text to its end`() {
    var decoder = KeyDecoder()
    let keys = decoder.keys(from: Self.bytes("⎋[200~so ")) + decoder.giveUpWaiting()
    #expect(keys + decoder.keys(from: Self.bytes("sad⎋[201~")) == [.paste("so sad")])
  }

  static let edits: [([Key], String)] = [
    ([.alt(.backspace)], "Très bien, sci-|"), ([.control("w")], "Très bien, |"),
    ([.alt(.character("b")), .alt(.left), .alt(.left)], "Très |bien, sci-fi! "),
    ([.home, .alt(.character("f")), .alt(.right)], "Très bien|, sci-fi! "),
    ([.home, .alt(.backspace), .alt(.left)], "|Très bien, sci-fi! "),
    ([.alt(.enter), .alt(.character("w"))], "Très bien, sci-fi! |"),
    ([.control("u"), .control("u"), .control("y")], "Très bien, sci-fi! |"),
  ]

  @Test(arguments: edits)
  func `a field is edited by the word, and what was cut can be brought back`(keys: [Key], result: String) {
    var field = TextField("Très bien, sci-fi! ")
    for key in keys + [.character("|")] { field.press(key) }
    #expect(field.text == result)
  }
}
