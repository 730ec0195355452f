import Platform

/// The state after an action. Pure: it touches no clock, disk or network. It throws a `Problem` to refuse.
public func moviesStateReducer(state: MoviesState, action: MoviesAction) throws -> MoviesState {
  try rootReducer(state, action)
}

/// Each part of the state has one small reducer, and every action is offered to all of them.
let rootReducer: Reducer<MoviesState, MoviesAction> = Reducer.combine(
  moviesReducer.scoped(to: \.movies),
  pagesReducer.scoped(to: \.pages),
  recordsReducer.scoped(to: \.records),
  customListsReducer.scoped(to: \.customLists),
  builtInListReducer(.wishlist).scoped(to: \.wishlist),
  builtInListReducer(.seen).scoped(to: \.seen),
  builtInListReducer(.liked).scoped(to: \.liked),
  fanClubReducer.scoped(to: \.fanClub),
  filtersReducer.scoped(to: \.filters),
  syncReducer.scoped(to: \.sync),
  wholeStateReducer
).handling(\.flattened)

/// The few actions that cut across all parts.
private let wholeStateReducer: Reducer<MoviesState, MoviesAction> = .combine(
  Reducer { action in
    if case .overwrite(let state) = action {
      return [
        .whole {
          $0 = try state.validated()
          $0.syncState.base = nil
        }
      ]
    }
    switch action.ownKind {
    case .requireUnchanged(let check): return [.whole { try check.require(of: $0) }]
    case .merge(let batch): return [.whole { $0 = try ImportMerge(batch, into: $0).state }]
    case .relink(let links, let ids): return [.whole { $0 = try Relinking(links, in: $0, ids: ids).state }]
    default: return []
    }
  },
  patchReducer.handling { action in
    switch action.ownKind {
    case .undo(let step): [step.patch.reversed]
    case .redo(let step): [step.patch]
    default: []
    }
  },
  Reducer { action in
    guard case .undo(let step) = action.ownKind, let later = step.patch.syncChanges.first?.after?.base else {
      return []
    }
    return [.whole { $0.forgetRemovals(sentBy: later) }]
  }
)
