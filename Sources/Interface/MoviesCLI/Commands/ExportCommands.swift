import CommandKit
import FolderSync
import MovieSwiftCore
import MoviesExport
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let format: Option = Option(
    "format", value: "FORMAT", "letterboxd, csv or json.", .oneOf(["letterboxd", "csv", "json"]))
  fileprivate static let onlyList: Option = Option("list", value: "LIST", "Only this list's films.", .lookUp("lists"))
  fileprivate static let since: Option = Option(
    "since", value: "DATE", "Only what you logged or changed on that day or later.")
  fileprivate static let notes: Option = Option("notes", "For letterboxd: your private notes too, as undated reviews.")
  fileprivate static let output: Option = Option(
    "output", short: "o", value: "PATH", "The file to write; for letterboxd, the folder.", .files)
}

extension MoviesCommand {
  static let export: Self = Command(
    "export", "Write your collection for Letterboxd, a spreadsheet or a script.",
    details: "csv and json go to standard output unless you give --output.",
    options: [.format, .onlyList, .since, .notes, .output],
    examples: [
      "export --format letterboxd --output for-letterboxd", "export --format csv --list wishlist",
      "export --format json --output films.json", "export --format letterboxd --since yesterday --output new",
    ]
  ) { call, session in
    guard let format = call[.format] ?? (call.has(.json) ? "json" : nil) else {
      throw UsageError("`movies export` needs --format.", "Use letterboxd, csv or json.")
    }
    let services = try session.services
    var scope = ExportScope(list: try call[.onlyList].map(services.library.list))
    if let typed = call[.since] {
      scope.since = try CalendarDate.typed(typed, today: services.clock.today)
      guard scope.since != nil else {
        throw UsageError("--since needs a date.", "Give one, as in 2026-12-01 or yesterday.")
      }
    }
    guard format != "letterboxd" else {
      guard let folder = call[.output] else {
        throw UsageError("Letterboxd takes several files.", "Name a folder for them with --output.")
      }
      let export = try services.exportForLetterboxd(scope, includesNotes: call.has(.notes), into: folder)
      return try session.show(export, in: folder)
    }
    let path = call[.output] ?? "-"
    try session.confirmReplacing(path, with: format == "csv" ? .csv : .json)
    var count = 0
    try session.write(to: path) { sink in count = try services.export(asCSV: format == "csv", scope, to: sink) }
    try session.reportWriting("\(count.counted("film")) to", path)
  }

  static let backup: Self = Command(
    "backup", "Write your whole collection to one file.",
    details: """
      It holds no token or login. It replaces an earlier backup of this library. Before it replaces any other file, or a \
      much larger backup, it asks; in a script, --yes agrees.
      """,
    arguments: [Argument("FILE", .files)],
    examples: ["backup movies-backup.json"]
  ) { call, session in
    let library = try session.library
    try session.confirmReplacing(call[0], with: .backup)
    try session.write(to: call[0], mode: 0o600) { sink in try Backup.write(library, to: sink) }
    try session.reportWriting("a backup of \(try session.library.cacheCounts().collected.counted("film")) to", call[0])
  }

  static let restore: Self = Command(
    "restore", "Replace your collection with a backup or a snapshot.",
    details: """
      The file is checked first, and a copy is kept of what it replaces. With a shared folder, it asks before it replaces \
      the collection on your other machines too.
      """,
    arguments: [Argument("FILE", .files)],
    examples: ["restore movies-backup.json"]
  ) { call, session in
    let backup = try Backup(file: call[0] == "-" ? "/dev/stdin" : call[0], named: Files.name(of: call[0]))
    let (change, copy) = try await session.setup.restore(backup, open: { try session.services }, close: session.close)
    try session.report(change) { $0.adding(["copy": copy]) }
    if let copy, change.isChanged { session.console.remark([Line("What it replaced is in \(copy)", .dim)]) }
    switch try await session.services.offerToSendRestore() {
    case true?: session.console.remark("Your other machines get it with their next sync.")
    case false?: session.console.remark(Problem.restoreWaits.description, .warning)
    case nil: break
    }
  }
}

extension Session {
  fileprivate func show(_ export: LetterboxdExport, in folder: String) throws {
    let advice = """
      Wrote them in \(folder). At Letterboxd, import the diary before the watched films. watchlist.csv goes in at the \
      watchlist's own importer, and each list at a new list's page.
      """
    let losses =
      export.losses.isEmpty ? [] : ["Letterboxd's format can't hold: \(export.losses.joined(separator: "; "))."]
    let heldBack = export.privateNotes > 0 ? [export.privateNotes.counted("private note") + " on films"] : []
    try console.show(
      json: {
        JSON.object([
          "changed": false, "files": export.files.map { "\(folder)/\($0.name)" }, "left_out": export.losses + heldBack,
        ])
      },
      records: { export.files.map { ["\(folder)/\($0.name)", String($0.rows)] } },
      page: {
        let table = Table(
          [.init("File", shrinksTo: 20), .init("Rows", right: true)],
          rows: export.files.map { [Line($0.name, .bold), Line($0.rows.grouped)] })
        return Layout.stack([
          table.lines(width: console.width), outcomeLines(advice, width: console.width),
        ])
      })
    if console.format != .page { console.remark(advice) }
    for loss in losses { console.remark(loss, .warning) }
    for notes in heldBack { console.remark("It leaves out \(notes). --notes sends those as undated reviews.") }
  }
}
