import MovieSwiftCore
import Platform

/// The batches that a library holds, read as a register for each item. It lasts for one write transaction.
///
/// Once the journal is sealed, the collection is just what the registers say.
final class ChangeLog {
  /// The end of the history.
  private struct Frontier: Codable {
    /// The batches that no other has as a parent.
    var tips: Set<String> = []
    var clock: Int = 0
  }

  private static let frontierName: String = "frontier"

  let tables: FolderTables
  /// Whether the library had no batch at the start, so that no item needs to be looked up.
  let wasEmpty: Bool
  /// The values that a checkpoint has just dropped, since it had their item as removed. An edit that was made meanwhile
  /// may bring such an item back, and must bring it back whole.
  var droppedValues: [ItemKey: Fields] = [:]
  private let values: MachineValues
  private var frontier: Frontier
  private var registers: [ItemKey: Register] = [:]
  private var itemsWithPast: Set<ItemKey> = []

  init(of library: Library) throws {
    tables = library.folderTables
    wasEmpty = try tables.isEmpty()
    values = library.machineValues
    frontier = try values.value(named: Self.frontierName) ?? Frontier()
  }

  func register(of item: ItemKey) throws -> Register {
    var register = try liveRegister(of: item)
    if register.needsPast, itemsWithPast.insert(item).inserted {
      register.past = try tables.deadChanges(to: item).compactMap(Register.Version.init)
      registers[item] = register
    }
    return register
  }

  func fields(of item: ItemKey) throws -> Fields {
    let fields = try register(of: item).fields
    guard !droppedValues.isEmpty, let dropped = droppedValues[item] else { return fields }
    let register = try register(of: item)
    return fields.merging(dropped.filter { field, _ in register.heads(of: field).isEmpty }) { value, _ in value }
  }

  func knows(_ item: ItemKey) throws -> Bool { try !liveRegister(of: item).live.isEmpty }

  func items() throws -> [ItemKey] { try tables.items() }

  /// Every film that has ever been on the list.
  func films(on list: ListID) throws -> [FilmKey] {
    try tables.items(startingWith: ItemKey.prefix(ofEntriesIn: list)).compactMap { item in
      if case .entry(_, let film) = item { film } else { nil }
    }
  }

  /// Takes in what came from other machines. Returns the items that it may have changed.
  func receive(_ pending: PendingBatches) throws -> [ItemKey] {
    var items: [ItemKey] = []
    registers.reserveCapacity(pending.files.reduce(0) { count, file in count + file.changes.count })
    for name in pending.skipped { try tables.set(.lost, ofBatch: name) }
    for checkpoint in pending.checkpoints { items += try receive(checkpoint) }
    for batch in pending.ready {
      try add(batch, isNews: true)
      items += batch.changes.map(\.item)
    }
    try values.set(frontier, named: Self.frontierName)
    return items.uniqued()
  }

  /// Makes batches of this library's own changes. They wait to be sent.
  func append(_ changes: [FieldChange], at time: Date) throws {
    guard !changes.isEmpty else { return }
    let clock = nextClock(at: time)
    let runs = try Batch.runs(of: changes.map { [$0] })
    for (number, run) in zip(1..., runs) {
      var parents = frontier.tips
      for (change, _) in run {
        let register = try liveRegister(of: change.item)
        for field in change.fields { parents.formUnion(register.heads(of: field).map(\.batch)) }
      }
      let header = Batch.Header(clock: clock, parents: parents.sorted(), continued: number < runs.count)
      try add(Batch(run, header: header), isNews: false)
    }
    try values.set(frontier, named: Self.frontierName)
  }

  func nextClock(at time: Date) -> Int {
    min(max(Batch.clock(at: time), frontier.clock + 1), Batch.clocks.upperBound - 1)
  }

  func advanceFrontier(to batch: Batch, after ancestors: Set<String>) {
    frontier.tips.subtract(ancestors)
    frontier.tips.insert(batch.name)
    frontier.clock = max(frontier.clock, batch.clock)
  }

  func isCached(_ item: ItemKey) -> Bool { registers.index(forKey: item) != nil }

  func cache(_ register: Register) { registers[register.item] = register }

  private func add(_ batch: Batch, isNews: Bool) throws {
    let parents = Set(batch.parents)
    let batchRow = try tables.addBatch(batch, as: .current, isSent: isNews)
    for (change, line) in zip(batch.changes, batch.lines.dropFirst()) {
      // The register is taken out, so that its arrays are changed in place.
      var register = try registers.removeValue(forKey: change.item) ?? storedRegister(of: change.item)
      let fields = change.fields
      let row = try tables.addChange(line, to: change.item, liveFields: fields.map(\.rawValue), inBatch: batchRow)
      let version = Register.Version(
        row: row, batch: batch.name, clock: batch.clock, change: change, liveFields: fields, isNews: isNews)
      for replaced in register.add(version, after: parents) {
        try tables.setLiveFields(replaced.liveFields.map(\.rawValue), ofChange: replaced.row)
      }
      registers[change.item] = register
    }
    advanceFrontier(to: batch, after: parents)
  }

  private func liveRegister(of item: ItemKey) throws -> Register {
    if let register = registers[item] { return register }
    let register = try storedRegister(of: item)
    registers[item] = register
    return register
  }

  private func storedRegister(of item: ItemKey) throws -> Register {
    Register(of: item, live: try wasEmpty ? [] : tables.liveChanges(to: item).compactMap(Register.Version.init))
  }
}

extension Register.Version {
  init?(_ stored: FolderTables.Change) {
    guard let change = FieldChange(line: stored.body) else { return nil }
    self.init(
      row: stored.row, batch: stored.batch, clock: stored.clock, change: change,
      liveFields: stored.liveFields.compactMap(Field.init))
  }
}
