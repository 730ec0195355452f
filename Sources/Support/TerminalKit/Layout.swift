import Platform

package struct TerminalSize: Hashable, Sendable {
  package var columns: Int
  package var rows: Int

  package init(columns: Int, rows: Int) {
    self.columns = columns
    self.rows = rows
  }
}

/// Wraps text and arranges blocks of lines.
package enum Layout {
  /// Breaks text at spaces, or inside a word that is wider than a line. Its own line breaks are kept.
  package static func wrap(_ text: String, to width: Int, _ style: TextStyle = .plain) -> [Line] {
    text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).flatMap { paragraph in
      wrap(words: Line(String(paragraph)).text.split(separator: " "), to: max(2, width)).map { Line($0, style) }
    }
  }

  /// Wraps text beside a label, with its later lines under its first.
  package static func hanging(_ label: Line, _ text: String, to width: Int, _ style: TextStyle = .plain) -> [Line] {
    wrap(text, to: width - label.width, style).enumerated().map { row, line in
      (row == 0 ? label : .spaces(label.width)) + line
    }
  }

  /// Sets two blocks side by side.
  package static func beside(_ left: [Line], width: Int, _ right: [Line], gap: Int = 2) -> [Line] {
    (0..<max(left.count, right.count)).map { row in
      (left[safe: row] ?? Line()).fitted(to: width) + .spaces(gap) + (right[safe: row] ?? Line())
    }
  }

  /// Joins the blocks that are not empty, with a blank line between them.
  package static func stack(_ blocks: [[Line]]) -> [Line] {
    Array(blocks.filter { !$0.isEmpty }.joined(separator: [Line()]))
  }

  private static func wrap(words: [Substring], to width: Int) -> [String] {
    var (lines, line, used) = ([String](), "", 0)
    func breakLine() {
      lines.append(line)
      line = ""
      used = 0
    }
    for word in words {
      let size = String(word).cellWidth
      if used > 0, used + 1 + (size > width ? 2 : size) > width { breakLine() }
      if used > 0 { (line, used) = (line + " ", used + 1) }
      for character in word {
        if used + character.cellWidth > width { breakLine() }
        line.append(character)
        used += character.cellWidth
      }
    }
    return lines + [line]
  }
}
