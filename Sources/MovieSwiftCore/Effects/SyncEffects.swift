import Platform

/// Reads both sides, writes TMDB's, and last of all the library's, with what this sync saw. So one that is cut off
/// has changed nothing here, and the next finishes it.
package struct SyncEffects: Sendable {
  let clients: Clients

  /// `approve` sees the plan before anything is written, and returns whether to go on.
  package func run(as login: Login, progress: Progress, approve: (SyncPlan) throws -> Bool) async throws -> (
    plan: SyncPlan, change: Change?
  ) {
    let account = try await Account(clients.tmdb, session: login.session)
    var reading = try await read(account)
    let plan = SyncPlan(reading)
    guard try approve(plan) else { return (plan, nil) }
    for list in reading.unsentLists {
      reading.base.remoteLists[list.id.uuidString] = try await create(list, in: account)
    }
    let merge = reading.merge
    if merge.there.contains(where: \.isRemoval) {
      // If this run is cut off, the next must not take its removals for the user's at TMDB.
      try clients.store.dispatch(.own(.noteRemovals(merge.there)))
      reading.state.syncState.base?.noteRemovals(among: merge.there)
    }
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

  /// A request that failed may still have made the list, so that is looked for before another is sent.
  private func create(_ list: CustomList, in account: Account) async throws -> Int {
    let before = Set(try await account.lists().map(\.id))
    for _ in 0..<3 {
      do {
        return try await account.createList(named: list.name, description: list.description)
      } catch let problem as Problem where problem.detail == .offline {
        if let made = try await account.lists().first(where: {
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
          ? await Result.of { try await clients.details.fetch(.tmdb(edit.film)).movie }.problem : nil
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

  private func action(for edit: SyncMerge.Edit, in reading: SyncReading) -> MoviesAction {
    switch edit {
    case .add(let film, let set): .add(reading.film(film), to: set.listID, on: clients.today)
    case .remove(let film, let set): .remove(.tmdb(film), from: set.listID)
    case .rate(let film, let value):
      .rate(reading.film(film), value.map { Rating(nearest: $0, outOf: 10) }, on: clients.today)
    }
  }

}

extension Clients {
  package var syncing: SyncEffects { SyncEffects(clients: self) }
}
