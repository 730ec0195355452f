import MovieSwiftCore
import MoviesCatalog
import Platform

/// The library and the TMDB account, as they were read at the start of a sync.
struct SyncReading {
  var state: MoviesState
  var sync: SyncState
  var base: SyncState.Base
  var local: SyncSide
  var remote: SyncSide = SyncSide()
  var movies: [Int: Movie] = [:]
  var warnings: [String] = []
  /// Lists that TMDB refused to make or to change, each with its reason.
  private(set) var skipped: [(list: CustomList, reason: String)] = []

  func merged() -> SyncMerge { SyncMerge(local: local, remote: remote, base: base) }

  /// Makes each rating and like that comes from a private viewing look as it did at the last sync. It is then not sent,
  /// and nothing is removed at TMDB in its place. TMDB's rating is held still too, or it would replace the private one.
  mutating func withhold(_ opinions: [MovieID: PublicOpinion]) {
    let sentLikes = Set(base.members[SyncedSet.favourites.listID.description] ?? [])
    for (film, opinion) in opinions {
      guard let number = film.tmdbID else { continue }
      if opinion.rating != state.records[film]?.rating {
        local.ratings[number] = base.ratings[number]?.here.map(Double.init)
        remote.ratings[number] = base.ratings[number]?.there
      }
      if !opinion.isLiked, !sentLikes.contains(number) { local.sets[.favourites]?.removeAll { $0 == number } }
    }
  }

  /// Leaves a list out of this sync. The list stays chosen, so the next sync tries again.
  mutating func skip(_ id: CustomList.ID, because problem: Problem) {
    guard let list = state.customLists[id], local.sets.removeValue(forKey: .list(id)) != nil else { return }
    skipped.append((list, problem.cause))
  }

  /// Returns the base for the next sync. A skipped list keeps its old base, as if this sync had been interrupted.
  func nextBase(after merge: SyncMerge) -> SyncState.Base {
    var next = merge.base
    next.remoteLists = base.remoteLists
    for key in skipped.map(\.list.id.uuidString) {
      next.members[key] = base.members[key]
      if let films = state.syncState.base?.removing?[key] { next.noteRemovals([key: films]) }
    }
    return next
  }

  /// The synced lists that TMDB did not have when it was read.
  var unsentLists: [CustomList] {
    state.syncedLists.filter { local.sets[.list($0.id)] != nil && remote.sets[.list($0.id)] == nil }
  }

  /// The films that the last sync saw in a set, and that TMDB's side now lacks.
  func missing(from set: SyncedSet) -> [Int] {
    let shown = Set(remote.sets[set] ?? [])
    return (base.members[set.listID.description] ?? []).filter { !shown.contains($0) }
  }

  func film(_ number: Int) -> Film {
    state.records[.tmdb(number)]?.film ?? movies[number]?.film
      ?? Film(id: .tmdb(number), title: MovieID.tmdb(number).description)
  }
}

extension SyncService {
  private static let shortReadWarning: String =
    "Part of TMDB's answer did not add up, so a film that was added there may be missing here."

  /// Reads both sides and merges them.
  func read(_ account: Account, progress: ProgressHandler) async throws -> (reading: SyncReading, merge: SyncMerge) {
    let state = try library.partialState(leavingOut: [\.matchDecisions, \.provenance]).state
    // A base that was saved for another account says nothing about this one.
    let base =
      state.syncState.base.flatMap { $0.account == account.id ? $0 : nil } ?? SyncState.Base(account: account.id)
    var reading = SyncReading(state: state, sync: state.syncState, base: base, local: state.syncSide)
    // A nil `set` means that the rows are ratings.
    func record(_ read: (rows: [Account.Row], isWhole: Bool), as set: SyncedSet?) {
      let movies = read.rows.filter { set != nil || $0.rating ?? 0 > 0 }.compactMap { row in
        row.movie?.movie(fetchedAt: tmdb.clock.now()).map { (movie: $0, row: row) }
      }
      let isWhole = read.isWhole && movies.count == read.rows.count { !$0.isSeries }
      for (movie, row) in movies { reading.movies[row.id] = movie }
      if !isWhole {
        reading.warnings = (reading.warnings + [Self.shortReadWarning]).uniqued()
      }
      guard let set else {
        for (_, row) in movies { reading.remote.ratings[row.id] = row.rating }
        return
      }
      reading.remote.sets[set] = movies.map(\.row.id)
    }
    // The watchlist is read before the ratings, so a film that a rating took off it is always seen with that rating.
    record(try await account.rows(of: "watchlist/movies"), as: .watchlist)
    record(try await account.rows(of: "favorite/movies"), as: .favourites)
    record(try await account.rows(of: "rated/movies"), as: nil)
    for (set, id) in try await pairLists(&reading, with: account) {
      record(try await account.rows(ofList: id), as: set)
    }
    try await confirmMarks(in: &reading, with: account, progress: progress)
    try await confirmLists(in: &reading, with: account, progress: progress)
    reading.withhold(try library.publicOpinions())

    let merge = reading.merged()
    let missed = merge.here.filter(\.isRemoval).map(\.film).uniqued().filter { reading.movies[$0] == nil }
    let deleted = try await deletedFilms(among: missed)
    reading.base.unknown += deleted
    return (reading, deleted.isEmpty ? merge : reading.merged())
  }

  /// Asks TMDB about each film that has left the watchlist, the favourites or the ratings since the last sync, because
  /// a listing may be stale or short even when its totals add up.
  private func confirmMarks(in reading: inout SyncReading, with account: Account, progress: ProgressHandler)
    async throws
  {
    let unlisted = Set(reading.missing(from: .watchlist))
    let unliked = Set(reading.missing(from: .favourites))
    let unrated = reading.base.ratings.filter { $1.there != nil && reading.remote.ratings[$0] == nil }.keys
    let films = unlisted.union(unliked).union(unrated).sorted()
    let answers = try await tmdb.fetchAll(films, task: "Checking", progress: progress, account.marks)
    for (film, answer) in zip(films, answers) {
      guard let marks = try answer.get() else { continue }
      if marks.isOnWatchlist, unlisted.contains(film) { reading.remote.sets[.watchlist]?.append(film) }
      if marks.isFavourite, unliked.contains(film) { reading.remote.sets[.favourites]?.append(film) }
      if let rating = marks.rating { reading.remote.ratings[film] = rating }
    }
  }

  /// Asks TMDB about each film that has left a custom list. A stale list also shows films that the last sync removed,
  /// so each film that would be added here is checked too.
  private func confirmLists(in reading: inout SyncReading, with account: Account, progress: ProgressHandler)
    async throws
  {
    for list in reading.state.syncedLists {
      let (set, key) = (SyncedSet.list(list.id), list.id.uuidString)
      guard let id = reading.base.remoteLists[key], let last = reading.base.members[key],
        let shown = reading.remote.sets[set]
      else { continue }
      let expected = Set(last + (reading.local.sets[set] ?? []))
      let missing = reading.missing(from: set)
      let films = missing + shown.filter { !expected.contains($0) }
      let answers = try await tmdb.fetchAll(films, task: "Checking", progress: progress) {
        try await account.isFilm($0, onList: id)
      }
      let absent = Set(try zip(films, answers).filter { try !$1.get() }.map(\.0))
      reading.remote.sets[set] = (shown + missing).filter { !absent.contains($0) }
    }
  }

  /// Returns the films that TMDB has deleted. They drop out of the account too, though the user did not remove them.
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

  /// Finds each chosen list at TMDB, by its id from the last sync or else by its name.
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
      if let id = last[key] {
        var exists = remote.contains { $0.id == id }
        // The account's index of lists may be stale and lack a new list, so the list itself is asked for.
        if !exists { exists = try await account.hasList(id) }
        reading.base.remoteLists[key] = exists ? id : nil
        if exists { continue }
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
