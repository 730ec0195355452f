import Platform

/// What `is:` takes.
enum FilmState: String, CaseIterable {
  case seen, unseen, liked, rewatched, reviewed, unmatched, gone, unconfirmed, owned, lent, playable
  case isPrivate = "private"

  init(typed name: String) throws(Problem) {
    guard let state = FilmState(rawValue: name.lowercased()) else {
      let known = Self.allCases.map { "is:" + $0.rawValue }
      throw Problem(.badInput, "A film can't be “\(name)”.", "Use \(known.listed(with: "or")).")
    }
    self = state
  }

  /// A review is a viewing's note. In the diary, that, being a rewatch and being private are about the viewing itself.
  func condition(inDiary: Bool) -> SQL {
    switch self {
    case .seen: "f.seen"
    case .unseen: "NOT f.seen"
    case .liked: "f.liked"
    case .rewatched:
      inDiary ? "v.rewatch" : "f.id IN (SELECT film FROM viewing GROUP BY film HAVING count(*) > 1 OR max(rewatch))"
    case .reviewed: inDiary ? "v.note NOTNULL" : "f.id IN (SELECT film FROM viewing WHERE note NOTNULL)"
    case .isPrivate: inDiary ? "v.private" : "f.id IN (SELECT film FROM viewing WHERE private)"
    case .unmatched: "f.id < 0"
    // A `CopyTest` narrows `lent` and `playable` further.
    case .owned, .lent, .playable: "f.owned"
    case .gone: "f.gone"
    case .unconfirmed: UnconfirmedMatch.condition
    }
  }
}
