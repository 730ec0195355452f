import MovieSwiftCore
import Platform
import TerminalKit

extension ImportReport {
  package func outcome(isDryRun: Bool) -> String {
    let what = changes.isEmpty ? nil : changes.joined(separator: ", ")
    if isDryRun {
      return "A dry run, so nothing was changed. " + (what.map { "It would come to \($0)." } ?? "Nothing is new.")
    }
    return what.map { "Imported: \($0)." } ?? "Nothing was new."
  }
}

package func importPage(_ report: ImportReport, isDryRun: Bool, width: Int) -> [Line] {
  let notAsked = report.notAsked == 0 ? "" : ", \(report.notAsked.grouped) of them not looked up"
  let counts = [
    (report.rows, "rows read"), (report.matched, "matched at TMDB"),
    (report.unmatched, "kept as local films" + notAsked), (report.skipped.count, "skipped"),
  ]
  let figures = counts.map {
    Line($0.grouped, .bold).fitted(to: report.rows.grouped.count + 2, alignRight: true) + Line("  " + $1)
  }

  let skipped = Dictionary(grouping: report.skipped) { "\($0.file): \($0.reason)" }.sorted(on: \.key).flatMap {
    title, rows in
    Layout.hanging(
      "  ", "\(title), \(rows.count == 1 ? "line" : "lines") \(runs(of: rows.map(\.line)))", to: width, .dim)
  }
  let conflicts = report.conflicts.flatMap { Layout.hanging("  ", "\($0.film.label): \($0.words)", to: width) }
  let advice = report.unmatched > 0 && !isDryRun ? ["`movies match` settles the local films."] : []
  let next =
    advice
    + (report.isChanged && !isDryRun
      ? ["`movies refresh --posters` fetches the posters, and `movies undo` takes it all back."] : [])
  return Layout.stack([
    skipped.isEmpty ? [] : [Line("Skipped", .heading)] + skipped,
    conflicts.isEmpty ? [] : [Line("Conflicts, in which yours was kept", .heading)] + conflicts,
    report.warnings.flatMap { Layout.hanging(Line("! ", .warning), $0, to: width) }, figures,
    outcomeLines(report.outcome(isDryRun: isDryRun), isChanged: report.isChanged && !isDryRun, width: width)
      + (next.nonEmpty.map { Layout.hanging("  ", $0.joined(separator: " "), to: width, .dim) } ?? []),
  ])
}

/// "2-5, 9".
private func runs(of numbers: [Int]) -> String {
  var runs: [ClosedRange<Int>] = []
  for number in numbers.sorted() {
    if let last = runs.last, number <= last.upperBound + 1 {
      runs[runs.count - 1] = last.lowerBound...number
    } else {
      runs.append(number...number)
    }
  }
  return runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }.joined(separator: ", ")
}
