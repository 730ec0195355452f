import Platform

/// A three-way merge of what is here and what is at TMDB, against what the last sync saw. Pure.
///
/// With no base, nothing can have been removed, so it only adds. Merging what a cut-off run left behind gives the
/// rest of that run's plan, because a change that both sides already have is no change.
struct SyncMerge: Equatable, Sendable {
  enum Edit: Equatable, Sendable {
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
    base = SyncState.Base(account: old.account, remoteLists: old.remoteLists)
    let atTMDB = Set(remote.sets.values.joined()).union(remote.ratings.keys)
    let unknown = Set(old.unknown).subtracting(atTMDB)
    base.unknown = unknown.sorted()

    var ratedThere: Set<Int> = []
    for film in Set(local.ratings.keys).union(remote.ratings.keys).union(old.ratings.keys).subtracting(unknown).sorted()
    {
      let last = old.ratings[film] ?? SyncState.Base.Ratings()
      let theirs = remote.ratings[film] ?? (remote.hasPartialRatings ? last.there : nil)
      if theirs != nil, theirs != last.there { ratedThere.insert(film) }
      mergeRating(of: film, ours: local.ratings[film], theirs: theirs, last: last)
    }
    let sent = Set(there.filter { !$0.isRemoval }.map(\.film))

    for (set, ours) in local.sets.sorted(on: \.key.listID.description) {
      let theirs = remote.sets[set] ?? []
      let (isHere, isThere, last) = (Set(ours), Set(theirs), Set(old.members[set.listID.description] ?? []))
      var members: [Int] = []
      for film in (ours + theirs).uniqued() where !unknown.contains(film) {
        // TMDB may have dropped it from the watchlist only because it was rated.
        let wasKnockedOff = set == .watchlist && ratedThere.contains(film)
        switch (isHere.contains(film), isThere.contains(film), last.contains(film)) {
        case (false, _, true):
          there.append(.remove(film, from: set))
          continue
        case (true, false, true) where remote.partialSets.contains(set) && !wasKnockedOff: break
        case (true, false, true) where !wasKnockedOff:
          here.append(.remove(film, from: set))
          continue
        case (true, false, _): there.append(.add(film, to: set))
        case (false, _, false): here.append(.add(film, to: set))
        case (true, true, _): break
        }
        if set == .watchlist, sent.contains(film), there.last != .add(film, to: set) {
          there.append(.add(film, to: set))
        }
        members.append(film)
      }
      // What a partial read hides may still be there, and a removal made here must reach it.
      for film in last.subtracting(isHere).subtracting(isThere).sorted() where remote.partialSets.contains(set) {
        there.append(.remove(film, from: set))
      }
      base.members[set.listID.description] = members.sorted()
    }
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
