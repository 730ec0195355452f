import MovieSwiftCore
import Platform

/// The batches that a library holds, read as a register for each item. Once the outbox has been made into batches, the
/// collection is just what the registers say.
///
/// It lasts for one transaction. What is added to it stays in memory until `save()`, so a plan can be made with it.
final class ChangeLog {
  /// The end of the history.
  private struct Frontier: Codable {
    /// The batches that no other has as a parent.
    var tips: Set<String> = []
    var clock: Int = 0
  }

  private static let frontierName: String = "frontier"

  let tables: FolderTables
  /// The values that a checkpoint has just dropped, since it had their item as removed. An edit that was made meanwhile
  /// may bring such an item back, and must bring it back whole.
  var droppedValues: [ItemKey: Fields] = [:]
  /// Whether the outbox has been made into batches here, so that `save()` must empty it.
  var holdsOutbox: Bool = false

  private let library: Library
  /// Whether the library had no batch at the start, so that no item needs to be looked up.
  private let wasEmpty: Bool
  private var frontier: Frontier
  private var lastRow: Int
  private var registers: [ItemKey: Register] = [:]
  private var itemsWithPast: Set<ItemKey> = []
  private var unsaved: [FolderTables.Write] = []
  /// The entries that the added changes touch, by their list.
  private var addedEntries: [ListID: [ItemKey]] = [:]
  /// The batches added in this transaction. If one counted as lost before, its stored changes are out of date.
  private var addedBatches: Set<String> = []

  init(of library: Library) throws {
    self.library = library
    tables = library.folderTables
    wasEmpty = try tables.isEmpty()
    lastRow = try tables.lastChangeRow()
    frontier = try library.machineValues.value(named: Self.frontierName) ?? Frontier()
  }

  func save() throws {
    if holdsOutbox { try library.outbox.clear() }
    holdsOutbox = false
    guard !unsaved.isEmpty else { return }
    try tables.apply(unsaved)
    try library.machineValues.set(frontier, named: Self.frontierName)
    unsaved = []
  }

  // Reading.

  /// Returns the item's register. Its past versions are loaded only if its values depend on them.
  func register(of item: ItemKey) throws -> Register {
    let register = try liveRegister(of: item)
    return try register.needsPast ? wholeRegister(of: item) : register
  }

  func wholeRegister(of item: ItemKey) throws -> Register {
    var register = try registers[item] ?? storedRegister(of: item)
    guard !wasEmpty, itemsWithPast.insert(item).inserted else { return register }
    let known = Set(register.past.map(\.row))
    register.past = try versions(in: tables.deadChanges(to: item)).filter { !known.contains($0.row) } + register.past
    registers[item] = register
    return register
  }

  func fields(of item: ItemKey) throws -> Fields {
    let register = try register(of: item)
    guard !droppedValues.isEmpty, let dropped = droppedValues[item] else { return register.fields }
    let unreplaced = dropped.filter { field, _ in register.heads(of: field).isEmpty }
    return register.fields.merging(unreplaced) { value, _ in value }
  }

  func knows(_ item: ItemKey) throws -> Bool { try !liveRegister(of: item).live.isEmpty }

  /// The items of the saved batches.
  func savedItems() throws -> [ItemKey] { try tables.items() }

  /// Every film that has ever been on the list.
  func films(on list: ListID) throws -> [FilmKey] {
    var items = try tables.items(startingWith: ItemKey.prefix(ofEntriesIn: list))
    items += addedEntries[list] ?? []
    return items.uniqued().compactMap { item in if case .entry(_, let film) = item { film } else { nil } }
  }

  /// The standing of every batch, by its name.
  func standings() throws -> [String: FolderTables.Standing] {
    var standings = try tables.standings()
    for write in unsaved {
      switch write {
      case .addBatch(let name, let standing, _, _, _, _), .setStanding(let standing, let name, _):
        standings[name] = standing
      case .addChange, .setLiveFields, .deleteChange: continue
      }
    }
    return standings
  }

  func nextClock(at time: Date) -> Int {
    min(max(Batch.clock(at: time), frontier.clock + 1), Batch.clocks.upperBound - 1)
  }

  // Adding.

  /// Takes in what came from other machines. Returns the items that it may have changed.
  func receive(_ pending: PendingBatches) throws -> [ItemKey] {
    var items: [ItemKey] = []
    registers.reserveCapacity(pending.files.reduce(0) { count, file in count + file.changes.count })
    for name in pending.skipped { plan(.setStanding(.lost, ofBatch: name, clock: nil)) }
    for checkpoint in pending.checkpoints { items += try receive(checkpoint) }
    for batch in pending.ready {
      try add(batch, isIncoming: true)
      items += batch.changes.map(\.item)
    }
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
      try add(Batch(run, header: header), isIncoming: false)
    }
  }

  func plan(_ write: FolderTables.Write) { unsaved.append(write) }

  /// Returns the row that the change will have.
  func planAdding(_ line: String, to item: ItemKey, liveFields: [Field], inBatch batch: String) -> Int {
    lastRow += 1
    plan(.addChange(row: lastRow, batch: batch, item: item, liveFields: liveFields, body: line))
    if case .entry(let list, _) = item { addedEntries[list, default: []].append(item) }
    return lastRow
  }

  func planAdding(_ batch: Batch, as standing: FolderTables.Standing, isSent: Bool) {
    // A checkpoint's files can't be written again, so their header is not kept.
    let header = standing == .current ? batch.lines[0] : ""
    plan(.addBatch(name: batch.name, standing, clock: batch.clock, header: header, size: batch.size, isSent: isSent))
    addedBatches.insert(batch.name)
  }

  func advanceFrontier(to batch: Batch, after ancestors: Set<String>) {
    frontier.tips.subtract(ancestors)
    frontier.tips.insert(batch.name)
    frontier.clock = max(frontier.clock, batch.clock)
  }

  func replace(_ register: Register) { registers[register.item] = register }

  private func add(_ batch: Batch, isIncoming: Bool) throws {
    let parents = Set(batch.parents)
    planAdding(batch, as: .current, isSent: isIncoming)
    for (change, line) in zip(batch.changes, batch.lines.dropFirst()) {
      // The register is taken out, so that its arrays are changed in place.
      var register = try registers.removeValue(forKey: change.item) ?? storedRegister(of: change.item)
      let fields = change.fields
      let row = planAdding(line, to: change.item, liveFields: fields, inBatch: batch.name)
      let version = Register.Version(
        row: row, batch: batch.name, clock: batch.clock, change: change, liveFields: fields, isIncoming: isIncoming)
      for replaced in register.add(version, after: parents) {
        plan(.setLiveFields(replaced.liveFields, ofRow: replaced.row))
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
    Register(of: item, live: try wasEmpty ? [] : versions(in: tables.liveChanges(to: item)))
  }

  private func versions(in stored: [FolderTables.Change]) -> [Register.Version] {
    stored.filter { !addedBatches.contains($0.batch) }.compactMap(Register.Version.init)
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
