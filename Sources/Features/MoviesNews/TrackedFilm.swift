import MovieSwiftCore
import Platform

/// What was last seen of a film's offers and dates, and the rules for which changes to them are news.
struct TrackedFilm: Codable, Equatable {
  /// Why the film is tracked. When that changes, its tracking starts afresh.
  enum Reason: Codable, Equatable {
    case wanted(since: CalendarDate?)
    /// A followed person has a part in it. It is on the calendar, but its offers and dates are no news.
    case followed
  }

  /// A release as the user last knew it. It outlasts a date that TMDB drops, so the date's return is no news.
  private struct KnownRelease: Codable, Equatable {
    let release: ReleaseDay
    let isOut: Bool
  }

  /// TMDB is often told of a release afterwards. One that it adds more than this many days late is no longer news.
  static let daysOfGrace: Int = 30

  let reason: Reason
  /// An answer from before this time is too old to compare a later one with.
  let since: Date
  /// When TMDB last answered about the film.
  var checkedAt: Date?
  /// Every service that streams it, the user's or not, so that choosing other services changes nothing here.
  private var services: [String]?
  private(set) var releases: [ReleaseDay] = []
  /// This is false while `releases` is only a guess from what happened to be cached.
  private(set) var hasCheckedReleases: Bool = false
  private var known: [KnownRelease] = []

  init(_ reason: Reason, since: Date) {
    self.reason = reason
    self.since = since
  }

  var isWanted: Bool { reason != .followed }

  /// Gives the film dates to go by until TMDB is asked. It keeps the ones it has if `days` is empty.
  mutating func guess(_ days: [ReleaseDay]) {
    if !hasCheckedReleases, !days.isEmpty { releases = days }
  }

  /// Takes in TMDB's answer, if there is one, and returns what is new by `today`. A part that the answer lacks stays as
  /// it was.
  mutating func update(with answer: Availability?, firstRelease: CalendarDate?, own: [String], today: CalendarDate)
    -> [NewsEvent]
  {
    let isFirstLook = !hasCheckedReleases
    let lastLook = checkedAt ?? since
    var events: [NewsEvent] = []
    if let answer { checkedAt = answer.fetchedAt }
    if let offered = answer?.services {
      if let services { events += Self.changes(from: services, to: offered, own: own, today: today) }
      services = offered
    }
    if let listed = answer?.releases {
      releases = ReleaseDay.days(among: listed, orElse: firstRelease)
      hasCheckedReleases = true
    }
    for release in releases {
      guard let event = note(release, lastLook: lastLook, today: today) else { continue }
      // The first look only takes note, unless the film has come out since its tracking began.
      if !isFirstLook || event.kind == .released && release.day > CalendarDate(since) { events.append(event) }
    }
    return isWanted ? events : []
  }

  /// Whether what an earlier event said of a release is still so.
  func bearsOut(_ event: NewsEvent, today: CalendarDate) -> Bool {
    guard let told = event.release else { return true }
    guard let present = releases.first(where: { $0.kind == told.kind }) else { return false }
    if told.isRegional, !present.isRegional { return false }
    return event.kind != .released || present.day <= today
  }

  /// TMDB lists a service once for each of its plans, so a film is on one of the user's for as long as any plan has it.
  private static func changes(from old: [String], to new: [String], own: [String], today: CalendarDate) -> [NewsEvent] {
    guard old != new else { return [] }
    func name(of typed: String, among services: [String]) -> String? {
      services.filter { Folding.isService(typed, $0) }.min { ($0.count, $0) < ($1.count, $1) }
    }
    let events = own.compactMap { typed -> NewsEvent? in
      switch (name(of: typed, among: old), name(of: typed, among: new)) {
      case (nil, let service?): NewsEvent(kind: .streaming, date: today, service: service)
      case (let service?, nil): NewsEvent(kind: .left, date: today, service: service)
      default: nil
      }
    }
    return events.uniqued(by: \.service)
  }

  /// Remembers a release, and returns the news in it.
  private mutating func note(_ release: ReleaseDay, lastLook: Date, today: CalendarDate) -> NewsEvent? {
    let before = known.first { $0.release.kind == release.kind }
    let present = KnownRelease(release: release, isOut: release.day <= today)
    guard present != before else { return nil }
    // When a region loses its date, the one that stands in for it has not been set or moved.
    if before?.release.isRegional == true, !release.isRegional { return nil }
    known = known.filter { $0.release.kind != release.kind } + [present]

    guard present.isOut else {
      let wasComparable = before?.release.isRegional == release.isRegional
      let movedFrom = wasComparable ? before?.release.day : nil
      guard movedFrom != release.day else { return nil }
      return NewsEvent(kind: .dated, date: release.day, release: release, movedFrom: movedFrom)
    }
    let released = NewsEvent(kind: .released, date: release.day, release: release)
    let isRecent = release.day >= CalendarDate(lastLook).adding(days: -Self.daysOfGrace)
    guard let before else { return isRecent ? released : nil }
    guard before.isOut else { return released }
    let isCorrection = release.day <= before.release.day.adding(days: Self.daysOfGrace)
    return isRecent && !isCorrection ? released : nil
  }
}
