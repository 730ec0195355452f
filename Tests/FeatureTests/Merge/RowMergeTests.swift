import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesMerge
@testable import TestSupport

/// The merge alone, with claims made by hand and no reader.
struct RowMergeTests {
  struct Collection {
    var state = MoviesState()
    var conflicts: [String] = []

    var account: String { state.account(of: alien.id) }

    /// The source has all of its viewings, reviews and ratings.
    mutating func hear(
      _ claims: Claim..., from service: String = "one", as standing: SourcePermissions.Standing = .newer(.allowed)
    ) {
      var source = RowSource(service: service)
      source.coverage.wholeKinds = [.viewings, .reviews, .ratings]
      var merge = RowMerge(into: state, ids: state.baseline.revision.lastIDs)
      let key = RowKey.key("alien", in: service)
      let decision = MatchDecision(source: service, clue: FilmClue(title: "Alien"), film: alien.id, basis: .byTitle)
      merge.working.decide(decision, forRow: key)
      merge.merge(claims, ofRow: key, about: alien, by: SourcePermissions(of: source, standing: standing))
      state = merge.working.finished()
      conflicts = merge.conflicts.map(\.words)
    }

    mutating func edit(_ action: MoviesAction) throws { state = try state.after([action]) }
  }

  static func watched(_ day: String, _ review: String? = nil) -> Claim {
    .watched(ViewingClaim(key: "https://example.org/1", date: CalendarDate(day), review: review))
  }

  static func rated(_ stars: Double) -> Claim { .rated(Rating(stars: stars)) }

  @Test(arguments: [
    (SourcePermissions.Standing.newer(.allowed), ""), (.newer(.none), "rated 4"), (.newer(.heldBack), "rated 4"),
    (.unproven, "rated 4"), (.older, "rated 4"), (.edited, "rated 4"),
  ])
  func `only a newer whole removes`(standing: SourcePermissions.Standing, left: String) {
    var collection = Collection()
    collection.hear(Self.rated(4))
    collection.hear(as: standing)
    #expect(collection.account == left)
  }

  @Test func `it removes only what it alone brought`() throws {
    var collection = Collection()
    collection.hear(Self.rated(4))
    collection.hear(Self.rated(4), from: "two")
    collection.hear()
    #expect(collection.account == "rated 4")
    collection.hear(from: "two")
    #expect(collection.account == "")

    try collection.edit(stars(4))
    collection.hear(Self.rated(4))
    collection.hear()
    #expect(collection.account == "rated 4, seen")
  }

  @Test func `each field of a viewing is merged by itself`() throws {
    var collection = Collection()
    collection.hear(Self.watched("2020-01-01", "Tense"))
    try collection.edit(.editViewing(Viewing(id: 1, date: CalendarDate("2020-01-01"), note: "Mine"), of: alien.id))
    collection.hear(Self.watched("2020-02-02", "Tense"))
    #expect(collection.account == "2020-02-02 Mine, seen" && collection.conflicts == [])
    collection.hear(Self.watched("2020-02-02", "Theirs"))
    #expect(collection.account == "2020-02-02 Mine, seen" && collection.conflicts.count == 1)
  }

  @Test func `a viewing that the user removed stays removed, whatever the source does to it`() throws {
    var collection = Collection()
    collection.hear(Self.watched("2020-01-01"))
    try collection.edit(.removeViewing(1, of: alien.id))
    collection.hear(Self.watched("2020-01-01", "New"))
    #expect(collection.account == "seen" && collection.conflicts.count == 1)
  }

  @Test(arguments: 1...20 * effort)
  func `hearing the same twice is hearing it once`(seed: Int) throws {
    var random = Seeded(seed)
    var collection = Collection()
    for _ in 1...30 {
      let viewing = Self.watched("2020-01-0\(random.number(1...3))", random.pick([nil, "One", "Two"]))
      let other = random.pick([Self.rated(3), Self.rated(4), .noted("Note \(random.number(1...2))"), .seen()])
      let (service, standing) = (
        random.pick(["one", "two"]), random.pick([SourcePermissions.Standing.newer(.allowed), .older, .unproven])
      )
      collection.hear(viewing, other, from: service, as: standing)
      let once = collection.state
      collection.hear(viewing, other, from: service, as: standing)
      try #require(collection.state.records == once.records && collection.state.seen == once.seen)
      if random.chance(3) { try collection.edit(random.chance(2) ? stars(1) : .setNote(alien, to: "Mine")) }
    }
  }
}
