import MovieSwiftCore
import Platform

/// The whole collection, as every item's present values. It stands for the batches that it covers, so those can leave
/// the folder, and none of them is waited for.
///
/// Each value keeps the name of the batch that set it. So a library merges a checkpoint just as it would have merged
/// those batches, and a machine that was away keeps its own changes and brings back nothing that was removed.
struct Checkpoint: Sendable {
  /// The checkpoint's files. The last has the others as its parents, and lists the covered batches.
  let parts: [Batch]
  let covers: [String]
  /// The batches that its writer had given up waiting for.
  let lost: [String]

  var name: String { parts[parts.count - 1].name }
  var changes: [FieldChange] { parts.flatMap(\.changes) }

  /// Returns nil unless `last` ends a checkpoint whose other files are all among `parts`.
  init?(endingWith last: Batch, among parts: [String: Batch]) {
    guard last.isOfCheckpoint, !last.isContinued else { return nil }
    let others = last.parents.compactMap { parts[$0] }
    guard others.count == last.parents.count else { return nil }
    self.parts = others + [last]
    covers = last.header.covers ?? []
    lost = last.header.lost ?? []
  }

  /// Wraps one file of a checkpoint that has lost other files. Such a checkpoint covers nothing.
  init(remnant: Batch) {
    parts = [remnant]
    covers = []
    lost = (remnant.header.covers ?? []) + (remnant.header.lost ?? [])
  }

  /// `registers` must include their past versions, and be in the order in which their items first appeared.
  init(of registers: [Register], covering covers: [String], lost: [String], clock: Int) throws {
    let deletedLists = Set(
      registers.compactMap { register in
        if case .list(let list) = register.item, case .custom = list, !register.fields.exists { list } else { nil }
      })
    let changes = registers.parallelMap { register in
      var isOfDeletedList = false
      if case .entry(let list, _) = register.item { isOfDeletedList = deletedLists.contains(list) }
      return register.condensed(keepingValues: register.isPresent && !isOfDeletedList)
    }
    let runs = try Batch.runs(of: changes)
    let firstParts = runs.dropLast().map { run in
      Batch(run, header: Batch.Header(clock: clock, parents: [], continued: true, checkpoint: true))
    }
    let header = Batch.Header(
      clock: clock, parents: firstParts.map(\.name), checkpoint: true, covers: covers, lost: lost.nonEmpty)
    parts = firstParts + [Batch(runs[runs.count - 1], header: header)]
    self.covers = covers
    self.lost = lost
  }
}

extension Register {
  /// Whether the item is in the collection. A removed film still is if it has a rating or a note.
  fileprivate var isPresent: Bool {
    let fields = fields
    if case .film = item { return fields.exists || fields[.rating] != nil || fields[.note] != nil }
    return fields.exists
  }

  /// The lines that stand for the item in a checkpoint. Every value that no longer counts is left only as a digest.
  fileprivate func condensed(keepingValues: Bool) -> [FieldChange] {
    var digests = pastDigests
    var lines: [FieldChange] = []
    for version in live {
      var line = version.change
      let kept = version.liveFields.filter { field in
        guard version[field] != nil else { return true }
        return keepingValues && (live.count == 1 || decisiveVersions(for: field).contains { $0.row == version.row })
      }
      for (field, value) in line.set where !kept.contains(field) && field != .place {
        digests.insert(field.digest(of: value))
      }
      line.set = line.set.filter { kept.contains($0.key) }
      line.cleared = line.cleared.filter(kept.contains)
      line.past = []
      line.source = FieldChange.Source(batch: version.batch, clock: version.clock)
      lines.append(line)
    }
    // An item needs a line even where nothing of it is kept, or other libraries would keep its old values.
    guard var first = lines.first(where: { !$0.isEmpty }) ?? lines.first ?? past.first?.emptyLine else { return [] }
    first.past = digests.sorted()
    return [first] + lines.filter { !$0.isEmpty }.dropFirst()
  }
}

extension Register.Version {
  fileprivate var emptyLine: FieldChange {
    FieldChange(item: change.item, source: FieldChange.Source(batch: batch, clock: clock))
  }
}
