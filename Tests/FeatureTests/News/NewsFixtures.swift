import Foundation

@testable import MovieSwiftCore
@testable import MoviesNews

/// Days and times for the tests of news, counted from one fixed day.
enum NewsDay {
  /// Noon, so that the day is the same in nearly every time zone.
  static let start = Date(timeIntervalSince1970: 1_773_576_000)

  static func time(_ days: Int) -> Date { start.addingTimeInterval(Double(days) * 86_400) }

  static func date(_ days: Int) -> CalendarDate { CalendarDate(time(days)) }

  static func release(_ kind: MovieExtras.Release.Kind, _ days: Int) -> MovieExtras.Release {
    MovieExtras.Release(kind, on: date(days))
  }
}

extension TrackedFilm {
  static var wantedFromStart: TrackedFilm { TrackedFilm(.wanted(since: nil), since: NewsDay.start) }

  /// Takes in an answer on that day, for a user who has Netflix and MUBI.
  @discardableResult
  mutating func see(
    onDay day: Int, services: [String]? = [], releases: [MovieExtras.Release]? = [], firstRelease: Int? = nil
  ) -> [NewsEvent] {
    let answer = Availability(fetchedAt: NewsDay.time(day), services: services, releases: releases)
    return update(
      with: answer, firstRelease: firstRelease.map(NewsDay.date), own: ["netflix", "mubi"], today: NewsDay.date(day))
  }

  mutating func wait(untilDay day: Int) -> [NewsEvent] {
    update(with: nil, firstRelease: nil, own: [], today: NewsDay.date(day))
  }
}
