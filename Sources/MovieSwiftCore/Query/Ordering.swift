package enum SortKey: String, CaseIterable, Sendable {
  case position, added, watched, release, title, rating, score, popularity, runtime, taste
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
  /// SQL can't sort by taste, so for that it gives everything.
  func sql(natural: [SQL], added: SQL) -> SQL {
    let (column, highestFirst): (SQL?, Bool) =
      switch key {
      case .position, .taste: (nil, false)
      case .added: (added, false)
      case .watched: ("f.watched", false)
      case .release: ("f.released", false)
      case .title: ("f.sort_title", false)
      case .runtime: ("f.runtime", false)
      case .rating: ("f.rating", true)
      case .score: ("f.score", true)
      case .popularity: ("f.popularity", true)
      }
    let direction = { (descends: Bool) -> SQL in descends ? "DESC" : "ASC" }
    let first: SQL = column.map { "\($0) \(direction(highestFirst != isReversed)) NULLS LAST, " } ?? ""
    let keys = natural.reduce(first) { "\($0)\($1) \(direction(isReversed)), " }
    return "ORDER BY \(keys)f.id LIMIT \(key == .taste ? -1 : limit ?? -1)"
  }
}
