import MovieSwiftCore
import Platform

/// Merges the new claims of a source that every sync reads. Its viewings stand in for ones that the user would have
/// logged by hand, and nobody looks at its rows first.
extension RowMerge {
  mutating func addFollowed(_ given: Claim, _ placement: Placement, in subject: Subject) -> Outcome {
    let film = subject.film.id
    var claim = given
    let isJoining =
      placement.viewing != nil || claim.viewing.flatMap { working.viewing(onDayOf: $0, of: film, placement) } != nil
    if !isJoining, let removed = removedItem(claimedBy: claim, in: subject) {
      return Outcome(trace: Trace(claim, viewingID: removed.viewingID))
    }
    // A server's count is poor evidence of a rewatch. It changes no viewing that is here, and the diary adds to it.
    if subject.permissions.source.kind == .server, let day = claim.viewing?.date {
      let hasEarlier = working.state.records[film]?.viewings.contains { $0.date?.packed ?? 0 < day.packed } == true
      claim.changeViewing { $0.isRewatch = !isJoining && ($0.isRewatch || hasEarlier) }
    }

    let outcome = add(claim, placement, in: subject)
    guard outcome.trace.wasCreatedBySource else { return outcome }
    if claim.slot == .rating { working.markSeen(film) }
    if let id = outcome.trace.viewingID, let viewing = claim.viewing,
      let day = viewing.possibleDays?.upperBound ?? viewing.date
    {
      working.endWish(for: film, byViewing: id, on: day)
    }
    return outcome
  }

  /// Finds the trace of the same item in another row of the film, if the user has removed that item since.
  private func removedItem(claimedBy claim: Claim, in subject: Subject) -> Trace? {
    let isServer = subject.permissions.source.kind == .server
    // A file or a feed holds the user's own words, so these give way only to what a followed source once brought.
    let rows = working.rows(of: subject.film.id).filter { key in
      let source = working.state.matchDecisions[key].flatMap { working.state.importSources[$0.source] }
      return key != subject.key && (isServer || source?.followedSince != nil)
    }
    return rows.flatMap(working.traces(ofRow:)).first { trace in
      let isSame =
        switch claim.value {
        case .viewing(let viewing): trace.lastSeen.viewing.flatMap { SameViewing(viewing, $0) } != nil
        case .rating(let rating, _): trace.slot == .rating && (isServer || trace.lastSeen.rating == rating)
        case .entry: trace.slot == claim.slot && (claim.slot == .seen || claim.slot == .list(.builtIn(.liked)))
        case .note, .copy: false
        }
      return isSame && working.current(trace, of: subject.film.id) == nil
    }
  }
}

extension WorkingState {
  /// Takes the film off the wishlist, unless it may have been put there after the viewing.
  fileprivate mutating func endWish(for film: MovieID, byViewing id: Viewing.ID, on day: CalendarDate) {
    let wishlist = ListID.builtIn(.wishlist)
    guard let wish = entry(for: film, on: wishlist), let added = wish.added, added <= day else { return }
    let index = state[wishlist]?.entries.firstIndex { $0.movie == film } ?? 0
    state.records[film]?[effectsOf: id].endedWish = ViewingEffects.Wish(wish, at: index + 1)
    remove(film, from: wishlist)
  }
}
