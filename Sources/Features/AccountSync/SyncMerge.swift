import MovieSwiftCore
import MoviesMerge
import Platform

/// A pure three-way merge of the library ("here") and the TMDB account ("there"), against what the last sync saw.
///
/// With no base nothing can have been removed, so the merge only adds. Merging after an interrupted run gives the rest
/// of that run's plan, because a change that both sides already have needs no edit.
package struct SyncMerge: Equatable, Sendable {
  package enum Edit: Equatable, Sendable {
    case add(Int, to: SyncedSet)
    case remove(Int, from: SyncedSet)
    /// Sets a rating out of 10, or removes it if the value is nil.
    case rate(Int, Double?)

    var film: Int {
      switch self {
      case .add(let film, _), .remove(let film, _), .rate(let film, _): film
      }
    }

    /// The custom list that the edit changes, or nil for any other edit.
    var list: CustomList.ID? {
      switch self {
      case .add(_, .list(let id)), .remove(_, .list(let id)): id
      default: nil
      }
    }

    var isRemoval: Bool {
      switch self {
      case .remove, .rate(_, nil): true
      default: false
      }
    }
  }

  /// The edits to make in the library.
  private(set) var here: [Edit] = []
  /// The edits to send to TMDB. Ratings come first, since rating a film may take it off the watchlist.
  private(set) var there: [Edit] = []
  private(set) var conflicts: [Int] = []
  /// What the next sync is to start from, once all the edits are made.
  private(set) var base: SyncState.Base

  init(local: SyncSide, remote: SyncSide, base old: SyncState.Base) {
    let atTMDB = Set(remote.sets.values.joined()).union(remote.ratings.keys)
    let unknown = Set(old.unknown).subtracting(atTMDB)
    base = SyncState.Base(account: old.account, remoteLists: old.remoteLists, unknown: unknown.sorted())

    let ratings = Self.ratings(local: local, remote: remote, base: old, leavingOut: unknown)
    for sides in ratings { merge(sides) }
    let ratedThere = ratings.filter { sides in sides.theirs != nil && sides.hasChangedThere }.map(\.film)
    let ratingsToSend = there.filter { edit in !edit.isRemoval }.map(\.film)

    for (set, ours) in local.sets.sorted(on: \.key.listID.description) {
      let key = set.listID.description
      var sides = SetSides(
        ours: ours.filter { film in !unknown.contains(film) },
        theirs: remote.sets[set] ?? [],
        last: Set(old.members[key] ?? []),
        excused: Set(old.removing?[key] ?? []))
      if set == .watchlist {
        // TMDB may drop a film from the watchlist when it is rated.
        sides.excused.formUnion(ratedThere)
        sides.mayBeDropped = Set(ratingsToSend)
      }
      base.members[key] = merge(sides, of: set).sorted()
    }
  }

  /// One set's films here, at TMDB and at the last sync.
  private struct SetSides {
    let ours: [Int]
    let theirs: [Int]
    let last: Set<Int>
    /// Films whose absence at TMDB does not mean that the user removed them.
    var excused: Set<Int>
    /// Films that this sync's own ratings may take off the watchlist, and which are therefore added again.
    var mayBeDropped: Set<Int> = []

    /// Decides what to do about a film that at least one side has.
    func step(for film: Int, isHere: Bool, isThere: Bool) -> Step {
      if isHere && isThere { return .keep }
      let wasThere = last.contains(film) && (isThere || !excused.contains(film))
      if ThreeWay(lastSeen: wasThere, seenNow: isThere, mine: isHere) == .takeTheirs {
        return isThere ? .addHere : .removeHere
      }
      return isHere ? .addThere : .removeThere
    }
  }

  private enum Step { case keep, addHere, addThere, removeHere, removeThere }

  /// Records the edits for one set, and returns the films that both sides will then have.
  private mutating func merge(_ sides: SetSides, of set: SyncedSet) -> [Int] {
    let ours = Set(sides.ours)
    let theirs = Set(sides.theirs)
    var members: [Int] = []
    for film in (sides.ours + sides.theirs).uniqued() {
      let step = sides.step(for: film, isHere: ours.contains(film), isThere: theirs.contains(film))
      switch step {
      case .removeHere: here.append(.remove(film, from: set))
      case .removeThere: there.append(.remove(film, from: set))
      case .keep, .addHere, .addThere:
        members.append(film)
        if step == .addHere { here.append(.add(film, to: set)) }
        if step == .addThere || sides.mayBeDropped.contains(film) { there.append(.add(film, to: set)) }
      }
    }
    return members
  }

  /// One film's rating out of 10: here, at TMDB and at the last sync.
  private struct RatingSides {
    let film: Int
    let ours: Double?
    let theirs: Double?
    let last: SyncState.Base.Ratings

    var hasChangedHere: Bool { ours != last.here.map(Double.init) }
    var hasChangedThere: Bool { theirs != last.there }

    /// TMDB's rating, rounded to the nearest half star.
    var theirsRounded: Double? { theirs.map { mark in Double(Rating(nearest: mark, outOf: 10).halves) } }

    /// Whether the ratings agree. 7.5 at TMDB agrees with 3.5 or 4 stars, unless the user just moved between those two.
    var isOneOpinion: Bool {
      if ours == theirsRounded { return true }
      guard hasChangedThere, let ours, let theirs else { return false }
      return abs(ours - theirs) < 1
    }
  }

  /// Returns the ratings of every film that is or was rated on either side, in order of id.
  private static func ratings(
    local: SyncSide, remote: SyncSide, base: SyncState.Base, leavingOut unknown: Set<Int>
  ) -> [RatingSides] {
    let rated = Set(local.ratings.keys).union(remote.ratings.keys).union(base.ratings.keys)
    let wasRemoving = Set(base.removing?[SyncState.Base.ratingsKey] ?? [])
    return rated.subtracting(unknown).sorted().map { film in
      var last = base.ratings[film] ?? SyncState.Base.Ratings()
      let theirs = remote.ratings[film]
      // An interrupted sync removed this rating, so its absence is not a change by the user.
      if theirs == nil, wasRemoving.contains(film) { last = SyncState.Base.Ratings() }
      return RatingSides(film: film, ours: local.ratings[film], theirs: theirs, last: last)
    }
  }

  /// Records the edits for one rating. If both sides changed it, the library's rating wins.
  private mutating func merge(_ sides: RatingSides) {
    var ours = sides.ours
    var theirs = sides.theirs
    let agree = sides.hasChangedHere ? sides.isOneOpinion : ours == sides.theirsRounded
    let verdict = ThreeWay(changedThere: sides.hasChangedThere, changedHere: sides.hasChangedHere, agreeing: agree)
    if verdict == .takeTheirs {
      ours = sides.theirsRounded
      here.append(.rate(sides.film, ours))
    } else if sides.hasChangedHere, !agree {
      // Unlike any other source, the account is also written to.
      theirs = ours
      there.append(.rate(sides.film, theirs))
    }
    if verdict == .conflict { conflicts.append(sides.film) }
    guard ours != nil || theirs != nil else { return }
    base.ratings[sides.film] = SyncState.Base.Ratings(here: ours.map(Int.init), there: theirs)
  }
}
