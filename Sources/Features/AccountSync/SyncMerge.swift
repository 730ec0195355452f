import MovieSwiftCore
import MoviesMerge
import Platform

/// A three-way merge of what is here and what is at TMDB, against what the last sync saw. Pure.
///
/// With no base, nothing can have been removed, so it only adds. Merging what a cut-off run left behind gives the
/// rest of that run's plan, because a change that both sides already have is no change.
package struct SyncMerge: Equatable, Sendable {
  package enum Edit: Equatable, Sendable {
    case add(Int, to: SyncedSet)
    case remove(Int, from: SyncedSet)
    /// Of 10. Nil removes the rating.
    case rate(Int, Double?)

    var film: Int {
      switch self {
      case .add(let film, _), .remove(let film, _), .rate(let film, _): film
      }
    }

    /// Nil unless it is about one of the user's own lists.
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

  private(set) var here: [Edit] = []
  /// Ratings come first, since one may knock its film off the watchlist.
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
        sides.endangered = Set(ratingsToSend)
      }
      base.members[key] = merge(sides, of: set).sorted()
    }
  }

  /// One set's films here, at TMDB and at the last sync.
  private struct SetSides {
    let ours: [Int]
    let theirs: [Int]
    let last: Set<Int>
    /// Films whose absence at TMDB is no removal by the user.
    var excused: Set<Int>
    /// Films that this sync's own ratings may knock off.
    var endangered: Set<Int> = []

    /// For a film that at least one side has.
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

  /// Returns the films that both sides then have.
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
        if step == .addThere || sides.endangered.contains(film) { there.append(.add(film, to: set)) }
      }
    }
    return members
  }

  /// One film's rating, of 10, here, at TMDB and at the last sync.
  private struct RatingSides {
    let film: Int
    let ours: Double?
    let theirs: Double?
    let last: SyncState.Base.Ratings

    var hasChangedHere: Bool { ours != last.here.map(Double.init) }
    var hasChangedThere: Bool { theirs != last.there }

    /// As near to TMDB's rating as half stars can come.
    var theirsRounded: Double? { theirs.map { mark in Double(Rating(nearest: mark, outOf: 10).halves) } }

    /// 7.5 there and 3.5 or 4 stars here are one opinion, unless the user has just moved from one to the other.
    var isOneOpinion: Bool {
      if ours == theirsRounded { return true }
      guard hasChangedThere, let ours, let theirs else { return false }
      return abs(ours - theirs) < 1
    }
  }

  /// For every film that has or had a rating on either side, in the order of their ids.
  private static func ratings(
    local: SyncSide, remote: SyncSide, base: SyncState.Base, leavingOut unknown: Set<Int>
  ) -> [RatingSides] {
    let rated = Set(local.ratings.keys).union(remote.ratings.keys).union(base.ratings.keys)
    let wasRemoving = Set(base.removing?[SyncState.Base.ratingsKey] ?? [])
    return rated.subtracting(unknown).sorted().map { film in
      var last = base.ratings[film] ?? SyncState.Base.Ratings()
      let theirs = remote.ratings[film]
      // An earlier sync removed it and was cut off, so its absence is no change by the user.
      if theirs == nil, wasRemoving.contains(film) { last = SyncState.Base.Ratings() }
      return RatingSides(film: film, ours: local.ratings[film], theirs: theirs, last: last)
    }
  }

  /// Where both sides changed, the rating here wins.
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
