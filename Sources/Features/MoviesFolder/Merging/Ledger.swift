import MovieSwiftCore
import Platform

/// The batches that a library holds, read as a register for each item. It lasts for one write transaction.
///
/// Once the journal is sealed, the collection is just what the registers say.
final class Ledger {
  /// The end of the history.
  private struct Frontier: Codable {
    /// The batches that no other has as a parent.
    var tips: Set<String> = []
    var clock: Int = 0
  }

  private static let frontierName: String = "frontier"

  private let tables: FolderTables
  private let values: MachineValues
  private var frontier: Frontier
  private var registers: [ItemKey: Register] = [:]
  private var itemsWithPast: Set<ItemKey> = []

  init(of library: Library) throws {
    tables = library.folderTables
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

  func fields(of item: ItemKey) throws -> Fields { try register(of: item).fields }

  func knows(_ item: ItemKey) throws -> Bool { try !liveRegister(of: item).live.isEmpty }

  func items() throws -> [ItemKey] { try tables.items() }

  /// Every film that has ever been on the list.
  func films(on list: ListID) throws -> [FilmKey] {
    try tables.items(startingWith: ItemKey.prefix(ofEntriesIn: list)).compactMap { item in
      if case .entry(_, let film) = item { film } else { nil }
    }
  }

  /// Takes in batches from other machines, each after its parents.
  func receive(_ batches: [Batch]) throws {
    for batch in batches { try add(batch, isNews: true) }
    try values.set(frontier, named: Self.frontierName)
  }

  /// Makes batches of this library's own changes. They wait to be sent. If it `isContinued`, more must follow.
  func append(_ changes: [FieldChange], at time: Date, isContinued: Bool = false) throws {
    guard !changes.isEmpty else { return }
    let milliseconds = Int((time.timeIntervalSince1970 * 1_000).clamped(to: 0...1e15))
    let clock = min(max(milliseconds, frontier.clock + 1), Batch.clocks.upperBound - 1)
    let runs = try Self.runs(of: changes)
    for (number, run) in zip(1..., runs) {
      var parents = frontier.tips
      for (change, _) in run {
        let register = try liveRegister(of: change.item)
        for field in change.fields { parents.formUnion(register.heads(of: field).map(\.batch)) }
      }
      try add(
        Batch(run, clock: clock, parents: parents.sorted(), isContinued: isContinued || number < runs.count),
        isNews: false)
    }
    try values.set(frontier, named: Self.frontierName)
  }

  private static func runs(of changes: [FieldChange]) throws -> [[(change: FieldChange, line: String)]] {
    var runs: [[(change: FieldChange, line: String)]] = [[]]
    var size = 0
    for (change, line) in zip(changes, changes.parallelMap { $0.line }) {
      guard line.utf8.count <= Batch.largestSize - 2 * Batch.usualSize else { throw Problem.tooLongToShare }
      if size >= Batch.usualSize {
        runs.append([])
        size = 0
      }
      runs[runs.count - 1].append((change, line))
      size += line.utf8.count
    }
    return runs
  }

  private func add(_ batch: Batch, isNews: Bool) throws {
    let parents = Set(batch.parents)
    let batchRow = try tables.addBatch(
      named: batch.name, clock: batch.clock, header: batch.lines[0], size: batch.size, isSent: isNews)
    for (change, line) in zip(batch.changes, batch.lines.dropFirst()) {
      var register = try liveRegister(of: change.item)
      let fields = change.fields
      let row = try tables.addChange(line, to: change.item, liveFields: fields.map(\.rawValue), inBatch: batchRow)
      let version = Register.Version(
        row: row, batch: batch.name, clock: batch.clock, change: change, liveFields: fields, isNews: isNews)
      // Taken out, so that its arrays are changed in place.
      registers[change.item] = nil
      for replaced in register.add(version, after: parents) {
        try tables.setLiveFields(replaced.liveFields.map(\.rawValue), ofChange: replaced.row)
      }
      registers[change.item] = register
    }
    frontier.tips.subtract(parents)
    frontier.tips.insert(batch.name)
    frontier.clock = max(frontier.clock, batch.clock)
  }

  private func liveRegister(of item: ItemKey) throws -> Register {
    if let register = registers[item] { return register }
    let register = Register(of: item, live: try tables.liveChanges(to: item).compactMap(Register.Version.init))
    registers[item] = register
    return register
  }
}

extension Register.Version {
  fileprivate init?(_ stored: FolderTables.Change) {
    guard let change = FieldChange(line: stored.body) else { return nil }
    self.init(
      row: stored.row, batch: stored.batch, clock: stored.clock, change: change,
      liveFields: stored.liveFields.compactMap(Field.init))
  }
}

extension Problem {
  fileprivate static let tooLongToShare: Problem = Problem(
    .failed, "One of your texts is too long for the folder, whose files hold \(Batch.largestSize >> 20) MB.",
    "Shorten it, and run `movies sync`.")
}
