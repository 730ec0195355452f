import MovieSwiftCore
import MoviesMerge
import Platform

/// What an import will change, and the report of it. Making a plan has no side effects.
struct ImportPlan: Plan {
  private(set) var change: GuardedPatch
  private(set) var report: ImportReport
  /// The fingerprint of each source's part of the import.
  private(set) var fingerprints: [String]

  /// `report` has what is known before the merge, and `unconfirmed` has the films that were unconfirmed before it.
  /// `agreed` is the number of removals that the user has approved.
  init(
    _ batch: ImportBatch, named name: String, into baseline: PartialState, report: ImportReport,
    unconfirmed: Set<MovieID> = [], agreed: Int = 0
  ) throws(Problem) {
    self = try ImportPlan(merging: batch, named: name, into: baseline, report: report, unconfirmed: unconfirmed)
    guard batch.sourceImports.contains(where: \.permissions.removesAnything) else { return }
    let isSuspect = batch.sourceImports.contains { $0.permissions.standing == .newer(.suspect) }
    let removals = change.patch.lossCount + (isSuspect ? change.patch.droppedEntryCount : 0)
    guard removals > max(agreed, isSuspect ? 0 : RemovalLimit.unasked) else { return }

    let wouldChange = self.report.changes
    self = try ImportPlan(
      merging: batch.holdingBack(), named: name, into: baseline, report: report, unconfirmed: unconfirmed)
    self.report.held = removals
    self.report.heldChanges = wouldChange.filter { !self.report.changes.contains($0) }
  }

  private init(
    merging batch: ImportBatch, named name: String, into baseline: PartialState, report: ImportReport,
    unconfirmed: Set<MovieID>
  ) throws(Problem) {
    let merge = try ImportMerge(batch, into: baseline.state, ids: baseline.revision.lastIDs)
    let verb = batch.sourceImports.contains(where: \.source.isFollowed) ? "Synced" : "Imported"
    change = GuardedPatch(from: baseline, to: merge.state, summary: "\(verb) \(name)", origin: .imported)
    change.hiddenIDs = batch.hiddenIDs(ofWhatIsNewIn: merge.state, after: baseline)
    fingerprints = batch.sourceImports.map(\.fingerprint)
    self.report = report
    count(batch.rows, in: merge.state, besides: unconfirmed)
    self.report.conflicts = merge.conflicts
    self.report.settled = merge.settlements.map { ($0.film, $0.words) }
    self.report.changes = change.patch.tallies
    // Our own export is not even remembered as a source if it has nothing that the collection lacks.
    let isRedundantOwnExport =
      batch.rows.allSatisfy { $0.row.author == .thisProgram } && !change.patch.changesCollection
    self.report.isChanged = !change.patch.isEmpty && !isRedundantOwnExport
    self.report.warnings += warnings(about: merge, of: batch)
  }

  private func warnings(about merge: ImportMerge, of batch: ImportBatch) -> [String] {
    var warnings: [String] = []
    if batch.sourceImports.contains(where: \.permissions.isRepeat), merge.settlements.isEmpty, report.changes.isEmpty {
      warnings.append("This very export was imported before, so it was not applied again.")
    }
    if merge.removedByNewer > 0 {
      warnings.append(
        "A newer export has since removed \(merge.removedByNewer.counted("thing")) that this one has. "
          + "To bring those back, import it again with --prefer theirs.")
    }
    if merge.spared > 0 {
      let what = "\(merge.spared.counted("thing")) that it lacks or has otherwise"
      warnings.append("\(what) stayed, since it is not shown to be a service's whole, newer export.")
    }
    warnings += merge.settlements.compactMap(\.warning)

    guard let warning = batch.sourceImports.compactMap(\.source.warningIfAllIsNew).first else { return warnings }
    let viewingCount = { (state: MoviesState) in state.records.values.map(\.viewings.count).reduce(0, +) }
    let claimedViewings = batch.rows.flatMap(\.row.claims).count(where: \.isViewing)
    let isAllNew =
      claimedViewings > 0 && viewingCount(change.patch.after) - viewingCount(change.patch.before) >= claimedViewings
    return isAllNew ? warnings + [warning] : warnings
  }

  private mutating func count(_ rows: [MatchedRow], in state: MoviesState, besides unconfirmedBefore: Set<MovieID>) {
    var films: Set<MovieID> = []
    var unconfirmed: Set<MovieID> = []
    var asked: Set<MovieID> = []
    for matched in rows {
      let decision = state.matchDecisions[matched.key]
      let places = matched.row.places.count
      if decision?.film.tmdbID != nil { report.matched += places } else { report.unmatched += places }
      if decision?.film.tmdbID == nil, (decision?.basis ?? .notAsked) == .notAsked { report.notAsked += places }
      guard let decision else { continue }
      films.insert(decision.film)
      if decision.basis != .notAsked { asked.insert(decision.film) }
      // A film that the user has removed since is not there to review.
      let isHere = !matched.isRemembered || unconfirmedBefore.contains(decision.film)
      if decision.doubt != nil, isHere { unconfirmed.insert(decision.film) }
    }
    report.films = films.count
    report.localFilms = films.count { $0.tmdbID == nil }
    report.filmsNotAsked = films.count { $0.tmdbID == nil && !asked.contains($0) }
    report.unconfirmed = unconfirmed.count
  }
}

extension Patch {
  /// Whether the patch changes anything that the user can see, and not only what is remembered of sources.
  var changesCollection: Bool {
    !splices.isEmpty || before.records != after.records || before.customLists != after.customLists
      || before.copies != after.copies || before.fanClub != after.fanClub || before.filters != after.filters
      || !exportedKindTallies.isEmpty
  }
}
