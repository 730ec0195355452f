import CommandKit
import MovieSwiftCore
import MoviesNews
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

extension MoviesCommand {
  private static let readToo: Option = Option("all", "Show what you were told in the last 90 days too.")
  private static let leaveUnread: Option = Option("dry-run", "Leave it unread.")
  private static let ics: Option = Option("ics", "Print an iCalendar file, for a calendar app.")

  static let news: Self = Command(
    "news", "Say what is new for your wishlist, people you follow and loans.",
    details: """
      It tells each thing once: a wanted film that came to or left your services, came out or got a date, a new film \
      by someone you follow, and an overdue loan. It fetches only what is due; --online fetches all. In a pipe it \
      prints nothing when nothing is new.
      """, options: [readToo, leaveUnread], examples: ["news", "news --all"]
  ) { call, session in
    let services = try session.services
    let check = try await services.checkForNews(progress: session.progress)
    let show = { (items: [NewsItem]) in try session.show(items, after: check) }
    if call.has(leaveUnread) {
      try show(services.news.items(includingRead: call.has(readToo)))
    } else {
      try await services.news.tell(includingRead: call.has(readToo), show)
    }
  }

  static let calendar: Self = Command(
    "calendar", "Show the coming releases in your region, and when loans are due.",
    details: "It has the films on your wishlist and those of the people you follow.", options: [ics],
    examples: ["calendar", "calendar --ics > films.ics"]
  ) { call, session in
    _ = try call.choice(of: ics, .json)
    let (services, console) = (try session.services, session.console)
    do {
      session.warn(of: try await services.checkForNews(progress: session.progress))
    } catch let problem as Problem where problem.detail == .unwritable && !call.has(.online) {
      console.remark("The library can't be written, so this is what is known here.", .warning)
    }
    if call.has(ics) { return try console.write(String(decoding: services.calendarFile(), as: UTF8.self)) }
    let events = try services.news.calendar()
    try console.show(
      json: { try zip(events, session.library.summaries(of: events.map(\.film))).map { $0.json(film: $1) } },
      records: { events.map(\.record) },
      page: { calendarPage(events, today: services.clock.today, width: console.width) })
    if events.isEmpty { console.remark("No film on your wishlist or by someone you follow has a date to come.") }
  }
}

extension Session {
  /// With nothing to tell, a pipe gets nothing on either stream, since cron mails whatever is printed.
  fileprivate func show(_ items: [NewsItem], after check: NewsCheck) throws {
    if !items.isEmpty || console.format == .json {
      try console.show(
        json: { try zip(items, library.summaries(of: items.map(\.film))).map { $0.json(film: $1) } },
        records: { items.map(\.record) }, page: { newsPage(items, width: console.width) })
    }
    let isForPerson = console.format == .page
    if !isForPerson, items.contains(where: \.event.needsStreamingCredit) { console.remark(About.streamingCredit) }
    // An outage passes, but a refused token would keep the news silent for good.
    if isForPerson || !items.isEmpty || check.failures.contains(where: \.isRefusedToken) { warn(of: check) }
    guard isForPerson, items.isEmpty else { return }
    console.remark("Nothing is new. You will hear of what changes from now on.")
    if try services.settings.services.isEmpty {
      console.remark("To hear when a wanted film streams, name your services: `movies config services Netflix,MUBI`.")
    }
  }

  fileprivate func warn(of check: NewsCheck) {
    guard let problem = check.failures.first(where: \.isRefusedToken) ?? check.failures.first else { return }
    guard let services = try? services, problem.detail == .offline else {
      return console.remark("Not everything could be checked. \(problem.description)", .warning)
    }
    services.notify(.fellBack(problem, instead: "going by what is known here"))
  }
}

extension NewsItem {
  fileprivate func json(film: FilmSummary) -> JSON {
    .object([
      "kind": event.kind.rawValue, "film": film, "date": event.date, "service": event.service, "message": sentence,
      "read": isRead,
    ])
  }

  fileprivate var record: [String] {
    [
      film.id.description, film.title, film.year.field, event.kind.rawValue, event.date.field, event.service.field,
      sentence,
    ]
  }
}

extension CalendarEvent {
  fileprivate func json(film: FilmSummary) -> JSON {
    .object(["kind": kind.rawValue, "film": film, "date": date, "message": title])
  }

  fileprivate var record: [String] {
    [film.id.description, film.title, film.year.field, kind.rawValue, date.description, what]
  }
}
