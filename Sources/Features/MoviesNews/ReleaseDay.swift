import MovieSwiftCore
import Platform

/// The day on which a film comes out for the user, in one of the three ways that matter to them.
package struct ReleaseDay: Codable, Equatable, Sendable {
  package enum Kind: String, CaseIterable, Codable, Sendable {
    case cinema, digital, disc

    /// TMDB's kinds of release that count as this one, the preferred first. A premiere and a showing on television
    /// count as none, since neither lets the user go and see the film.
    fileprivate var sources: [MovieExtras.Release.Kind] {
      switch self {
      case .cinema: [.theatrical, .limited]
      case .digital: [.digital]
      case .disc: [.physical]
      }
    }
  }

  package let kind: Kind
  package let day: CalendarDate
  /// This is false where TMDB has no date for the user's region, and the film's first release stands in.
  package let isRegional: Bool

  /// Returns the first day of each kind among a region's releases. If there is none, `firstRelease` is the cinema's.
  static func days(among releases: [MovieExtras.Release], orElse firstRelease: CalendarDate?) -> [ReleaseDay] {
    let regional = Kind.allCases.compactMap { kind -> ReleaseDay? in
      let earliest = kind.sources.compactMap { source in releases.filter { $0.kind == source }.map(\.day).min() }
      return earliest.first.map { day in ReleaseDay(kind: kind, day: day, isRegional: true) }
    }
    guard regional.isEmpty, let firstRelease, firstRelease.day != nil else { return regional }
    return [ReleaseDay(kind: .cinema, day: firstRelease, isRegional: false)]
  }

  /// The words that follow "comes out" or "came out".
  var words: String {
    switch kind {
    case .cinema: isRegional ? "in cinemas" : "somewhere in the world"
    case .digital: "online"
    case .disc: "on disc"
    }
  }
}

extension CalendarDate {
  /// The date as in "8 January 2027".
  var inWords: String {
    [day?.description, month.map { Self.monthNames[$0 - 1] }, String(year)].compactMap { $0 }.joined(separator: " ")
  }
}
