import MovieSwiftCore
import Platform

extension SyncReading {
  /// The library's side of a sync, with what that sync saw. Pure.
  ///
  /// Refused if anything that syncs has changed since it was read, for the plan's account of it would be false.
  func patch(making edits: [SyncMerge.Edit], in baseline: PartialState, on day: CalendarDate, summary: String) throws
    -> GuardedPatch
  {
    guard baseline.state.syncSide == state.syncSide, baseline.state.syncState == state.syncState else {
      throw Problem(
        .failed, "The collection changed during the sync, so its part here was not made.",
        "Run `movies sync` again to finish it.")
    }
    let actions = edits.map { action(for: $0, on: day) }
    var next = try moviesStateReducer(state: baseline.state, action: .group(actions, summary: summary))
    next.syncState = sync
    return GuardedPatch(from: baseline, to: next, summary: summary, origin: .imported)
  }

  private func action(for edit: SyncMerge.Edit, on day: CalendarDate) -> MoviesAction {
    switch edit {
    case .add(let number, let set): .add(film(number), to: set.listID, on: day)
    case .remove(let number, let set): .remove(.tmdb(number), from: set.listID)
    case .rate(let number, let value): .rate(film(number), value.map { Rating(nearest: $0, outOf: 10) }, on: day)
    }
  }
}

extension [SyncMerge.Edit] {
  /// As `SyncState.Base.removing` has them.
  var removalsByList: [String: [Int]] {
    var films: [String: [Int]] = [:]
    for edit in self where edit.isRemoval {
      let key = if case .remove(_, let set) = edit { set.listID.description } else { SyncState.Base.ratingsKey }
      films[key, default: []].append(edit.film)
    }
    return films
  }
}
