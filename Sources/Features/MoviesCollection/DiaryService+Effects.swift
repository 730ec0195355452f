import MovieSwiftCore
import Platform

/// The actions that log, edit and remove a viewing, each with what that does to the viewing's film.
extension DiaryService {
  func logging(_ viewing: Viewing, of film: Film, liking isLiked: Bool?) throws -> [MoviesAction] {
    var effects = ViewingEffects()
    effects.markedSeen = try library.entry(for: film.id, on: .builtIn(.seen)) == nil
    if let wish = try library.entry(for: film.id, on: .builtIn(.wishlist)) {
      effects.endedWish = ViewingEffects.Wish(wish, at: try library.position(of: film.id, on: .builtIn(.wishlist)))
    }
    effects.liked = try isLiked == true && !hasLikeOfItsOwn(film.id)
    return [.logViewing(viewing, of: film, on: clock.today)] + liking(film, isLiked)
      + [.noteEffects(effects, ofViewing: viewing.id, of: film.id)]
  }

  func editing(_ viewing: Viewing, of film: Film, liking isLiked: Bool?) throws -> [MoviesAction] {
    let actions = [.editViewing(viewing, of: film.id)] + liking(film, isLiked)
    guard isLiked == true, try library.entry(for: film.id, on: .builtIn(.liked)) == nil,
      var effects = try library.record(film.id)?[effectsOf: viewing.id]
    else { return actions }
    effects.liked = true
    return actions + [.noteEffects(effects, ofViewing: viewing.id, of: film.id)]
  }

  func removing(_ entries: [DiaryEntry]) throws -> [MoviesAction] {
    let byFilm = Dictionary(grouping: entries, by: \.film.id)
    // Each wish returns to the position that it had, so the one that was ended last must return first.
    let films = entries.sorted(on: { -$0.viewing.id }).map(\.film.id).uniqued()
    return try films.flatMap { film in
      let viewings = byFilm[film, default: []].map(\.viewing.id)
      guard let record = try library.record(film) else {
        return viewings.map { MoviesAction.removeViewing($0, of: film) }
      }
      let traces = try library.provenance(ofRows: library.matchDecisions(for: [film]).keys).values.flatMap(\.traces)
      return try ViewingRemoval(of: viewings, from: record, traces: traces).actions(on: clock.today)
    }
  }

  /// Whether the film is liked, and no viewing is the reason.
  private func hasLikeOfItsOwn(_ film: MovieID) throws -> Bool {
    guard try library.entry(for: film, on: .builtIn(.liked)) != nil, let record = try library.record(film) else {
      return false
    }
    return !record.viewings.contains { record[effectsOf: $0.id].liked }
  }

  private func liking(_ film: Film, _ isLiked: Bool?) -> [MoviesAction] {
    guard let isLiked else { return [] }
    return [isLiked ? .add(film, to: .builtIn(.liked), on: clock.today) : .remove(film.id, from: .builtIn(.liked))]
  }
}
