import MovieSwiftCore
import Platform

extension Patch {
  /// How many viewings, ratings and notes it takes away. What goes with a viewing is not counted again, and a film
  /// that loses only its being seen counts as one.
  package var lossCount: Int {
    let staying = after.records.values.flatMap(\.viewings).keyed(by: \.id)
    var losses = before.records.mapValues { old in old.lossCount(becoming: after.records[old.film.id], staying) }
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

  /// How many places with no note it takes from lists other than seen.
  package var droppedEntryCount: Int {
    splices.filter { $0.list != .builtIn(.seen) }.reduce(0) { count, splice in
      let kept = Set(splice.inserted.map(\.movie))
      return count + splice.removed.count { $0.note == nil && !kept.contains($0.movie) }
    }
  }
}

extension FilmRecord {
  fileprivate func lossCount(becoming new: FilmRecord?, _ staying: [Viewing.ID: Viewing]) -> Int {
    let hurt = viewings.filter { old in
      guard let now = staying[old.id] else { return true }
      return old.note != nil && now.note == nil || old.rating != nil && now.rating == nil
    }
    let losesRating = rating != nil && new?.rating == nil && !hurt.contains { $0.rating == rating }
    let losesNote = note != nil && note != new?.note && note?.hasPrefix(new?.note ?? "") == true
    return hurt.count + (losesRating ? 1 : 0) + (losesNote ? 1 : 0)
  }
}
