import MovieSwiftCore
import Platform

/// Where each row of an export went.
package struct ImportReport: Sendable {
  package var matched: Int = 0
  package var unmatched: Int = 0
  /// Of the unmatched, those that TMDB could not be asked about.
  package var notAsked: Int = 0
  /// The films that the rows come to, and how many of them are local ones.
  package var films: Int = 0
  package var localFilms: Int = 0
  /// The films that rows were matched to on weak evidence.
  package var unconfirmed: Int = 0
  package var skipped: [SkippedRow] = []
  package var conflicts: [(film: Film, words: String)] = []
  /// The conflicts that went the export's way, since the user preferred that.
  package var settled: [(film: Film, words: String)] = []
  package var warnings: [String] = []
  /// What changed, as in "3 viewings added".
  package var changes: [String] = []
  /// How many removals wait for the user's word.
  package var held: Int = 0
  /// What those come to, as in "334 ratings removed".
  package var heldChanges: [String] = []
  package var isChanged: Bool = false

  package var rows: Int { matched + unmatched + skipped.count }
}

/// What an import will do, and the report of it. Pure.
struct ImportPlan: Plan {
  private(set) var change: GuardedPatch
  private(set) var report: ImportReport

  /// More viewings, ratings and notes than this go only with the user's word.
  static let unaskedRemovals: Int = 10

  /// `report` has what is known before the merge. The user has agreed to so many removals.
  init(_ batch: ImportBatch, named name: String, into baseline: Baseline, report: ImportReport, agreed: Int = 0)
    throws(Problem)
  {
    self = try ImportPlan(merging: batch, named: name, into: baseline, report: report)
    guard batch.sources.contains(where: { $0.removes == .anything }) else { return }
    let isSuspect = batch.sources.contains { $0.removes == .anything && $0.lacksMost }
    let removals = change.patch.lossCount + (isSuspect ? change.patch.droppedEntryCount : 0)
    guard removals > max(agreed, isSuspect ? 0 : Self.unaskedRemovals) else { return }

    let wouldChange = self.report.changes
    self = try ImportPlan(merging: batch.holdingBack(), named: name, into: baseline, report: report)
    self.report.held = removals
    self.report.heldChanges = wouldChange.filter { !self.report.changes.contains($0) }
  }

  private init(merging batch: ImportBatch, named name: String, into baseline: Baseline, report: ImportReport)
    throws(Problem)
  {
    let merge = try ImportMerge(batch, into: baseline.state, ids: baseline.revision.lastIDs)
    change = GuardedPatch(from: baseline, to: merge.state, summary: "Imported \(name)", origin: .imported)
    change.hiddenIDs = batch.identities.hiddenIDs(forWhatIsNewIn: merge.state, from: batch, after: baseline)
    self.report = report
    for item in batch.items { count(item, as: merge.state.importedFilms[item.key]) }
    countFilms(of: batch, in: merge.state)
    if batch.sources.contains(where: \.isRepeat), merge.settlements.isEmpty {
      self.report.warnings.append("This very export was imported before, so it was not applied again.")
    }
    if merge.spared > 0 {
      let what = "\(merge.spared.counted("thing")) that it lacks or has otherwise"
      self.report.warnings.append("\(what) stayed, since it is not shown to be a service's whole, newer export.")
    }
    self.report.conflicts = merge.conflicts
    self.report.settled = merge.settlements.map { ($0.film, $0.words) }
    self.report.warnings += merge.settlements.compactMap(\.warning)
    self.report.changes = change.patch.tallies
    self.report.isChanged = !change.patch.isEmpty
  }

  /// A feed has only the latest entries. If all are new, there may have been more since the last import.
  mutating func warnIfNoneIsKnown(of batch: ImportBatch) {
    let count = { (state: MoviesState) in state.records.values.map(\.viewings.count).reduce(0, +) }
    let entries = batch.items.flatMap(\.film.facts).count(where: \.isViewing)
    guard entries > 0, count(change.patch.after) - count(change.patch.before) >= entries else { return }
    report.warnings.append(
      "None of the feed's \(LetterboxdFeed.length) entries was known, so earlier ones may have been missed. "
        + "A full export from Letterboxd brings those.")
  }

  private mutating func countFilms(of batch: ImportBatch, in state: MoviesState) {
    var films: Set<MovieID> = []
    var unconfirmed: Set<MovieID> = []
    for item in batch.items {
      guard let memory = state.importedFilms[item.key] else { continue }
      films.insert(memory.film)
      // A film that the user has removed since is not there to review.
      let isHere = item.known == nil || batch.unconfirmed.contains(memory.film)
      if memory.doubt != nil, isHere { unconfirmed.insert(memory.film) }
    }
    report.films = films.count
    report.localFilms = films.count { $0.tmdbID == nil }
    report.unconfirmed = unconfirmed.count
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
