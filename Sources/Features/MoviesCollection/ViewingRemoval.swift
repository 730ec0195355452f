import MovieSwiftCore
import Platform

/// Plans the removal of one film's viewings and what they caused. What the film had before them stays, and so does what
/// a source says of it outright.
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
    guard let remaining = try moviesStateReducer(state: state, action: .group(actions, summary: "")).records[film.id]
    else {
      return actions
    }

    let losesRating = losesRating(leaving: remaining)
    if losesRating { actions.append(.rate(film, nil, on: today)) }
    var effects = ids.sorted().map { record[effectsOf: $0] }.reduce(ViewingEffects()) { all, next in all.adding(next) }
    let isLikedOtherwise =
      isStated(.list(.builtIn(.liked))) || remaining.viewings.contains { remaining[effectsOf: $0.id].liked }
    if effects.liked, !isLikedOtherwise { actions.append(.remove(film.id, from: .builtIn(.liked))) }
    effects.liked = false

    if let heir = remaining.viewings.first {
      // The film is still seen and no longer wanted, and that is now another viewing's doing.
      return actions + [.noteEffects(effects.adding(remaining[effectsOf: heir.id]), ofViewing: heir.id, of: film.id)]
    }
    let isRated = remaining.rating != nil && !losesRating
    let staysSeen = isRated || isStated(.seen) || !effects.markedSeen && !wasImpliedByImport(.seen)
    if !staysSeen { actions.append(.remove(film.id, from: .builtIn(.seen))) }
    if let wish = effects.endedWish, !staysSeen || !effects.markedSeen {
      actions.append(.restoreWish(wish, of: film.id))
    }
    return actions
  }

  /// Whether the rating came only from the removed viewings. If the film had one before, the reducer restores that.
  private func losesRating(leaving remaining: FilmRecord) -> Bool {
    guard let rating = remaining.rating, !remaining.viewings.contains(where: { $0.rating == rating }) else {
      return false
    }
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
