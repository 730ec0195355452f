import MovieSwiftCore
import Platform

/// Takes viewings from one film, with what they caused. What the film had before them stays, and so does what a source
/// says of it outright. Pure.
struct ViewingRemoval {
  private let ids: [Viewing.ID]
  private let record: FilmRecord
  /// What sources have said of the film.
  private let traces: [Trace]

  private var film: Film { record.film }

  init(of ids: [Viewing.ID], from record: FilmRecord, traces: [Trace]) {
    self.ids = ids
    self.record = record
    self.traces = traces
  }

  func actions(on today: CalendarDate) throws -> [MoviesAction] {
    var actions = ids.map { MoviesAction.removeViewing($0, of: film.id) }
    var state = MoviesState()
    state.records[film.id] = record
    guard let left = try moviesStateReducer(state: state, action: .group(actions, summary: "")).records[film.id] else {
      return actions
    }

    let losesRating = losesRating(leaving: left)
    if losesRating { actions.append(.rate(film, nil, on: today)) }
    var effects = ids.sorted().map { record[effectsOf: $0] }.reduce(ViewingEffects()) { all, next in all.adding(next) }
    let isLikedOtherwise = isStated(.list(.builtIn(.liked))) || left.viewings.contains { left[effectsOf: $0.id].liked }
    if effects.liked, !isLikedOtherwise { actions.append(.remove(film.id, from: .builtIn(.liked))) }
    effects.liked = false

    if let heir = left.viewings.first {
      // The film is still seen and no longer wanted, and that is now another viewing's doing.
      return actions + [.noteEffects(effects.adding(left[effectsOf: heir.id]), ofViewing: heir.id, of: film.id)]
    }
    let isRated = left.rating != nil && !losesRating
    let staysSeen = isRated || isStated(.seen) || !effects.markedSeen && !wasImpliedByImport(.seen)
    if !staysSeen { actions.append(.remove(film.id, from: .builtIn(.seen))) }
    if let wish = effects.endedWish, !staysSeen || !effects.markedSeen {
      actions.append(.restoreWish(wish, of: film.id))
    }
    return actions
  }

  /// The reducer gives back any rating that the film had before. This is for a film that had none.
  private func losesRating(leaving left: FilmRecord) -> Bool {
    guard let rating = left.rating, !left.viewings.contains(where: { $0.rating == rating }) else { return false }
    let removed = record.viewings.filter { ids.contains($0.id) }
    guard removed.contains(where: { $0.rating == rating }), !isStated(.rating, as: rating) else { return false }
    let changes = removed.compactMap { record.causes(of: $0.id)?.ratingChange }
    return changes.contains { $0.before == nil } || changes.isEmpty && wasImpliedByImport(.rating, as: rating)
  }

  private func isStated(_ slot: Claim.Slot, as rating: Rating? = nil) -> Bool {
    traces.contains { $0.slot == slot && $0.lastSeen.rating == rating && !$0.lastSeen.isImplied }
  }

  private func wasImpliedByImport(_ slot: Claim.Slot, as rating: Rating? = nil) -> Bool {
    traces.contains {
      $0.slot == slot && $0.lastSeen.rating == rating && $0.lastSeen.isImplied && $0.wasCreatedBySource
    }
  }
}
