import CommandKit
import MovieSwiftCore
import MoviesShelf
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let namesOnly: Option = Option(
    "names-only", "Open no video, and go by names and .nfo files alone.")
  fileprivate static let forgetFolder: Option = Option(
    "forget", "Forget the folder, and the copies that were found in it.")
}

extension MoviesCommand {
  static let scan: Self = Command(
    "scan", "Find the films on a disk or a NAS.",
    details: """
      It never writes there. With no FOLDER it scans those that it knows. A drive that is unplugged is away, and its \
      copies are kept. It is one step for undo, and if it is stopped it goes on where it was.
      """,
    arguments: [Argument("FOLDER", required: false, repeats: true, .files)],
    options: [.dryRun, .namesOnly, .forgetFolder],
    examples: ["scan ~/Videos", "scan", "scan /mnt/old --forget"]
  ) { call, session in
    guard call.arguments.allSatisfy({ $0.nonBlank != nil }), !call.has(.forgetFolder) || !call.arguments.isEmpty else {
      throw UsageError("A folder's name is missing.", "Give one, as in ~/Videos.")
    }
    var options = ScanService.Options()
    options.isDryRun = call.has(.dryRun)
    options.opensVideos = !call.has(.namesOnly)
    options.environment = session.world.environment
    let report = try await session.services.scan(
      call.arguments, options, forgets: call.has(.forgetFolder), progress: session.progress)
    try session.show(report, isDryRun: options.isDryRun)
  }
}

extension Session {
  /// More than this many are listed only in a dry run.
  private static let shownEntries: Int = 20

  fileprivate func show(_ report: ScanReport, isDryRun: Bool) throws {
    let isChanged = report.isChanged && !isDryRun
    let summary = report.summary(isDryRun: isDryRun)
    if isChanged { hasReportedChange.store(true, ordering: .relaxed) }
    try console.show(
      json: { report.json(isChanged: isChanged, isDryRun: isDryRun) },
      records: {
        report.entries.map { entry in
          [
            entry.film.id.description, entry.film.title, entry.film.year.field, entry.event.rawValue,
            entry.isUnconfirmed ? "unconfirmed" : "", entry.path,
          ]
        }
      },
      page: {
        let isListed = !report.entries.isEmpty && (isDryRun || report.entries.count <= Self.shownEntries)
        return Layout.stack([
          isListed ? report.table.lines(width: console.width) : [],
          isDryRun && !report.leftOut.isEmpty ? report.leftOutTable.lines(width: console.width) : [],
          outcomeLines(summary, isChanged: isChanged, width: console.width),
        ])
      })
    if console.format == .records { console.remark(summary, .plain) }
    for warning in report.allWarnings { console.remark(warning, .warning) }
    if report.away + report.hidden > 0, console.format != .json {
      console.remark("`movies scan FOLDER --forget` drops all that is known of a folder, so that a scan starts afresh.")
    }
    guard isChanged, !report.isForgetting else { return }
    for step in report.tally.nextSteps(hasToken: try hasToken) { console.remark(step) }
  }
}

extension ScanReport {
  /// The films of the copies that were added or matched again.
  fileprivate var tally: MatchTally {
    let named = entries.filter { $0.event == .added || $0.event == .rematched }
    let films = { (fits: (Entry) -> Bool) in Set(named.filter(fits).map(\.film.id)) }
    let (local, notAsked) = (films { $0.film.id.tmdbID == nil }, films { $0.isNotAsked })
    let toCheck = films { $0.isUnconfirmed }.subtracting(local)
    return MatchTally(
      matched: films { $0.film.id.tmdbID != nil }.count - toCheck.count, toCheck: toCheck.count,
      notAtTMDB: local.count - notAsked.count, notMatchedYet: notAsked.count)
  }

  fileprivate func summary(isDryRun: Bool) -> String {
    let parts = { (counts: KeyValuePairs<String, Int>) in
      counts.filter { $0.value > 0 }.map { "\($0.value.grouped) \($0.key)" }.nonEmpty
    }
    let changes = parts([
      "added": count(.added), "moved": count(.moved), "replaced": count(.replaced), "removed": count(.removed),
      "matched again": count(.rematched), "joined to another as its part": count(.joined),
    ])
    guard !isForgetting else {
      let verb = isDryRun ? "Without --dry-run it would forget" : "Forgot"
      return "\(verb) \(folders.listed()), with \(entries.count.counted("copy", plural: "copies"))."
    }
    let sentences = [
      isDryRun ? "A dry run, so nothing was changed." : nil,
      "Found \(found.counted("copy", plural: "copies")): \(changes?.joined(separator: ", ") ?? "none is new").",
      tally.sentence,
      leftOutCounts.nonEmpty.map { "Left out \($0.listed())." },
      away > 0 ? "\(away.counted("copy is", plural: "copies are")) away, and kept." : nil,
      hidden > 0 ? "\(hidden.counted("file stays", plural: "files stay")) off your shelf, as you chose." : nil,
    ]
    return sentences.compactMap { $0 }.joined(separator: " ")
  }

  private var leftOutCounts: [String] {
    let hidden = leftOut.filter { $0.reason == .hidden || $0.reason == .system }
    let ignored = leftOut.filter { $0.reason == .ignored }
    let counts: [(count: Int, noun: String)] = [
      (count(.extra), "extra"), (count(.episode), "episode"), (count(.unplayable), "unplayable file"),
      (ignored.count { !$0.isFolder }, "ignored file"), (ignored.count(where: \.isFolder), "ignored folder"),
      (hidden.count { !$0.isFolder }, "hidden file"), (hidden.count(where: \.isFolder), "hidden folder"),
    ]
    return counts.filter { $0.count > 0 }.map { $0.count.counted($0.noun) }
  }

  fileprivate var leftOutTable: Table {
    let rows = leftOut.sorted(on: \.path).map { item -> [Line] in
      let path = folders.lazy.compactMap { item.path.removingPrefix($0 + "/") }.first ?? item.path
      return [Line(item.reason.rawValue, .plain), Line(path + (item.isFolder ? "/" : ""), .dim)]
    }
    return Table([.init("Left out"), .init("Path", shrinksTo: 20)], rows: rows)
  }

  fileprivate var allWarnings: [String] {
    warnings
      + (held > 0
        ? [
          "The files of \(held.grouped) copies are gone or left out. They stay on your shelf until you scan with --yes."
        ] : [])
  }

  fileprivate var table: Table {
    let rows = entries.map { entry -> [Line] in
      let unmatched = entry.isNotAsked ? "not matched yet" : "not at TMDB"
      let doubt = entry.isUnconfirmed ? "to check" : entry.film.id.tmdbID == nil ? unmatched : ""
      return [
        Line(entry.event.rawValue, entry.event == .removed ? .warning : .plain), Line(entry.film.label, .bold),
        Line(doubt, .warning),
        Line(Files.name(of: entry.path), .dim),
      ]
    }
    return Table(
      [.init("Copy"), .init("Film", shrinksTo: 24), .init("Match"), .init("File", shrinksTo: 20)], rows: rows)
  }

  fileprivate func json(isChanged: Bool, isDryRun: Bool) -> JSON {
    let changes = entries.map { entry in
      JSON.object([
        "action": entry.event.rawValue, "id": entry.film.id, "title": entry.film.title, "year": entry.film.year,
        "unconfirmed": entry.isUnconfirmed, "path": entry.path,
      ])
    }
    return .object([
      "changed": isChanged, "dry_run": isDryRun, "message": summary(isDryRun: isDryRun), "folders": folders,
      "found": found,
      "added": count(.added), "moved": count(.moved), "replaced": count(.replaced), "removed": count(.removed),
      "held": held,
      "away": away, "hidden": hidden, "unmatched": unmatched, "unconfirmed": unconfirmed, "extras": count(.extra),
      "television": count(.episode), "rematched": count(.rematched), "joined": count(.joined),
      "left_out": leftOut.map { JSON.object(["path": $0.path, "reason": $0.reason.rawValue]) },
      "plan": changes, "warnings": allWarnings,
    ])
  }
}
