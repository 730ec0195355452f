import AccountSync
import FolderSync
import MovieSwiftCore
import MoviesCatalog
import MoviesMerge
import Platform

extension Services {
  /// Syncs through the shared folder, and asks what must be asked on the way. It is nil if no folder is joined. A
  /// question that nobody answered is left in the report.
  package func syncFolder(with given: FolderService.Consent, dryRun: Bool) async throws -> FolderReport? {
    var consent = given
    var sent = 0
    while var report = try await sharing.sync(with: consent, dryRun: dryRun) {
      sent += report.sent
      report.sent = sent
      guard !dryRun, let question = report.question else { return report }
      switch question {
      case .removals(let count):
        guard let agrees = try ask(.removalsByFolder(count: count, report)) else { return report }
        if agrees { consent.removals = count } else { consent.keepsRemoved = true }
      case .restore:
        guard try ask(.sendRestore) == true else { return report }
        consent.sendsRestore = true
      }
    }
    return nil
  }

  /// After a restore, asks whether the other machines are to get it. Returns whether it was sent, or nil where no
  /// restore is waiting.
  package func offerToSendRestore() async throws -> Bool? {
    guard try sharing.path() != nil, try sharing.hasUnsentRestore() else { return nil }
    guard try ask(.sendRestore) == true else { return false }
    try await sharing.sendChanges(andRestore: true)
    return true
  }

  /// `onPlan` is shown the plan before anything is asked or changed.
  package func syncAccount(as login: Login, dryRun: Bool, progress: ProgressHandler, onPlan: (SyncPlan) -> Void)
    async throws -> (plan: SyncPlan, change: Change?)
  {
    try await syncing.run(as: login, progress: progress) { plan in
      onPlan(plan)
      guard !dryRun else { return false }
      guard try plan.removedFilms <= RemovalLimit.unasked || agreesToRemovals(of: plan) else { throw Problem.stopped }
      return true
    }
  }

  private func agreesToRemovals(of plan: SyncPlan) throws -> Bool { try ask(.removalsByAccount(plan)) == true }

  /// Sends this run's changes to the shared folder. What can't go now waits, and the folder's status says so.
  package func shareChanges() async {
    if await store.hasChanged { try? await sharing.sendChanges() }
  }

  /// Does what follows a run's work: shares its changes, renews what is overdue in the cache, and takes a snapshot if
  /// one is due. Only the snapshot's failure is thrown, and the work itself is saved by then.
  package func finishWork() async throws {
    await shareChanges()
    try? await caching.renewOverdue()
    try await snapshots.takeIfDue()
  }
}
