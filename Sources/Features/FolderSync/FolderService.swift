import MovieSwiftCore
import MoviesMerge
import Platform

/// Shares the collection through a folder. The library is always written first, and the folder is never waited for
/// while the library is locked. Its calls block, so they need a thread of their own.
package struct FolderService: Sendable {
  /// What the user has agreed to.
  package struct Consent: Sendable {
    /// More removals than this wait for the user's word.
    package var removals: Int = RemovalLimit.unasked
    /// Declines the removals, which brings them back on the other machines too.
    package var keepsRemoved: Bool = false
    package var sendsRestore: Bool = false
    /// Writes a checkpoint now, and gives up waiting for any file that is missing.
    package var writesCheckpoint: Bool = false

    package init() {}
  }

  /// How long a folder may stay silent.
  package struct Timing: Sendable {
    /// The limit for a command that is about the folder, such as `sync`.
    package var asked: Duration = .seconds(5)
    /// The limit for sending changes after any other command.
    package var unasked: Duration = .milliseconds(250)

    package init() {}
  }

  /// What one sync has learned about the folder so far.
  struct FolderVisit {
    var report: FolderReport
    var pending: PendingBatches = PendingBatches([], known: [])
    /// The library's batches that the folder was seen to lack.
    var lacking: [String] = []
    /// The files that a checkpoint has replaced, which can be removed.
    var covered: [String] = []
    /// Whether the folder lacks a checkpoint that the library has, or all of the library's past.
    var lacksCheckpoint: Bool = false
  }

  /// A sync checks the sizes of only this many of the newest files. `mend` reads them all.
  private static let checkedFiles: Int = 256

  let library: Library
  let store: LibraryStore
  let clock: WallClock
  let timing: Timing
  private let settings: Settings
  private let watchdog: Watchdog = Watchdog()

  package init(library: Library, store: LibraryStore, clock: WallClock, timing: Timing, settings: Settings) {
    self.settings = settings
    self.library = library
    self.store = store
    self.clock = clock
    self.timing = timing
  }

  /// Returns the shared folder's path, or nil if the library has joined none.
  package func path() throws -> String? { try Membership(of: library).path }

  package func hasUnsentRestore() throws -> Bool { try library.outbox.status()?.restores ?? 0 > 0 }

  /// Joins the folder at the absolute `path`, without merging or sending yet. Returns the path as it is stored, and
  /// whether the folder had to be created.
  package func join(_ path: String) async throws -> (path: String, isNew: Bool) {
    let folder = SharedFolder(path: path)
    let known = Set(try library.folderTables.standings().keys)
    let joined = try withFolder(folder, for: timing.asked) { [library = library.path] _ in
      guard !Files.resolvingLinks(library).hasPrefix(Files.resolvingLinks(path) + "/") else {
        throw Problem(
          .badInput, "Your library is inside \(path), and a carrier would damage it.",
          "Name a folder of its own, such as ~/Sync/movies.")
      }
      let isNew = !Files.exists(path)
      try folder.prepare()
      // A path with ".." is resolved, since the folder that it was typed in may be removed later.
      return (
        path: path.contains("/..") ? Files.resolvingLinks(path) : path, isNew: isNew,
        hasOurPast: known.isEmpty || folder.hasAny(of: known)
      )
    }
    try await store.transaction { library, _ in
      try Membership.change(in: library) { membership in
        membership.path = joined.path
        // The library's batches hold all that it ever had. A folder that is new to it gets only what it has now.
        membership.needsCheckpoint = joined.hasOurPast ? nil : true
      }
      try library.outbox.start()
    }
    return (joined.path, joined.isNew)
  }

  /// The library keeps its batches, so that what it does meanwhile merges rightly if it joins again.
  /// Returns whether any of its changes never reached the folder.
  package func leave() async throws -> Bool {
    try await sendChanges()
    try await store.transaction { library, _ in try Membership.change(in: library) { $0.path = nil } }
    return try library.folderTables.unsentBatches().count + unbatchedCount() > 0
  }

  /// Sends this library's changes. Those that can't be sent now wait, and `status` reports them.
  package func sendChanges(andRestore: Bool = false) async throws {
    guard let path = try path() else { return }
    try await writeBatch(sendingRestore: andRestore)
    var visit = FolderVisit(
      report: FolderReport(path: path), lacksCheckpoint: try Membership(of: library).needsCheckpoint == true)
    try await send(in: &visit, within: timing.unasked)
  }

  /// Reports on the folder without changing anything. Returns nil if no folder is joined.
  package func status() async throws -> FolderReport? {
    guard let visit = try survey(isThorough: false) else { return nil }
    var report = visit.report
    report.question = try question(in: visit)
    report.conflicts = try Membership(of: library).conflicts
    return report
  }

  /// Sends and takes in changes. Nothing is taken in if the report has a question. Returns nil if no folder is joined.
  package func sync(with consent: Consent, dryRun: Bool = false) async throws -> FolderReport? {
    guard try path() != nil else { return nil }
    if !dryRun { try await writeBatch(sendingRestore: consent.sendsRestore) }
    guard var visit = try survey(isThorough: false, skipsGaps: consent.writesCheckpoint) else { return nil }
    if visit.report.question == nil, !visit.pending.isEmpty {
      visit.report =
        try await dryRun ? preview(visit, with: consent) : takeIn(visit.pending, with: consent, adding: visit.report)
    }
    guard !dryRun else { return visit.report }
    if visit.report.question == nil, visit.report.trouble == nil {
      try await noteWaiting(in: visit)
      if try consent.writesCheckpoint || isCheckpointDue(after: visit) { try await writeCheckpoint(in: &visit) }
    }
    try await send(in: &visit, within: timing.asked)
    try tidy(after: visit)
    return visit.report
  }

  /// Reads every file, and writes again those that the folder lacks or has damaged. It takes nothing in.
  package func mend() async throws -> FolderReport? {
    guard try path() != nil else { return nil }
    try await writeBatch(sendingRestore: false)
    guard var visit = try survey(isThorough: true) else { return nil }
    visit.report.question = try question(in: visit)
    if visit.lacksCheckpoint, visit.report.question == nil, visit.report.trouble == nil {
      try await writeCheckpoint(in: &visit)
    }
    try await send(in: &visit, within: timing.asked)
    return visit.report
  }

  private func writeBatch(sendingRestore: Bool) async throws {
    guard try !library.outbox.isEmpty() else { return }
    // If a power cut loses this write, the outbox is as it was, and the batch is made again.
    try await store.transaction(durable: false) { [clock] library, _ in
      guard try sendingRestore || library.outbox.status()?.restores == 0 else { return }
      let changeLog = try ChangeLog(of: library)
      try BatchWriter(library, changeLog: changeLog, at: clock.now()).batchOutbox()
      try changeLog.save()
    }
  }

  private func survey(isThorough: Bool, skipsGaps: Bool = false) throws -> FolderVisit? {
    let membership = try Membership(of: library)
    guard let path = membership.path else { return nil }
    var visit = FolderVisit(report: FolderReport(path: path, lastReceived: membership.lastReceived))
    if try hasUnsentRestore() { visit.report.question = .restore }

    let standings = try library.folderTables.standings()
    let sizes = try library.folderTables.sizes(ofNewest: isThorough ? standings.count : Self.checkedFiles)
    let folder = SharedFolder(path: path)
    do {
      var survey = try withFolder(folder, for: timing.asked) { step in
        try folder.survey(standings: standings, sizes: sizes, isThorough: isThorough, step: step)
      }
      let files = survey.takeBatches()
      var pending = PendingBatches(files, after: standings, skipsGaps: false)
      // A file from a newer release may be the one that is missing, and upgrading brings it.
      if !pending.waiting.isEmpty, survey.faults[.newer] == nil,
        skipsGaps || hasWaitedTooLong(for: pending, in: membership)
      {
        pending = PendingBatches(files, after: standings, skipsGaps: true)
      }
      visit.report.warn(of: survey.faults, and: pending)
      visit.report.incoming = pending.files.count
      visit.report.settings = survey.settings
      visit.pending = pending
      // The folder rightly lacks the files that a newly arrived checkpoint covers.
      let replaced = Set(pending.checkpoints.flatMap(\.covers))
      let lacking = survey.lacking.filter { !replaced.contains($0) }
      visit.lacking = lacking.filter { standings[$0] == .current }
      visit.covered = survey.covered
      visit.lacksCheckpoint = membership.needsCheckpoint == true || lacking.count > visit.lacking.count
    } catch {
      visit.report.trouble = error
    }
    visit.report.waiting = try outgoing(in: visit).count + unbatchedCount()
    return visit
  }

  /// Returns the question that a sync would ask, if any.
  private func question(in visit: FolderVisit) throws -> FolderReport.Question? {
    guard visit.report.question == nil, !visit.pending.isEmpty else { return visit.report.question }
    return try preview(visit, with: Consent()).question
  }

  private func outgoing(in visit: FolderVisit) throws -> [String] {
    let unsent = try library.folderTables.unsentBatches()
    guard !visit.lacking.isEmpty else { return unsent }
    let standings = try library.folderTables.standings()
    return (visit.lacking.filter { standings[$0] == .current } + unsent).uniqued()
  }

  private func unbatchedCount() throws -> Int { try library.outbox.isEmpty() ? 0 : 1 }

  /// Reports what taking in the pending batches would do, without writing anything.
  private func preview(_ visit: FolderVisit, with consent: Consent) throws -> FolderReport {
    var report = visit.report
    report.describe(
      try library.read { try IncomingMerge(visit.pending, into: library, with: consent, at: clock.now()) })
    return report
  }

  /// Plans the merge while holding the write lock, and saves it unless the user must confirm it first.
  func takeIn(_ pending: PendingBatches, with consent: Consent, adding report: FolderReport) async throws
    -> FolderReport
  {
    let time = clock.now()
    return try await store.transaction { library, dispatch in
      var report = report
      // Another process may have restored a backup since the folder was looked at.
      guard try library.outbox.status()?.restores == 0 else { return report }
      let plan = try IncomingMerge(pending, into: library, with: consent, at: time)
      report.describe(plan)
      guard report.question == nil else { return report }

      try plan.save(in: library, dispatch: dispatch)
      report.isChanged = !plan.change.patch.isEmpty
      if report.isChanged { report.lastReceived = time }
      report.received = plan.fileCount
      report.incoming = 0
      return report
    }
  }

  private func send(in visit: inout FolderVisit, within limit: Duration) async throws {
    let folder = SharedFolder(path: visit.report.path)
    let names = try outgoing(in: visit)
    let sentBefore = visit.report.sent
    for name in names where visit.report.trouble == nil && !visit.lacksCheckpoint {
      let bytes = Batch.bytes(of: try library.folderTables.lines(ofBatch: name))
      do {
        try withFolder(folder, for: limit) { _ in try folder.write(bytes, asBatch: name) }
        visit.report.sent += 1
      } catch {
        visit.report.trouble = error
      }
    }
    let written = names.prefix(visit.report.sent - sentBefore)
    visit.report.waiting = try names.count - written.count + unbatchedCount()
    guard !written.isEmpty else { return }
    try await store.transaction(durable: false) { library, _ in
      for name in written { try library.folderTables.markAsSent(name) }
    }
  }

  /// Removes the files that a checkpoint covers, and publishes this machine's settings for machines that join.
  private func tidy(after visit: FolderVisit) throws {
    guard visit.report.trouble == nil else { return }
    let id = try library.libraryIDs.ids().last ?? ""
    let ownSettings = SharedSettings(settings, of: id)
    let mayPublish = (visit.report.settings?.library ?? id) == id
    let newSettings = ownSettings != visit.report.settings && mayPublish ? ownSettings : nil
    var covered = visit.covered
    if visit.report.question == nil { covered += visit.pending.checkpoints.flatMap(\.covers).map(SharedFolder.file) }
    if visit.lacksCheckpoint { covered = [] }
    guard newSettings != nil || !covered.isEmpty else { return }
    let folder = SharedFolder(path: visit.report.path)
    // Neither matters enough to fail a sync, and the next one tries again.
    try? withFolder(folder, for: timing.asked) { [covered] step in
      folder.remove(covered, step: step)
      if let newSettings { try folder.write(newSettings) }
    }
  }

  /// Runs `work` on the folder with a time limit, and turns every failure into a `Problem`.
  func withFolder<Value: Sendable>(
    _ folder: SharedFolder, for limit: Duration, _ work: @escaping @Sendable (_ step: () -> Void) throws -> Value
  ) throws(Problem) -> Value {
    do {
      return try watchdog.run(for: limit, work)
    } catch is Watchdog.RanOut {
      throw Problem(.unavailable, "The shared folder \(folder.path) does not answer.", "Check its drive or its server.")
    } catch {
      throw Problem(error)
    }
  }
}
