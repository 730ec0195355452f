import CommandKit
import MovieSwiftCore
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
    let library = try session.library
    let collection = try ExportedCollection(from: session.clients.finder, list: call[.onlyList].map(library.list))
    guard format != "letterboxd" else {
      guard let folder = call[.output] else {
        throw UsageError("Letterboxd takes several files.", "Name a folder for them with --output.")
      }
      return try session.write(LetterboxdExport(collection), into: folder)
    }
    let text = format == "csv" ? collection.csv : collection.json
    guard let path = call[.output], path != "-" else { return try session.console.write(text) }
    try session.save(Array(text.utf8), as: path)
    try session.reportWriting("\(collection.films.count.counted("film")) to", path)
  }

  static let backup: Self = Command(
    "backup", "Write your whole collection to one file.", details: "It holds no token or login.",
    arguments: [Argument("FILE", .files)],
    examples: ["backup movies-backup.json"]
  ) { call, session in
    let bytes = try Backup(session.library.loadState()).bytes()
    guard call[0] != "-" else { return try session.console.write(String(decoding: bytes, as: UTF8.self)) }
    try session.save(bytes, as: call[0], mode: 0o600)
    try session.reportWriting("a backup of \(try session.library.cacheCounts().collected.counted("film")) to", call[0])
  }

  static let restore: Self = Command(
    "restore", "Replace your collection with a backup or a snapshot.",
    details: "The file is checked first, and a copy is kept of what it replaces.",
    arguments: [Argument("FILE", .files)],
    examples: ["restore movies-backup.json"]
  ) { call, session in
    let backup = try Backup(file: call[0] == "-" ? "/dev/stdin" : call[0])
    let restore = { try session.clients.restore(backup, named: Files.name(of: call[0])) }
    var (change, copy): (Change, String)
    do {
      (change, copy) = try restore()
    } catch let problem as Problem where problem.detail == .damaged {
      session.close()
      copy = try Checkup(ofLibrary: session.libraryPath).replaceLibrary(with: nil)
      change = try restore().change
    }
    try session.report(change) { $0.adding(["copy": copy]) }
    session.console.remark([Line("What it replaced is in \(copy)", .dim)])
  }
}

extension Session {
  /// A slip of the shell's completion must not write over a library, a snapshot or the log beside one.
  func save(_ bytes: [UInt8], as path: String, mode: mode_t = 0o644) throws {
    let own = try Files.resolvingLinks(libraryPath)
    let target = Files.resolvingLinks(path)
    guard ![own, own + "-wal", own + "-shm"].contains(target), !Library.isDatabase(target) else {
      throw Problem(
        .badInput, "\(path) is \(target.hasPrefix(own) ? "your library" : "a database").", "Name another file.")
    }
    try Files.replace(path, with: bytes, mode: mode)
  }

  func reportWriting(_ what: String, _ path: String) throws {
    try console.show(
      json: { JSON.object(["changed": false, "files": [path]]) }, records: { [[path]] },
      page: { outcomeLines("Wrote \(what) \(path)", width: console.width) })
  }

  fileprivate func write(_ export: LetterboxdExport, into folder: String) throws {
    try Files.makeFolder(folder, mode: 0o755)
    // An export from Letterboxd has files of the same names.
    for path in export.files.map({ "\(folder)/\($0.name)" }) where Files.exists(path) && !flags.has(.yes) {
      guard !Files.file(path, startsWith: "tmdbID,") else { continue }
      throw Problem(
        .badInput, "\(path) is there already, and is not from an earlier `movies export`.",
        "Name another folder, or add --yes.")
    }
    for file in export.files { try save(Array(file.text.utf8), as: "\(folder)/\(file.name)") }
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
        let advice =
          "Wrote them in \(folder). At Letterboxd, import the diary before the watched films, and each list from a new list's page."
        return Layout.stack([
          table.lines(width: console.width), outcomeLines(advice, width: console.width),
        ])
      })
    for loss in losses { console.remark(loss, .warning) }
  }
}
