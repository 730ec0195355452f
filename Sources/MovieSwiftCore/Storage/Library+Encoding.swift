import Platform

/// The whole state as JSON, made from the stored rows and compared with them, so that few are ever held or encoded.
extension Library {
  /// Writes what encoding `loadState()` would give. Each row is checked on its way, so damage is never passed on.
  package func writeState(to writer: inout JSONWriter, sink: ByteSink) throws {
    try database.read {
      try writer.object { writer in
        for kind in DataKinds.allRows { try kind.writeRows(from: database, to: &writer, sink: sink) }
        for (name, list) in try StateTables(database: database).lists().encodableLists {
          writer.write(.literal(try String(json: list)), named: name)
          try writer.pass(to: sink)
        }
      }
    }
  }

  func encodedState() throws -> EncodedState {
    try database.read {
      var rows: [String: [String: String]] = [:]
      for kind in DataKinds.allRows { rows[kind.name] = try kind.bodies(in: database) }
      var state = try EncodedState(rows: rows, lists: StateTables(database: database).lists())
      state.hiddenIDs = try identities.all()
      state.pastValues = try pastValues.all()
      state.libraryID = try libraryIDs.ids().last
      return state
    }
  }

  /// Plans to make the collection equal to `target`. Throws a `DecodingError` if a row of `target` can't be read.
  package func plan(restoring target: EncodedState, summary: String) throws -> GuardedPatch {
    try database.read {
      var old = try StateTables(database: database).lists()
      var new = target.decoded
      for kind in DataKinds.allRows {
        try kind.decodeDifference(from: database, to: target.rows[kind.name] ?? [:], old: &old, new: &new)
      }
      try new.validate()
      new.customLists.breakCircles()
      let baseline = PartialState(state: old, revision: try revision())
      var change = GuardedPatch(from: baseline, to: new, summary: summary, origin: .restore)
      if !change.patch.isEmpty { change.hiddenIDs = target.hiddenIDs }
      change.source = target
      return change
    }
  }
}

extension EncodedState {
  /// Reads what `Library.writeState` or `MoviesState.encode` wrote. Throws a `DecodingError` for anything else.
  package init(json: EncodedJSON) throws {
    let fields = try json.fields()
    func field<Value: Decodable>(_ name: String) throws -> Value {
      guard let value = fields[name] else { throw DecodingError.corrupted("it lacks “\(name)”") }
      return try value.decoded()
    }
    var rows: [String: [String: String]] = [:]
    for kind in DataKinds.allRows {
      guard let name = try kind.storedName(where: { fields[$0] != nil }) else { continue }
      let stored = try fields[name]?.fields().mapValues { try $0.text() } ?? [:]
      rows[kind.name] = name == kind.name ? stored : try kind.split(from: stored)
    }
    var lists = MoviesState()
    lists.customLists = try (field(DataKinds.customLists.name) as [CustomList]).keyed(by: \.id)
    for list in BuiltInList.allCases { lists[keyPath: list.keyPath] = try field(list.rawValue) }
    try self.init(rows: rows, lists: lists)
  }
}

extension AnyDataKind {
  private var savedRows: SQL { name == DataKinds.movies.name ? Library.hasRecord : "1" }

  fileprivate func writeRows(from database: Database, to writer: inout JSONWriter, sink: ByteSink) throws {
    writer.field(name)
    try writer.object { writer in
      try database.table(self).forEach(where: savedRows) { key, row in
        _ = try row.decoded(0) as Value
        writer.write(.literal(row.text(0) ?? ""), named: key.description)
        try writer.pass(to: sink)
      }
    }
  }

  fileprivate func bodies(in database: Database) throws -> [String: String] {
    var bodies: [String: String] = [:]
    try database.table(self).forEach(where: savedRows) { key, row in bodies[key.description] = row.text(0) }
    return bodies
  }

  /// Rows with the same JSON on both sides are left out of both, unless `new` has them decoded already.
  fileprivate func decodeDifference(
    from database: Database, to target: [String: String], old: inout MoviesState, new: inout MoviesState
  ) throws {
    let decoded = new[keyPath: keyPath]
    var differing = target
    var stored: [Key: Value] = [:]
    try database.table(self).forEach(where: savedRows) { key, row in
      if let index = differing.index(forKey: key.description), differing.values[index] == row.text(0) {
        differing.remove(at: index)
        stored[key] = decoded[key]
      } else if name != DataKinds.movies.name {
        // A restore drops nothing from the cache and undo leaves it alone, so what it held is not needed.
        stored[key] = try row.decoded(0) as Value
      }
    }
    old[keyPath: keyPath] = stored
    try decode(differing, into: &new)
  }
}
