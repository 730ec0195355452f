import AccountSync
import FolderSync
import MovieSwiftCore
import MoviesServices
import MoviesViews
import Platform
import TerminalKit

/// What a sync did or would do, through the folder, from the sources and with the TMDB account.
struct SyncOutcome {
  let isDryRun: Bool
  /// As in "Joined PATH", where this run has.
  var joined: String?
  var folder: FolderReport?
  var sources: SourceUpdate?
  var account: (plan: SyncPlan, change: Change?)?
  /// The failures of its parts, in order.
  var problems: [Problem] = []

  var isChanged: Bool {
    joined != nil || folder?.isChanged == true || sources?.isChanged == true || account?.change?.isChanged == true
  }

  var rows: [PlanRow] {
    ((folder?.steps ?? []) + (sources?.steps ?? [])).map(PlanRow.init) + (account?.plan.steps ?? []).map(PlanRow.init)
  }

  var summary: String {
    guard !isDryRun else {
      let changes = (folder?.changes.nonEmpty).map { " From the folder: \($0.joined(separator: ", "))." } ?? ""
      let read = sources?.report.changes.isEmpty == false ? sources.map { " \($0.summary)." } ?? "" : ""
      return "A dry run, so nothing was changed. The plan has \(rows.count.counted("step")).\(changes)\(read)"
    }
    let sentences = [joined] + folderSentences + [sources?.summary, account?.change?.summary]
    return sentences.compactMap { $0 }.map { $0 + "." }.joined(separator: " ")
  }

  private var folderSentences: [String?] {
    guard let folder else { return [] }
    let changes = folder.changes.joined(separator: ", ")
    let sentences = [
      folder.isChanged ? "From the folder: \(changes)" : nil,
      folder.kept > 0 ? "Declined \(folder.kept.counted("removal")), which your other machines will take back" : nil,
      folder.wroteCheckpoint
        ? "Wrote a checkpoint, so the folder holds only the present collection"
        : folder.sent > 0 ? "Your changes are in the folder" : nil,
    ]
    guard sentences.allSatisfy({ $0 == nil }) else { return sentences }
    return [folder.trouble == nil ? "Nothing is new in the folder" : "The folder was not synced"]
  }
}

/// One step of a sync's plan, as it is printed.
struct PlanRow {
  let isAtTMDB: Bool
  let verb: String
  let film: Film
  let what: String
  let isRemoval: Bool
  let isOfList: Bool

  init(_ step: SyncPlan.Step) {
    (isAtTMDB, isOfList) = (step.isAtTMDB, step.verb != "rate")
    (verb, film, what, isRemoval) = (step.verb, step.film, step.what, step.isRemoval)
  }

  init(_ step: IncomingChange) {
    (isAtTMDB, isOfList) = (false, step.isOfList)
    (verb, film, what, isRemoval) = (step.verb, step.film, step.what, step.isRemoval)
  }

  var side: String { isAtTMDB ? "tmdb" : "here" }

  var words: String {
    switch verb {
    case "rate": isRemoval ? "remove the rating" : "rate \(what)"
    case "add" where isOfList: "add to \(what)"
    case "remove" where isOfList: "remove from \(what)"
    case "edit" where isOfList: "edit its blurb in \(what)"
    default: "\(verb) the \(what)"
    }
  }
}

func planTable(_ steps: [PlanRow]) -> Table {
  let rows = steps.map { step -> [Line] in
    [
      Line(step.isAtTMDB ? "at TMDB" : "here", .dim), Line(step.film.label, .bold),
      Line(step.words, step.isRemoval ? .warning : .plain),
    ]
  }
  return Table([.init("Where"), .init("Film", shrinksTo: 20), .init("What", shrinksTo: 20)], rows: rows)
}

extension Session {
  /// More steps than this are shown only in a dry run.
  private static let shownSteps: Int = 20

  func show(_ outcome: SyncOutcome) throws {
    let rows = outcome.rows
    if outcome.isChanged { hasReportedChange.store(true, ordering: .relaxed) }
    try console.show(
      json: { try json(of: outcome) },
      records: { rows.map { [$0.film.id.description, $0.film.title, $0.film.year.field, $0.side, $0.verb, $0.what] } },
      page: {
        let isShown = !rows.isEmpty && (outcome.isDryRun || rows.count <= Self.shownSteps)
        return Layout.stack([
          isShown ? planTable(rows).lines(width: console.width) : [],
          outcomeLines(outcome.summary, isChanged: outcome.isChanged, width: console.width),
        ])
      })
    if console.format == .records { console.remark(outcome.summary, .plain) }
    warn(of: outcome)
    if outcome.folder?.isChanged == true, try library.lacksDetails(ofAny: outcome.folder?.films ?? []) {
      console.remark("Details and posters stay on each machine. `movies refresh` fetches them.")
    }
  }

  func warn(of outcome: SyncOutcome) {
    let folderWarnings = outcome.folder.map { $0.cautions + $0.conflicts.map(\.sentence) } ?? []
    for warning in folderWarnings + (outcome.sources?.cautions ?? []) { console.remark(warning, .warning) }
    guard let plan = outcome.account?.plan else { return }
    for (name, reason) in plan.skippedLists {
      console.remark("“\(name)” was skipped, and the next sync will try it again. \(reason)", .warning)
    }
    for (film, words) in plan.conflicts { console.remark("Conflict over \(film.label): \(words).", .warning) }
  }

  private func json(of outcome: SyncOutcome) throws -> JSON {
    let plan = outcome.account?.plan
    let incoming = outcome.isDryRun ? [] : (outcome.folder?.films ?? []) + (outcome.sources?.report.patch?.films ?? [])
    let films = (incoming + (outcome.account?.change?.films ?? [])).uniqued()
    let steps = outcome.rows.map { row in
      JSON.object(["side": row.side, "action": row.verb, "id": row.film.id, "title": row.film.title, "value": row.what])
    }
    let conflicts = ((outcome.sources?.report.conflicts ?? []) + (plan?.conflicts ?? [])).map { film, words in
      JSON.object(["id": film.id, "title": film.title, "message": words])
    }
    let fields = JSON.object([
      "changed": outcome.isChanged, "films": try library.summaries(of: films.compactMap(library.row)),
      "message": outcome.summary, "plan": steps,
      "conflicts": (outcome.folder?.conflicts ?? []).map(\.json) + conflicts, "new_lists": plan?.newLists ?? [],
      "dry_run": outcome.isDryRun,
      "skipped_lists": (plan?.skippedLists ?? []).map { name, reason in JSON.object(["name": name, "reason": reason]) },
      "folder": outcome.folder?.json, "sources": outcome.sources?.json ?? [],
      "warnings": outcome.sources?.report.warnings ?? [],
    ])
    guard let problem = outcome.problems.first else { return fields }
    let error = JSON.object([
      "code": Int(problem.kind.rawValue), "message": problem.description, "candidates": [JSON](),
    ])
    return fields.adding(["error": error])
  }
}
