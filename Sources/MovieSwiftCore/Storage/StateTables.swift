import Platform

/// Moves each kind of data between `MoviesState` and its table. Call it inside a transaction.
struct StateTables {
  let database: Database

  private var entries: EntryTable { EntryTable(database: database) }

  /// Replaces what `reach` covers with what is on the disk. The cache is only ever loaded row by row.
  func load(_ reach: Reach<MoviesState>, into state: inout MoviesState) throws {
    if case .everything = reach[\.movies] {
      state.movies = [:]
    } else {
      try DataKinds.movies.load(reach[\.movies], from: database, into: &state)
    }
    for kind in DataKinds.userRows { try kind.load(reach[kind.anyKeyPath], from: database, into: &state) }

    var lists = reach[\.customLists].keys(as: CustomList.ID.self).map(ListID.custom)
    if case .everything = reach[\.customLists] {
      state.customLists = try database.table(DataKinds.customLists).all()
      for id in state.customLists.keys { state[.custom(id)] = try entries.contents(of: .custom(id)) }
    }
    for list in BuiltInList.allCases {
      if case .everything = reach[list.keyPath] { lists.append(.builtIn(list)) }
    }
    try load(lists, into: &state)
  }

  func loadRecords(holding viewings: Set<Viewing.ID>, into state: inout MoviesState) throws {
    for viewing in viewings {
      for film in try database.rows("SELECT film FROM viewing WHERE id = ?", [viewing], { $0.movie(0) }) {
        state.records[film] = try database.table(DataKinds.records).row(film)
      }
    }
  }

  /// A patch carries the rows that it changes, so only its lists are read.
  func load(whatChanges patch: Patch, into state: inout MoviesState) throws {
    patch.reversed.applyRows(to: &state)
    try load(patch.lists, into: &state)
  }

  /// Returns a state that has every list with its entries, and nothing else.
  func lists() throws -> MoviesState {
    var state = MoviesState()
    state.customLists = try database.table(DataKinds.customLists).all()
    for list in state.listIDs { state[list] = try entries.contents(of: list) }
    return state
  }

  /// What the check of a patch asks of the stored collection.
  var surroundings: Surroundings {
    func rows<Value>(_ query: String, among numbers: [Int], _ read: (Row) -> Value) throws -> [Value] {
      try database.rows(query + " IN (SELECT value FROM json_each(?))", [numbers.json.text], read)
    }
    return Surroundings(
      recorded: { films in try rows("SELECT id FROM record WHERE id", among: films.map(\.number)) { $0.movie(0) } },
      filmsOfViewings: { ids in try rows("SELECT film FROM viewing WHERE id", among: ids) { $0.movie(0) } },
      listsHolding: { films in
        let names = try rows("SELECT DISTINCT list FROM entry WHERE film", among: films.map(\.number)) { $0.text(0) }
        return names.compactMap { name in name.flatMap(ListID.init) }
      }, customLists: { try database.table(DataKinds.customLists).all() })
  }

  /// Writes a patch, and brings the index up to date with it. `result` has the lists as the patch leaves them.
  ///
  /// With a `step` it stores the patch for undo too. Each row is encoded once, for its table and for that.
  func write(
    _ patch: Patch, giving result: MoviesState, from source: EncodedState?, naming hints: HiddenIDs.Hints,
    as step: StepWriter?
  ) throws {
    // The index reads none of the sources' rows, so another core encodes those while it is written.
    let sourceRows = Background(size: patch.after.provenance.count) {
      try DataKinds.sourceRows.map { kind in try source?.rows[kind.name] ?? kind.encodedRows(in: patch.after) }
    }
    let sourceTables = DataKinds.sourceRows.map { $0.table }
    for kind in DataKinds.userRows + [DataKinds.customLists] where !sourceTables.contains(kind.table) {
      try kind.write(patch, to: database, reusing: source?.rows[kind.name] ?? [:], as: step)
    }
    for splice in patch.splices { try entries.write(splice, giving: result[splice.list] ?? ListContents()) }
    try writeCache(after: patch, from: source)
    try raiseCounters(past: patch.after, and: hints.given.keys)
    try FilmIndex(database: database).update(after: patch)
    let renamings = try HiddenIDs(database: database).assign(after: patch, hints)
    for (kind, rows) in zip(DataKinds.sourceRows, try sourceRows.value()) {
      try kind.write(patch, to: database, reusing: rows, as: step)
    }

    try step?.add(patch.splices.map { .literal(try String(json: $0)) }, to: Patch.splicesKey)
    try step?.add(renamings.map { .literal(try String(json: $0)) }, to: Patch.renamingsKey)
    try step?.add([patch.origin.rawValue.json], to: Patch.originKey)
  }

  private func writeCache(after patch: Patch, from source: EncodedState?) throws {
    let movies = database.table(DataKinds.movies)
    for id in DataKinds.movies.keys(changedBy: patch) {
      let known = source?.rows[DataKinds.movies.name]?[id.description]
      try movies.set(patch.after.movies[id].map { try known ?? String(json: $0) }, for: id)
    }
  }

  private func load(_ lists: [ListID], into state: inout MoviesState) throws {
    for list in lists {
      if case .custom(let id) = list { state.customLists[id] = try database.table(DataKinds.customLists).row(id) }
      state[list] = try entries.contents(of: list)
    }
  }

  /// An id that a plan gave out, or that came in a backup, must not be handed out again either.
  private func raiseCounters(past rows: MoviesState, and numbers: some Collection<Int>) throws {
    for kind in DataKinds.userRows where kind.isNumbered && !kind.isEmpty(in: rows) {
      try database.raise(kind.name, to: kind.highestNumber(in: rows))
    }
    var films = Array(rows.records.keys) + rows.aliases.keys + numbers.map(MovieID.init(number:))
    var viewings = rows.records.values.flatMap { $0.viewings.map(\.id) } + numbers.filter { $0 > 0 }
    films += rows.matchDecisions.values.map(\.film)
    for provenance in rows.provenance.values { viewings += provenance.traces.compactMap(\.viewingID) }
    if let lowest = films.map(\.number).min(), lowest < 0 { try database.raise(.localFilm, to: -lowest) }
    if let highest = viewings.max() { try database.raise(.viewing, to: highest) }
  }
}

extension AnyDataKind {
  func load(_ extent: Reach<MoviesState>.Extent, from database: Database, into state: inout MoviesState) throws {
    let table = database.table(self)
    if case .everything = extent { state[keyPath: keyPath] = try table.all() }
    for key in extent.keys(as: Key.self) { state[keyPath: keyPath][key] = try table.row(key) }
  }

  /// Each row's JSON, by its key.
  fileprivate func encodedRows(in state: MoviesState) throws -> [String: String] {
    let rows = try state[keyPath: keyPath].map { key, value in (key.description, try String(json: value)) }
    return Dictionary(uniqueKeysWithValues: rows)
  }

  fileprivate func write(_ patch: Patch, to database: Database, reusing encoded: [String: String], as step: StepWriter?)
    throws
  {
    let table = database.table(self)
    let oldRows = patch.before[keyPath: keyPath]
    let newRows = patch.after[keyPath: keyPath]
    for batch in keys(changedBy: patch).chunks(of: 2_000) {
      let bodies = try Array(batch).parallelMap(inRunsOf: 250) { key in
        try newRows[key].map { try encoded[key.description] ?? String(json: $0) }
      }
      var changes: [JSON] = []
      for (key, after) in zip(batch, bodies) {
        let isNew = oldRows.index(forKey: key) == nil
        if step != nil {
          let before = isNew ? nil : try table.body(key).map(JSON.literal)
          changes.append(
            .fields([("after", after.map(JSON.literal) ?? .null), ("before", before ?? .null), ("key", key.json)]))
        }
        if isNew, let after { try table.insert(after, for: key) } else { try table.set(after, for: key) }
      }
      try step?.add(changes, to: name)
    }
  }
}

extension Reach.Extent {
  /// Returns the keys of the rows that the extent names one by one.
  fileprivate func keys<Key>(as type: Key.Type) -> [Key] {
    if case .rows(let keys) = self { keys.compactMap { $0.base as? Key } } else { [] }
  }
}
