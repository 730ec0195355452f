import MovieSwiftCore

/// Whether a film was new or old when the user first watched it.
package enum Novelty: Sendable {
  case newFilm, discovery

  package static let rule: String =
    "A new film came out in the year of its first watch, or from October of the year before. An older one is a discovery."

  /// Films from the autumn reach many cinemas only after New Year.
  private static let firstLateMonth: Int = 10

  /// Returns nil if either date is unknown. A film that was seen before its release, as at a festival, is new.
  package init?(released: CalendarDate?, watched: CalendarDate?) {
    guard let released, let watched else { return nil }
    let isLateInYearBefore = released.year == watched.year - 1 && released.month ?? 1 >= Self.firstLateMonth
    self = released.year >= watched.year || isLateInYearBefore ? .newFilm : .discovery
  }
}
