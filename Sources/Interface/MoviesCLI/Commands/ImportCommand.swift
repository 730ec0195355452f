import CommandKit
import MovieSwiftCore
import MoviesImport
import MoviesReaders
import MoviesViews
import Platform
import TerminalKit

extension Option {
  fileprivate static let owned: Option = Option("owned", "The rows are copies that you own.")
  fileprivate static let prefer: Option = Option(
    "prefer", value: "SIDE", "Whose value wins a conflict: mine, as by default, or theirs.", .oneOf(["mine", "theirs"]))
}

extension MoviesCommand {
  static let importing: Self = Command(
    "import", "Bring in an export from Letterboxd, IMDb and others.",
    details: """
      PATH is a zip, a folder, one file, or - for standard input. It needs no TMDB token. \
      It reads Letterboxd with its feed, IMDb, Trakt, TMDB, Netflix, Criticker, Simkl, MovieLens, Tellico and CLZ, and this program's own \
      exports. For any other table, text, Markdown or JSON it shows what it understood, and asks where that is in doubt. It \
      is safe to repeat, and is one step for undo. Where a newer export \
      lacks more than ten viewings, ratings or texts, it asks before removing them; in a script, --yes agrees.
      """,
    arguments: [Argument("PATH", .files)],
    options: [.dryRun] + Option.reading + [.owned, .prefer],
    examples: [
      "import letterboxd.zip", "import films.txt --list wishlist", "import diary.csv --date-order dmy --dry-run",
      "import votes.csv --column 1=title --column star=rating",
    ]
  ) { call, session in
    var options = try call.importOptions()
    options.areOwned = call.has(.owned)
    options.prefersTheirs = call[.prefer] == "theirs"

    var dialogue = try ImportDialogue(session, options: options)
    let file = try dialogue.read(call[0])
    let report = try await session.services.runImport(of: file, dryRun: call.has(.dryRun), progress: session.progress)
    if !call.has(.dryRun) { dialogue.rememberAnswers(of: file) }
    try session.show(report, of: file, isDryRun: call.has(.dryRun))
  }
}

extension Session {
  fileprivate func show(_ report: ImportReport, of file: Reading, isDryRun: Bool) throws {
    var report = report
    let hasToken = try hasToken
    if report.held > 0 {
      report.warnings.append(
        "\(report.lacking) Those removals were held back. To make them, import it again with --yes.")
    }
    let figures = [
      ("rows", report.rows), ("matched", report.matched), ("unmatched", report.unmatched),
      ("not_asked", report.notAsked),
    ]
    try console.show(
      json: {
        JSON.fields(figures.map { ($0, $1.json) }).adding([
          "skipped": report.skipped.map { JSON.object(["file": $0.file, "line": $0.line, "reason": $0.reason]) },
          "conflicts": report.conflicts.map {
            JSON.object(["id": $0.film.id, "title": $0.film.title, "message": $0.words])
          },
          "settled": report.settled.map { film, words in
            JSON.object(["id": film.id, "title": film.title, "message": words])
          },
          "warnings": report.warnings, "changed": report.isChanged && !isDryRun, "changes": report.changes,
          "dry_run": isDryRun, "held": report.held, "unconfirmed": report.unconfirmed, "film_count": report.films,
          "local_film_count": report.localFilms,
          "columns": file.tables.flatMap(\.json),
        ])
      },
      records: {
        (figures + [("skipped", report.skipped.count)]).map { [$0, String($1)] }
          + report.skipped.map { ["skip", $0.file, String($0.line), $0.reason] }
          + report.conflicts.map { ["conflict", $0.film.id.description, $0.film.label, $0.words] }
          + report.settled.map { ["settled", $0.film.id.description, $0.film.label, $0.words] }
      },
      page: { importPage(report, isDryRun: isDryRun, hasToken: hasToken, width: console.width) })
    guard console.format != .page else { return }
    for warning in report.warnings { console.remark(warning, .warning) }
    if console.format == .records {
      console.remark(report.outcome(isDryRun: isDryRun) + report.filmsInWords(hasToken: hasToken), .plain)
    }
  }
}

extension ImportReport {
  var lacking: String {
    let what = heldChanges.nonEmpty.map { " Following it would mean \($0.listed())." } ?? ""
    return "This export lacks \(held.counted("thing")) that an earlier one brought.\(what)"
  }
}

extension TableReading {
  fileprivate var json: [JSON] {
    zip(1..., columns).map { number, column in
      let header = column.header.nonEmpty ?? String(number)
      return .object(["file": file, "header": header, "meaning": column.meaning ?? ColumnMeaning.ignore.rawValue])
    }
  }
}
