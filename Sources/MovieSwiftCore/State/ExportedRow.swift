import Platform

/// A row of a kind that has an `exportName`, as the JSON export holds it. Export and import know no more of these kinds.
package struct ExportedRow: Sendable {
  /// The kind's `exportName`.
  package let kind: String
  package let key: String
  /// The row's stored JSON.
  package let value: String
  /// The film that it belongs to, by its id in the library that exported it.
  package let film: MovieID?

  package static var kinds: [String] { DataKinds.userRows.compactMap { $0.exportName } }

  package var json: JSON { .fields([("key", key.json), ("value", .literal(value))]) }

  /// The row's name among the items.
  package var item: ItemKey { .row(kind: Self.kind(named: kind)?.itemName ?? kind, key: key) }

  fileprivate static func kind(named name: String) -> (any AnyDataKind)? {
    DataKinds.userRows.first { $0.exportName == name }
  }
}

extension ExportedRow {
  /// Reads what `json` wrote. Returns nil if it is no valid row of that kind.
  package init?(kind name: String, json: ArraySlice<UInt8>) {
    guard let row = Self.kind(named: name)?.exportedRow(from: json) else { return nil }
    self = row
  }
}

extension MoviesState {
  /// Adds the row unless one has its key. `film` is this library's id for the row's film.
  package mutating func add(_ row: ExportedRow, of film: MovieID?) {
    ExportedRow.kind(named: row.kind)?.add(row, of: film, to: &self)
  }

  /// The rows of every exported kind, in order of key.
  package var exportedRows: [ExportedRow] {
    get throws { try DataKinds.userRows.flatMap { try $0.exportedRows(in: self) } }
  }
}

extension Patch {
  /// The changes to the exported kinds, in words such as "the goals changed".
  package var exportedKindTallies: [String] {
    DataKinds.userRows.compactMap { kind in
      guard let name = kind.exportName, !kind.isEmpty(in: before) || !kind.isEmpty(in: after) else { return nil }
      return "the \(name.replacing("_", with: " ")) changed"
    }
  }
}

private struct KeyedRow<Value: Decodable>: Decodable {
  let key: String
  let value: Value
}

extension AnyDataKind {
  fileprivate func exportedRows(in state: MoviesState) throws -> [ExportedRow] {
    guard exportName != nil else { return [] }
    let rows = state[keyPath: keyPath].filter { isExported($0.value) }.sorted(on: \.key.description)
    return try rows.map { key, value in try exportedRow(key.description, value) }
  }

  fileprivate func exportedRow(from json: ArraySlice<UInt8>) -> ExportedRow? {
    guard let row = try? String(decoding: json, as: UTF8.self).decodedJSON(as: KeyedRow<Value>.self),
      let key = Key(stored: .text(row.key)), fault(key, row.value) == nil
    else { return nil }
    return try? exportedRow(row.key, row.value)
  }

  fileprivate func add(_ row: ExportedRow, of filmID: MovieID?, to state: inout MoviesState) {
    guard let key = Key(stored: .text(row.key)), state[keyPath: keyPath][key] == nil,
      var value = try? row.value.decodedJSON(as: Value.self)
    else { return }
    if let film {
      guard let filmID else { return }
      value[keyPath: film] = filmID
    }
    state[keyPath: keyPath][key] = value
  }

  private func exportedRow(_ key: String, _ value: Value) throws -> ExportedRow {
    ExportedRow(kind: exportName ?? "", key: key, value: try String(json: value), film: film.map { value[keyPath: $0] })
  }
}
