import MovieSwiftCore
import Platform

/// Where each row of an export went.
package struct ImportReport: Sendable {
  package var matched: Int = 0
  package var unmatched: Int = 0
  /// Of the unmatched, those that TMDB could not be asked about.
  package var notAsked: Int = 0
  package var skipped: [SkippedRow] = []
  package var conflicts: [(film: Film, words: String)] = []
  package var warnings: [String] = []
  /// What changed, as in "3 viewings added".
  package var changes: [String] = []
  package var isChanged: Bool = false

  package var rows: Int { matched + unmatched + skipped.count }
}

/// What an import will do, and the report of it. Pure.
struct ImportPlan: Plan {
  let change: GuardedPatch
  private(set) var report: ImportReport

  /// `report` has what is known before the merge.
  init(_ batch: ImportBatch, named name: String, into baseline: Baseline, report: ImportReport) throws(Problem) {
    let merge = try ImportMerge(batch, into: baseline.state, ids: baseline.revision.lastIDs)
    change = GuardedPatch(from: baseline, to: merge.state, summary: "Imported \(name)")
    self.report = report
    for item in batch.items { count(item, as: merge.state.importedFilms[item.key]) }
    if batch.sources.contains(where: \.isRepeat) {
      self.report.warnings.append("This very export was imported before, so it was not applied again.")
    }
    if merge.spared > 0 {
      let what = "\(merge.spared.counted("thing")) that it lacks or has otherwise"
      self.report.warnings.append("\(what) stayed, since it is not a service's whole, newer export.")
    }
    self.report.conflicts = merge.conflicts
    self.report.changes = change.patch.tallies
    self.report.isChanged = !change.patch.isEmpty
  }

  private mutating func count(_ item: ImportBatch.Item, as memory: ImportedFilm?) {
    let rows = item.film.places.count
    guard memory?.film.tmdbID == nil else {
      report.matched += rows
      return
    }
    report.unmatched += rows
    if memory?.link ?? item.link == .notAsked { report.notAsked += rows }
  }
}
