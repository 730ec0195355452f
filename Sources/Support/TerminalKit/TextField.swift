import Platform

/// Editable text with a cursor. It is drawn as one line, or through `TextRows` as several paragraphs.
package struct TextField: Equatable, Sendable {
  package static let mostBytes: Int = 1 << 20

  private var before: String
  private var after: String = ""
  /// The text that was last cut, which Ctrl-Y brings back.
  private var cut: String = ""
  /// Whether the last key brought more text than there was room for, so that none of it went in.
  package private(set) var hasRefusedText: Bool = false

  package init(_ text: String = "") { before = text }

  package var text: String { before + after }
  package var isAtEnd: Bool { after.isEmpty }

  /// The number of characters before the cursor.
  var cursor: Int {
    get { before.count }
    set {
      let whole = text
      before = String(whole.prefix(newValue))
      after = String(whole.dropFirst(newValue))
    }
  }

  /// Replaces the text and puts the cursor at its end. Ctrl-Y then brings the old text back.
  package mutating func replace(with text: String) {
    remember(self.text)
    before = text
    after = ""
  }

  /// Edits the text as a shell would, and ignores any key that is not for editing.
  package mutating func press(_ key: Key) {
    hasRefusedText = false
    switch key {
    case .character(let character): insert(String(character))
    case .paste(let text): insert(String(text.map { $0.isNewline ? "\n" : $0 }))
    case .backspace: _ = before.popLast()
    case .delete: after = String(after.dropFirst())
    case .left: after = removeBefore(1) + after
    case .right: before += removeAfter(1)
    case .home, .control("a"): after = removeBefore(Self.paragraphLength(in: before.reversed())) + after
    case .end, .control("e"): before += removeAfter(Self.paragraphLength(in: after))
    case .alt(.character("b")), .alt(.left): after = removeBefore(Self.wordLength(in: before.reversed())) + after
    case .alt(.character("f")), .alt(.right): before += removeAfter(Self.wordLength(in: after))
    case .alt(.backspace): remember(removeBefore(Self.wordLength(in: before.reversed())))
    case .control("w"): remember(removeBefore(Self.wordLength(in: before.reversed()) { !$0.isWhitespace }))
    case .alt(.character("d")), .alt(.delete): remember(removeAfter(Self.wordLength(in: after)))
    case .control("u"): remember(removeBefore(Self.paragraphLength(in: before.reversed())))
    case .control("k"): remember(removeAfter(Self.paragraphLength(in: after)))
    case .control("y"): insert(cut)
    default: break
    }
  }

  /// Draws the field as one line with a block cursor, scrolled to keep the cursor in view.
  package func line(width: Int) -> Line {
    var room = width - 2
    let shown = before.reversed().prefix { character in
      room -= character.cellWidth
      return room >= 0
    }
    let beforeCursor = Line(String(shown.reversed()))
    let block = Line(String(after.first ?? " "), TextStyle(reversed: true))
    let afterCursor = Line(String(after.dropFirst().prefix(width)))
    return (beforeCursor + block + afterCursor).clipped(to: width)
  }

  private mutating func insert(_ text: String) {
    hasRefusedText = before.utf8.count + after.utf8.count + text.utf8.count > Self.mostBytes
    if !hasRefusedText { before += text }
  }

  private mutating func remember(_ text: String) { if !text.isEmpty { cut = text } }

  private mutating func removeBefore(_ count: Int) -> String {
    defer { before = String(before.dropLast(count)) }
    return String(before.suffix(count))
  }

  private mutating func removeAfter(_ count: Int) -> String {
    defer { after = String(after.dropFirst(count)) }
    return String(after.prefix(count))
  }

  private static func paragraphLength(in text: some Collection<Character>) -> Int {
    text.prefix { character in !character.isNewline }.count
  }

  /// Counts the characters to the end of the first word. As in a shell, punctuation ends a word except for Ctrl-W.
  private static func wordLength(
    in text: some Collection<Character>, isInWord: (Character) -> Bool = { $0.isLetter || $0.isNumber }
  ) -> Int {
    let gap = text.prefix { !isInWord($0) }.count
    return gap + text.dropFirst(gap).prefix(while: isInWord).count
  }
}
