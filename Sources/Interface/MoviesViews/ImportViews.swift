import MovieSwiftCore
import MoviesImport
import MoviesReaders
import Platform
import TerminalKit

extension ImportReport {
  package func outcome(isDryRun: Bool) -> String {
    let what = changes.joined(separator: ", ")
    guard isDryRun else { return changes.isEmpty ? "Nothing was new." : "Imported: \(what)." }
    return "A dry run, so nothing was changed. " + (changes.isEmpty ? "Nothing is new." : "It would come to \(what).")
  }

  /// A sentence that counts the films, to follow the outcome when no table of figures is shown.
  package var filmsInWords: String {
    guard isChanged, films > 0 else { return "" }
    let doubt = unconfirmed == 0 ? "" : ", \(unconfirmed.grouped) unconfirmed: see `movies match --review`"
    return " The rows are about \(films.counted("film"))\(doubt)."
  }
}

package func importPage(_ report: ImportReport, isDryRun: Bool, width: Int) -> [Line] {
  func lines(of conflicts: [(film: Film, words: String)]) -> [Line] {
    conflicts.flatMap { film, words in Layout.hanging("  ", "\(film.label): \(words)", to: width) }
  }
  let warnings = report.warnings.flatMap { warning in Layout.hanging(Line("! ", .warning), warning, to: width) }
  var outcome = outcomeLines(report.outcome(isDryRun: isDryRun), isChanged: report.isChanged && !isDryRun, width: width)
  if !isDryRun { outcome += nextSteps(after: report, width: width) }
  return Layout.stack([
    section("Skipped", skippedLines(report, width: width)),
    section("Conflicts, in which yours was kept", lines(of: report.conflicts)),
    section("Conflicts, in which the export's was taken", lines(of: report.settled)),
    warnings, figures(report), outcome,
  ])
}

private func section(_ title: String, _ lines: [Line]) -> [Line] {
  lines.isEmpty ? [] : [Line(title, .heading)] + lines
}

private func figures(_ report: ImportReport) -> [Line] {
  let countWidth = report.rows.grouped.count + 2
  func figure(_ count: Int, _ meaning: String) -> Line {
    Line(count.grouped, .bold).fitted(to: countWidth, alignRight: true) + Line("  " + meaning)
  }
  let notAsked = report.notAsked == 0 ? "" : ", \(report.notAsked.grouped) of them not looked up"
  let unconfirmed = report.unconfirmed == 0 ? "" : ", \(report.unconfirmed.grouped) of them unconfirmed"
  return [
    figure(report.rows, "rows read, about \(report.films.counted("film"))"),
    figure(report.matched, "matched at TMDB, as \((report.films - report.localFilms).counted("film"))" + unconfirmed),
    figure(report.unmatched, "kept as \(report.localFilms.counted("local film"))" + notAsked),
    figure(report.skipped.count, "skipped"),
  ]
}

private func skippedLines(_ report: ImportReport, width: Int) -> [Line] {
  let byCause = Dictionary(grouping: report.skipped) { row in "\(row.file): \(row.reason)" }
  return byCause.sorted(on: \.key).flatMap { cause, rows in
    let noun = rows.count == 1 ? "line" : "lines"
    let runs = runs(of: rows.map(\.line))
    let lines =
      runs.count <= 12 ? "\(noun) \(runs.joined(separator: ", "))" : "\(rows.count.grouped) lines, from line \(runs[0])"
    return Layout.hanging("  ", "\(cause), \(lines)", to: width, .dim)
  }
}

private func nextSteps(after report: ImportReport, width: Int) -> [Line] {
  var steps: [String] = []
  if report.unmatched > 0 { steps.append("`movies match` settles the local films.") }
  if report.unconfirmed > 0 { steps.append("`movies match --review` goes through the unconfirmed ones.") }
  if !report.conflicts.isEmpty { steps.append("With --prefer theirs, the export wins the conflicts.") }
  if report.isChanged {
    steps.append("`movies refresh --posters` fetches the posters, and `movies undo` takes it all back.")
  }
  return steps.isEmpty ? [] : Layout.hanging("  ", steps.joined(separator: " "), to: width, .dim)
}

/// Groups consecutive numbers into ranges, such as "2-5" and "9".
private func runs(of numbers: [Int]) -> [String] {
  var runs: [ClosedRange<Int>] = []
  for number in numbers.sorted() {
    if let last = runs.last, number <= last.upperBound + 1 {
      runs[runs.count - 1] = last.lowerBound...number
    } else {
      runs.append(number...number)
    }
  }
  return runs.map { run in run.count == 1 ? "\(run.lowerBound)" : "\(run.lowerBound)-\(run.upperBound)" }
}
