import MovieSwiftCore
import MoviesCatalog
import Platform

/// Syncs the library with a TMDB account. It reads both, writes to TMDB, and writes the library last, so an interrupted
/// sync has changed nothing here and the next one finishes it.
package struct SyncService: Sendable {
  let tmdb: CachedTMDB
  let library: Library
  let store: LibraryStore
  let details: DetailService

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.details = details
  }

  /// `approve` sees the plan before anything is written, and returns whether to go on.
  package func run(as login: Login, progress: ProgressHandler, approve: (SyncPlan) throws -> Bool) async throws -> (
    plan: SyncPlan, change: Change?
  ) {
    let account = try await Account(tmdb.api, session: login.session)
    var (reading, merge) = try await read(account, progress: progress)
    var plan = SyncPlan(merge, of: reading)
    guard try approve(plan) else { return (plan, nil) }

    for list in reading.unsentLists {
      do {
        reading.base.remoteLists[list.id.uuidString] = try await create(list, in: account)
      } catch let problem as Problem where problem.isRefusalOfContent {
        reading.skip(list.id, because: problem)
      }
    }
    if !reading.skipped.isEmpty { merge = reading.merged() }
    if let removals = merge.there.removalsByList.nonEmpty {
      // If this run is interrupted, the next must not mistake these removals for ones the user made at TMDB.
      try await store.dispatch(.noteRemovals(removals))
      reading.state.syncState.base?.noteRemovals(removals)
    }
    let refused = try await send(merge.there, of: &reading, to: account, progress: progress)
    if !reading.skipped.isEmpty {
      merge = reading.merged()
      plan = SyncPlan(merge, of: reading)
    }

    // The next sync starts from the edits that TMDB accepted.
    reading.base.unknown += refused
    reading.sync.base = reading.nextBase(after: refused.isEmpty ? merge : reading.merged())
    let sent = merge.there.count { !refused.contains($0.film) }
    let change = try await save(merge.here, of: reading, sent: sent, username: account.username)
    if !refused.isEmpty {
      tmdb.notify(.warning("No longer at TMDB, and kept here only: \(refused.map(reading.film).label)."))
    }
    let new = merge.here.filter { !$0.isRemoval }.map(\.film).uniqued()
    _ = try await new.concurrently(
      onDone: { progress("Details", $0, new.count) }, { try await details.movie(.tmdb($0)) })
    return (plan, change)
  }

  package func choose(_ list: ListInfo, isChosen: Bool) async throws -> Change {
    guard case .custom(let id) = list.id else {
      throw Problem(
        .badInput, "The wishlist and liked films always sync, and the seen films can't.", "Name a list of your own.")
    }
    guard list.query == nil || !isChosen else { throw Problem.smartList(list.name) }
    return try await store.commit(
      [.chooseForSync(id, isChosen)],
      isChosen ? "Chose \(list.label) to sync" : "Stopped syncing \(list.label), which stays at TMDB as it is",
      unchanged: "\(list.label) \(isChosen ? "is synced already" : "was not synced")")
  }

  package func chosenLists() throws -> [ListInfo] {
    let chosen = try library.syncState().chosen
    return try library.lists().filter { chosen.map(ListID.custom).contains($0.id) }
  }

  /// Applies the library's side of the plan, as one undo step.
  private func save(_ edits: [SyncMerge.Edit], of reading: SyncReading, sent: Int, username: String) async throws
    -> Change
  {
    let films = edits.map(\.film).uniqued()
    try await store.cache(films.compactMap { reading.movies[$0] }, responses: [])
    let summary = "Synced with \(username) at TMDB: \(edits.count.counted("change")) here and \(sent.grouped) there"
    let today = tmdb.clock.today
    let plan: @Sendable (Library) throws -> GuardedPatch = { library in
      let current = try library.partialState(leavingOut: [\.matchDecisions, \.provenance])
      return try reading.patch(making: edits, in: current, on: today, summary: summary)
    }
    let isChanged = try await !store.apply(plan(library), orPlanAgain: plan).patch.isEmpty
    let wasInStep = !isChanged && sent == 0 && reading.skipped.isEmpty
    return Change(
      isChanged: isChanged, summary: wasInStep ? "Already in step with \(username) at TMDB" : summary,
      films: films.map(MovieID.tmdb))
  }

  /// Creates a list at TMDB. A failed request may still have made it, so each retry first looks for the list.
  private func create(_ list: CustomList, in account: Account) async throws -> Int {
    let before = Set(try await account.lists().map(\.id))
    for _ in 0..<3 {
      do {
        return try await account.createList(named: list.name, description: list.description)
      } catch let problem as Problem where problem.detail == .offline {
        let lists = try await account.lists()
        if let made = lists.first(where: { $0.isNamed(list.name) && !before.contains($0.id) }) { return made.id }
      }
    }
    throw Problem(.unavailable, "TMDB did not make the list “\(list.name)”.", "Run `movies sync` again.")
  }

  /// Sends the edits, and returns the films that TMDB lacks. A list is skipped if TMDB refuses any other edit to it.
  private func send(
    _ edits: [SyncMerge.Edit], of reading: inout SyncReading, to account: Account, progress: ProgressHandler
  )
    async throws -> [Int]
  {
    let lists = reading.base.remoteLists
    let ratingCount = edits.firstIndex { if case .rate = $0 { false } else { true } } ?? edits.count
    var refused: [Int] = []
    for (task, part) in [("Ratings", Array(edits[..<ratingCount])), ("Lists", Array(edits[ratingCount...]))] {
      let results = try await tmdb.fetchAll(part, task: task, progress: progress) {
        try await account.send($0, lists: lists)
      }
      for (edit, problem) in zip(part, results.map(\.problem)) {
        guard let problem else { continue }
        // It may be the list that was not found, so the film is looked up by itself.
        let lookUp =
          problem.kind == .notFound
          ? await Result.of { try await details.fetch(.tmdb(edit.film)).movie }.problem : nil
        if lookUp?.kind == .notFound {
          refused.append(edit.film)
        } else if let list = edit.list, problem.isRefusalOfContent {
          reading.skip(list, because: problem)
        } else {
          throw Problem(
            .unavailable, "The sync was cut off, and nothing was changed here. \(problem.cause)",
            "Run `movies sync` again to finish it.")
        }
      }
    }
    return refused.uniqued()
  }
}

extension Problem {
  /// Whether TMDB refused the content, and not the token or the login, whose refusal would stop every request.
  fileprivate var isRefusalOfContent: Bool {
    guard case .refused(let code) = detail else { return false }
    let authenticationCodes: [Int?] = [3, 7, 10, 14, 17]
    return !authenticationCodes.contains(code)
  }
}
