import Platform

/// One dictionary of the state, and all that the rest of the program must know of it.
struct DataKind<Key: RowID, Value: Codable & Equatable & Sendable>: AnyDataKind {
  let keyPath: any WritableKeyPath<MoviesState, [Key: Value]> & Sendable
  /// Its key in backups and in steps for undo.
  let name: String
  let table: String
  /// What an earlier library format wrote lacks it.
  let sinceFormat: Int
  let whenRelinked: RelinkRule<[Key: Value]>
  let whenShared: SharingRule<Key, Value>
  /// For rows that each belong to a film. That film then needs a record, and counts as changed with the row.
  var filmOfRow: (@Sendable (Value) -> MovieID)?
  /// Whether its keys are numbers that the library hands out, and never a second time.
  var isNumbered: Bool = false
  /// Before `sinceFormat`, its rows were stored under this name, together with another part's.
  var formerName: String?
}

/// What becomes of a part when all that is said of one film moves to another.
enum RelinkRule<Rows>: Sendable {
  /// It names no film, or means to go on naming the old one.
  case stays
  /// It holds claims, which the relinking weighs and moves one by one.
  case movesClaimByClaim
  case follows(@Sendable (inout Rows, _ old: MovieID, _ new: MovieID) -> Void)
}

/// Lets parts of different types stand in one list.
protocol AnyDataKind: Sendable {
  associatedtype Key: RowID
  associatedtype Value: Codable & Equatable & Sendable

  var keyPath: any WritableKeyPath<MoviesState, [Key: Value]> & Sendable { get }
  var name: String { get }
  var table: String { get }
  var sinceFormat: Int { get }
  var whenRelinked: RelinkRule<[Key: Value]> { get }
  var whenShared: SharingRule<Key, Value> { get }
  var filmOfRow: (@Sendable (Value) -> MovieID)? { get }
  var isNumbered: Bool { get }
  var formerName: String? { get }
}

extension AnyDataKind {
  var anyKeyPath: PartialKeyPath<MoviesState> { keyPath }

  func isEmpty(in state: MoviesState) -> Bool { state[keyPath: keyPath].isEmpty }

  /// Zero where it has no numbered row.
  func highestNumber(in state: MoviesState) -> Int { state[keyPath: keyPath].keys.compactMap { $0 as? Int }.max() ?? 0 }

  fileprivate func films(in state: MoviesState) -> [MovieID] {
    filmOfRow.map { film in state[keyPath: keyPath].values.map(film) } ?? []
  }

  fileprivate func follow(_ old: MovieID, to new: MovieID, in state: inout MoviesState) {
    if case .follows(let follow) = whenRelinked { follow(&state[keyPath: keyPath], old, new) }
  }
}

extension MoviesState {
  /// The films that rows of other parts belong to, as a copy does. One may come up twice.
  package var filmsWithBelongings: [MovieID] { DataKinds.userRows.flatMap { $0.films(in: self) } }

  /// Brings along the parts that follow a film.
  package mutating func follow(_ old: MovieID, to new: MovieID) {
    for part in DataKinds.userRows { part.follow(old, to: new, in: &self) }
  }
}
