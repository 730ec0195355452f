import MovieSwiftCore
import Platform

extension ChangeLog {
  /// Makes a checkpoint of all the saved batches.
  func checkpoint(at time: Date) throws -> Checkpoint {
    var order: [ItemKey] = []
    var versions: [ItemKey: [Register.Version]] = [:]
    for case let version? in try tables.allChanges().parallelMap(Register.Version.init) {
      if versions[version.change.item] == nil { order.append(version.change.item) }
      versions[version.change.item, default: []].append(version)
    }
    let registers = order.map { item in Register(of: item, versions: versions[item] ?? []) }
    let standings = try tables.standings()
    return try Checkpoint(
      of: registers, covering: standings.filter { $0.value != .lost }.keys.sorted(),
      lost: standings.filter { $0.value == .lost }.keys.sorted(), clock: nextClock(at: time))
  }

  /// Takes in a checkpoint, and returns the items whose values it changes.
  func receive(_ checkpoint: Checkpoint) throws -> [ItemKey] {
    let standings = try standings()
    let covers = Set(checkpoint.covers)
    var lines: [ItemKey: [(change: FieldChange, line: String)]] = [:]
    var clocks: [String: Int] = [:]
    for part in checkpoint.parts {
      for (change, line) in zip(part.changes, part.lines.dropFirst()) {
        lines[change.item, default: []].append((change, line))
        if let source = change.source { clocks[source.batch] = source.clock }
      }
    }

    for name in (checkpoint.covers + checkpoint.lost + clocks.keys).uniqued() {
      let standing = covers.contains(name) ? .covered : standings[name] ?? .lost
      guard standing != standings[name] || clocks[name] != nil else { continue }
      plan(.setStanding(standing, ofBatch: name, clock: clocks[name]))
    }
    var changed: [ItemKey] = []
    for item in checkpoint.changes.map(\.item).uniqued() {
      let isChanged = try merge(lines[item] ?? [], into: item, covering: covers) { batch in
        standings[batch].map { $0 != .lost } ?? false
      }
      if isChanged { changed.append(item) }
    }
    for part in checkpoint.parts { planAdding(part, as: .checkpoint, isSent: true) }
    advanceFrontier(to: checkpoint.parts[checkpoint.parts.count - 1], after: covers)
    return changed
  }

  /// Merges a checkpoint's lines into one item, and returns whether the item changed. A value that only the checkpoint
  /// has is new, unless this library has seen its batch and replaced it. A value that only this library has stays,
  /// unless the checkpoint covers its batch.
  private func merge(
    _ lines: [(change: FieldChange, line: String)], into item: ItemKey, covering covers: Set<String>,
    wasSeen: (String) -> Bool
  ) throws -> Bool {
    let before = try wholeRegister(of: item)
    let localVersions = before.past + before.live
    if localVersions.count == 1, lines.count == 1, localVersions[0].saysTheSame(lines[0].change) { return false }
    var versions = localVersions.filter { !covers.contains($0.batch) }
    var digests = before.pastDigests
    for version in localVersions where covers.contains(version.batch) { plan(.deleteChange(row: version.row)) }

    for (var change, var line) in lines {
      guard let source = change.source, !versions.contains(where: { $0.batch == source.batch })
      else { continue }
      let localVersion = localVersions.first { $0.batch == source.batch }
      let liveFields = change.fields.filter { field in
        localVersion?.liveFields.contains(field) ?? !wasSeen(source.batch)
      }
      if !digests.isSubset(of: change.past) {
        change.past = digests.union(change.past).sorted()
        line = change.line
      }
      digests = []
      let row = planAdding(line, to: item, liveFields: liveFields, inBatch: source.batch)
      versions.append(
        Register.Version(
          row: row, batch: source.batch, clock: source.clock, change: change, liveFields: liveFields,
          isIncoming: localVersion == nil
        ))
    }
    let after = Register(of: item, versions: versions)
    replace(after)
    guard !localVersions.isEmpty else { return true }
    let dropped = before.fields.filter { field, _ in after.heads(of: field).isEmpty }
    if !dropped.isEmpty { droppedValues[item, default: [:]].merge(dropped) { old, _ in old } }
    return after.live.contains(where: \.isIncoming)
      || after.fields.merging(dropped) { value, _ in value } != before.fields
  }
}

extension Register.Version {
  /// Whether a checkpoint's line says nothing but what this version does.
  fileprivate func saysTheSame(_ line: FieldChange) -> Bool {
    batch == line.source?.batch && liveFields.count == change.fieldCount && change.set == line.set
      && change.cleared == line.cleared && change.past == line.past
  }
}
