import MovieSwiftCore
import Platform
import TerminalKit

/// Draws the diary as a table with its legend.
package func diaryListing(_ entries: [DiaryEntry], width: Int) -> [Line] {
  guard !entries.isEmpty else { return [] }
  let legend = legendLines([
    "♥ liked": entries.contains(where: \.film.isLiked), "↻ rewatch": entries.contains(where: \.viewing.isRewatch),
  ])
  return diaryTable(entries).lines(width: width) + legend
}

private func diaryTable(_ entries: [DiaryEntry]) -> Table {
  let columns: [Table.Column] = [
    .init("Date"), .init("Title", shrinksTo: 22), .init("Year", priority: 4), .init("You"),
    .init("Tags", shrinksTo: 10, priority: 1),
    .init("Note", shrinksTo: 14, priority: 2), .init("Id", right: true, priority: 3),
  ]
  let rows = entries.map { entry -> [Line] in
    let viewing = entry.viewing
    let film = entry.film
    let marks = [
      viewing.rating?.line ?? "", Line(film.isLiked ? "♥" : "", .liked), Line(viewing.isRewatch ? "↻" : "", .dim),
    ]
    return [
      viewing.date.map { Line($0.description) } ?? Line("no date", .dim), Line(film.title, .bold),
      Line(film.year.map(String.init) ?? ""),
      marks.joined(by: " "), viewing.tagLine, Line(String(viewing.note?.prefix(200) ?? ""), .italic),
      Line(String(viewing.id), .dim),
    ]
  }
  return Table(columns, rows: rows)
}

package func tagsTable(_ tags: [TagCount]) -> Table {
  Table(
    [.init("Tag", shrinksTo: 20), .init("Viewings", right: true)],
    rows: tags.map { [Line($0.name), Line($0.count.grouped)] })
}

package func historyTable(_ entries: [HistoryEntry], now: Date) -> Table {
  let rows = entries.map { entry in
    [
      Line(entry.time.age(at: now), .dim), Line(entry.summary, entry.isUndone ? .dim : .plain),
      Line(entry.isUndone ? "undone" : "", .warning),
    ]
  }
  return Table([.init("When"), .init("What", shrinksTo: 20), .init("")], rows: rows)
}
