import Platform

/// Text that is being edited, broken into the rows of a box. Unlike `Layout.wrap` it keeps every character, so that
/// each cursor position has a cell.
struct TextRows {
  private let characters: [Character]
  /// The characters of each row. There is always at least one row, and a line break belongs to none.
  private(set) var rows: [Range<Int>] = []

  init(_ text: String, width: Int) {
    characters = Array(text)
    let room = max(2, width - 1)  // The last cell is kept for the cursor.
    var start = 0
    var wordStart = 0
    var used = 0
    for (index, character) in characters.enumerated() {
      if character.isNewline {
        rows.append(start..<index)
        start = index + 1
        used = 0
        continue
      }
      while used + character.cellWidth > room, start < index {
        let end = wordStart > start ? wordStart : index
        rows.append(start..<end)
        start = end
        used = cells(in: start..<index)
      }
      used += character.cellWidth
      if character == " " { wordStart = index + 1 }
    }
    rows.append(start..<characters.count)
  }

  func row(of cursor: Int) -> Int { rows.lastIndex { row in row.lowerBound <= cursor } ?? 0 }

  /// Returns the position `step` rows away that is nearest the cursor's column, or nil if there is no row that way.
  func place(from cursor: Int, rows step: Int) -> Int? {
    let from = row(of: cursor)
    let to = (from + step).clamped(to: 0...rows.count - 1)
    guard to != from else { return nil }
    var room = cells(in: rows[from].lowerBound..<min(cursor, rows[from].upperBound))
    // The end of a wrapped row is the start of the next one, so the cursor must stop before it.
    let isWrapped = rows[safe: to + 1]?.lowerBound == rows[to].upperBound
    let passed = characters[rows[to]].dropLast(isWrapped ? 1 : 0).prefix { character in
      room -= character.cellWidth
      return room >= 0
    }
    return passed.endIndex
  }

  /// Draws a row, with a block for the cursor if it is on that row.
  func line(_ index: Int, cursor: Int?) -> Line {
    let text = characters[rows[index]]
    guard let cursor, row(of: cursor) == index else { return Line(String(text)) }
    let rest = text[min(cursor, text.endIndex)...]
    let block = Line(String(rest.first ?? " "), TextStyle(reversed: true))
    return Line(String(text[..<rest.startIndex])) + block + Line(String(rest.dropFirst()))
  }

  private func cells(in range: Range<Int>) -> Int { characters[range].reduce(0) { sum, next in sum + next.cellWidth } }
}

extension TextField {
  /// Draws exactly `size.rows` lines, scrolled to keep the cursor near their middle.
  package func lines(in size: TerminalSize, showsCursor: Bool) -> [Line] {
    let text = TextRows(text, width: size.columns)
    let cursor = cursor
    let top = (text.row(of: cursor) - size.rows / 2).clamped(to: 0...max(0, text.rows.count - size.rows))
    return (top..<top + size.rows).map { row in
      row < text.rows.count ? text.line(row, cursor: showsCursor ? cursor : nil) : Line()
    }
  }

  /// Moves the cursor up or down in a box of that width. It returns false if there is no row to move to.
  package mutating func moveCursor(rows step: Int, width: Int) -> Bool {
    guard let place = TextRows(text, width: width).place(from: cursor, rows: step) else { return false }
    cursor = place
    return true
  }
}
