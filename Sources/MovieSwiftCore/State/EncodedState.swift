import Platform

/// A state whose rows are still JSON, as a backup or a snapshot holds them. A restore decodes only those that differ
/// from the library's, and stores them as they are.
package struct EncodedState: Sendable {
  /// The rows' JSON, by the name of their kind and then by key.
  private(set) var rows: [String: [String: String]]
  /// The lists, the records and the choice of what to sync, which are checked at once.
  private(set) var decoded: MoviesState
  /// The hidden ids, by number. A backup of release 1.0.0 has none.
  package var hiddenIDs: [Int: String] = [:]
  /// The digests of lost values by item, as `PastValues` has them.
  package var pastValues: [String: [Int]] = [:]
  /// The id of the library that this is a copy of, if it is known.
  package var libraryID: String?

  /// The names of the smart lists that a restore makes ordinary ones, since they contain themselves.
  package var listsInCircles: [String] {
    var lists = decoded.customLists
    return lists.breakCircles().map(\.name)
  }

  package var films: [Film] { decoded.records.values.map(\.film) }
  package var viewingCount: Int { decoded.records.values.reduce(0) { count, record in count + record.viewings.count } }

  /// The films that are on a list, rated, owned or in the diary. A damaged row is reported when it is restored.
  package var collectionSize: Int {
    var state = decoded
    try? DataKinds.copies.decode(rows[DataKinds.copies.name] ?? [:], into: &state)
    return state.collectionSize
  }

  init(rows: [String: [String: String]], lists: MoviesState) throws {
    self.rows = rows
    decoded = lists
    try DataKinds.records.decode(rows[DataKinds.records.name] ?? [:], into: &decoded)
    // What the last sync saw is dropped, so that nothing missing is taken for a removal.
    try DataKinds.sync.decode(self.rows.removeValue(forKey: DataKinds.sync.name) ?? [:], into: &decoded)
    decoded.syncState.base = nil
    try decoded.validate()
  }

  /// Throws unless every row can be read.
  package func verify() throws {
    var state = decoded
    for kind in DataKinds.allRows { try kind.decode(rows[kind.name] ?? [:], into: &state) }
    try state.validate()
  }
}

extension AnyDataKind {
  /// Adds the rows that `state` lacks.
  func decode(_ encoded: [String: String], into state: inout MoviesState) throws {
    var rows = state[keyPath: keyPath]
    var lacking: [(key: Key, body: String)] = []
    for (name, body) in encoded {
      guard let key = Key(stored: .text(name)) else { throw DecodingError.corrupted("“\(name)” is no key") }
      if rows[key] == nil { lacking.append((key, body)) }
    }
    let values = try lacking.parallelMap { try $0.body.decodedJSON(as: Value.self) }
    rows.reserveCapacity(rows.count + values.count)
    for (row, value) in zip(lacking, values) { rows[row.key] = value }
    state[keyPath: keyPath] = rows
  }
}

extension AnyDataKind {
  /// Returns the rows as this kind stores them, from rows that it once shared with another kind.
  func split(from rows: [String: String]) throws -> [String: String] {
    let bodies = try Array(rows).parallelMap { key, body in (key, try String(json: body.decodedJSON(as: Value.self))) }
    return Dictionary(uniqueKeysWithValues: bodies)
  }
}
