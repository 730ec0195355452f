import CommandKit
import MovieSwiftCore
import MoviesSync
import MoviesViews
import Platform
import TerminalKit

private let publicWarning: String = "TMDB makes a list public: anyone can see its name, description and films there."

extension MoviesCommand {
  static let sync: Self = Command(
    "sync", "Merge your films with your TMDB account, both ways.",
    details: """
      It covers the wishlist, liked films, ratings and the lists that you choose. The diary, notes, local films and the order \
      of lists stay here. A plan that removes more than \(SyncPlan.unaskedRemovals) films asks first.
      """,
    options: [.dryRun], examples: ["sync --dry-run", "sync"]
  ) { call, session in
    guard let login = try Login.stored(in: session.locations.login) else {
      throw Problem(.unavailable, "No TMDB account is linked, so nothing was sent.", "Run `movies sync link`.")
    }
    let (plan, change) = try await session.services.syncing.run(as: login, progress: session.progress) { plan in
      for warning in plan.warnings { session.console.remark(warning, .warning) }
      for name in plan.newLists { session.console.remark("“\(name)” is new to TMDB. \(publicWarning)", .warning) }
      guard !call.has(.dryRun) else { return false }
      try session.confirmRemovals(of: plan)
      return true
    }
    try session.show(plan, change: change)
  }

  static let syncLink: Self = Command(
    "sync link", "Let movies use your TMDB account.",
    details: "It prints an address to approve at, and waits until you have. No film is sent yet.",
    examples: ["sync link"]
  ) { _, session in
    let (flow, file, console) = (
      LoginFlow(try session.tmdb(credential: session.credential()?.value)), session.locations.login, session.console
    )
    let earlier = try? Login.stored(in: file)
    let login = try await flow.link { address in
      console.remark("Open this address and approve. Waiting…", .plain)
      if console.format == .json {
        console.remark([Line(address)])
      } else {
        try console.write([Line(address, .accent)].rendered(styled: console.isStyled))
      }
    }
    try login.save(to: file)
    if let earlier { try? await flow.unlink(earlier) }
    try session.report(
      Change(
        isChanged: true, summary: "Linked to \(login.username). `movies sync --dry-run` shows what a sync would do"))
  }

  static let syncUnlink: Self = Command(
    "sync unlink", "End the login, here and at TMDB.", details: "Your films stay as they are on both sides.",
    examples: ["sync unlink"]
  ) { call, session in
    let file = session.locations.login
    var summary = "No TMDB account was linked"
    if let login = try? Login.stored(in: file) {
      do {
        try await LoginFlow(session.tmdb(credential: session.credential()?.value)).unlink(login)
        summary = "Unlinked \(login.username), here and at TMDB"
      } catch let problem as Problem {
        guard call.has(.yes) else {
          throw Problem(
            problem.kind, "The login is kept. \(problem.cause)", "Try again, or add --yes to forget it here only.")
        }
        summary = "Forgot the login here. End it at TMDB, among your account's settings"
      }
    }
    try session.report(Change(isChanged: try file.remove(), summary: summary))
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

extension Session {
  fileprivate func confirmRemovals(of plan: SyncPlan) throws {
    guard plan.removedFilms > SyncPlan.unaskedRemovals, !flags.has(.yes) else { return }
    let cause = "This sync would remove \(plan.removedFilms.counted("film")) or their ratings."
    guard console.isInteractive else {
      throw Problem(.badInput, "\(cause) Nothing was changed.", "See them with --dry-run, then add --yes.")
    }
    console.remark(planTable(plan.steps.filter(\.isRemoval)).lines(width: console.width))
    guard console.confirm("\(cause) Go on?") else { throw Problem.stopped }
  }

  /// With no change, it was a dry run.
  fileprivate func show(_ plan: SyncPlan, change: Change?) throws {
    let summary =
      (change?.summary ?? "A dry run, so nothing was changed. The plan has \(plan.steps.count.counted("step"))") + "."
    let side = { (step: SyncPlan.Step) in step.isAtTMDB ? "tmdb" : "here" }
    try console.show(
      json: {
        JSON.object([
          "changed": change?.isChanged == true,
          "films": try library.summaries(of: (change?.films ?? []).compactMap(library.row)), "message": summary,
          "plan": plan.steps.map {
            JSON.object([
              "side": side($0), "action": $0.verb, "id": $0.film.id, "title": $0.film.title, "value": $0.what,
            ])
          },
          "conflicts": plan.conflicts.map {
            JSON.object(["id": $0.film.id, "title": $0.film.title, "message": $0.words])
          },
          "new_lists": plan.newLists, "dry_run": change == nil,
          "skipped_lists": plan.skippedLists.map { JSON.object(["name": $0.name, "reason": $0.reason]) },
        ])
      },
      records: {
        plan.steps.map { [$0.film.id.description, $0.film.title, $0.film.year.field, side($0), $0.verb, $0.what] }
      },
      page: {
        let steps =
          plan.steps.isEmpty || change != nil && plan.steps.count > 20
          ? [] : planTable(plan.steps).lines(width: console.width)
        return Layout.stack([steps, outcomeLines(summary, isChanged: change?.isChanged == true, width: console.width)])
      })
    if console.format == .records { console.remark(summary, .plain) }
    for (name, reason) in plan.skippedLists {
      console.remark("“\(name)” was skipped, and the next sync will try it again. \(reason)", .warning)
    }
    for (film, words) in plan.conflicts { console.remark("Conflict over \(film.label): \(words).", .warning) }
  }
}

private func planTable(_ steps: [SyncPlan.Step]) -> Table {
  let rows = steps.map { step -> [Line] in
    let what =
      step.verb == "rate"
      ? (step.isRemoval ? "remove the rating" : "rate \(step.what)")
      : "\(step.verb) \(step.isRemoval ? "from" : "to") \(step.what)"
    return [
      Line(step.isAtTMDB ? "at TMDB" : "here", .dim), Line(step.film.label, .bold),
      Line(what, step.isRemoval ? .warning : .plain),
    ]
  }
  return Table([.init("Where"), .init("Film", shrinksTo: 20), .init("What", shrinksTo: 20)], rows: rows)
}
