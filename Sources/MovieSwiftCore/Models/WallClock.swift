import Platform

/// The time of day, which tests set.
package struct WallClock: Sendable {
  package static let system: WallClock = WallClock { Date() }

  package let now: @Sendable () -> Date

  package init(now: @escaping @Sendable () -> Date) { self.now = now }

  package var today: CalendarDate { CalendarDate(now()) }

  /// A time more than a minute in the future came from a wrong clock, and does not count as recent.
  package func isRecent(_ time: Date?, within lifetime: TimeInterval) -> Bool {
    guard let time else { return false }
    return (-60..<lifetime).contains(now().timeIntervalSince(time))
  }
}

extension Date {
  /// Returns a phrase such as "3 days ago".
  package func age(at now: Date) -> String {
    let seconds = Int(now.timeIntervalSince(self).clamped(to: 0...1e11))
    let units = [
      (31_536_000, "year"), (2_592_000, "month"), (86_400, "day"), (3_600, "hour"), (60, "minute"), (1, "second"),
    ]
    let (size, unit) = units.first { seconds >= $0.0 } ?? (1, "second")
    return (seconds / size).counted(unit) + " ago"
  }
}

extension TimeInterval {
  package static func days(_ count: Double) -> TimeInterval { count * 86_400 }

  /// TMDB's terms allow nothing to be cached for longer than six months.
  package static let cacheLimit: TimeInterval = .days(180)
}
