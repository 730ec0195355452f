import MovieSwiftCore
import Platform

/// When a checkpoint is written, and how.
extension FolderService {
  /// A file that is missing for this long counts as lost.
  static let daysToWaitForGap: Int = 7
  /// Until a checkpoint covers it, a change stays in the folder, even if its text has since been removed.
  private static let daysBetweenCheckpoints: Double = 30
  /// A new machine should not have to read more files than this, besides a checkpoint.
  private static let mostUncoveredBatches: Int = 1_000

  func isCheckpointDue(after visit: FolderVisit) throws -> Bool {
    if visit.lacksCheckpoint || !visit.pending.skipped.isEmpty { return true }
    let (count, oldestClock) = try library.folderTables.uncoveredBatches()
    // Of two checkpoints that were written at once, one may have a text that the other knows to be removed.
    let checkpoints = try library.folderTables.checkpointClocks()
    let oldest = [oldestClock, checkpoints.count > 1 ? checkpoints.max() : nil].compactMap { $0 }.min()
    let limit = Batch.clock(at: clock.now() - .days(Self.daysBetweenCheckpoints))
    return count > Self.mostUncoveredBatches || (oldest ?? limit) < limit
  }

  /// Writes a checkpoint to the folder first, and then takes it in like any other. If this is interrupted, the next
  /// sync finds the checkpoint there or writes another.
  func writeCheckpoint(in visit: inout FolderVisit) async throws {
    let time = clock.now()
    let checkpoint = try await store.transaction(durable: false) { library, _ -> Checkpoint? in
      guard try library.outbox.status()?.restores == 0 else { return nil }
      let changeLog = try ChangeLog(of: library)
      let writer = BatchWriter(library, changeLog: changeLog, at: time)
      try writer.batchOutbox()
      // A source's row is put in a batch when it changes, and not when the user removes a text that it holds.
      try writer.writeBatch(library.sourceItemsWithTexts()) { _ in .repair }
      try changeLog.save()
      return try changeLog.checkpoint(at: time)
    }
    guard let checkpoint else { return }
    let folder = SharedFolder(path: visit.report.path)
    do {
      for part in checkpoint.parts {
        try withFolder(folder, for: timing.asked) { _ in
          try folder.write(Batch.bytes(of: part.lines), asBatch: part.name, durable: true)
        }
      }
    } catch {
      visit.report.trouble = error
      return
    }
    _ = try await takeIn(
      PendingBatches(checkpoint.parts, known: []), with: Consent(), adding: visit.report)
    try await store.transaction { library, _ in try Membership.change(in: library) { $0.needsCheckpoint = nil } }
    visit.report.sent += checkpoint.parts.count
    visit.report.wroteCheckpoint = true
    visit.covered += checkpoint.covers.map(SharedFolder.file)
    visit.lacksCheckpoint = false
  }

  func hasWaitedTooLong(for pending: PendingBatches, in membership: Membership) -> Bool {
    guard let waiting = membership.waiting, pending.waiting.contains(waiting.batch) else { return false }
    return clock.now().timeIntervalSince(waiting.since) >= .days(Double(Self.daysToWaitForGap))
  }

  /// Records when the oldest blocked file began to wait.
  func noteWaiting(in visit: FolderVisit) async throws {
    let old = try Membership(of: library).waiting
    if let old, visit.pending.waiting.contains(old.batch) { return }
    let new = visit.pending.waiting.first.map { Membership.Waiting(batch: $0, since: clock.now()) }
    guard new != old else { return }
    try await store.transaction(durable: false) { library, _ in try Membership.change(in: library) { $0.waiting = new }
    }
  }
}
