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
    let records = database.table(Parts.records)
    try write(storedFilms()) { film in
      Update(film: film, entry: try entry(of: film, cached: cached(film), record: records.row(film)), isNew: true)
    }
  }

  /// For a patch that has just been written. The rows that it holds are not read back.
  func update(after patch: Patch) throws {
    let (before, after) = (patch.before, patch.after)
    let records = database.table(Parts.records)
    try write(Array(Set(patch.films).union(before.movies.keys).union(after.movies.keys))) { film in
      let hadRecord = before.records[film] != nil
      let record = try after.records[film] ?? (hadRecord ? nil : records.row(film))
      let movie = try after.movies[film] ?? cached(film)
      let isNew = !hadRecord && after.records[film] != nil && movie == nil && before.movies[film] == nil
      return Update(film: film, entry: try entry(of: film, cached: movie, record: record), isNew: isNew)
    }
  }

  /// Whether it holds just what a rebuild would put there. `state` is all that `loadState()` gives.
  func agrees(with state: MoviesState) throws -> Bool {
    // Equal sums of the rows' hashes stand for equal rows, in any order.
    var difference = 0
    for film in try storedFilms() {
      let movie = try state.records[film] == nil ? cached(film) : state.movies[film]
      for (table, values) in try entry(of: film, cached: movie, record: state.records[film]).rows {
        difference &+= Self.hash(values.map(\.sqlValue), in: table)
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

  private func cached(_ film: MovieID) throws -> Movie? { try database.table(Parts.movies).row(film) }

  private func entry(of film: MovieID, cached: Movie?, record: FilmRecord?) throws -> IndexEntry {
    let places = try database.rows("SELECT list, note FROM entry WHERE film = ?", [film]) { row in
      IndexEntry.Place(list: row.text(0), note: row.text(1))
    }
    let copySQL = "SELECT 1 FROM copy WHERE json_extract(body, '$.film') = ?"
    let isOwned = try record != nil && database.integer(copySQL, [film.description]) != nil
    return IndexEntry(cached: cached, record: record, places: places, isOwned: isOwned)
  }

  /// FTS5 writes out what it has gathered whenever a row id falls or another table is written. So films go in the
  /// order of their row ids, and a table at a time.
  private func write(_ films: [MovieID], _ update: (MovieID) throws -> Update) throws {
    for batch in films.sorted(on: \.number).chunks(of: Self.batchSize) {
      let updates = try batch.map(update)
      for table in IndexTable.allCases { try write(updates, to: table) }
    }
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
      let rows = update.entry.rows.filter { $0.table == table }.map(\.values)
      if !update.isNew {
        // Full-text writes are the slow part, so text that has not changed is left alone.
        if table.isFullText, !rows.isEmpty,
          try database.rows(select, [update.film], \.values) == rows.map({ $0.map(\.sqlValue) })
        {
          continue
        }
        try database.run(delete, [update.film])
      }
      for values in rows { try database.run(insert, values) }
    }
  }

  private static func hash(_ values: [SQLValue], in table: IndexTable) -> Int {
    var hasher = Hasher()
    hasher.combine(table)
    hasher.combine(values)
    return hasher.finalize()
  }
}
