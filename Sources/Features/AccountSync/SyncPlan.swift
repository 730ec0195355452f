import MovieSwiftCore
import Platform

/// What a sync will do, in the user's words.
package struct SyncPlan: Sendable {
  package struct Step: Sendable {
    package let isAtTMDB: Bool
    /// "add", "remove" or "rate".
    package let verb: String
    package let film: Film
    /// A list's name, or a rating in stars.
    package let what: String
    package let isRemoval: Bool
  }

  package var steps: [Step] = []
  package var conflicts: [(film: Film, words: String)] = []
  /// Lists that are to be made at TMDB.
  package var newLists: [String] = []
  /// Lists that TMDB refused, which is known only once the sync has run.
  package var skippedLists: [(name: String, reason: String)] = []
  package var warnings: [String] = []

  package var removedFilms: Int { Set(steps.filter(\.isRemoval).map(\.film.id)).count }
}

extension SyncPlan {
  init(_ merge: SyncMerge, of reading: SyncReading) {
    let name = { (set: SyncedSet) in
      if case .list(let id) = set { reading.state.customLists[id]?.name ?? "" } else { set.listID.description }
    }
    let steps = [(false, merge.here), (true, merge.there)].flatMap { isAtTMDB, edits in
      edits.map { edit in
        let (verb, what) =
          switch edit {
          case .add(_, let set): ("add", name(set))
          case .remove(_, let set): ("remove", name(set))
          case .rate(_, let value): ("rate", value.map { Rating(nearest: $0, outOf: 10).description } ?? "none")
          }
        return SyncPlan.Step(
          isAtTMDB: isAtTMDB, verb: verb, film: reading.film(edit.film), what: what, isRemoval: edit.isRemoval)
      }
    }
    let conflicts = merge.conflicts.map { film in
      let ours = reading.state.records[.tmdb(film)]?.rating?.words
      let theirs = reading.remote.ratings[film].map { "\($0.json.text) of 10" }
      return (reading.film(film), "the rating is \(ours ?? "none") here and \(theirs ?? "none") at TMDB; yours stays")
    }
    self.init(
      steps: steps, conflicts: conflicts, newLists: reading.unsentLists.map(\.name),
      skippedLists: reading.skipped.map { ($0.list.name, $0.reason) }, warnings: reading.warnings)
  }
}
