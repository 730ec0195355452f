import Platform

/// Some rows of the two large parts of the state, for a plan that is about a few films.
extension Library {
  /// In order.
  package func recordedFilms() throws -> [MovieID] {
    try database.rows("SELECT id FROM record") { $0.movie(0) }.sorted()
  }

  package func records(of films: some Sequence<MovieID>) throws -> [MovieID: FilmRecord] {
    try database.table(Parts.records).rows(
      where: "id IN (SELECT value FROM json_each(\(films.map(\.number).json.text)))")
  }

  /// The local films that have any of these titles, in any spelling.
  package func localFilms(titled titles: some Sequence<String>) throws -> [MovieID] {
    let keys = titles.map(Folding.key).json.text
    let sql: SQL = "SELECT film FROM film_name WHERE key IN (SELECT value FROM json_each(\(keys))) AND film < 0"
    return try database.rows(of: sql) { $0.movie(0) }
  }

  /// The imported rows that were taken to be any of these films, and those with any of these keys.
  package func importedFilms(takenToBe films: [MovieID], orKeyed keys: [String]) throws -> [String: ImportedFilm] {
    try database.table(Parts.importedFilms).rows(
      where: """
        body ->> '$.film' IN (SELECT value FROM json_each(\(films.json.text)))
        OR id IN (SELECT value FROM json_each(\(keys.json.text)))
        """)
  }
}

/// Single rows, as they are stored.
extension Library {
  package func customList(_ id: CustomList.ID) throws -> CustomList? { try database.table(Parts.customLists).row(id) }

  package func followedPerson(_ id: Int) throws -> Person? { try database.table(Parts.fanClub).row(id) }

  package func importedFilm(_ key: String) throws -> ImportedFilm? { try database.table(Parts.importedFilms).row(key) }

  package func importSource(_ id: String) throws -> ImportSource? { try database.table(Parts.importSources).row(id) }
}
