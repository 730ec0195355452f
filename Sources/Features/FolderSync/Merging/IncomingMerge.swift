import MovieSwiftCore
import MoviesMerge
import Platform

/// The plan for taking in other machines' batches: what they do to the collection. Making it writes nothing.
struct IncomingMerge {
  let change: GuardedPatch
  let conflicts: [Conflict]
  let steps: [IncomingChange]
  /// How many files it takes in.
  let fileCount: Int
  /// How many films and viewings it removes, or would have removed if the user had not chosen to keep them.
  let removals: Int
  let consent: FolderService.Consent

  private let changeLog: ChangeLog
  private let time: Date
  /// What the repairs changed. Its items can be named only once the change is saved.
  private let repairs: Patch
  private let revived: [ItemKey]
  private let settledRows: [ItemKey]
  private let batches: [Batch]

  init(_ found: PendingBatches, into library: Library, with consent: FolderService.Consent, at time: Date) throws {
    self.consent = consent
    self.time = time
    // Another process may have taken in some of the files since they were found.
    let pending = PendingBatches(found.files, after: try library.folderTables.standings(), skipsGaps: true)
    fileCount = pending.files.count
    batches = pending.files
    let rows = ArrivingRows(in: pending.files)

    // This machine's own changes go in first, so that both sides are merged as batches.
    let changeLog = try ChangeLog(of: library)
    self.changeLog = changeLog
    try BatchWriter(library, changeLog: changeLog, at: time).batchOutbox()
    let withdrawals = try Withdrawals(among: pending.files, in: changeLog, of: library)
    let items = try changeLog.receive(pending)
    try changeLog.append(withdrawals.reversals(in: changeLog), at: time)
    let removals = try Removals(among: items, in: changeLog, from: library)
    if consent.keepsRemoved { try changeLog.append(removals.revivals, at: time) }
    self.removals = removals.count

    let loaded = try LazyState(of: library)
    revived = try IncomingItems(of: items, from: changeLog, into: loaded, with: rows).revived
    let disputes = try items.flatMap { item in try loaded.conflicts(over: item, in: changeLog) }
    let merged = loaded.state
    let repaired = try MergeRepairs(after: items, in: loaded, from: changeLog)
    conflicts = disputes + repaired.conflicts
    settledRows = repaired.settledRows
    repairs = Patch(from: merged, to: loaded.state)

    var change = GuardedPatch(from: loaded.baseline, to: loaded.state, origin: .incoming) { patch in
      "Took in from the shared folder: " + patch.incomingTallies.joined(separator: ", ")
    }
    change.hiddenIDs = loaded.localIDs.given
    self.change = change
    steps = try IncomingChange.all(of: change.patch, in: loaded)
  }

  /// Saves the change, and makes a batch that tells the other machines of the repairs. Call it in the transaction in
  /// which the plan was made.
  func save(in library: Library, dispatch: (MoviesAction) throws -> Void) throws {
    try changeLog.save()
    try dispatch(.apply(change))
    try noteDaysOfEdits(in: library)
    // An item that is still here gets back the values that a checkpoint dropped.
    let dropped = changeLog.droppedValues.keys.sorted(on: \.description)
    changeLog.droppedValues = [:]
    let items = try revived + dropped + repairs.items(namedBy: library.identities) + settledRows
    let writer = BatchWriter(library, changeLog: changeLog, at: time)
    try writer.writeBatch(items, repeating: Set(settledRows)) { _ in .repair }
    try changeLog.save()
    try Membership.change(in: library) { membership in membership.note(self, at: time) }
  }

  /// What the user did on another machine counts as changed on the day that they did it.
  private func noteDaysOfEdits(in library: Library) throws {
    for batch in batches {
      let edits = Dictionary(grouping: batch.changes.filter { $0.origin == .edit }) { $0.source?.clock ?? batch.clock }
      for (clock, changes) in edits {
        let made = min(time, Date(timeIntervalSince1970: Double(clock) / 1_000))
        try library.changeDays.note(changes.map(\.item), on: CalendarDate(made))
      }
    }
  }
}

extension Patch {
  /// The phrases of `tallies`, plus changes that an import never reports. Only an empty patch has none.
  var incomingTallies: [String] {
    let renamed = before.records.count { id, old in
      id.tmdbID == nil && after.records[id].map { $0.film != old.film } == true
    }
    let counts: KeyValuePairs<String, Int> = [
      "local film changed": renamed, "local film matched": after.aliases.count,
    ]
    var all =
      tallies
      + counts.filter { $0.value > 0 }.map { words, count in
        count.counted(words, plural: words.replacing("film", with: "films"))
      }
    if before.fanClub != after.fanClub { all.append("the fan club changed") }
    if before.filters != after.filters { all.append("filters changed") }
    guard all.isEmpty, !isEmpty else { return all }
    return [
      splices.isEmpty && after.customLists.isEmpty
        ? "what is remembered of imports changed" : "a list's order or details changed"
    ]
  }
}
