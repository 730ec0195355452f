import Platform

extension Line {
  private struct Cell {
    let character: Character
    let style: TextStyle
  }

  /// Breaks the line at spaces, or inside a word that is wider than a line, and keeps its styles.
  /// Without `keepsSpaces`, an indent is dropped and several spaces count as one.
  package func wrapped(to width: Int, keepsSpaces: Bool = false) -> [Line] {
    let width = max(2, width)
    var rest = spans.flatMap { span in span.text.map { Cell(character: $0, style: span.style) } }[...]
    var rows: [[Cell]] = [[]]
    var used = 0
    while !rest.isEmpty {
      let spaces = rest.prefix { $0.character == " " }
      let word = rest[spaces.endIndex...].prefix { $0.character != " " }
      rest = rest[word.endIndex...]
      guard !word.isEmpty else { break }
      var gap = keepsSpaces ? spaces : spaces.prefix(used > 0 ? 1 : 0)
      let size = word.reduce(0) { $0 + $1.character.cellWidth }
      if used > 0, used + gap.count + (size > width ? 2 : size) > width {
        rows.append([])
        (used, gap) = (0, [])
      }
      for cell in gap + word {
        if used > 0, used + cell.character.cellWidth > width {
          rows.append([])
          used = 0
        }
        rows[rows.count - 1].append(cell)
        used += cell.character.cellWidth
      }
    }
    return rows.map(Self.joining)
  }

  private static func joining(_ cells: [Cell]) -> Line {
    var line = Line()
    var rest = cells[...]
    while let style = rest.first?.style {
      let run = rest.prefix { $0.style == style }
      line += Line(String(run.map(\.character)), style)
      rest = rest[run.endIndex...]
    }
    return line
  }
}
