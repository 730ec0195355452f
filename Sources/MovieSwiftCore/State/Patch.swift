import Platform

/// The difference between two states. Storage writes it, and undo applies it backwards.
package struct Patch: Equatable, Sendable {
  /// What made it, as far as that matters to other machines.
  package enum Origin: String, Sendable {
    case edit, imported, restore
    /// A scan of this machine's disks made the patch.
    case scan
    /// The patch takes in changes from a shared folder. The raw value is the one that libraries have stored.
    case incoming = "news"
  }

  /// A number that came to stand for another viewing or local film, as in restoring another library's backup.
  struct Renaming: Codable, Equatable, Sendable {
    let number: Int
    let before: String
    let after: String
  }

  /// Only the rows that change, as they were and as they become. A row that is added or removed is on one side alone.
  /// Custom lists are here without their entries.
  package private(set) var before: MoviesState = MoviesState()
  package private(set) var after: MoviesState = MoviesState()
  package private(set) var splices: [ListSplice] = []
  package internal(set) var origin: Origin = .edit
  /// Only a step for undo has renamings.
  private(set) var renamings: [Renaming] = []

  /// Whether it leaves the user's data as it is. It may still change the cache of films.
  package var isEmpty: Bool {
    let kinds = DataKinds.userRows + [DataKinds.customLists]
    return splices.isEmpty && kinds.allSatisfy { $0.isEmpty(in: before) && $0.isEmpty(in: after) }
  }

  var reversed: Patch {
    let back = renamings.reversed().map { Renaming(number: $0.number, before: $0.after, after: $0.before) }
    return Patch(before: after, after: before, splices: splices.map(\.reversed), origin: origin, renamings: back)
  }

  /// The films whose record, belongings or place on a list it changes.
  package var films: [MovieID] {
    let owners = (before.filmsWithBelongings + after.filmsWithBelongings).sorted()
    return (DataKinds.records.keys(changedBy: self) + splices.flatMap(\.films) + owners).uniqued()
  }

  /// The lists that it makes, changes or deletes.
  var lists: [ListID] {
    (DataKinds.customLists.keys(changedBy: self).map(ListID.custom) + splices.map(\.list)).uniqued()
  }
}

extension Patch {
  package init(from old: MoviesState, to new: MoviesState) {
    self.init()
    for kind in DataKinds.allRows { kind.diff(old, new, before: &before, after: &after) }
    DataKinds.customLists.diff(old.listsWithoutEntries, new.listsWithoutEntries, before: &before, after: &after)
    splices = (old.listIDs + new.listIDs).uniqued().compactMap { ListSplice($0, from: old[$0], to: new[$0]) }
  }

  func apply(to state: inout MoviesState) {
    applyRows(to: &state)
    for id in DataKinds.customLists.keys(changedBy: self) {
      let contents = state.customLists[id]?.contents ?? ListContents()
      state.customLists[id] = after.customLists[id]
      state.customLists[id]?.contents = contents
    }
    for splice in splices { state[splice.list]?.apply(splice) }
  }

  /// Applies the changes to rows, and leaves the lists alone.
  func applyRows(to state: inout MoviesState) {
    for kind in DataKinds.allRows { kind.apply(self, to: &state) }
  }

  /// Whether the user's data that it changes is still as it was when the patch was made.
  func fits(_ state: MoviesState) -> Bool {
    DataKinds.userRows.allSatisfy { $0.fits(self, state) }
      && DataKinds.customLists.fits(self, state.listsWithoutEntries)
      && splices.allSatisfy { $0.fits(state[$0.list] ?? ListContents()) }
  }
}

/// A step for undo is stored in pieces. Each is a JSON array of changes to one kind of data, from `StateTables`.
extension Patch {
  static let splicesKey: String = "contents"
  static let originKey: String = "origin"
  static let renamingsKey: String = "renamings"

  /// `pieces` has the step's pieces by the name of their kind of data.
  init(step pieces: [String: [String]]) throws {
    self.init()
    for kind in DataKinds.userRows + [DataKinds.customLists] {
      let stored = pieces[kind.name] ?? kind.formerName.flatMap { pieces[$0] }
      try kind.decodeChanges(stored ?? [], before: &before, after: &after)
    }
    func items<Item: Decodable>(_ key: String) throws -> [Item] {
      try pieces[key, default: []].flatMap { try $0.decodedJSON(as: [Item].self) }
    }
    splices = try items(Self.splicesKey)
    origin = try (items(Self.originKey) as [String]).first.flatMap(Origin.init) ?? .edit
    renamings = try items(Self.renamingsKey)
  }
}

private struct RowChange<Key: Decodable & Sendable, Value: Decodable & Sendable>: Decodable, Sendable {
  let key: Key
  let before: Value?
  let after: Value?
}

extension AnyDataKind {
  /// Returns the keys of the rows that the patch changes, sorted.
  func keys(changedBy patch: Patch) -> [Key] {
    let added = patch.after[keyPath: keyPath]
    let removed = patch.before[keyPath: keyPath].keys.filter { added[$0] == nil }
    return Key.inStoredOrder(Array(added.keys) + removed)
  }

  fileprivate func diff(_ old: MoviesState, _ new: MoviesState, before: inout MoviesState, after: inout MoviesState) {
    let oldRows = old[keyPath: keyPath]
    let newRows = new[keyPath: keyPath]
    guard oldRows != newRows else { return }
    before[keyPath: keyPath] = oldRows.subtracting(newRows)
    after[keyPath: keyPath] = newRows.subtracting(oldRows)
  }

  fileprivate func apply(_ patch: Patch, to state: inout MoviesState) {
    let added = patch.after[keyPath: keyPath]
    let removed = patch.before[keyPath: keyPath]
    guard !added.isEmpty || !removed.isEmpty else { return }
    let kept = state[keyPath: keyPath].filter { removed[$0.key] == nil }
    state[keyPath: keyPath] = kept.isEmpty ? added : kept.merging(added) { _, new in new }
  }

  fileprivate func fits(_ patch: Patch, _ state: MoviesState) -> Bool {
    let rows = state[keyPath: keyPath]
    let expected = patch.before[keyPath: keyPath]
    return expected.allSatisfy { rows[$0.key] == $0.value }
      && patch.after[keyPath: keyPath].keys.allSatisfy { expected[$0] != nil || rows[$0] == nil }
  }

  fileprivate func decodeChanges(_ pieces: [String], before: inout MoviesState, after: inout MoviesState) throws {
    var oldRows: [Key: Value] = [:]
    var newRows: [Key: Value] = [:]
    let changes = try pieces.parallelMap(inRunsOf: 1) { try $0.decodedJSON(as: [RowChange<Key, Value>].self) }
    for change in changes.joined() {
      oldRows[change.key] = change.before
      newRows[change.key] = change.after
    }
    before[keyPath: keyPath] = oldRows
    after[keyPath: keyPath] = newRows
  }
}

extension Dictionary where Value: Equatable {
  /// Returns the rows that `other` lacks or has with another value.
  fileprivate func subtracting(_ other: Self) -> Self { other.isEmpty ? self : filter { other[$0.key] != $0.value } }
}

extension MoviesState {
  fileprivate var listsWithoutEntries: MoviesState {
    var state = MoviesState()
    state.customLists = customLists.mapValues { list in
      CustomList(id: list.id, name: list.name, description: list.description, query: list.query)
    }
    return state
  }
}
