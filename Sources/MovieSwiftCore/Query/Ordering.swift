package enum SortKey: String, CaseIterable, Sendable {
  case position, added, watched, release, title, rating, score, popularity, runtime, taste, year
}

package struct Ordering: Equatable, Sendable {
  package var key: SortKey
  package var isReversed: Bool
  package var limit: Int?

  package init(_ key: SortKey? = nil, reversed: Bool = false, limit: Int? = nil) {
    self.key = key ?? .position
    isReversed = reversed
    self.limit = limit
  }

  /// Unknown values come last either way. `natural` is the listing's own order, which also settles ties.
  func sql(natural: [SQL], added: SQL) -> SQL {
    let first = firstKey(added: added, watched: "f.watched", rating: "f.rating")
    let keys = natural.reduce(first) { "\($0)\($1) \(Self.direction(descending: isReversed)), " }
    return "ORDER BY \(keys)f.id \(limitSQL)"
  }

  /// The ordering of viewings, which is newest first by default. A viewing was "added" when it was logged.
  /// The keys in `ranking` come before the date, unless another order was asked for.
  func diarySQL(ranking: [SQL]) -> SQL {
    let asked = firstKey(added: "v.id", watched: "v.date", rating: "v.rating")
    let first = key == .position ? ranking.reduce(asked) { "\($0)\($1), " } : asked
    let direction = Self.direction(descending: key == .watched ? isReversed : !isReversed)
    return "ORDER BY \(first)v.date \(direction) NULLS LAST, v.id \(direction) \(limitSQL)"
  }

  /// SQL can't sort by taste, so that ordering gets every row.
  private var limitSQL: SQL { "LIMIT \(key == .taste ? -1 : limit ?? -1)" }

  /// Returns the first sort key followed by a comma, or nothing if the listing's own order applies.
  private func firstKey(added: SQL, watched: SQL, rating: SQL) -> SQL {
    let (column, highestFirst): (SQL?, Bool) =
      switch key {
      case .position, .taste: (nil, false)
      case .added: (added, false)
      case .watched: (watched, false)
      case .release, .year: ("f.released", false)
      case .title: ("f.sort_title", false)
      case .runtime: ("f.runtime", false)
      case .rating: (rating, true)
      case .score: ("f.score", true)
      case .popularity: ("f.popularity", true)
      }
    return column.map { "\($0) \(Self.direction(descending: highestFirst != isReversed)) NULLS LAST, " } ?? ""
  }

  private static func direction(descending: Bool) -> SQL { descending ? "DESC" : "ASC" }
}
