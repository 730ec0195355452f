import MovieSwiftCore
import Platform
import TerminalKit

extension TerminalSize {
  /// Returns a poster's size in cells. A poster's shape is two by three, and a cell's is about one by two.
  package static func poster(columns: Int) -> TerminalSize { TerminalSize(columns: columns, rows: columns * 3 / 4) }
}

/// Draws a framed title in place of a picture that is missing, broken or still loading.
package func placeholder(_ title: String, size: TerminalSize) -> [Line] {
  guard size.columns >= 4, size.rows >= 3 else {
    return Array(repeating: .spaces(size.columns), count: max(0, size.rows))
  }
  let inner = size.columns - 2
  let side = Line("│", .dim)
  let words = Layout.wrap(title, to: inner - 2, .dim).prefix(size.rows - 2)
  let top = (size.rows - 2 - words.count) / 2
  let rule = String(repeating: "─", count: inner)
  let middle = (0..<size.rows - 2).map { row in
    let text = words[safe: row - top] ?? Line()
    return side + text.centered(in: inner) + side
  }
  return [Line("╭\(rule)╮", .dim)] + middle + [Line("╰\(rule)╯", .dim)]
}

/// Posters in rows, each over its title.
package struct Wall {
  private static let gap: Int = 2
  private static let widest: Int = 18

  package let poster: TerminalSize
  package let across: Int

  /// Chooses a poster size that fills `width`.
  package init(width: Int) {
    let room = width + Self.gap  // The last poster needs no gap after it.
    let widestCell = Self.widest + Self.gap
    across = max(1, (room + widestCell - 1) / widestCell)
    poster = .poster(columns: max(4, room / across - Self.gap))
  }

  package func lines(_ films: some Collection<FilmRow>, picture: (FilmRow) -> [Line]?) -> [Line] {
    let tiles = films.map { film in (picture(film) ?? placeholder(film.title, size: poster)) + caption(of: film) }
    let rows = stride(from: 0, to: tiles.count, by: across).map { start in sideBySide(tiles[start...].prefix(across)) }
    return Layout.stack(rows)
  }

  private func caption(of film: FilmRow) -> [Line] {
    let year = Line(film.year.map(String.init) ?? "", .dim)
    return [Line(film.title, .bold), [year, film.marks].joined(by: " ")]
  }

  private func sideBySide(_ tiles: ArraySlice<[Line]>) -> [Line] {
    (0..<poster.rows + 2).map { row in
      tiles.map { tile in tile[row].fitted(to: poster.columns) }.joined(by: .spaces(Self.gap))
    }
  }
}

/// Draws text beside a picture, or at the full width if there is no picture.
package func illustrated(_ picture: [Line]?, width: Int, _ text: (_ width: Int) -> [Line]) -> [Line] {
  guard let picture, let columns = picture.first?.width else { return text(width) }
  return Layout.beside(picture, width: columns, text(width - columns - 3), gap: 3)
}
