import MovieSwiftCore
import MoviesCollection
import MoviesMerge
import MoviesShelf
import Platform

/// A viewing that is ready to be logged, with what could not be asked about it.
package struct PreparedViewing {
  package var draft: ViewingDraft
  /// The films that the diary has on that day already.
  package var repeated: [Film]
  /// The films that were only marked seen, so that this may be a rewatch.
  package var seenBefore: [Film]
}

extension Services {
  /// Asks what logging these films raises. `diary.watch` then logs the result.
  package func prepareViewing(of films: [Film], _ draft: ViewingDraft) throws -> PreparedViewing {
    var prepared = PreparedViewing(
      draft: draft, repeated: try films.filter { film in try !diary.viewings(of: film.id, onDayOf: draft).isEmpty },
      seenBefore: try films.filter { film in try diary.mayBeRewatch(film.id, draft) })
    if !prepared.repeated.isEmpty, let agrees = try ask(.logAgain(prepared.repeated)) {
      guard agrees else { throw Problem.stopped }
      prepared.repeated = []
    }
    if films.count == 1, !prepared.seenBefore.isEmpty, let isRewatch = try ask(.isRewatch(films)) {
      prepared.draft.isRewatch = isRewatch
      prepared.seenBefore = []
    }
    return prepared
  }

  /// Logs a copy that has been played to its end, unless `draft` is nil. Either way it starts from the top next time.
  package func finishPlaying(_ copy: ShelvedCopy, of film: Film, logging draft: ViewingDraft?) async throws -> Change {
    var change = Change(isChanged: false, summary: "Played \(film.label), and logged nothing", films: [film.id])
    if var draft {
      if try diary.mayBeRewatch(film.id, draft) { draft.isRewatch = try ask(.isRewatch([film])) }
      change = try await diary.watch([film], draft).change
    }
    try playing.startAfresh(copy)
    return change
  }

  /// Playing judges a copy by the film's runtime, which a search's result lacks. It can go on without one.
  package func fetchMissingRuntime(of film: Film) async {
    guard (try? library.movie(film.id))?.runtime == nil else { return }
    var quiet = self
    quiet.policy.notices = .none
    _ = try? await quiet.details.movie(film.id)
  }

  /// Someone who has joined the wrong folder may not mean to take its collection from the machines that have it.
  package func undo() async throws -> Change {
    if try sharing.path() != nil, let step = try library.history.next(toUndo: true), step.patch.origin == .incoming,
      step.patch.films.count > RemovalLimit.unasked, try ask(.undoIncoming(step)) == false
    {
      throw Problem.stopped
    }
    return try await history.undo()
  }
}
