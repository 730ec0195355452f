import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesMerge
@testable import TestSupport

struct ThreeWayTests {
  @Test(arguments: [
    (1, 1, 1, ThreeWay.keepMine), (1, 1, 2, .keepMine), (1, 2, 1, .takeTheirs), (1, 2, 2, .keepMine),
    (1, 2, 3, .conflict),
  ])
  func `only a change that the source alone made is taken`(lastSeen: Int, seenNow: Int, mine: Int, verdict: ThreeWay) {
    #expect(ThreeWay(lastSeen: lastSeen, seenNow: seenNow, mine: mine) == verdict)
  }
}

struct SameViewingTests {
  static func viewing(_ day: String, orFrom first: String? = nil, atMinute minute: Int? = nil, review: String? = nil)
    -> ViewingClaim
  {
    var claim = ViewingClaim(key: day + String(minute ?? 0), date: CalendarDate(day), review: review)
    claim.possibleDays = first.map { CalendarDate($0)!...CalendarDate(day)! }
    claim.minute = minute
    return claim
  }

  @Test(
    arguments: [
      (viewing("2024-04-01"), nil, .sameDay), (viewing("2024-04-02"), nil, nil),
      (viewing("2024-04-02", orFrom: "2024-04-01"), nil, .sharedDay),
      (viewing("2024-04-03", orFrom: "2024-04-02"), nil, nil),
      (viewing("2024-04-08"), 7, .resumed), (viewing("2024-04-09"), 7, nil), (viewing("2024-04"), 7, nil),
    ] as [(ViewingClaim, Int?, SameViewing?)])
  func `two records are one viewing for a reason, in either order`(
    other: ViewingClaim, pause: Int?, reason: SameViewing?
  ) {
    #expect(SameViewing(Self.viewing("2024-04-01"), other, pause: pause) == reason)
    #expect(SameViewing(other, Self.viewing("2024-04-01"), pause: pause) == reason)
  }

  @Test func `reports of one play are joined, unless they say different things`() {
    func reviews(_ plays: (Int, String?)...) -> [String?] {
      SameViewing.joiningRepeatedPlays(in: plays.map { .watched(Self.viewing("2024-04-01", atMinute: $0, review: $1)) })
        .map(\.text)
    }
    #expect(reviews((3, "Good"), (0, nil), (59, nil)) == ["Good"])
    #expect(reviews((0, nil), (40, nil), (80, nil)) == [nil, nil])
    #expect(reviews((0, "Good"), (1, "Bad")) == ["Good", "Bad"])
  }
}
