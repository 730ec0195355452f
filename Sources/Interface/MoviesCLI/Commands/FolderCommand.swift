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
      After that each change goes out by itself, and `movies sync` or the open browser brings news in. With no PATH it \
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
  /// Asks what must be asked on the way. Nil if no folder is joined.
  func syncFolder() async throws -> FolderReport? {
    let sharing = try services.sharing
    let isDryRun = flags.has(.dryRun)
    var consent = FolderService.Consent()
    consent.keepsRemoved = flags.has(.keep)
    consent.sendsRestore = flags.has(.yes)
    consent.writesCheckpoint = flags.has(.checkpoint)
    if flags.has(.yes) { consent.removals = .max }
    var sent = 0
    while var report = try await sharing.sync(with: consent, dryRun: isDryRun) {
      sent += report.sent
      report.sent = sent
      guard !isDryRun, let question = report.question else { return report }
      switch question {
      case .removals(let count): try ask(aboutRemoving: count, in: report, for: &consent)
      case .restore:
        guard agreesToSendRestore() else { throw Problem.restoreWaits }
        consent.sendsRestore = true
      }
    }
    return nil
  }

  func offerToSendRestore() async throws {
    let sharing = try services.sharing
    guard try sharing.path() != nil, try sharing.hasUnsentRestore() else { return }
    guard agreesToSendRestore() else { return console.remark(Problem.restoreWaits.description, .warning) }
    try await sharing.sendChanges(andRestore: true)
    console.remark("Your other machines get it with their next sync.")
  }

  private func agreesToSendRestore() -> Bool {
    if flags.has(.yes) { return true }
    return console.isInteractive
      && console.confirm("Send the restore, and replace the collection on your other machines?")
  }

  private func ask(aboutRemoving count: Int, in report: FolderReport, for consent: inout FolderService.Consent) throws {
    let cause = "The news from your other machines has \(count.counted("removal"))."
    guard console.isInteractive else {
      throw Problem(
        .badInput, "\(cause) Nothing was taken in.",
        "See them with `movies sync --dry-run`. Then add --yes to agree, or --keep to bring them back everywhere.")
    }
    console.remark(planTable(report.steps.filter(\.isRemoval).map(PlanRow.init)).lines(width: console.width))
    console.remark(cause, .bold)
    switch console.decide("Remove them here too? (y, n to keep them everywhere, or Enter to stop)") {
    case true?: consent.removals = count
    case false?: consent.keepsRemoved = true
    case nil: throw Problem.stopped
    }
  }

  fileprivate func joinFolder(_ typed: String) async throws {
    // As from a script's unset variable.
    guard typed.nonBlank != nil else { throw UsageError("The PATH is empty.", "Name a folder, such as ~/Sync/movies.") }
    let sharing = try services.sharing
    let earlier = try sharing.path()
    let (path, isNew) = try await sharing.join(Files.absolute(typed, home: world.environment["HOME"]))
    var outcome = SyncOutcome(isDryRun: false)
    outcome.joined = isNew ? "Made and joined \(path), which was not there" : earlier == path ? nil : "Joined \(path)"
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
    var settings = try Settings(file: locations.settings)
    guard let offers = shared.offers(to: settings).nonEmpty else { return }
    let words = offers.map { "\($0.key.rawValue) \($0.value)" }.joined(separator: "; ")
    if !flags.has(.yes) {
      console.remark("Your first machine has these settings: \(words).", console.isInteractive ? .bold : .plain)
      guard console.isInteractive else {
        return console.remark(
          "To use them here too, run this command again with --yes, or set them with `movies config`.")
      }
      guard console.offer("Use them here too?") == true else { return }
    }
    for (key, value) in offers { try settings.set(key, to: value) }
    try settings.save(to: locations.settings)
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
    let lastNews = report.lastNews?.formatted(.iso8601) ?? ""
    try console.show(
      json: { report.json.adding(["conflicts": report.conflicts]) },
      records: { [[report.path, report.state, lastNews, String(report.waiting), String(report.incoming)]] },
      page: { report.page(at: world.now(), width: console.width) })
    guard console.format != .page else { return }
    for text in report.cautions + report.conflicts.map(\.sentence) { console.remark(text, .warning) }
  }
}

extension Problem {
  static let restoreWaits: Problem = Problem(
    .badInput, "A restore has not been sent to your other machines, and syncing waits for it.",
    "`movies sync --yes` replaces their collection too, and `movies undo` takes the restore back.")
}
