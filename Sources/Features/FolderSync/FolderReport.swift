import MovieSwiftCore
import Platform

/// How things stand with the shared folder, and what a sync through it did or would do.
package struct FolderReport: Sendable {
  /// A step that the user must confirm before the sync goes on.
  package enum Question: Equatable, Sendable {
    /// The incoming changes remove this many films and viewings.
    case removals(Int)
    /// A restore would replace the collection on the other machines too.
    case restore
  }

  package let path: String
  /// When changes from another machine last altered the collection.
  package var lastReceived: Date?
  /// Why the folder could not be read or written.
  package var trouble: Problem?
  package var question: Question?
  /// The number of files of changes that were sent.
  package var sent: Int = 0
  package var received: Int = 0
  /// The number of this library's batches that the folder does not have yet.
  package var waiting: Int = 0
  /// The number of other machines' files that are ready but were not taken in.
  package var incoming: Int = 0
  /// The number of other machines' files that wait for a missing file.
  package var blocked: Int = 0
  package var wroteCheckpoint: Bool = false
  package var settings: SharedSettings?
  /// The number of incoming removals that the user declined.
  package var kept: Int = 0
  /// These tell of the files that were ignored or are missing.
  package var warnings: [String] = []

  package var isChanged: Bool = false
  /// Each phrase counts one kind of change, as in "3 viewings added".
  package var changes: [String] = []
  package var steps: [IncomingChange] = []
  package var conflicts: [Conflict] = []
  package var films: [MovieID] = []
}

extension FolderReport {
  mutating func describe(_ merge: IncomingMerge) {
    changes = merge.change.patch.incomingTallies
    films = merge.change.patch.films
    steps = merge.steps
    conflicts = merge.conflicts
    if merge.consent.keepsRemoved {
      kept = merge.removals
    } else if merge.removals > merge.consent.removals {
      question = .removals(merge.removals)
    }
  }

  mutating func warn(of faults: [Batch.Fault: [String]], and pending: PendingBatches) {
    for fault in Batch.Fault.allCases {
      guard let files = faults[fault]?.nonEmpty else { continue }
      warnings.append("Left alone, \(fault.reason): \(Self.shortList(files)). \(fault.advice)")
    }
    blocked = pending.waiting.count
    if !pending.skipped.isEmpty {
      let files = Self.shortList(pending.skipped.map { "changes/" + SharedFolder.file(of: $0) })
      warnings.append("Going on without \(files). What was in there is taken in if it ever comes.")
    }
    guard blocked > 0 else { return }
    let gaps = pending.gaps.nonEmpty.map { Self.shortList($0.map { "changes/" + SharedFolder.file(of: $0) }) }
    warnings.append(
      "\(blocked.counted("file")) of changes can't be taken in before \(gaps ?? "the rest") has come. "
        + "If that lasts, run `movies doctor` on your other machines. If none has it, `movies sync --checkpoint` goes on "
        + "without it, as any sync does after \(FolderService.daysToWaitForGap) days.")
  }

  private static func shortList(_ files: [String]) -> String {
    let files = files.sorted()
    return (files.prefix(3) + (files.count > 3 ? ["\((files.count - 3).grouped) more"] : [])).listed()
  }
}

extension Batch.Fault {
  fileprivate var reason: String {
    switch self {
    case .unfinished: "as half written or damaged"
    case .newer: "as from a newer release"
    case .tooLarge: "as larger than \(Batch.largestSize >> 20) MB"
    case .foreign: "as not written by movies"
    }
  }

  fileprivate var advice: String {
    switch self {
    case .unfinished: "The next sync tries again."
    case .newer: "Upgrade movies to read such files."
    case .tooLarge, .foreign: "To end this warning, keep only this program's files in the folder."
    }
  }
}
