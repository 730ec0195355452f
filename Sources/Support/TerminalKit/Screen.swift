import Platform

/// Remembers what is on the terminal, and produces the least output that turns it into the next frame.
package struct Screen {
  private struct Cell: Equatable {
    /// The character, or nil in the second cell of a wide one.
    var character: Character?
    var style: TextStyle
  }

  private struct PlacedGraphic: Equatable {
    let row: Int
    let column: Int
    let graphic: Graphic
  }

  private let isColored: Bool
  private let hasFloatingPictures: Bool
  private var size: TerminalSize?
  private var lines: [Line] = []
  private var placed: [PlacedGraphic] = []

  package init(colored: Bool, pictures: Painter.Method) {
    isColored = colored
    hasFloatingPictures = pictures == .kitty
  }

  /// The sequence to send before leaving the screen.
  package var cleanupSequence: String { hasFloatingPictures ? Graphic.removeAllFromKitty : "" }

  /// Makes the next frame start from a clean screen.
  package mutating func forget() { size = nil }

  /// Returns the output that draws `frame`, which is empty if nothing changed. A picture that reaches the row `floor`
  /// is left out, since text cannot cover it.
  package mutating func update(to frame: [Line], size: TerminalSize, floor: Int) -> String {
    var output = ""
    if self.size != size {
      output = "\u{1b}[0m\u{1b}[2J" + (hasFloatingPictures ? Graphic.removeAllFromKitty : "")
      self.size = size
      lines = Array(repeating: Line(), count: size.rows)
      placed = []
    }
    let wanted = frame.enumerated().flatMap { row, line in
      line.graphics.map { PlacedGraphic(row: row, column: $0.column, graphic: $0.graphic) }
    }
    .filter { $0.row + $0.graphic.size.rows <= floor }
    let stale = placed.filter { !wanted.contains($0) }
    if hasFloatingPictures, !stale.isEmpty { (output, placed) = (output + Graphic.removeAllFromKitty, []) }

    for row in 0..<size.rows {
      let line = frame[safe: row] ?? Line()
      let staleOnRow = stale.filter { picture in (picture.row..<picture.row + picture.graphic.size.rows).contains(row) }
      let covered = staleOnRow.map { picture in picture.column..<picture.column + picture.graphic.size.columns }
      guard line != lines[row] || !covered.isEmpty else { continue }
      output += changes(from: cells(of: lines[row]), to: cells(of: line), row: row, covered: covered)
      lines[row] = line
    }
    for picture in wanted where !placed.contains(picture) {
      output += "\u{1b}[\(picture.row + 1);\(picture.column + 1)H" + picture.graphic.sequence
    }
    placed = wanted
    // Terminals that know this mode show the whole frame at once.
    return output.isEmpty ? "" : "\u{1b}[?2026h\(output)\u{1b}[0m\u{1b}[?2026l"
  }

  private func changes(from old: [Cell], to new: [Cell], row: Int, covered: [Range<Int>]) -> String {
    var (output, cursor, style) = ("", -1, TextStyle?.none)
    for (column, cell) in new.enumerated() where cell != old[column] || covered.contains(where: { $0.contains(column) })
    {
      guard let character = cell.character else { continue }
      if cursor != column { output += "\u{1b}[\(row + 1);\(column + 1)H" }
      if style != cell.style { output += cell.style.escape(colored: isColored) }
      // Terminals disagree on a cluster's width, so its cells are cleared first and the cursor is set again after it.
      let isCluster = character.unicodeScalars.count > 1
      let isWide = new[safe: column + 1]?.character == nil
      if isCluster, isWide, column + 1 < new.count { output += "  \u{1b}[\(row + 1);\(column + 1)H" }
      output.append(character)
      cursor = isCluster || isWide ? -1 : column + 1
      style = cell.style
    }
    return output
  }

  private func cells(of line: Line) -> [Cell] {
    let width = size?.columns ?? 0
    var cells: [Cell] = []
    cells.reserveCapacity(width)
    for span in line.spans {
      for character in span.text {
        let taken = character.cellWidth
        guard taken > 0, cells.count + taken <= width else { continue }
        cells.append(Cell(character: character, style: span.style))
        for _ in 1..<taken { cells.append(Cell(character: nil, style: span.style)) }
      }
    }
    return cells + repeatElement(Cell(character: " ", style: .plain), count: width - cells.count)
  }
}
