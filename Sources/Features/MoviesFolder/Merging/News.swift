import MovieSwiftCore
import MoviesMerge
import Platform

/// What taking in some batches does to the collection. Make it inside the transaction that saves it.
struct News {
  let change: GuardedPatch
  let conflicts: [Conflict]
  let steps: [NewsStep]
  /// How many films and viewings it removes, or would have but for `keepsRemoved`.
  let removals: Int
  /// The items that the repairs changed, as far as they can be named before the change is saved.
  private let repairs: Patch
  private let revived: [ItemKey]
  private let settledRows: [ItemKey]

  init(_ arrivals: Arrivals, into library: Library, ledger: Ledger, keepsRemoved: Bool, at time: Date) throws {
    let rows = ArrivingRows(in: arrivals.files)
    let withdrawals = try Withdrawals(among: arrivals.files, in: ledger, of: library)
    let items = try ledger.receive(arrivals)
    try ledger.append(withdrawals.reversals(in: ledger), at: time)
    let removals = try Removals(among: items, in: ledger, from: library)
    if keepsRemoved { try ledger.append(removals.revivals, at: time) }
    self.removals = removals.count

    let excerpt = try Excerpt(of: library)
    revived = try Intake(of: items, from: ledger, into: excerpt, with: rows).revived
    let disputes = try items.flatMap { item in try excerpt.conflicts(over: item, in: ledger) }
    let merged = excerpt.state
    let repaired = try Repairs(after: items, in: excerpt, from: ledger)
    conflicts = disputes + repaired.conflicts
    settledRows = repaired.settledRows
    repairs = Patch(from: merged, to: excerpt.state)

    var change = GuardedPatch(from: excerpt.baseline, to: excerpt.state, origin: .news) { patch in
      "Took in from the shared folder: " + patch.newsTallies.joined(separator: ", ")
    }
    change.hiddenIDs = excerpt.handles.given
    self.change = change
    steps = try NewsStep.all(of: change.patch, in: excerpt)
  }

  /// Once it is saved, the other machines are told of the repairs.
  func sealRepairs(in library: Library, ledger: Ledger, at time: Date) throws {
    // Those of the items that are still here get back the values that a checkpoint dropped.
    let dropped = ledger.droppedValues.keys.sorted(on: \.description)
    ledger.droppedValues = [:]
    let items = try revived + dropped + repairs.items(namedBy: library.identities)
    try Sealer(library, ledger: ledger, at: time).seal(items + settledRows, repeating: Set(settledRows)) { _ in .repair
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
