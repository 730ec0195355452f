import MovieSwiftCore
import Platform

/// Finds a film among others by its id at TMDB or IMDb, or else by its name. A server's own ids don't last.
struct ClueIndex<Value> {
  private typealias Entry = (clue: FilmClue, value: Value)

  private var byTMDB: [Int: Value] = [:]
  private var byIMDb: [String: Entry] = [:]
  private var byName: [String: [Entry]] = [:]

  mutating func add(_ value: Value, for clue: FilmClue) {
    if let id = clue.tmdbID, byTMDB[id] == nil { byTMDB[id] = value }
    if let id = clue.imdbID, byIMDb[id] == nil { byIMDb[id] = (clue, value) }
    byName[clue.nameKey, default: []].append((clue, value))
  }

  func value(for clue: FilmClue) -> Value? {
    if let value = clue.tmdbID.flatMap({ byTMDB[$0] }) { return value }
    if let entry = clue.imdbID.flatMap({ byIMDb[$0] }), !entry.clue.contradicts(clue) { return entry.value }
    return byName[clue.nameKey]?.first { !$0.clue.contradicts(clue) }?.value
  }
}

extension [ServerFilm] {
  /// The films, with all listings of one film made into one.
  var joiningVersions: [ServerFilm] {
    var joined: [ServerFilm] = []
    var index = ClueIndex<Int>()
    // The films with the surest ids go first, so that the others can join them.
    for film in sorted(on: { $0.clue.tmdbID != nil ? 0 : $0.clue.imdbID != nil ? 1 : 2 }) {
      if let known = index.value(for: film.clue) {
        joined[known].absorb(film)
      } else {
        index.add(joined.count, for: film.clue)
        joined.append(film)
      }
    }
    return joined
  }
}
