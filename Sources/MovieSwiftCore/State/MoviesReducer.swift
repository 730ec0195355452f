import Platform

/// The state after an action. Pure: it touches no clock, disk or network. It throws a `Problem` to refuse.
public func moviesStateReducer(state: MoviesState, action: MoviesAction) throws -> MoviesState {
  let next = try rootReducer(state, action)
  try next.requireOwnIDs(for: action.loggedViewings)
  return next
}

/// Each kind of data has a small reducer, and every action is offered to all of them.
let rootReducer: Reducer<MoviesState, MoviesAction> = Reducer.combine(
  moviesReducer.scoped(to: \.movies),
  recordsReducer.scoped(to: \.records),
  viewingEffectsReducer.scoped(to: \.records),
  restoredWishesReducer.scoped(to: \.wishlist),
  matchDecisionsReducer.scoped(to: \.matchDecisions),
  typedProvenanceReducer.scoped(to: \.provenance),
  customListsReducer.scoped(to: \.customLists),
  builtInListReducer(.wishlist).scoped(to: \.wishlist),
  builtInListReducer(.seen).scoped(to: \.seen),
  builtInListReducer(.liked).scoped(to: \.liked),
  fanClubReducer.scoped(to: \.fanClub),
  filtersReducer.scoped(to: \.filters),
  copiesReducer.scoped(to: \.copies),
  ownFactsReducer.scoped(to: \.ownFacts),
  friendsReducer.scoped(to: \.friends),
  goalsReducer.scoped(to: \.goals),
  syncReducer.scoped(to: \.sync),
  Reducer.combine(DataKinds.userRows.map { $0.forgettingReducer }),
  wholeStateReducer
).handling(\.flattened)

/// The few actions that cut across all kinds of data.
private let wholeStateReducer: Reducer<MoviesState, MoviesAction> = Reducer { action in
  switch action {
  case .overwrite(let replacement):
    return [
      .whole { state in
        try replacement.validate()
        state = replacement
        state.syncState.base = nil
      }
    ]
  case .apply(let change):
    return [
      .whole { state in
        guard change.patch.fits(state) else { throw Problem.writeConflict }
        change.patch.apply(to: &state)
      }
    ]
  case .undo(let step):
    return [
      .whole { state in
        step.patch.reversed.apply(to: &state)
        if let later = step.patch.after.syncState.base { state.forgetRemovals(sentBy: later) }
      }
    ]
  case .redo(let step): return [.whole { step.patch.apply(to: &$0) }]
  default: return []
  }
}
