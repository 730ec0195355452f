import Platform

/// A rounded border with text in its top edge.
package struct Box {
  private let size: TerminalSize
  private let edge: TextStyle

  /// `size` includes the border.
  package init(size: TerminalSize, edge: TextStyle) {
    self.size = size
    self.edge = edge
  }

  /// Returns how wide a title can be beside the given corner text.
  package func roomForTitle(beside corner: Line) -> Int { size.columns - 6 - (corner.isEmpty ? 0 : corner.width + 3) }

  /// Draws the border around `content`. The result is exactly `size`, if that is at least two cells each way.
  package func lines(around content: [Line], title: Line = Line(), corner: Line = Line()) -> [Line] {
    let inside = max(0, size.columns - 2)
    let side = Line("│", edge)
    let rows = (0..<max(0, size.rows - 2)).map { row in
      side + (content[safe: row] ?? Line()).fitted(to: inside) + side
    }

    let left = inset(title.clipped(to: roomForTitle(beside: corner)))
    let right = inset(corner)
    let top =
      left.width + right.width + 2 > inside ? rule(inside) : rule(1) + left + fill(left, right) + right + rule(1)
    return [Line("╭", edge) + top + Line("╮", edge)] + rows + [Line("╰", edge) + rule(inside) + Line("╯", edge)]
  }

  private func inset(_ text: Line) -> Line { text.isEmpty ? text : " " + text + " " }
  private func fill(_ left: Line, _ right: Line) -> Line { rule(size.columns - 4 - left.width - right.width) }
  private func rule(_ count: Int) -> Line { Line(String(repeating: "─", count: count), edge) }
}
