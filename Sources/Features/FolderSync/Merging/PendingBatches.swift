import MovieSwiftCore
import Platform

/// The files that are new to a library, split into those that it can take in and those that must wait.
struct PendingBatches: Sendable {
  /// The checkpoints, which are taken in first, oldest first. None covers another.
  private(set) var checkpoints: [Checkpoint] = []
  /// The ordinary batches, each after its parents.
  private(set) var ready: [Batch] = []
  /// The names of the files that wait, the oldest first.
  private(set) var waiting: [String] = []
  /// The parents that are neither in the library nor among the files.
  private(set) var gaps: [String] = []
  /// The missing batches that will count as lost once these files are taken in.
  private(set) var skipped: [String] = []

  var isEmpty: Bool { checkpoints.isEmpty && ready.isEmpty }
  var files: [Batch] { checkpoints.flatMap(\.parts) + ready }

  /// `lost` are the batches that nothing waits for any more. With `skipsGaps`, whatever is missing counts as lost.
  init(_ files: [Batch], known: Set<String>, lost: Set<String> = [], skipsGaps: Bool = false) {
    let new = files.filter { !known.contains($0.name) }.uniqued(by: \.name)
      .sorted { ($0.clock, $0.name) < ($1.clock, $1.name) }
    let parts = new.filter(\.isOfCheckpoint).keyed(by: \.name)
    let whole = new.compactMap { last in Checkpoint(endingWith: last, among: parts) }
    let covered = Set(whole.flatMap(\.covers))
    checkpoints = whole.filter { !covered.contains($0.name) }
    let settled = covered.union(whole.flatMap { $0.parts.map(\.name) })
    let lost = lost.union(whole.flatMap(\.lost))

    let rest = new.filter { !settled.contains($0.name) }
    let names = Set(rest.map(\.name))
    let isAbsent = { (name: String) in !known.contains(name) && !settled.contains(name) && !names.contains(name) }
    let missing = Set(rest.flatMap(\.parents).filter(isAbsent)).subtracting(lost).sorted()
    if skipsGaps { skipped = missing } else { gaps = missing }

    var taken = Self.inOrder(rest, blockedBy: Set(gaps))
    if !skipsGaps { taken = Self.withoutLooseEnds(taken, except: lost) }
    // An incomplete checkpoint covers no batch, but its values still count.
    checkpoints += taken.filter(\.isOfCheckpoint).map(Checkpoint.init(remnant:))
    ready = taken.filter { !$0.isOfCheckpoint }
    let takenNames = Set(taken.map(\.name))
    waiting = rest.map(\.name).filter { !takenNames.contains($0) }
  }

  /// Sorts the batches so that each follows its parents, and leaves out those that descend from a gap.
  private static func inOrder(_ batches: [Batch], blockedBy gaps: Set<String>) -> [Batch] {
    let blocking = gaps.union(batches.map(\.name))
    var lacking = batches.map { batch in Set(batch.parents.filter(blocking.contains)) }
    var children: [String: [Int]] = [:]
    for (index, parents) in lacking.enumerated() {
      for parent in parents { children[parent, default: []].append(index) }
    }
    var order = batches.indices.filter { lacking[$0].isEmpty }
    var next = 0
    while let index = order[safe: next] {
      next += 1
      for child in children[batches[index].name] ?? [] {
        lacking[child].remove(batches[index].name)
        if lacking[child].isEmpty { order.append(child) }
      }
    }
    return order.map { batches[$0] }
  }

  /// Leaves out the start of a change whose end has not arrived. A batch in `lost` stays, as its end came earlier.
  private static func withoutLooseEnds(_ batches: [Batch], except lost: Set<String>) -> [Batch] {
    var needed = lost
    var kept: [Batch] = []
    for batch in batches.reversed() where !batch.isContinued || needed.contains(batch.name) {
      kept.append(batch)
      needed.formUnion(batch.parents)
    }
    return kept.reversed()
  }
}

extension PendingBatches {
  /// Sorts the files for a library whose batches have these standings.
  init(_ files: [Batch], after standings: [String: FolderTables.Standing], skipsGaps: Bool) {
    let lost = Set(files.isEmpty ? [] : standings.filter { $0.value == .lost }.map(\.key))
    self.init(
      files, known: files.isEmpty ? [] : Set(standings.keys).subtracting(lost), lost: lost, skipsGaps: skipsGaps)
  }
}
