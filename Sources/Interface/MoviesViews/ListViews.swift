import MovieSwiftCore
import Platform
import TerminalKit

package func listsTable(_ lists: [(info: ListInfo, progress: ListProgress)]) -> Table {
  let columns: [Table.Column] = [
    .init("List", shrinksTo: 20), .init("Films", right: true), .init("", priority: 1), .init("Progress", priority: 3),
    .init("About", shrinksTo: 16, priority: 2),
  ]
  let rows = lists.map { list, progress -> [Line] in
    let isEmpty = progress.count == 0
    let about = [Line(list.query ?? "", .accent), Line(list.description ?? "", .dim)].joined(by: "  ")
    return [
      Line(list.name, .bold), Line(progress.count.grouped),
      isEmpty ? "" : meter(Double(progress.seen) / Double(progress.count), width: 10, .seen),
      Line(isEmpty ? "" : progress.words, .dim), about,
    ]
  }
  return Table(columns, rows: rows)
}

package func listHeader(_ list: ListInfo, progress: ListProgress, cover: FilmRow?, width: Int) -> [Line] {
  var lines = [[Line(list.name, .heading), Line(progress.words, .dim)].joined(by: "  ")]
  if let description = list.description { lines += Layout.wrap(description, to: width) }
  if let query = list.query { lines += Layout.hanging(Line("Query ", .dim), query, to: width, .accent) }
  if let cover { lines.append(Line("Cover: \(cover.film.label)", .dim)) }
  return lines
}
