import Platform

/// Loads a few rows of the kinds that are declared `isLarge`, for a plan that left those kinds out. A row that the state
/// has already is left as it is.
extension Library {
  package func loadBelongings(of films: some Sequence<MovieID>, into state: inout MoviesState) throws {
    let films = Array(films)
    for kind in DataKinds.userRows where kind.isLarge && kind.belongsToFilms {
      try kind.loadRows(of: films, from: self, into: &state)
    }
  }

  /// `kind` is the name under which the row travels.
  package func loadRow(_ key: String, ofKind kind: String, into state: inout MoviesState) throws {
    try DataKinds.sharedWhole(as: kind)?.loadRow(key, from: self, into: &state)
  }
}

extension MoviesState {
  /// Adds those rows of the large kinds that `loaded` has and `known` lacks.
  package mutating func addLargeRows(of loaded: MoviesState, besides known: MoviesState) {
    for kind in DataKinds.userRows where kind.isLarge { kind.copyRows(of: loaded, besides: known, to: &self) }
  }
}

extension AnyDataKind {
  func rows(of films: [MovieID], in library: Library) throws -> [Key: Value] {
    // Most libraries have no such rows, and a large import names many films.
    guard try library.database.integer("SELECT 1 FROM \(table) LIMIT 1") != nil else { return [:] }
    return try library.database.table(self).rows(
      where: "json_extract(body, '$.film') IN (SELECT +value FROM json_each(\(films.json.text)))")
  }

  fileprivate func loadRows(of films: [MovieID], from library: Library, into state: inout MoviesState) throws {
    state[keyPath: keyPath].merge(try rows(of: films, in: library)) { old, _ in old }
  }

  fileprivate func loadRow(_ text: String, from library: Library, into state: inout MoviesState) throws {
    guard isLarge, let key = Key(stored: .text(text)), state[keyPath: keyPath][key] == nil else { return }
    state[keyPath: keyPath][key] = try library.database.table(self).row(key)
  }

  fileprivate func copyRows(of loaded: MoviesState, besides known: MoviesState, to state: inout MoviesState) {
    for (key, row) in loaded[keyPath: keyPath] where known[keyPath: keyPath][key] == nil {
      state[keyPath: keyPath][key] = row
    }
  }
}

extension Library {
  /// The rows of every kind that the JSON export holds by its declaration.
  package func exportedRows() throws -> [ExportedRow] {
    var state = MoviesState()
    for kind in DataKinds.userRows where kind.exportName != nil {
      try kind.load(.everything, from: database, into: &state)
    }
    return try state.exportedRows
  }
}
