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

  fileprivate var tally: MatchTally {
    MatchTally(
      matched: films - localFilms - unconfirmed, toCheck: unconfirmed, notAtTMDB: localFilms - filmsNotAsked,
      notMatchedYet: filmsNotAsked)
  }

  /// The count of the films and the next steps, to follow the outcome when no page is shown.
  package func filmsInWords(hasToken: Bool) -> String {
    guard isChanged, let sentence = tally.sentence else { return "" }
    return " " + ([sentence] + tally.nextSteps(hasToken: hasToken)).joined(separator: " ")
  }
}

package func importPage(_ report: ImportReport, isDryRun: Bool, hasToken: Bool, width: Int) -> [Line] {
  func lines(of conflicts: [(film: Film, words: String)]) -> [Line] {
    conflicts.flatMap { film, words in Layout.hanging("  ", "\(film.label): \(words)", to: width) }
  }
  let warnings = report.warnings.flatMap { warning in Layout.hanging(Line("! ", .warning), warning, to: width) }
  var outcome = outcomeLines(report.outcome(isDryRun: isDryRun), isChanged: report.isChanged && !isDryRun, width: width)
  if !isDryRun { outcome += nextSteps(after: report, hasToken: hasToken, width: width) }
  return Layout.stack([
    section("Skipped", skippedLines(report, width: width)),
    section("Conflicts, in which yours was kept", lines(of: report.conflicts)),
    section("Conflicts, in which the export's was taken", lines(of: report.settled)),
    warnings, figures(report, width: width), outcome,
  ])
}

private func section(_ title: String, _ lines: [Line]) -> [Line] {
  lines.isEmpty ? [] : [Line(title, .heading)] + lines
}

private func figures(_ report: ImportReport, width: Int) -> [Line] {
  let skipped = report.skipped.isEmpty ? "" : ", of which \(report.skipped.count.grouped) skipped"
  return Layout.wrap("Read \(report.rows.counted("row"))\(skipped).", to: width, .dim)
    + (report.tally.sentence.map { Layout.wrap($0, to: width, .bold) } ?? [])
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

private func nextSteps(after report: ImportReport, hasToken: Bool, width: Int) -> [Line] {
  var steps = report.tally.nextSteps(hasToken: hasToken)
  if !report.conflicts.isEmpty { steps.append("With --prefer theirs, the export wins the conflicts.") }
  if report.isChanged, hasToken { steps.append("`movies refresh --posters` fetches the posters.") }
  if report.isChanged { steps.append("`movies undo` takes the import back.") }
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
