import Platform

/// Batches that are new to a library, parted into those that it can take in and those that must wait. Pure.
struct Arrivals: Sendable {
  /// Each after its parents.
  private(set) var ready: [Batch] = []
  private(set) var waitingCount: Int = 0
  /// The parents that are neither in the library nor among the batches.
  private(set) var gaps: [String] = []

  init(_ batches: [Batch], known: Set<String>) {
    let batches = batches.filter { !known.contains($0.name) }.uniqued(by: \.name)
      .sorted { ($0.clock, $0.name) < ($1.clock, $1.name) }
    var lacking = batches.map { batch in Set(batch.parents.filter { !known.contains($0) }) }
    var children: [String: [Int]] = [:]
    for (index, parents) in lacking.enumerated() {
      for parent in parents { children[parent, default: []].append(index) }
    }
    gaps = Set(children.keys).subtracting(batches.map(\.name)).sorted()

    var order = batches.indices.filter { lacking[$0].isEmpty }
    var next = 0
    while let index = order[safe: next] {
      next += 1
      for child in children[batches[index].name] ?? [] {
        lacking[child].remove(batches[index].name)
        if lacking[child].isEmpty { order.append(child) }
      }
    }
    ready = Self.whole(order.map { batches[$0] })
    waitingCount = batches.count - ready.count
  }

  /// Without the start of a change whose end has not come.
  private static func whole(_ batches: [Batch]) -> [Batch] {
    var needed: Set<String> = []
    var kept: [Batch] = []
    for batch in batches.reversed() where !batch.isContinued || needed.contains(batch.name) {
      kept.append(batch)
      needed.formUnion(batch.parents)
    }
    return kept.reversed()
  }
}
