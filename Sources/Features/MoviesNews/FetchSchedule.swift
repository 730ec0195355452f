import MovieSwiftCore
import Platform

/// Decides when TMDB is asked again about a film or a person.
///
/// | What | How often |
/// | --- | --- |
/// | A film from 30 days before any of its releases until 30 days after | Every day |
/// | A film with no date, a later one, or one in the past year | Every 3 days |
/// | An older film | Every 7 days |
/// | A followed person | Every day |
///
/// Each film has its own day in the cycle, so films that were first fetched together do not fall due together.
struct FetchSchedule {
  /// Nothing is asked twice within this time, even if midnight comes between.
  private static let shortestGap: TimeInterval = 6 * 3_600

  let clock: WallClock
  /// Whatever was last checked before this time is due, as after the user has asked for a refresh.
  var staleBefore: Date?

  static func days(betweenChecksOf releases: [ReleaseDay], today: CalendarDate) -> Int {
    let daysAhead = releases.map { $0.day.dayNumber - today.dayNumber }
    if daysAhead.contains(where: { abs($0) <= 30 }) { return 1 }
    return daysAhead.isEmpty || daysAhead.contains { $0 >= -365 } ? 3 : 7
  }

  func isDue(_ id: MovieID, _ film: TrackedFilm) -> Bool {
    let days = Self.days(betweenChecksOf: film.releases, today: clock.today)
    let offset = Int(id.description.utf8.stableHash % UInt64(days))
    return isDue(checkedAt: film.checkedAt, everyDays: days, offset: offset)
  }

  func isDue(_ person: TrackedPerson) -> Bool { isDue(checkedAt: person.checkedAt, everyDays: 1, offset: 0) }

  /// It counts days on the calendar and not hours, so a daily run that starts a little early misses nothing.
  private func isDue(checkedAt: Date?, everyDays days: Int, offset: Int) -> Bool {
    guard let checkedAt else { return true }
    if let staleBefore, checkedAt < staleBefore, staleBefore <= clock.now() { return true }
    if clock.isRecent(checkedAt, within: Self.shortestGap) { return false }
    let cycle = { (day: CalendarDate) in (day.dayNumber + offset) / days }
    return cycle(CalendarDate(checkedAt)) != cycle(clock.today)
  }
}
