import CommandKit
import MovieSwiftCore
import MoviesExport
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let format: Option = Option(
    "format", value: "FORMAT", "letterboxd, csv or json.", .oneOf(["letterboxd", "csv", "json"]))
  fileprivate static let onlyList: Option = Option("list", value: "LIST", "Only this list's films.", .lookUp("lists"))
  fileprivate static let output: Option = Option(
    "output", short: "o", value: "PATH", "The file to write; for letterboxd, the folder.", .files)
}

extension MoviesCommand {
  static let export: Self = Command(
    "export", "Write your collection for Letterboxd, a spreadsheet or a script.",
    details: "csv and json go to standard output unless you give --output.", options: [.format, .onlyList, .output],
    examples: [
      "export --format letterboxd --output for-letterboxd", "export --format csv --list wishlist",
      "export --format json --output films.json",
    ]
  ) { call, session in
    guard let format = call[.format] ?? (call.has(.json) ? "json" : nil) else {
      throw UsageError("`movies export` needs --format.", "Use letterboxd, csv or json.")
    }
    let services = try session.services
    let library = services.library
    let list = try call[.onlyList].map(library.list)
    let collection = { try ExportedCollection(of: library, finder: services.finder, list: list) }
    guard format != "letterboxd" else {
      guard let folder = call[.output] else {
        throw UsageError("Letterboxd takes several files.", "Name a folder for them with --output.")
      }
      return try session.write(library.read { try LetterboxdExport(collection()) }, into: folder)
    }
    let write = format == "csv" ? CSVExport.write : JSONExport.write
    let path = call[.output] ?? "-"
    try session.confirmReplacing(path, with: format == "csv" ? .csv : .json)
    var count = 0
    try session.write(to: path) { sink in count = try library.read { try write(collection(), sink) } }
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
    var change: Change
    var copy: String?
    do {
      (change, copy) = try await session.services.restoring.restore(backup)
    } catch let problem as Problem where problem.detail == .damaged {
      try backup.verify()
      session.close()
      copy = try LibraryCheck(ofLibrary: session.libraryPath).replaceLibrary(with: nil)
      change = try await session.services.restoring.restore(backup).change
    }
    try session.report(change) { $0.adding(["copy": copy]) }
    if let copy, change.isChanged { session.console.remark([Line("What it replaced is in \(copy)", .dim)]) }
    try await session.offerToSendRestore()
  }
}

extension Session {
  fileprivate func write(_ export: LetterboxdExport, into folder: String) throws {
    try Files.makeFolder(folder, mode: 0o755)
    // An export from Letterboxd has files of the same names.
    for file in export.files { try confirmReplacing("\(folder)/\(file.name)", with: .letterboxd) }
    for file in export.files { try write(to: "\(folder)/\(file.name)") { sink in try sink(file.bytes) } }
    let advice = """
      Wrote them in \(folder). At Letterboxd, import the diary before the watched films. watchlist.csv goes in at the \
      watchlist's own importer, and each list at a new list's page.
      """
    let losses =
      export.losses.isEmpty ? [] : ["Letterboxd's format can't hold: \(export.losses.joined(separator: "; "))."]
    try console.show(
      json: {
        JSON.object(["changed": false, "files": export.files.map { "\(folder)/\($0.name)" }, "left_out": export.losses])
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
  }
}
