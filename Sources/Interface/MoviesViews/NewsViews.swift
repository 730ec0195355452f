import MovieSwiftCore
import MoviesNews
import Platform
import TerminalKit

/// Draws each item's sentence, those that were read before under a heading, and the credit that streaming data needs.
package func newsPage(_ items: [NewsItem], width: Int) -> [Line] {
  let unread = items.filter { !$0.isRead }.flatMap { item in
    Layout.hanging(Line("• ", item.event.kind.style), item.sentence, to: width)
  }
  let read = items.filter(\.isRead).flatMap { item in Layout.hanging(Line("· ", .dim), item.sentence, to: width) }
  let needsCredit = items.contains(where: \.event.needsStreamingCredit)
  return Layout.stack([
    unread, read.isEmpty ? [] : [Line("Earlier", .heading)] + read,
    needsCredit ? Layout.wrap(About.streamingCredit, to: width, .dim) : [],
  ])
}

package func calendarPage(_ events: [CalendarEvent], today: CalendarDate, width: Int) -> [Line] {
  guard !events.isEmpty else { return [] }
  let columns: [Table.Column] = [
    .init("Date"), .init("Title", shrinksTo: 20), .init("Year", priority: 1), .init("What", shrinksTo: 14),
  ]
  let rows = events.map { event -> [Line] in
    [
      Line(event.date.description, event.date < today ? .warning : .plain), Line(event.film.title, .bold),
      Line(event.film.year?.description ?? ""), Line(event.what),
    ]
  }
  return Table(columns, rows: rows).lines(width: width)
}

extension NewsEvent.Kind {
  fileprivate var style: TextStyle {
    switch self {
    case .overdue: .warning
    case .streaming, .released: .seen
    case .dated, .announced: .accent
    case .left: .dim
    }
  }
}
