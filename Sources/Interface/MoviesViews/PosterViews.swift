import MovieSwiftCore
import Platform
import TerminalKit

extension Size {
  /// A poster is two by three, and a cell about one by two.
  package static func poster(columns: Int) -> Size { Size(columns: columns, rows: columns * 3 / 4) }
}

/// Stands in for a picture that is missing, broken or still on its way.
package func placeholder(_ title: String, size: Size) -> [Line] {
  guard size.columns >= 4, size.rows >= 3 else {
    return Array(repeating: .spaces(size.columns), count: max(0, size.rows))
  }
  let (inner, side) = (size.columns - 2, Line("│", .dim))
  let words = Layout.wrap(title, to: inner - 2, .dim).prefix(size.rows - 2)
  let top = (size.rows - 2 - words.count) / 2
  let rule = String(repeating: "─", count: inner)
  return [Line("╭\(rule)╮", .dim)]
    + (0..<size.rows - 2).map { side + (words[safe: $0 - top] ?? Line()).centered(in: inner) + side }
    + [Line("╰\(rule)╯", .dim)]
}

/// Posters in rows, each over its title.
package struct Wall {
  private static let gap: Int = 2

  package let poster: Size
  package let across: Int

  /// Posters stretch to fill the width, up to `widest` cells each.
  package init(width: Int, widest: Int = 18) {
    across = max(1, (width + Self.gap + widest + Self.gap - 1) / (widest + Self.gap))
    poster = .poster(columns: max(4, (width + Self.gap) / across - Self.gap))
  }

  /// Of a poster with its caption and the space beside and below it.
  package var cell: Size { Size(columns: poster.columns + Self.gap, rows: poster.rows + 3) }

  package func lines(
    _ films: some Collection<FilmRow>, selected: Int? = nil, ticked: Set<MovieID> = [],
    picture: (FilmRow) -> [Line]?
  ) -> [Line] {
    let tiles = films.enumerated().map { index, film in
      (picture(film) ?? placeholder(film.title, size: poster)) + [
        Line((ticked.contains(film.id) ? "● " : "") + film.title, Style(bold: true, reversed: index == selected)),
        [Line(film.year.map(String.init) ?? "", .dim), film.marks].joined(by: " "),
      ]
    }
    return Layout.stack(
      stride(from: 0, to: tiles.count, by: across).map { start in
        (0..<poster.rows + 2).map { row in
          tiles[start...].prefix(across).map { $0[row].fitted(to: poster.columns) }.joined(by: .spaces(Self.gap))
        }
      })
  }
}

/// Text beside a picture, or alone where there is none.
package func illustrated(_ picture: [Line]?, width: Int, _ text: (_ width: Int) -> [Line]) -> [Line] {
  guard let picture, let columns = picture.first?.width else { return text(width) }
  return Layout.beside(picture, width: columns, text(width - columns - 3), gap: 3)
}
