import MovieSwiftCore
import MoviesMerge
import Platform

/// What taking in some batches does to the collection. Make it inside the transaction that saves it.
struct IncomingMerge {
  let change: GuardedPatch
  let conflicts: [Conflict]
  let steps: [IncomingChange]
  /// How many films and viewings it removes, or would have but for `keepsRemoved`.
  let removals: Int
  /// The items that the repairs changed, as far as they can be named before the change is saved.
  private let repairs: Patch
  private let revived: [ItemKey]
  private let settledRows: [ItemKey]

  init(_ pending: PendingBatches, into library: Library, changeLog: ChangeLog, keepsRemoved: Bool, at time: Date) throws
  {
    let rows = ArrivingRows(in: pending.files)
    let withdrawals = try Withdrawals(among: pending.files, in: changeLog, of: library)
    let items = try changeLog.receive(pending)
    try changeLog.append(withdrawals.reversals(in: changeLog), at: time)
    let removals = try Removals(among: items, in: changeLog, from: library)
    if keepsRemoved { try changeLog.append(removals.revivals, at: time) }
    self.removals = removals.count

    let loaded = try LazyState(of: library)
    revived = try IncomingItems(of: items, from: changeLog, into: loaded, with: rows).revived
    let disputes = try items.flatMap { item in try loaded.conflicts(over: item, in: changeLog) }
    let merged = loaded.state
    let repaired = try MergeRepairs(after: items, in: loaded, from: changeLog)
    conflicts = disputes + repaired.conflicts
    settledRows = repaired.settledRows
    repairs = Patch(from: merged, to: loaded.state)

    var change = GuardedPatch(from: loaded.baseline, to: loaded.state, origin: .news) { patch in
      "Took in from the shared folder: " + patch.newsTallies.joined(separator: ", ")
    }
    change.hiddenIDs = loaded.localIDs.given
    self.change = change
    steps = try IncomingChange.all(of: change.patch, in: loaded)
  }

  /// Once it is saved, the other machines are told of the repairs.
  func writeRepairs(in library: Library, changeLog: ChangeLog, at time: Date) throws {
    // Those of the items that are still here get back the values that a checkpoint dropped.
    let dropped = changeLog.droppedValues.keys.sorted(on: \.description)
    changeLog.droppedValues = [:]
    let items = try revived + dropped + repairs.items(namedBy: library.identities)
    try BatchWriter(library, changeLog: changeLog, at: time).writeBatch(
      items + settledRows, repeating: Set(settledRows)
    ) { _ in .repair
    }
  }
}

extension Patch {
  /// As `tallies`, with the things that an import's report has no need of. None only for an empty patch.
  var newsTallies: [String] {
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
