import Platform

let syncReducer: Reducer<[String: SyncState], MoviesAction> = Reducer { action in
  switch action {
  case .chooseForSync(let list, let isChosen):
    return [
      .row(SyncState.key) { row in
        var state = row ?? SyncState()
        state.chosen = isChosen ? (state.chosen + [list]).uniqued() : state.chosen.filter { $0 != list }
        // If the list is chosen again later, it starts over with a sync that only adds.
        if !isChosen { state.base?.members[list.uuidString] = nil }
        row = state == SyncState() ? nil : state
      }
    ]
  case .noteRemovals(let films): return [.row(SyncState.key) { $0?.base?.noteRemovals(films) }]
  default: return []
  }
}

extension MoviesState {
  /// An empty sync state is not stored.
  package var syncState: SyncState {
    get { sync[SyncState.key] ?? SyncState() }
    set { sync[SyncState.key] = newValue == SyncState() ? nil : newValue }
  }

  /// Call this after an undo has brought back an earlier base. What was removed at TMDB since then must not be removed
  /// twice, since it may have been added there again.
  mutating func forgetRemovals(sentBy later: SyncState.Base) {
    guard var base = syncState.base, base.account == later.account else { return }
    for (list, films) in base.members {
      guard let stayed = later.members[list], let here = ListID(list).flatMap({ self[$0] }) else { continue }
      base.members[list] = films.filter(Set(stayed + here.movies.compactMap(\.tmdbID)).contains)
    }
    base.ratings = base.ratings.filter { later.ratings[$0.key] != nil || records[.tmdb($0.key)]?.rating != nil }
    syncState.base = base
  }
}
