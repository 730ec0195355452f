import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

/// Draws the visible posters over their captions, with a frame around the one under the cursor.
func wallLines(_ state: BrowserState, _ wall: WallLayout, showing visible: Range<Int>) -> [Line] {
  let page = state.page
  var lines = [Line](repeating: Line(), count: wall.down * wall.cell.rows + 1)
  let inside = wall.cell.columns - 2
  let color: TextStyle = state.heldFilm == nil ? .accent : .warning

  for index in visible {
    guard let film = page.row(index) else { continue }
    let isCursor = index == page.cursor
    let poster = state.pictures[film.posterPath, wall.poster] ?? placeholder("", size: wall.poster)
    var title = Line((page.isTicked(index) ? "● " : "") + film.title).centered(in: inside)
    if isCursor { title = title.asCursor(isFocused: state.focus == .page, color: color) }
    let side = Line(isCursor ? "┃" : " ", color)
    let tile = (poster + [title, facts(of: film, position: state.position(of: index))]).map { line in
      side + line.centered(in: inside) + side
    }

    let top = (index - visible.lowerBound) / wall.across * wall.cell.rows
    for (row, line) in tile.enumerated() { lines[top + 1 + row] += line }
    guard isCursor else { continue }
    let indent = Line.spaces((index - visible.lowerBound) % wall.across * wall.cell.columns)
    let edge = String(repeating: "━", count: max(0, inside))
    lines[top] = indent + Line("┏\(edge)┓", color)
    lines[top + wall.cell.rows] = indent + Line("┗\(edge)┛", color)
  }
  return lines
}

private func facts(of film: FilmRow, position: Int?) -> Line {
  let lead = position.map { position in Line("#\(position)", .accent) } ?? Line(film.year.map(String.init) ?? "", .dim)
  return [lead, film.shortMarks].joined(by: " ")
}

extension FilmRow {
  /// The marks with the rating as a number instead of a row of stars. A rating implies the tick, which is left out.
  var shortMarks: Line {
    guard let rating else { return marks }
    var rest = self
    rest.rating = nil
    rest.isSeen = false
    return [Line("★\(rating)", .stars), rest.marks].joined(by: " ")
  }
}
