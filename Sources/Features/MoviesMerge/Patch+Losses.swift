import MovieSwiftCore
import Platform

extension Patch {
  /// How many viewings, ratings and notes the patch takes away. A rating or note that goes with its viewing is not
  /// counted again, and a film that only leaves the seen list counts as one.
  package var lossCount: Int {
    let remainingViewings = after.records.values.flatMap(\.viewings).keyed(by: \.id)
    var losses = before.records.mapValues { old in
      old.lossCount(becoming: after.records[old.film.id], remainingViewings)
    }
    for splice in splices {
      let kept = splice.inserted.keyed(by: \.movie)
      for entry in splice.removed {
        if entry.note != nil, kept[entry.movie]?.note == nil { losses[entry.movie, default: 0] += 1 }
        if splice.list == .builtIn(.seen), kept[entry.movie] == nil {
          losses[entry.movie] = max(1, losses[entry.movie] ?? 0)
        }
      }
    }
    return losses.values.reduce(0, +)
  }

  /// How many entries without a note the patch takes off lists other than the seen list.
  package var droppedEntryCount: Int {
    splices.filter { $0.list != .builtIn(.seen) }.reduce(0) { count, splice in
      let kept = Set(splice.inserted.map(\.movie))
      return count + splice.removed.count { $0.note == nil && !kept.contains($0.movie) }
    }
  }
}

extension FilmRecord {
  fileprivate func lossCount(becoming new: FilmRecord?, _ remainingViewings: [Viewing.ID: Viewing]) -> Int {
    let damaged = viewings.filter { old in
      guard let now = remainingViewings[old.id] else { return true }
      return old.note != nil && now.note == nil || old.rating != nil && now.rating == nil
    }
    let losesRating = rating != nil && new?.rating == nil && !damaged.contains { $0.rating == rating }
    let losesNote = note != nil && note != new?.note && note?.hasPrefix(new?.note ?? "") == true
    return damaged.count + (losesRating ? 1 : 0) + (losesNote ? 1 : 0)
  }
}
