import Platform

/// One line of styled text. Control characters are removed, so it holds nothing that a terminal would obey.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
  package struct Span: Equatable, Sendable {
    package fileprivate(set) var text: String
    package var style: TextStyle
    /// A picture that the terminal draws from this span's first cell, over the blank cells left for it.
    package var graphic: Graphic?
  }

  package private(set) var spans: [Span] = []

  package init() {}

  package init(_ text: String, _ style: TextStyle = .plain) {
    if !text.isEmpty { spans = [Span(text: Self.sanitized(text), style: style)] }
  }

  package init(stringLiteral text: String) { self.init(text, .plain) }

  /// Makes the top row of a picture.
  init(_ graphic: Graphic) {
    spans = [Span(text: String(repeating: " ", count: graphic.size.columns), style: .plain, graphic: graphic)]
  }

  package static func spaces(_ count: Int) -> Line { Line(String(repeating: " ", count: max(0, count)), .plain) }

  package static func + (left: Line, right: Line) -> Line {
    var line = left
    line += right
    return line
  }

  package static func += (left: inout Line, right: Line) { left.spans += right.spans }

  package var isEmpty: Bool { spans.isEmpty }
  package var width: Int { spans.reduce(0) { $0 + $1.text.cellWidth } }
  package var text: String { spans.map(\.text).joined() }

  package var graphics: [(column: Int, graphic: Graphic)] {
    guard spans.contains(where: { $0.graphic != nil }) else { return [] }
    var column = 0
    return spans.compactMap { span in
      defer { column += span.text.cellWidth }
      return span.graphic.map { (column, $0) }
    }
  }

  package func restyled(_ change: (inout TextStyle) -> Void) -> Line {
    var line = self
    for index in spans.indices { change(&line.spans[index].style) }
    return line
  }

  /// Returns at most `limit` cells, ending in an ellipsis if text was cut.
  package func clipped(to limit: Int) -> Line {
    guard width > limit else { return self }
    var line = Line()
    var room = limit - 1
    for span in spans where limit > 0 {
      let kept = span.text.prefix { character in
        room -= character.cellWidth
        return room >= 0
      }
      line.spans.append(room < 0 ? Span(text: kept + "…", style: span.style) : span)
      if room < 0 { break }
    }
    return line
  }

  /// Clips or pads the line to exactly `size` cells.
  package func fitted(to size: Int, alignRight: Bool = false) -> Line {
    let line = clipped(to: size)
    let gap = Line.spaces(size - line.width)
    return alignRight ? gap + line : line + gap
  }

  /// Returns the line with `cover` over its cells from `column` on. A wide character cut in two becomes a space.
  package func overlaid(with cover: Line, at column: Int) -> Line {
    let end = column + cover.width
    return cells(in: 0..<column).fitted(to: column) + cover + cells(in: end..<max(end, width))
  }

  package func centered(in size: Int) -> Line { (Line.spaces((size - width) / 2) + self).fitted(to: size) }

  /// The line without its trailing spaces, except those that have a visible background.
  package var trimmed: Line {
    var line = self
    while let last = line.spans.last, last.style.background == nil, !last.style.isReversed, last.text.last == " " {
      line.spans[line.spans.count - 1].text.removeLast()
      if last.text == " " { line.spans.removeLast() }
    }
    return line
  }

  package func rendered(styled: Bool) -> String {
    guard styled else { return text }
    var (output, style) = ("", TextStyle.plain)
    for span in spans {
      if span.style != style { output += span.style.escape() }
      style = span.style
      output += span.text
    }
    return style == .plain ? output : output + TextStyle.plain.escape()
  }

  private func cells(in range: Range<Int>) -> Line {
    var line = Line()
    var column = 0
    for span in spans {
      var kept = ""
      for character in span.text {
        let taken = column..<column + character.cellWidth
        let shown = taken.clamped(to: range)
        kept += shown == taken ? String(character) : String(repeating: " ", count: shown.count)
        column = taken.upperBound
      }
      if kept == span.text { line.spans.append(span) } else { line += Line(kept, span.style) }
    }
    return line
  }

  private static func sanitized(_ text: String) -> String {
    guard text.unicodeScalars.contains(where: \.isInstruction) else { return text }
    let scalars = text.unicodeScalars.compactMap { scalar -> Unicode.Scalar? in
      if !scalar.isInstruction { return scalar }
      if scalar.properties.isWhitespace { return " " }
      return scalar.value < 0xa0 ? "\u{fffd}" : nil
    }
    return String(String.UnicodeScalarView(scalars))
  }
}

extension [Line] {
  /// Renders the lines for a scrolling terminal. A picture is drawn after its rows are printed, so it never scrolls.
  package func rendered(styled: Bool) -> String {
    var output = ""
    var waiting: [(top: Int, column: Int, graphic: Graphic)] = []
    for (row, line) in enumerated() {
      output += line.trimmed.rendered(styled: styled) + "\n"
      waiting += line.graphics.map { (row, $0.column, $0.graphic) }
      for (top, column, graphic) in waiting where top + graphic.size.rows == row + 1 {
        // This saves the cursor, moves to the picture's top left corner, draws it, and restores the cursor.
        output += "\u{1b}7\u{1b}[\(graphic.size.rows)A\u{1b}[\(column + 1)G\(graphic.sequence)\u{1b}8"
      }
      waiting.removeAll { $0.top + $0.graphic.size.rows == row + 1 }
    }
    return output
  }

  /// Joins the lines that are not empty into one.
  package func joined(by separator: Line) -> Line {
    filter { !$0.isEmpty }.reduce(Line()) { joined, line in joined.isEmpty ? line : joined + separator + line }
  }
}
