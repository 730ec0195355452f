import Platform

package enum Notice: Equatable, Sendable {
  /// The cache stood in for TMDB. `instead` ends a sentence, as in "searched the films known here".
  case fellBack(Problem, instead: String)
  /// A page came from the cache, where it was fresh enough.
  case cached(age: String)
  case warning(String)
  case remark(String)
}

extension Date {
  /// "3 days ago".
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
