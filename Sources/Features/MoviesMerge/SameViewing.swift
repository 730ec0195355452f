import MovieSwiftCore
import Platform

/// A reason to take two records of one film for the same viewing. The surest reason comes first.
package enum SameViewing: Comparable, Sendable {
  case sameDay
  /// One of them ran past midnight or took several evenings, and the other gives one of those days.
  case sharedDay
  /// One service gives both records, and they are no further apart than a viewing may be paused there.
  case resumed

  /// A player may report one play several times, as it nears the end and again at the credits.
  private static let minutesOfOnePlay: Int = 60

  /// Fails if the claims are two separate viewings. `pause` is in days, and is given only if one service made both.
  package init?(_ first: ViewingClaim, _ second: ViewingClaim, pause: Int? = nil) {
    if first.date == second.date {
      self = .sameDay
      return
    }
    guard let one = first.days, let other = second.days else { return nil }
    let isEitherVague = first.possibleDays != nil || second.possibleDays != nil
    let gap = max(one.lowerBound, other.lowerBound) - min(one.upperBound, other.upperBound)
    if isEitherVague, gap <= 0 {
      self = .sharedDay
    } else if let pause, gap <= pause {
      self = .resumed
    } else {
      return nil
    }
  }

  /// Returns one source's claims about one film, with the repeated reports of a play merged into the first.
  package static func joiningRepeatedPlays(in claims: [Claim]) -> [Claim] {
    let plays = claims.indices.compactMap { index in claims[index].viewing?.minute.map { (index: index, minute: $0) } }
    guard plays.count > 1 else { return claims }
    var claims = claims
    var repeats: Set<Int> = []
    var first: (index: Int, minute: Int)?
    let playsInOrder = plays.sorted { one, other in
      (one.minute, claims[one.index].slot.description) < (other.minute, claims[other.index].slot.description)
    }
    for play in playsInOrder {
      guard let start = first, play.minute - start.minute < minutesOfOnePlay,
        claims[start.index].text.agrees(with: claims[play.index].text),
        claims[start.index].rating.agrees(with: claims[play.index].rating)
      else {
        first = play
        continue
      }
      let repeated = claims[play.index]
      claims[start.index].fillGaps(from: repeated)
      repeats.insert(play.index)
    }
    return claims.indices.filter { !repeats.contains($0) }.map { claims[$0] }
  }
}

extension ViewingClaim {
  /// The day numbers on which the viewing may have been, or nil unless its date includes a day.
  fileprivate var days: ClosedRange<Int>? {
    guard let date, date.day != nil else { return nil }
    let days = possibleDays ?? date...date
    return days.lowerBound.dayNumber...max(days.lowerBound.dayNumber, days.upperBound.dayNumber)
  }
}
