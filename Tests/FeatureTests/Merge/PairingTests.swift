import Testing

@testable import MovieSwiftCore
@testable import MoviesMerge

struct PairingTests {
  func viewing(_ day: String, number: Int = 1, review: String? = nil) -> Claim {
    .watched(ViewingClaim(key: "\(day)#\(number)", date: CalendarDate(day), review: review))
  }

  /// The earlier claims became the viewings 1, 2 and so on.
  func pairing(
    _ claims: [Claim], after earlier: [Claim], standing: SourcePermissions.Standing = .unproven,
    correctsDateOrder: Bool = false, known: [Claim.Slot: Viewing.ID] = [:]
  ) -> Pairing {
    var permissions = SourcePermissions(of: RowSource(service: "file"), standing: standing)
    permissions.mayCorrectDateOrder = correctsDateOrder
    let traces = zip(earlier, 1...).map { claim, id in Trace(claim, viewingID: id) }
    return Pairing(claims, with: traces, by: permissions, knownViewings: known)
  }

  @Test func `a day's second viewing stays itself when the first is removed`() {
    let earlier = [viewing("2020-01-02", review: "Morning"), viewing("2020-01-02", number: 2, review: "Evening")]
    let result = pairing([viewing("2020-01-02", review: "Evening")], after: earlier)
    #expect(result.viewingIDs == [2])
    #expect(result.gone.map(\.viewingID) == [1])
  }

  @Test func `a viewing that gains an address is known by its date`() {
    let addressed = Claim.watched(ViewingClaim(key: "https://boxd.it/a", date: CalendarDate("2020-01-02")))
    #expect(pairing([addressed], after: [viewing("2019-05-05"), viewing("2020-01-02")]).viewingIDs == [2])
  }

  @Test func `day and month are swapped only where the user gave their order`() {
    let (now, earlier) = ([viewing("2020-02-01")], [viewing("2020-01-02")])
    #expect(pairing(now, after: earlier, correctsDateOrder: true).viewingIDs == [1])
    #expect(pairing(now, after: earlier).viewingIDs == [nil])
  }

  @Test(arguments: [("2020-01-03", true), ("2021-01-02", true), ("2020-02-01", true), ("2020-06-07", false)])
  func `in an edited file a near date is a correction, and a far one another viewing`(day: String, isSame: Bool) {
    let result = pairing([viewing(day)], after: [viewing("2020-01-02")], standing: .edited)
    #expect(result.viewingIDs == [isSame ? 1 : nil])
  }

  @Test func `a claim that is known to be one viewing pairs with no other`() {
    let claim = viewing("2020-01-02")
    #expect(pairing([claim], after: [claim, viewing("2019-05-05")], known: [claim.slot: 2]).viewingIDs == [2])
    #expect(pairing([claim], after: [claim], known: [claim.slot: 7]).viewingIDs == [nil])
  }
}

extension Pairing {
  fileprivate var viewingIDs: [Viewing.ID?] { pairs.map { pair in pair.trace?.viewingID } }
}
