import MovieSwiftCore
import MoviesReaders
import Platform
import TerminalKit

extension TableReading {
  /// Draws how each column was interpreted, and the first rows as they were understood.
  package func page(width: Int) -> [Line] {
    let filledColumns = zip(1..., columns).filter { _, column in !column.header.isEmpty || !column.example.isEmpty }
    let meanings = filledColumns.map { number, column in
      [
        Line(String(number), .dim), Line(column.header, .bold), Line(oneLine(column.example), .dim),
        column.meaning.map { Line(words(for: $0), .accent) } ?? Line("left out", .dim),
      ]
    }
    let rows = samples.map { sample in
      [
        Line(sample.film, .bold), Line(sample.date?.description ?? ""), sample.rating?.line ?? "",
        Line(sample.lists.joined(separator: ", ")), Line(oneLine(sample.note ?? ""), .dim),
      ]
    }
    let columnTitles: [Table.Column] = [
      .init("#", right: true), .init("Column", shrinksTo: 10), .init("First value", shrinksTo: 10, priority: 1),
      .init("Read as"),
    ]
    let rowTitles: [Table.Column] = [
      .init("Film", shrinksTo: 16), .init("Seen on"), .init("Rating"), .init("Lists", shrinksTo: 8),
      .init("Text", shrinksTo: 8, priority: 1),
    ]
    return Layout.stack([
      [Line("How \(file) was read", .heading).clipped(to: width)]
        + Table(columnTitles, rows: meanings).lines(width: width),
      rows.isEmpty ? [] : Table(rowTitles, rows: rows).lines(width: width),
      doubts.flatMap { Layout.hanging(Line("? ", .warning), $0, to: width) }
        + cautions.flatMap { Layout.hanging(Line("! ", .warning), $0, to: width) },
    ])
  }

  /// How the columns were interpreted, in one line for a script's log.
  package var sentence: String {
    let read = zip(1..., columns).compactMap { number, column in
      column.meaning.map { meaning in "\(column.header.nonEmpty ?? String(number)) as \(words(for: meaning))" }
    }
    return "Read \(file): \(read.joined(separator: ", "))."
  }

  private func words(for meaning: String) -> String {
    guard meaning == ColumnMeaning.rating.rawValue, let scale else { return meaning }
    return "rating out of \(Int(scale))"
  }

  private func oneLine(_ text: String) -> String {
    text.prefix(100).split(whereSeparator: \.isNewline).joined(separator: " ")
  }
}
