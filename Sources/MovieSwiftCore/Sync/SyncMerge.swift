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

    var ratedThere: Set<Int> = []
    let unrating = Set(old.removing?[SyncState.Base.ratingsKey] ?? [])
    let rated = Set(local.ratings.keys).union(remote.ratings.keys).union(old.ratings.keys)
    for film in rated.subtracting(unknown).sorted() {
      var last = old.ratings[film] ?? SyncState.Base.Ratings()
      let theirs = remote.ratings[film] ?? (remote.hasPartialRatings ? last.there : nil)
      if theirs == nil, unrating.contains(film) { last = SyncState.Base.Ratings() }
      if theirs != nil, theirs != last.there { ratedThere.insert(film) }
      mergeRating(of: film, ours: local.ratings[film], theirs: theirs, last: last)
    }
    let ratedHere = Set(there.filter { !$0.isRemoval }.map(\.film))

    for (set, ours) in local.sets.sorted(on: \.key.listID.description) {
      let key = set.listID.description
      let sides = Sides(
        ours: ours.filter { !unknown.contains($0) }, theirs: remote.sets[set] ?? [], last: Set(old.members[key] ?? []),
        isPartial: remote.partialSets.contains(set),
        // TMDB may drop a film from the watchlist when it is rated.
        excused: Set(old.removing?[key] ?? []).union(set == .watchlist ? ratedThere : []),
        endangered: set == .watchlist ? ratedHere : [])
      base.members[key] = merge(set, sides).sorted()
    }
  }

  /// One set's films here, at TMDB and at the last sync.
  private struct Sides {
    let ours: [Int]
    let theirs: [Int]
    let last: Set<Int>
    let isPartial: Bool
    /// Films whose absence at TMDB is no removal by the user.
    let excused: Set<Int>
    /// Films that this sync's own ratings may knock off.
    let endangered: Set<Int>
  }

  /// Returns the films that both sides then have.
  private mutating func merge(_ set: SyncedSet, _ sides: Sides) -> [Int] {
    let isHere = Set(sides.ours)
    let isThere = Set(sides.theirs)
    var members: [Int] = []
    for film in (sides.ours + sides.theirs).uniqued() {
      switch (isHere.contains(film), isThere.contains(film), sides.last.contains(film)) {
      case (false, _, true):
        there.append(.remove(film, from: set))
        continue
      case (true, false, true) where !sides.excused.contains(film):
        if sides.isPartial { break }
        here.append(.remove(film, from: set))
        continue
      case (true, false, _): there.append(.add(film, to: set))
      case (false, _, false): here.append(.add(film, to: set))
      case (true, true, _): break
      }
      if sides.endangered.contains(film), there.last != .add(film, to: set) { there.append(.add(film, to: set)) }
      members.append(film)
    }
    // What a partial read hides may still be there, and a removal made here must reach it.
    if sides.isPartial {
      there += sides.last.subtracting(isHere).subtracting(isThere).sorted().map { .remove($0, from: set) }
    }
    return members
  }

  private mutating func mergeRating(of film: Int, ours: Double?, theirs: Double?, last: SyncState.Base.Ratings) {
    let (changedHere, changedThere) = (ours != last.here.map(Double.init), theirs != last.there)
    let rounded = theirs.map { Double(Rating(nearest: $0, outOf: 10).halves) }
    // 7.5 there and 3.5 or 4 stars here are one opinion, unless the user has just moved from one to the other.
    let isCopy = ours == rounded || changedThere && ours.flatMap { ours in theirs.map { abs($0 - ours) < 1 } } == true
    var result = (here: ours, there: theirs)
    if changedHere, !isCopy {
      there.append(.rate(film, ours))
      result.there = ours
      if changedThere { conflicts.append(film) }
    } else if changedThere, !changedHere, ours != rounded {
      here.append(.rate(film, rounded))
      result.here = rounded
    }
    if result != (nil, nil) {
      base.ratings[film] = SyncState.Base.Ratings(here: result.here.map(Int.init), there: result.there)
    }
  }
}
