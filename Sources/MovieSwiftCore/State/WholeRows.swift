import Platform

// How the kinds of data that are shared as `wholeRows` become items of a shared folder, and come back from them.

extension DataKinds {
  static func sharedWhole(as name: String) -> (any AnyDataKind)? { userRows.first { $0.itemName == name } }
}

extension AnyDataKind {
  /// A local film's number means nothing on another machine, so a row travels with this placeholder as its film.
  private static var anyFilm: MovieID { .tmdb(1) }

  /// The name is nil unless the kind's rows travel whole.
  var itemName: String? { if case .wholeRows(let name) = sharing { name } else { nil } }

  func fields(of row: Value, namedBy identities: any HiddenIDLookup) throws -> Fields {
    guard let film else { return try Fields(whole: row) }
    var filmless = row
    filmless[keyPath: film] = Self.anyFilm
    var fields = try Fields(whole: filmless)
    fields[.film] = try identities.key(of: row[keyPath: film])?.description
    return fields
  }

  /// Calls `compare` with each row that the patch replaces or removes.
  func compareWholeRows(
    in patch: Patch, namedBy identities: any HiddenIDLookup, _ compare: (ItemKey?, Fields, Fields?) -> Void
  ) throws {
    guard let itemName else { return }
    for (key, old) in patch.before[keyPath: keyPath] {
      let new = try patch.after[keyPath: keyPath][key].map { row in try fields(of: row, namedBy: identities) }
      compare(.row(kind: itemName, key: key.description), try fields(of: old, namedBy: identities), new)
    }
  }

  fileprivate func canHave(key: String) -> Bool { Key(stored: .text(key))?.description == key }

  fileprivate func setRow(_ text: String, to fields: Fields, of filmID: MovieID?, in state: inout MoviesState) {
    guard let key = Key(stored: .text(text)) else { return }
    var row = fields.whole(as: Value.self)
    if let film {
      if let filmID { row?[keyPath: film] = filmID } else { row = nil }
    }
    state[keyPath: keyPath][key] = row.flatMap { row in fault(key, row) == nil ? row : nil }
  }
}

extension ItemKey {
  /// This is false for a row of a kind that this release does not have.
  package var isOfKnownKind: Bool {
    guard case .row(let kind, let key) = self else { return true }
    return DataKinds.sharedWhole(as: kind)?.canHave(key: key) == true
  }

  package static func person(_ id: Int) -> ItemKey { .row(kind: "person", key: String(id)) }
  package static func filter(_ name: String) -> ItemKey { .row(kind: "filter", key: name) }
}

extension MoviesState {
  /// Sets a row from another machine's fields. `film` is this machine's id for the film that they name, if any.
  package mutating func setRow(_ key: String, ofKind kind: String, to fields: Fields, of film: MovieID?) {
    DataKinds.sharedWhole(as: kind)?.setRow(key, to: fields, of: film, in: &self)
  }
}
