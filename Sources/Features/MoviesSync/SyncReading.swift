import MovieSwiftCore
import Platform

/// Both sides at the start of a sync.
struct SyncReading {
  var state: MoviesState
  var sync: SyncState
  var base: SyncState.Base
  var local: SyncSide
  var remote: SyncSide = SyncSide()
  var movies: [Int: Movie] = [:]
  var warnings: [String] = []

  func merged() -> SyncMerge { SyncMerge(local: local, remote: remote, base: base) }

  var unsentLists: [CustomList] {
    state.syncedLists.filter { local.sets[.list($0.id)] != nil && base.remoteLists[$0.id.uuidString] == nil }
  }

  func film(_ number: Int) -> Film {
    state.records[.tmdb(number)]?.film ?? movies[number]?.film
      ?? Film(id: .tmdb(number), title: MovieID.tmdb(number).description)
  }
}

extension SyncService {
  /// Both sides, and what merging them comes to.
  func read(_ account: Account) async throws -> (reading: SyncReading, merge: SyncMerge) {
    let state = try library.baseline(leavingOut: [\.importedFilms]).state
    // What the last sync saw of another account says nothing of this one.
    let base =
      state.syncState.base.flatMap { $0.account == account.id ? $0 : nil } ?? SyncState.Base(account: account.id)
    var reading = SyncReading(state: state, sync: state.syncState, base: base, local: state.syncSide)
    func take(_ read: (rows: [Account.Row], isWhole: Bool), as set: SyncedSet?) {
      let movies = read.rows.filter { set != nil || $0.rating ?? 0 > 0 }.compactMap { row in
        row.movie?.movie(fetchedAt: tmdb.clock.now()).map { (movie: $0, row: row) }
      }
      let isWhole = read.isWhole && movies.count == read.rows.count { !$0.isSeries }
      for (movie, row) in movies { reading.movies[row.id] = movie }
      if !isWhole {
        reading.warnings = ["Part of TMDB's answer did not add up, so nothing that it lacked was removed here."]
      }
      guard let set else {
        for (_, row) in movies { reading.remote.ratings[row.id] = row.rating }
        reading.remote.hasPartialRatings = !isWhole
        return
      }
      reading.remote.sets[set] = movies.map(\.row.id)
      if !isWhole { reading.remote.partialSets.insert(set) }
    }
    // The watchlist comes before the ratings, so that a film knocked off it is always seen with its new rating.
    take(try await account.rows(of: "watchlist/movies"), as: .watchlist)
    take(try await account.rows(of: "favorite/movies"), as: .favourites)
    take(try await account.rows(of: "rated/movies"), as: nil)
    for (set, id) in try await pairLists(&reading, with: account) { take(try await account.rows(ofList: id), as: set) }

    let merge = reading.merged()
    let missed = merge.here.filter(\.isRemoval).map(\.film).uniqued().filter { reading.movies[$0] == nil }
    let deleted = try await deletedFilms(among: missed)
    reading.base.unknown += deleted
    return (reading, deleted.isEmpty ? merge : reading.merged())
  }

  /// A film that TMDB deletes drops out of the account too, which is no removal by the user.
  private func deletedFilms(among films: [Int]) async throws -> [Int] {
    let results = try await films.concurrently { film in
      try await tmdb.api.bareFilm(at: .film(String(film)), fetchedAt: tmdb.clock.now())
    }
    return try zip(films, results).compactMap { film, result in
      if result.problem?.kind == .notFound { return film }
      _ = try result.get()
      return nil
    }
  }

  /// Finds each chosen list at TMDB: the one it was last time, or else one of its name.
  private func pairLists(_ reading: inout SyncReading, with account: Account) async throws -> [(SyncedSet, Int)] {
    let lists = reading.state.syncedLists
    let last = reading.base.remoteLists
    reading.base.remoteLists = [:]
    reading.sync.chosen = lists.map(\.id)
    guard !lists.isEmpty else { return [] }
    let remote = try await account.lists()
    var taken = Set(lists.compactMap { last[$0.id.uuidString] })
    for list in lists {
      let key = list.id.uuidString
      if let id = last[key], remote.contains(where: { $0.id == id }) {
        reading.base.remoteLists[key] = id
      } else if last[key] != nil {
        reading.warnings.append("“\(list.name)” was deleted at TMDB. It stays here, and is no longer synced.")
        reading.sync.chosen.removeAll { $0 == list.id }
        reading.local.sets[.list(list.id)] = nil
      } else {
        reading.base.members[key] = nil
        reading.base.remoteLists[key] = remote.first { $0.isNamed(list.name) && taken.insert($0.id).inserted }?.id
      }
    }
    return lists.compactMap { list in reading.base.remoteLists[list.id.uuidString].map { (.list(list.id), $0) } }
  }

}
