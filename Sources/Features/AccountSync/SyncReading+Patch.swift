import MovieSwiftCore
import Platform

extension SyncReading {
  /// Returns the patch that makes the library's edits and records what this sync saw.
  ///
  /// It throws if any synced data has changed since it was read, because the plan would then be wrong.
  func patch(making edits: [SyncMerge.Edit], in current: PartialState, on day: CalendarDate, summary: String) throws
    -> GuardedPatch
  {
    guard current.state.syncSide == state.syncSide, current.state.syncState == state.syncState else {
      throw Problem(
        .failed, "The collection changed during the sync, so its part here was not made.",
        "Run `movies sync` again to finish it.")
    }
    let actions = edits.map { action(for: $0, on: day) }
    var next = try moviesStateReducer(state: current.state, action: .group(actions, summary: summary))
    next.syncState = sync
    return GuardedPatch(from: current, to: next, summary: summary, origin: .imported)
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
  /// The removed films, keyed as in `SyncState.Base.removing`.
  var removalsByList: [String: [Int]] {
    var films: [String: [Int]] = [:]
    for edit in self where edit.isRemoval {
      let key = if case .remove(_, let set) = edit { set.listID.description } else { SyncState.Base.ratingsKey }
      films[key, default: []].append(edit.film)
    }
    return films
  }
}
