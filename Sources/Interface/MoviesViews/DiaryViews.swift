import Markdown
import MovieSwiftCore
import Platform
import TerminalKit

/// Longer lines than this are tiring to read.
private let readingWidth: Int = 80

/// Draws the diary as a table with its legend.
package func diaryListing(_ entries: [DiaryEntry], width: Int, showsSpoilers: Bool = false) -> [Line] {
  guard !entries.isEmpty else { return [] }
  let legend = legendLines([
    "♥ liked": entries.contains(where: \.film.isLiked), "↻ rewatch": entries.contains(where: \.viewing.isRewatch),
    "✎ review": entries.contains { $0.viewing.note != nil }, "⊘ private": entries.contains(where: \.viewing.isPrivate),
  ])
  let rows = entries.map { entry in entry.cells(showsSpoilers: showsSpoilers) }
  return Table(diaryColumns, rows: rows).lines(width: width)
    + legend.flatMap { line in line.wrapped(to: width, keepsSpaces: true) }
}

/// Draws viewings to choose from, numbered from 1. Their ids are left out, so that a row has only one number.
package func viewingChoices(_ entries: [DiaryEntry], width: Int) -> [Line] {
  let rows = zip(1..., entries).map { number, entry in
    [Line(String(number), .dim)] + entry.cells(showsSpoilers: false).dropLast()
  }
  return Table([.init("", right: true)] + diaryColumns.dropLast(), rows: rows).lines(width: width)
}

/// Draws one viewing with its whole review, even if that is a spoiler.
package func diaryEntryPage(_ entry: DiaryEntry, width: Int, styled: Bool = true) -> [Line] {
  let (viewing, width) = (entry.viewing, min(width, readingWidth))
  let opinion = [
    Line(viewing.date?.description ?? "no date"), viewing.rating?.line ?? "",
    Line(entry.film.isLiked ? "♥ liked" : "", .liked), Line(viewing.isRewatch ? "↻ rewatch" : "", .dim),
    Line(viewing.isPrivate ? "⊘ private" : "", .dim), Line(viewing.isSpoiler ? "spoiler" : "", .warning),
  ]
  let heading = [Line(entry.film.film.label, .heading), opinion.joined(by: "  "), viewing.companyLine, viewing.tagLine]
  let review = viewing.note.map { text in reviewLines(text, width: width, styled: styled) }
  return Layout.stack([
    heading.filter { !$0.isEmpty }.flatMap { line in line.wrapped(to: width, keepsSpaces: true) },
    review ?? Layout.wrap("No review yet. Write one with `movies diary edit \(viewing.id) --edit`.", to: width, .dim),
    Layout.wrap("Entry \(viewing.id) · \(entry.film.id)", to: width, .dim),
  ])
}

private let diaryColumns: [Table.Column] = [
  .init("Date"), .init("Title", shrinksTo: 22), .init("Year", priority: 5), .init("You"),
  .init("With", shrinksTo: 8, priority: 3), .init("Tags", shrinksTo: 10, priority: 1),
  .init("Review", shrinksTo: 14, priority: 2), .init("Id", right: true, priority: 4),
]

extension DiaryEntry {
  /// There is one cell for each of `diaryColumns`.
  fileprivate func cells(showsSpoilers: Bool) -> [Line] {
    let marks = [
      viewing.rating?.line ?? "", Line(film.isLiked ? "♥" : "", .liked), Line(viewing.isRewatch ? "↻" : "", .dim),
      Line(viewing.note == nil ? "" : "✎", .accent), Line(viewing.isPrivate ? "⊘" : "", .dim),
    ]
    return [
      viewing.date.map { Line($0.description) } ?? Line("no date", .dim), Line(film.title, .bold),
      Line(film.year.map(String.init) ?? ""), marks.joined(by: " "), Line(viewing.company.joined(separator: ", ")),
      viewing.tagLine, viewing.excerpt(showsSpoilers: showsSpoilers), Line(String(viewing.id), .dim),
    ]
  }
}

extension Viewing {
  /// The start of the review as one line of plain words.
  package func excerpt(showsSpoilers: Bool) -> Line {
    guard let review = note else { return Line() }
    guard showsSpoilers || !isSpoiler else { return Line("(spoiler)", .warning) }
    // More is read than is shown, so that emphasis which starts in the excerpt finds its end.
    let words = Markdown(String(review.prefix(600))).plainText.prefix(200).split(whereSeparator: \.isWhitespace)
    return Line(words.joined(separator: " "), .italic)
  }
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
