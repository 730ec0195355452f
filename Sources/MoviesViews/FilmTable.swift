import MovieSwiftCore
import Platform
import TerminalKit

/// Films, one a line. `remarks` titles the column for what the listing has to add.
package func filmTable(_ films: [FilmRow], numbered: Bool = false, remarks: String? = nil, showsIDs: Bool = true)
  -> Table
{
  let hasReasons = films.first?.reason != nil
  let columns: [Table.Column] = [
    .init("#", right: true), .init("Title", shrinksTo: hasReasons ? 20 : 24), .init("Year"),
    .init(hasReasons ? "Why" : remarks ?? "Note", shrinksTo: hasReasons ? 46 : 14, priority: hasReasons ? 9 : 6),
    .init("Director", shrinksTo: 14, priority: 4),
    .init("Genres", shrinksTo: 18, priority: 1), .init("Length", right: true, priority: 2),
    .init("Score", right: true, priority: 5), .init("You", priority: 8), .init("Id", priority: 7),
  ]
  let rows = films.enumerated().map { index, film -> [Line] in
    [
      Line((numbered ? index + 1 : film.place?.position).map(String.init) ?? "", .dim), Line(film.title, .bold),
      Line(film.year.map(String.init) ?? ""), Line(film.reason ?? film.remark ?? film.place?.note ?? "", .italic),
      Line(film.directors.joined(separator: ", ")), Line(film.genres.prefix(2).joined(separator: ", "), .dim),
      Line(film.runtime?.runningTime ?? "", .dim), Line(film.score?.oneDecimal ?? "", .accent), film.marks,
      Line(showsIDs ? film.id.description : "", .dim),
    ]
  }
  return Table(columns, rows: rows)
}
