import Platform

/// One kind of data: a dictionary of the state, and all that the rest of the program must know of it. Storage, undo,
/// backups, salvage, relinking, `forget`, the check of every write and the shared folder all work from this.
struct DataKind<Key: RowID, Value: Codable & Equatable & Sendable>: AnyDataKind {
  let keyPath: any WritableKeyPath<MoviesState, [Key: Value]> & Sendable
  /// Backups and steps for undo hold the kind under this name.
  let name: String
  let table: String
  /// The first format of the library that had it. Opening an older library makes its table.
  let sinceFormat: Int
  let sharing: Sharing<Key, Value>
  /// This is set if each row belongs to a film. The row then needs that film's record, follows the film when that is
  /// relinked, and goes when it is forgotten.
  var film: (any WritableKeyPath<Value, MovieID> & Sendable)?
  /// Whether its keys are numbers that the library hands out, and never a second time.
  var isNumbered: Bool = false
  /// Whether its rows can be large or many. A plan then loads only those that it names, or that belong to its films.
  var isLarge: Bool = false
  /// The JSON export holds the kind's rows under this name, and an import of it brings back those that are missing. It
  /// is for a kind that travels as `wholeRows`.
  var exportName: String?
  var isExported: @Sendable (Value) -> Bool = { _ in true }
  /// Before `sinceFormat`, its rows were stored under this name, together with another kind's.
  var formerName: String?
  /// Says what is wrong with a row, or gives nil for a valid one.
  var fault: @Sendable (Key, Value) -> String? = { _, _ in nil }
}

/// Whether and how a kind of data reaches the user's other machines.
enum Sharing<Key, Value>: Sendable {
  case staysHere
  /// Each row travels whole, as an `ItemKey.row` of this name. If two machines change one row, the later change wins.
  case wholeRows(as: String)
  /// The shared folder merges its rows by rules of their own. The function names the items that a row's change touches.
  case asItems(@Sendable (_ key: Key, _ old: Value?, _ new: Value?, any HiddenIDLookup) throws -> [ItemKey?])
}

/// Lets kinds with different types of key and value stand in one list.
protocol AnyDataKind: Sendable {
  associatedtype Key: RowID
  associatedtype Value: Codable & Equatable & Sendable

  var keyPath: any WritableKeyPath<MoviesState, [Key: Value]> & Sendable { get }
  var name: String { get }
  var table: String { get }
  var sinceFormat: Int { get }
  var sharing: Sharing<Key, Value> { get }
  var film: (any WritableKeyPath<Value, MovieID> & Sendable)? { get }
  var isNumbered: Bool { get }
  var isLarge: Bool { get }
  var exportName: String? { get }
  var isExported: @Sendable (Value) -> Bool { get }
  var formerName: String? { get }
  var fault: @Sendable (Key, Value) -> String? { get }
}

extension AnyDataKind {
  var anyKeyPath: PartialKeyPath<MoviesState> { keyPath }

  var belongsToFilms: Bool { film != nil }

  func isEmpty(in state: MoviesState) -> Bool { state[keyPath: keyPath].isEmpty }

  /// Returns zero if the kind has no numbered row.
  func highestNumber(in state: MoviesState) -> Int { state[keyPath: keyPath].keys.compactMap { $0 as? Int }.max() ?? 0 }

  /// Removes the rows of a film that is forgotten.
  var forgettingReducer: Reducer<MoviesState, MoviesAction> {
    let reducer = Reducer<[Key: Value], MoviesAction> { action in
      guard case .forget(let forgotten) = action, let film else { return [] }
      return [.whole { rows in rows = rows.filter { $0.value[keyPath: film] != forgotten } }]
    }
    return reducer.scoped(to: keyPath)
  }

  fileprivate func films(in state: MoviesState) -> [MovieID] {
    guard let film else { return [] }
    return state[keyPath: keyPath].values.map { row in row[keyPath: film] }
  }

  fileprivate func follow(_ old: MovieID, to new: MovieID, in state: inout MoviesState) {
    guard let film else { return }
    for (key, row) in state[keyPath: keyPath] where row[keyPath: film] == old {
      state[keyPath: keyPath][key]?[keyPath: film] = new
    }
  }
}

extension MoviesState {
  /// The films that rows of other kinds belong to, as a copy does. One film may come up twice.
  package var filmsWithBelongings: [MovieID] { DataKinds.userRows.flatMap { $0.films(in: self) } }

  /// Moves a film's aliases, and the rows that belong to it, to the film that it has become.
  package mutating func follow(_ old: MovieID, to new: MovieID) {
    for (alias, film) in aliases where film == old { aliases[alias] = alias == new ? nil : new }
    for kind in DataKinds.userRows { kind.follow(old, to: new, in: &self) }
  }
}
