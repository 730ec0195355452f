import AccountSync
import CommandKit
import MovieSwiftCore
import MoviesMerge
import MoviesServices
import MoviesSources
import MoviesViews
import Platform
import TerminalKit

private let publicWarning: String = "TMDB makes a list public: anyone can see its name, description and films there."

extension MoviesCommand {
  static let sync: Self = Command(
    "sync", "Merge your shared folder, read your sources, then merge your TMDB account.",
    details: """
      It uses whichever are set up, and one that fails does not stop the others. The folder carries everything. The \
      sources bring what you have played since. The account has the wishlist, liked films, ratings and the lists that \
      you choose, but no diary, notes, order of lists, or films that have no match at TMDB. A plan that removes more than \
      \(RemovalLimit.unasked) films asks first.
      """,
    options: [.dryRun, .keep, .checkpoint], examples: ["sync --dry-run", "sync"]
  ) { call, session in
    var outcome = SyncOutcome(isDryRun: call.has(.dryRun))
    outcome.folder = try await outcome.notingFailure { try await session.syncFolder() }
    outcome.sources = try await outcome.notingFailure { try await session.syncSources() }
    outcome.problems += outcome.sources?.report.problems ?? []
    let isOptional = outcome.folder != nil || outcome.sources != nil || !outcome.problems.isEmpty
    outcome.account = try await outcome.notingFailure { try await session.syncAccount(isOptional: isOptional) }
    try await session.finish(outcome)
  }

  static let syncLink: Self = Command(
    "sync link", "Let movies use your TMDB account.",
    details: "It prints an address to approve at, and waits until you have. No film is sent yet.",
    examples: ["sync link"]
  ) { _, session in
    let console = session.console
    let login = try await session.setup.linkAccount { address in
      console.remark("Open this address and approve. Waiting…", .plain)
      if console.format == .json {
        console.remark([Line(address)])
      } else {
        try console.write([Line(address, .accent)].rendered(styled: console.isStyled))
      }
    }
    try session.report(
      Change(
        isChanged: true, summary: "Linked to \(login.username). `movies sync --dry-run` shows what a sync would do"))
  }

  static let syncUnlink: Self = Command(
    "sync unlink", "End the login, here and at TMDB.", details: "Your films stay as they are on both sides.",
    examples: ["sync unlink"]
  ) { call, session in
    let change = await Result.of { try await session.setup.unlinkAccount(orOnlyForget: call.has(.yes)) }
    if let problem = change.problem, !call.has(.yes), (try? session.setup.login()) != nil {
      throw Problem(
        problem.kind, "The login is kept. \(problem.cause)", "Try again, or add --yes to forget it here only.")
    }
    try session.report(change.get())
  }

  static let syncLists: Self = Command("sync lists", "Show which of your own lists sync.", examples: ["sync lists"]) {
    _, session in
    let names = try session.services.syncing.chosenLists().map(\.name)
    try session.console.show(
      json: { names.map { JSON.object(["name": $0]) } }, records: { names.map { [$0] } },
      page: { names.map { Line($0) } })
    if names.isEmpty {
      session.console.remark("None of your own lists syncs. Choose one with `movies sync lists add LIST`.")
    }
  }

  static let syncListsAdd: Self = Command(
    "sync lists add", "Choose a list to sync.",
    details: "It pairs with your list of that name at TMDB, or makes one. \(publicWarning)",
    arguments: [.list], examples: ["sync lists add \"Space horror\""]
  ) { call, session in
    try await session.report(session.services.syncing.choose(session.library.list(named: call[0]), isChosen: true))
    session.console.remark("\(publicWarning) Nothing is sent until `movies sync`.", .warning)
  }

  static let syncListsRemove: Self = Command(
    "sync lists remove", "Stop syncing a list.", arguments: [.list], examples: ["sync lists remove \"Space horror\""]
  ) { call, session in
    try await session.report(session.services.syncing.choose(session.library.list(named: call[0]), isChosen: false))
  }
}

extension SyncOutcome {
  /// Runs one part of a sync, whose failure must not stop the others. The user's own refusal does.
  fileprivate mutating func notingFailure<Value>(_ part: () async throws -> Value?) async throws -> Value? {
    do {
      return try await part()
    } catch {
      let problem = Problem(error)
      guard problem != .stopped, !(error is UsageError) else { throw error }
      if !problems.contains(problem) { problems.append(problem) }
      return nil
    }
  }
}

extension Session {
  /// Shows what was done, and ends with the first failure's exit code.
  fileprivate func finish(_ outcome: SyncOutcome) async throws {
    guard let first = outcome.problems.first else { return try show(outcome) }
    guard outcome.sources == nil else {
      try show(outcome)
      for problem in outcome.problems.uniqued(by: \.cause) { remark(on: problem) }
      await tidyUp()
      throw AlreadyReported(kind: first.kind)
    }
    if outcome.folder != nil || outcome.account != nil {
      console.remark(outcome.summary, .plain)
      warn(of: outcome)
    }
    for problem in outcome.problems.dropFirst() { remark(on: problem) }
    throw first
  }

  private func remark(on problem: Problem) {
    console.remark(problem.cause, label: Line("error: ", .failure), .plain)
    console.advise(problem.nextStep)
  }

  /// It is nil if no source is followed.
  fileprivate func syncSources() async throws -> SourceUpdate? {
    var options = SourceService.Options()
    options.isDryRun = flags.has(.dryRun)
    options.removesAnyNumber = flags.has(.yes)
    return try await services.syncSources(options, progress: progress)
  }

  /// Nil where it is optional, and there is no account or no network to use.
  fileprivate func syncAccount(isOptional: Bool) async throws -> (plan: SyncPlan, change: Change?)? {
    guard let login = try setup.login() else {
      if isOptional { return nil }
      throw Problem(
        .badInput, "No TMDB account is linked and no folder is joined, so nothing was sent.",
        "Run `movies sync link`, or `movies sync folder PATH`. To follow a server, run `movies source add`.")
    }
    if isOptional, flags.has(.offline) {
      console.remark("Your TMDB account was left out, since --offline is set.")
      return nil
    }
    return try await services.syncAccount(as: login, dryRun: flags.has(.dryRun), progress: progress) { plan in
      for warning in plan.warnings { console.remark(warning, .warning) }
      for name in plan.newLists { console.remark("“\(name)” is new to TMDB. \(publicWarning)", .warning) }
    }
  }
}
