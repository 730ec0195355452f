import MovieSwiftCore
import Platform
import TerminalKit

/// Returns a table of films. `remarks` titles the column of remarks. Sorting by a date adds a column for that date.
package func filmTable(_ films: [FilmRow], numbered: Bool = false, remarks: String? = nil, sortedBy key: SortKey? = nil)
  -> Table
{
  let columns: [Table.Column] = [
    .init("#", right: true), .init("Title", shrinksTo: 24), .init(key == .release ? "Released" : "Year"),
    .init(key == .added ? "Added" : "Watched", priority: 9),
    .init(remarks ?? (films.contains { $0.remark != nil } ? "Remark" : "Blurb"), shrinksTo: 14, priority: 6),
    .init("Director", shrinksTo: 14, priority: 4),
    .init("Genres", shrinksTo: 18, priority: 1), .init("Length", right: true, priority: 2),
    .init("Score", right: true, priority: 5), .init("You", priority: 8), .init("Id", priority: 7),
  ]
  let rows = films.enumerated().map { index, film -> [Line] in
    let position = numbered ? index + 1 : film.place?.position
    let released = key == .release ? film.releaseDate?.description : film.year?.description
    let sortedDate: CalendarDate? =
      switch key {
      case .added: film.place?.added
      case .watched: film.lastWatched
      default: nil
      }
    return [
      Line(position.map(String.init) ?? "", .dim), Line(film.title, .bold), Line(released ?? ""),
      Line(sortedDate?.description ?? "", .dim),
      Line(film.remark ?? film.place?.note ?? "", .italic),
      Line(film.directors.joined(separator: ", ")), Line(film.genres.prefix(2).joined(separator: ", "), .dim),
      Line(film.runtime?.runningTime ?? "", .dim), Line(film.score?.oneDecimal ?? "", .accent), film.marks,
      Line(film.id.description, .dim),
    ]
  }
  return Table(columns, rows: rows)
}

/// Draws the table with its legend. A film's reason is too long for a column, so it gets lines under the film.
package func filmListing(_ films: [FilmRow], remarks: String? = nil, sortedBy key: SortKey? = nil, width: Int) -> [Line]
{
  guard !films.isEmpty else { return [] }
  let lines = filmTable(films, remarks: remarks, sortedBy: key).lines(width: width)
  let rows = zip(films, lines.dropFirst()).flatMap { film, line -> [Line] in
    guard let reason = film.reason else { return [line] }
    return [line] + Layout.hanging("  ", reason, to: width, .italic)
  }
  return [lines[0]] + rows + films.legend
}
