import Foundation
import Testing

@testable import AccountSync
@testable import MovieSwiftCore

struct SyncMergeTests {
  /// The favourites on each side, and the edits and base that follow from them.
  struct SetRow: CustomTestStringConvertible {
    let shows: String
    var last: [Int] = []
    var ours: [Int] = []
    var theirs: [Int] = []
    /// What an earlier sync set out to remove at TMDB before it was cut off.
    var removing: [Int] = []
    var unknown: [Int] = []
    var here: [SyncMerge.Edit] = []
    var there: [SyncMerge.Edit] = []
    let next: [Int]

    var testDescription: String { shows }
  }

  static let setRows: [SetRow] = [
    SetRow(
      shows: "a first sync only adds, in each side's order", ours: [4, 2, 1], theirs: [5, 2, 3],
      here: [add(5), add(3)], there: [add(4), add(1)], next: [1, 2, 3, 4, 5]),
    SetRow(shows: "nothing changed, nothing to do", last: [1], ours: [1], theirs: [1], next: [1]),
    SetRow(shows: "a film added on both sides needs no edit", ours: [1], theirs: [1], next: [1]),
    SetRow(shows: "a film removed here is removed there", last: [1], theirs: [1], there: [remove(1)], next: []),
    SetRow(shows: "a film removed there is removed here", last: [1], ours: [1], here: [remove(1)], next: []),
    SetRow(shows: "a film removed on both sides needs no edit", last: [1], next: []),
    SetRow(
      shows: "a film put back here after a cut-off removal is sent again", last: [1], ours: [1], removing: [1],
      there: [add(1)], next: [1]),
    SetRow(
      shows: "a film that TMDB has dropped is neither sent nor missed", last: [1], ours: [1], unknown: [1], next: []),
    SetRow(shows: "a dropped film that comes back is synced again", ours: [1], theirs: [1], unknown: [1], next: [1]),
  ]

  @Test(arguments: setRows)
  func `each side gets the other's additions and removals`(row: SetRow) {
    let merge = SyncMerge(
      local: SyncSide(sets: [.favourites: row.ours]),
      remote: SyncSide(sets: [.favourites: row.theirs]),
      base: SyncState.Base(
        account: 7, members: ["liked": row.last], unknown: row.unknown, removing: ["liked": row.removing]))
    #expect(merge.here == row.here)
    #expect(merge.there == row.there)
    #expect(merge.base.members["liked"] == row.next)
  }

  /// One film's rating of 10 on each side, and what follows from them.
  struct RatingRow: CustomTestStringConvertible {
    let shows: String
    var last: SyncState.Base.Ratings?
    var ours: Double?
    var theirs: Double?
    var wasRemoving = false
    var isUnknown = false
    var here: [SyncMerge.Edit] = []
    var there: [SyncMerge.Edit] = []
    var conflicts: [Int] = []
    let next: SyncState.Base.Ratings?

    var testDescription: String { shows }
  }

  static let ratingRows: [RatingRow] = [
    RatingRow(shows: "a new rating here is sent", ours: 8, there: [.rate(1, 8)], next: pair(8, 8)),
    RatingRow(shows: "a new rating there is taken", theirs: 8, here: [.rate(1, 8)], next: pair(8, 8)),
    RatingRow(
      shows: "a finer rating is rounded here and left there", theirs: 7.5, here: [.rate(1, 8)], next: pair(8, 7.5)),
    RatingRow(shows: "TMDB's lowest rating is half a star", theirs: 0.5, here: [.rate(1, 1)], next: pair(1, 0.5)),
    RatingRow(shows: "a rounded copy is not sent back", last: pair(8, 7.5), ours: 8, theirs: 7.5, next: pair(8, 7.5)),
    RatingRow(shows: "ratings that differ by rounding are one opinion", ours: 7, theirs: 7.5, next: pair(7, 7.5)),
    RatingRow(
      shows: "a move here to the other rounding is sent", last: pair(8, 7.5), ours: 7, theirs: 7.5,
      there: [.rate(1, 7)], next: pair(7, 7)),
    RatingRow(
      shows: "a change there that rounds the same needs no edit", last: pair(8, 8), ours: 8, theirs: 7.5,
      next: pair(8, 7.5)),
    RatingRow(
      shows: "a change there is taken", last: pair(8, 8), ours: 8, theirs: 4, here: [.rate(1, 4)], next: pair(4, 4)),
    RatingRow(
      shows: "the same change on both sides needs no edit", last: pair(8, 8), ours: 4, theirs: 4, next: pair(4, 4)),
    RatingRow(
      shows: "of two different changes, the one here wins", last: pair(8, 8), ours: 10, theirs: 4,
      there: [.rate(1, 10)], conflicts: [1], next: pair(10, 10)),
    RatingRow(
      shows: "a change here wins over a removal there", last: pair(8, 8), ours: 10, there: [.rate(1, 10)],
      conflicts: [1], next: pair(10, 10)),
    RatingRow(
      shows: "a removal here wins over a change there", last: pair(8, 8), theirs: 4, there: [.rate(1, nil)],
      conflicts: [1], next: nil),
    RatingRow(shows: "a removal here is sent", last: pair(8, 8), theirs: 8, there: [.rate(1, nil)], next: nil),
    RatingRow(shows: "a removal there is taken", last: pair(8, 8), ours: 8, here: [.rate(1, nil)], next: nil),
    RatingRow(shows: "a removal on both sides needs no edit", last: pair(8, 8), next: nil),
    RatingRow(
      shows: "a rating put back here after a cut-off removal is sent again", last: pair(8, 8), ours: 8,
      wasRemoving: true, there: [.rate(1, 8)], next: pair(8, 8)),
    RatingRow(
      shows: "the rating of a film that TMDB has dropped stays here", last: pair(8, 8), ours: 8, isUnknown: true,
      next: nil),
  ]

  @Test(arguments: ratingRows)
  func `a rating follows the side that changed it`(row: RatingRow) {
    var local = SyncSide()
    local.ratings[1] = row.ours
    var remote = SyncSide()
    remote.ratings[1] = row.theirs
    var base = SyncState.Base(account: 7, unknown: row.isUnknown ? [1] : [])
    base.ratings[1] = row.last
    if row.wasRemoving { base.removing = [SyncState.Base.ratingsKey: [1]] }

    let merge = SyncMerge(local: local, remote: remote, base: base)
    #expect(merge.here == row.here)
    #expect(merge.there == row.there)
    #expect(merge.conflicts == row.conflicts)
    #expect(merge.base.ratings[1] == row.next)
  }

  /// A film that was in `set` on both sides at the last sync, still is here, and has been rated since.
  struct RatedMemberRow: CustomTestStringConvertible {
    let shows: String
    let set: SyncedSet
    var ourRating: Double?
    var theirRating: Double?
    let isStillThere: Bool
    var here: [SyncMerge.Edit] = []
    var there: [SyncMerge.Edit] = []

    var testDescription: String { shows }
  }

  static let ratedMemberRows: [RatedMemberRow] = [
    RatedMemberRow(
      shows: "a film is put back on the watchlist after its rating is sent", set: .watchlist, ourRating: 8,
      isStillThere: true, there: [.rate(1, 8), .add(1, to: .watchlist)]),
    RatedMemberRow(
      shows: "a film that a rating there knocked off is put back", set: .watchlist, theirRating: 8, isStillThere: false,
      here: [.rate(1, 8)], there: [.add(1, to: .watchlist)]),
    RatedMemberRow(
      shows: "a film rated on both sides is put back only once", set: .watchlist, ourRating: 8, theirRating: 2,
      isStillThere: false, there: [.rate(1, 8), .add(1, to: .watchlist)]),
    RatedMemberRow(
      shows: "a rating here does not undo a removal there", set: .watchlist, ourRating: 8, isStillThere: false,
      here: [.remove(1, from: .watchlist)], there: [.rate(1, 8)]),
    RatedMemberRow(
      shows: "a favourite needs no putting back", set: .favourites, ourRating: 8, isStillThere: true,
      there: [.rate(1, 8)]),
    RatedMemberRow(
      shows: "a rating does not explain a missing favourite", set: .favourites, theirRating: 8, isStillThere: false,
      here: [.rate(1, 8), remove(1)]),
  ]

  @Test(arguments: ratedMemberRows)
  func `a rating never costs a film its place on the watchlist`(row: RatedMemberRow) {
    var local = SyncSide(sets: [row.set: [1]])
    local.ratings[1] = row.ourRating
    var remote = SyncSide(sets: [row.set: row.isStillThere ? [1] : []])
    remote.ratings[1] = row.theirRating
    let base = SyncState.Base(account: 7, members: [row.set.listID.description: [1]])

    let merge = SyncMerge(local: local, remote: remote, base: base)
    #expect(merge.here == row.here)
    #expect(merge.there == row.there)
  }

  @Test func `a chosen list that TMDB does not have yet is sent whole`() {
    let list = SyncedSet.list(UUID())
    let merge = SyncMerge(local: SyncSide(sets: [list: [2, 1]]), remote: SyncSide(), base: SyncState.Base(account: 7))
    #expect(merge.there == [.add(2, to: list), .add(1, to: list)])
  }

  @Test func `the next base keeps the account, its lists and the films still unknown, but no removals`() {
    let old = SyncState.Base(account: 7, remoteLists: ["a": 80], unknown: [2, 1], removing: ["liked": [3]])
    let merge = SyncMerge(local: SyncSide(), remote: SyncSide(sets: [.watchlist: [2]]), base: old)
    #expect(merge.base == SyncState.Base(account: 7, remoteLists: ["a": 80], unknown: [1]))
  }
}

private func add(_ film: Int) -> SyncMerge.Edit { .add(film, to: .favourites) }

private func remove(_ film: Int) -> SyncMerge.Edit { .remove(film, from: .favourites) }

private func pair(_ here: Int, _ there: Double) -> SyncState.Base.Ratings {
  SyncState.Base.Ratings(here: here, there: there)
}
