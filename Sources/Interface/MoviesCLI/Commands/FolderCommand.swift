import CommandKit
import FolderSync
import MovieSwiftCore
import MoviesViews
import Platform
import TerminalKit

extension Option {
  static let keep: Option = Option("keep", "Decline the folder's removals, and bring them back on every machine.")
  static let checkpoint: Option = Option(
    "checkpoint", "Replace the folder's files with the present collection, and wait no longer for a lost one.")
  fileprivate static let leave: Option = Option("leave", "Stop using the folder. Your films and its files stay.")
}

extension MoviesCommand {
  static let syncFolder: Self = Command(
    "sync folder", "Share your whole collection with other machines, through a folder.",
    details: """
      With a PATH it joins that folder, which Syncthing, Dropbox, a NAS or git may carry, and merges with what is there. \
      After that each change goes out by itself, and `movies sync` or the terminal app brings changes in. With no PATH it \
      says how things stand. The folder is not encrypted, and holds no token or login.
      """,
    arguments: [Argument("PATH", required: false, .files)], options: [.leave, .keep, .checkpoint],
    examples: ["sync folder ~/Sync/movies", "sync folder", "sync folder --leave"]
  ) { call, session in
    switch (call.arguments.first, call.has(.leave)) {
    case (nil, false) where call.has(.checkpoint): try await session.checkpointFolder()
    case (nil, false): try await session.show(status: session.services.sharing.status())
    case (nil, true): try await session.leaveFolder()
    case (let path?, false): try await session.joinFolder(path)
    case (_?, true): throw UsageError("--leave takes no PATH.", "Run `movies sync folder --leave`.")
    }
  }
}

extension Session {
  /// It is nil if no folder is joined.
  func syncFolder() async throws -> FolderReport? {
    var consent = FolderService.Consent()
    consent.keepsRemoved = flags.has(.keep)
    consent.sendsRestore = flags.has(.yes)
    consent.writesCheckpoint = flags.has(.checkpoint)
    if flags.has(.yes) { consent.removals = .max }
    let report = try await services.syncFolder(with: consent, dryRun: flags.has(.dryRun))
    if report?.question == .restore, !flags.has(.dryRun) { throw Problem.restoreWaits }
    return report
  }

  fileprivate func joinFolder(_ typed: String) async throws {
    // As from a script's unset variable.
    guard typed.nonBlank != nil else { throw UsageError("The PATH is empty.", "Name a folder, such as ~/Sync/movies.") }
    let sharing = try services.sharing
    let earlier = try sharing.path()
    let (path, isNew) = try await sharing.join(Files.absolute(typed, home: world.environment["HOME"]))
    var outcome = SyncOutcome(isDryRun: false)
    outcome.joined = isNew ? "Made the new folder \(path), and joined it" : earlier == path ? nil : "Joined \(path)"
    outcome.folder = try await syncFolder()
    try show(outcome)
    if let earlier, earlier != path { console.remark("\(earlier) is no longer used.") }
    if let shared = outcome.folder?.settings { try offer(shared) }
  }

  fileprivate func checkpointFolder() async throws {
    guard let report = try await syncFolder() else {
      throw Problem(.badInput, "No folder is joined.", "Join one with `movies sync folder PATH`.")
    }
    try show(SyncOutcome(isDryRun: false, folder: report))
  }

  /// Offers the first machine's settings, as far as this one has none of its own.
  private func offer(_ shared: SharedSettings) throws {
    guard let offers = try shared.offers(to: setup.settings()).nonEmpty else { return }
    let words = offers.map { "\($0.key.rawValue) \($0.value)" }.joined(separator: "; ")
    if !flags.has(.yes) {
      console.remark("Your first machine has these settings: \(words).", console.isInteractive ? .bold : .plain)
      guard console.isInteractive else {
        return console.remark(
          "To use them here too, run this command again with --yes, or set them with `movies config`.")
      }
      guard console.offer("Use them here too?") == true else { return }
    }
    try setup.set(offers)
    console.remark("Took over your first machine's settings: \(words).")
  }

  fileprivate func leaveFolder() async throws {
    let sharing = try services.sharing
    guard let path = try sharing.path() else {
      return try report(Change(isChanged: false, summary: "No folder was joined"))
    }
    let waiting = try await sharing.leave()
    try report(Change(isChanged: true, summary: "Left \(path). Your films and its files stay as they are"))
    if waiting { console.remark("Some of your changes never reached it. Joining it again sends them.", .warning) }
  }

  fileprivate func show(status report: FolderReport?) throws {
    guard let report else {
      try console.show(json: { FolderReport.noJSON }, records: { [] }, page: { [] })
      return console.remark("No folder is joined. Join one with `movies sync folder PATH`.", .plain)
    }
    let lastReceived = report.lastReceived?.formatted(.iso8601) ?? ""
    try console.show(
      json: { report.json.adding(["conflicts": report.conflicts]) },
      records: { [[report.path, report.state, lastReceived, String(report.waiting), String(report.incoming)]] },
      page: { report.page(at: world.now(), width: console.width) })
    guard console.format != .page else { return }
    for text in report.cautions + report.conflicts.map(\.sentence) { console.remark(text, .warning) }
  }
}
