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
  package var warnings: [String] = []

  /// More than this many needs the user's word.
  package static let unaskedRemovals: Int = 10

  package var removedFilms: Int { Set(steps.filter(\.isRemoval).map(\.film.id)).count }
}

/// Reads both sides, writes TMDB's, and last of all the library's, with what this sync saw. So one that is cut off
/// has changed nothing here, and the next finishes it.
package struct SyncEffects: Sendable {
  private struct Reading {
    let state: MoviesState
    var sync: SyncState
    var base: SyncState.Base
    var local: SyncSide
    var remote: SyncSide = SyncSide()
    var movies: [Int: Movie] = [:]
    var warnings: [String] = []

    var merge: SyncMerge { SyncMerge(local: local, remote: remote, base: base) }
    var unsentLists: [CustomList] {
      state.syncedLists.filter { local.sets[.list($0.id)] != nil && base.remoteLists[$0.id.uuidString] == nil }
    }

    func film(_ number: Int) -> Film {
      state.records[.tmdb(number)]?.film ?? movies[number]?.film
        ?? Film(id: .tmdb(number), title: MovieID.tmdb(number).description)
    }
  }

  let clients: Clients

  /// `approve` sees the plan before anything is written, and returns whether to go on.
  package func run(as login: Login, progress: Progress, approve: (SyncPlan) throws -> Bool) async throws -> (
    plan: SyncPlan, change: Change?
  ) {
    let account = try await Account(clients.tmdb, session: login.session)
    var reading = try await read(account)
    let plan = plan(for: reading)
    guard try approve(plan) else { return (plan, nil) }
    for list in reading.unsentLists {
      reading.base.remoteLists[list.id.uuidString] = try await create(list, in: account)
    }
    let merge = reading.merge
    let refused = try await send(merge.there, to: account, lists: reading.base.remoteLists, progress: progress)

    reading.base.unknown += refused
    reading.sync.base = reading.merge.base
    let actions = merge.here.map { action(for: $0, in: reading) } + [.own(.setSyncState(reading.sync))]
    let sent = merge.there.count { !refused.contains($0.film) }
    let summary =
      "Synced with \(account.username) at TMDB: \(merge.here.count.counted("change")) here and \(sent.grouped) there"
    let pulled = merge.here.map(\.film).uniqued()
    let change = try clients.commit(
      [
        .own(.requireUnchanged(SyncCheck(side: reading.state.syncSide, state: reading.state.syncState))),
        .setMovies(pulled.compactMap { reading.movies[$0] }),
      ] + actions,
      summary, unchanged: sent > 0 ? summary : "Already in step with \(account.username) at TMDB",
      films: pulled.map(MovieID.tmdb))
    if !refused.isEmpty {
      clients.notify(.warning("TMDB no longer has \(refused.map(reading.film).label), kept here only."))
    }
    let new = merge.here.filter { !$0.isRemoval }.map(\.film).uniqued()
    _ = try await new.concurrently(
      onDone: { progress("Details", $0, new.count) }, { try await clients.details.movie(.tmdb($0)) })
    return (plan, change)
  }

  package func choose(_ list: ListInfo, isChosen: Bool) throws -> Change {
    guard case .custom(let id) = list.id else {
      throw Problem(
        .badInput, "The wishlist and liked films always sync, and the seen films can't.", "Name a list of your own.")
    }
    guard list.query == nil || !isChosen else { throw Problem.smartList(list.name) }
    return try clients.commit(
      [.own(.chooseForSync(id, isChosen))],
      isChosen ? "Chose \(list.label) to sync" : "Stopped syncing \(list.label), which stays at TMDB as it is",
      unchanged: "\(list.label) \(isChosen ? "is synced already" : "was not synced")")
  }

  package func chosenLists() throws -> [ListInfo] {
    let chosen = try clients.library.database.sync.row(SyncState.key)?.chosen ?? []
    return try clients.library.lists().filter { chosen.map(ListID.custom).contains($0.id) }
  }

  private func read(_ account: Account) async throws -> Reading {
    let state = try clients.library.loadCollection()
    // What the last sync saw of another account says nothing of this one.
    let base =
      state.syncState.base.flatMap { $0.account == account.id ? $0 : nil } ?? SyncState.Base(account: account.id)
    var reading = Reading(state: state, sync: state.syncState, base: base, local: state.syncSide)
    func take(_ read: (rows: [Account.Row], isWhole: Bool), as set: SyncedSet?) {
      let movies = read.rows.filter { set != nil || $0.rating ?? 0 > 0 }.compactMap { row in
        row.movie?.movie(fetchedAt: clients.now()).map { (movie: $0, row: row) }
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

    // A film that TMDB deletes drops out of the account too, which is no removal by the user.
    let leaving = reading.merge.here.filter(\.isRemoval).map(\.film).uniqued().filter { reading.movies[$0] == nil }
    for (film, result) in zip(
      leaving, try await leaving.concurrently { try await clients.tmdb.get(Route("/movie/\($0)")) as TMDBMovie })
    {
      if result.problem?.kind == .notFound { reading.base.unknown.append(film) } else { _ = try result.get() }
    }
    return reading
  }

  /// Finds each chosen list at TMDB: the one it was last time, or else one of its name.
  private func pairLists(_ reading: inout Reading, with account: Account) async throws -> [(SyncedSet, Int)] {
    let (lists, last) = (reading.state.syncedLists, reading.base.remoteLists)
    (reading.base.remoteLists, reading.sync.chosen) = ([:], lists.map(\.id))
    guard !lists.isEmpty else { return [] }
    let remote = try await wholeLists(of: account)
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

  private func wholeLists(of account: Account) async throws -> [Account.Row] {
    let (rows, isWhole) = try await account.rows(of: "lists")
    guard isWhole else {
      throw Problem(.unavailable, "TMDB's account of your lists did not add up, so nothing was changed.", "Try again.")
    }
    return rows.sorted(on: \.id)
  }

  /// A request that failed may still have made the list, so that is looked for before another is sent.
  private func create(_ list: CustomList, in account: Account) async throws -> Int {
    let before = Set(try await wholeLists(of: account).map(\.id))
    for _ in 0..<3 {
      do {
        return try await account.createList(named: list.name, description: list.description)
      } catch let problem as Problem where problem.detail == .offline {
        if let made = try await wholeLists(of: account).first(where: {
          $0.isNamed(list.name) && !before.contains($0.id)
        }) {
          return made.id
        }
      }
    }
    throw Problem(.unavailable, "TMDB did not make the list “\(list.name)”.", "Run `movies sync` again.")
  }

  /// Returns the films that TMDB does not have.
  private func send(_ edits: [SyncMerge.Edit], to account: Account, lists: [String: Int], progress: Progress)
    async throws -> [Int]
  {
    let split = edits.firstIndex { if case .rate = $0 { false } else { true } } ?? edits.count
    var refused: [Int] = []
    for (task, part) in [("Ratings", Array(edits[..<split])), ("Lists", Array(edits[split...]))] {
      let results = try await clients.fetchAll(part, task: task, progress: progress) {
        try await account.send($0, lists: lists)
      }
      for (edit, problem) in zip(part, results.map(\.problem)) {
        guard let problem else { continue }
        // It may be the list that is not found, so the film is asked after by itself.
        let lookUp =
          problem.kind == .notFound
          ? try await [edit.film].concurrently { try await clients.details.fetch(.tmdb($0)).movie }[0].problem : nil
        guard lookUp?.kind == .notFound else {
          throw Problem(
            .unavailable, "The sync was cut off, and nothing was changed here. \(problem.cause)",
            "Run `movies sync` again to finish it.")
        }
        refused.append(edit.film)
      }
    }
    return refused.uniqued()
  }

  private func action(for edit: SyncMerge.Edit, in reading: Reading) -> MoviesAction {
    switch edit {
    case .add(let film, let set): .add(reading.film(film), to: set.listID, on: clients.today)
    case .remove(let film, let set): .remove(.tmdb(film), from: set.listID)
    case .rate(let film, let value):
      .rate(reading.film(film), value.map { Rating(nearest: $0, outOf: 10) }, on: clients.today)
    }
  }

  private func plan(for reading: Reading) -> SyncPlan {
    let merge = reading.merge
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
      let (ours, theirs) = (
        reading.state.records[.tmdb(film)]?.rating?.words, reading.remote.ratings[film].map { "\($0.json.text) of 10" }
      )
      return (reading.film(film), "the rating is \(ours ?? "none") here and \(theirs ?? "none") at TMDB; yours stays")
    }
    return SyncPlan(
      steps: steps, conflicts: conflicts, newLists: reading.unsentLists.map(\.name), warnings: reading.warnings)
  }
}

/// What a sync's plan was made from. If the library no longer is so, the plan's account of it would be false.
package struct SyncCheck: Sendable {
  let side: SyncSide
  let state: SyncState

  func require(of now: MoviesState) throws(Problem) {
    guard now.syncSide == side, now.syncState == state else {
      throw Problem(
        .failed, "The collection changed during the sync, so its part here was not made.",
        "Run `movies sync` again to finish it.")
    }
  }
}

extension Account.Row {
  fileprivate func isNamed(_ other: String) -> Bool { name.map(Folding.caseless) == Folding.caseless(other) }
}

extension Clients {
  package var syncing: SyncEffects { SyncEffects(clients: self) }
}
