import Platform

/// One line of text being typed.
package struct TextField: Equatable, Sendable {
  private static let longest: Int = 20_000

  private var before: String
  private var after: String = ""

  package init(_ text: String = "") { before = text }

  package var text: String { before + after }

  /// Ignores a key that is not for editing.
  package mutating func press(_ key: Key) {
    switch key {
    case .character(let character): insert(String(character))
    case .paste(let text): insert(String(text.map { $0.isNewline ? "\n" : $0 }))
    case .backspace: _ = before.popLast()
    case .delete: after = String(after.dropFirst())
    case .left: after = String(before.popLast().map { [$0] } ?? []) + after
    case .right: (before, after) = (before + after.prefix(1), String(after.dropFirst()))
    case .home, .control("a"): (before, after) = ("", text)
    case .end, .control("e"): (before, after) = (text, "")
    case .control("u"): before = ""
    case .control("w"):
      before = String(before.reversed().drop(while: \.isWhitespace).drop { !$0.isWhitespace }.reversed())
    default: break
    }
  }

  /// With a block for the cursor, which is kept in view.
  package func line(width: Int) -> Line {
    var room = width - 2
    let shown = before.reversed().prefix { character in
      room -= character.cellWidth
      return room >= 0
    }
    return
      (Line(String(shown.reversed())) + Line(String(after.first ?? " "), Style(reversed: true))
      + Line(String(after.dropFirst().prefix(width)))).clipped(to: width)
  }

  private mutating func insert(_ text: String) {
    if before.utf8.count + after.utf8.count + text.utf8.count <= Self.longest { before += text }
  }
}
