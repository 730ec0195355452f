import Platform

/// Keeps the index in step with what is stored. Call it inside a transaction.
struct FilmIndex {
  private struct Update {
    let film: MovieID
    let entry: IndexEntry
    /// Whether the index can't have had the film.
    let isNew: Bool
  }

  /// How many films' rows are held at a time.
  private static let batchSize: Int = 500

  let database: Database

  func rebuild() throws {
    // A full-text table that disagrees with itself can not even be emptied until it is mended.
    try command("rebuild")
    for table in IndexTable.allCases { try database.run("DELETE FROM \(table.rawValue)") }
    for batch in batches(of: try storedFilms()) {
      try write(zip(batch, entries(of: batch)).map { film, entry in Update(film: film, entry: entry, isNew: true) })
    }
  }

  /// Updates the index after a patch has been written. The rows that the patch holds are not read back.
  func update(after patch: Patch) throws {
    let (before, after) = (patch.before, patch.after)
    for batch in batches(of: Set(patch.films).union(before.movies.keys).union(after.movies.keys)) {
      let updates = zip(batch, try entries(of: batch, knowing: after)).map { film, entry in
        let isNewRecord = before.records[film] == nil && after.records[film] != nil
        return Update(film: film, entry: entry, isNew: isNewRecord && !entry.isCached && before.movies[film] == nil)
      }
      try write(updates)
    }
  }

  /// Whether the index holds just what a rebuild would put there. `state` must be all that `loadState()` gives.
  func agrees(with state: MoviesState) throws -> Bool {
    // Equal sums of the rows' hashes stand for equal rows, in any order.
    var difference = 0
    for batch in batches(of: try storedFilms()) {
      for (table, values) in try entries(of: batch, knowing: state).flatMap(\.rows) {
        difference &+= Self.hash(values, in: table)
      }
    }
    for table in IndexTable.allCases {
      try database.forEachRow("SELECT \(table.columns) FROM \(table.rawValue)") { row in
        difference &-= Self.hash(row.values, in: table)
      }
    }
    return difference == 0
  }

  /// Throws where the full-text tables disagree with themselves. SQLite counts this as a write.
  func checkFullText() throws { try command("integrity-check") }

  private func command(_ word: String) throws {
    for table in IndexTable.allCases where table.isFullText {
      try database.run("INSERT INTO \(table.rawValue) (\(table.rawValue)) VALUES (?)", [word])
    }
  }

  private func storedFilms() throws -> [MovieID] {
    try database.rows("SELECT id FROM movie UNION SELECT id FROM record") { $0.movie(0) }
  }

  /// FTS5 writes out what it has gathered whenever a row id falls or another table is written. So films go in the
  /// order of their row ids, and a table at a time.
  private func batches(of films: some Sequence<MovieID>) -> [[MovieID]] {
    Array(films).sorted(on: \.number).chunks(of: Self.batchSize).map(Array.init)
  }

  /// The entry of each film, in order. What `known` has of a film is not read from the tables.
  private func entries(of films: [MovieID], knowing known: MoviesState = MoviesState()) throws -> [IndexEntry] {
    let movies = try stored(DataKinds.movies, of: films.filter { known.movies.index(forKey: $0) == nil })
    let records = try stored(DataKinds.records, of: films.filter { known.records.index(forKey: $0) == nil })
    var places: [MovieID: [IndexEntry.Place]] = [:]
    let placeSQL = "SELECT film, list, note FROM entry WHERE film IN (SELECT value FROM json_each(?))"
    try database.forEachRow(placeSQL, [films.map(\.number).json.text]) { row in
      places[row.movie(0), default: []].append(IndexEntry.Place(list: row.text(1), note: row.text(2)))
    }
    let copySQL = """
      SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM copy WHERE json_extract(body, '$.film') = +value)
      """
    let owned = Set(try database.rows(copySQL, [films.json.text]) { $0.text(0) })
    let facts = try database.facts(of: films)
    return films.parallelMap(inRunsOf: 250) { [places] film in
      let record = known.records[film] ?? records[film]
      return IndexEntry(
        cached: known.movies[film] ?? movies[film], record: record, facts: facts[film], places: places[film] ?? [],
        isOwned: record != nil && owned.contains(film.description))
    }
  }

  private func stored<Value>(_ kind: DataKind<MovieID, Value>, of films: [MovieID]) throws -> [MovieID: Value] {
    guard !films.isEmpty else { return [:] }
    return try database.table(kind).rows(where: "id IN (SELECT value FROM json_each(\(films.map(\.number).json.text)))")
  }

  private func write(_ updates: [Update]) throws {
    for table in IndexTable.allCases { try write(updates, to: table) }
  }

  private func write(_ updates: [Update], to table: IndexTable) throws {
    let ofFilm = "FROM \(table.rawValue) WHERE \(table.filmColumn) = ?"
    let select = "SELECT \(table.columns) \(ofFilm)"
    let delete = "DELETE \(ofFilm)"
    let marks = table.columns.utf8.split(separator: UInt8(ascii: ",")).map { _ in "?" }.joined(separator: ", ")
    // A viewing may have moved here from a film whose turn has not come yet.
    let verb = table == .viewing ? "REPLACE" : "INSERT"
    let insert = "\(verb) INTO \(table.rawValue) (\(table.columns)) VALUES (\(marks))"

    for update in updates {
      if !update.isNew {
        let rows = update.entry.rows.filter { $0.table == table }.map(\.values)
        // Full-text writes are the slow part, so text that has not changed is left alone.
        if table.isFullText, !rows.isEmpty,
          try database.rows(select, [update.film], \.values) == rows
        {
          continue
        }
        try database.run(delete, [update.film])
      }
      for row in update.entry.rows where row.table == table { try database.run(insert, row.values) }
    }
  }

  private static func hash(_ values: [SQLValue], in table: IndexTable) -> Int {
    var hasher = Hasher()
    hasher.combine(table)
    hasher.combine(values)
    return hasher.finalize()
  }
}
