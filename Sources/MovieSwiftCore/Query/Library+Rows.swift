import Platform

/// Some of the records, for a plan that is about a few films.
extension Library {
  /// Returns the ids of all the films that have a record, sorted.
  package func recordedFilms() throws -> [MovieID] {
    try database.rows("SELECT id FROM record") { $0.movie(0) }.sorted()
  }

  /// Returns the collection's films, or only those that TMDB lacks, in no particular order.
  package func collectedFilms(onlyOwn: Bool = false) throws -> [FilmRow] {
    let sql = "SELECT \(FilmRow.columns) FROM film f WHERE collected" + (onlyOwn ? " AND id < 0" : "")
    return try database.rows(sql, [], FilmRow.init)
  }

  package func hasRecords() throws -> Bool { try database.integer("SELECT 1 FROM record LIMIT 1") != nil }

  package func viewingCount() throws -> Int { try database.integer("SELECT count(*) FROM viewing") ?? 0 }

  package func records(of films: some Sequence<MovieID>) throws -> [MovieID: FilmRecord] {
    try database.table(DataKinds.records).rows(
      where: "id IN (SELECT value FROM json_each(\(films.map(\.number).json.text)))")
  }

  /// The local films that have any of these titles, in any spelling.
  package func localFilms(titled titles: some Sequence<String>) throws -> [MovieID] {
    let keys = titles.map(Folding.key).json.text
    let sql: SQL = "SELECT film FROM film_name WHERE key IN (SELECT value FROM json_each(\(keys))) AND film < 0"
    return try database.rows(of: sql) { $0.movie(0) }
  }
}

/// Single rows, as they are stored.
extension Library {
  package func customList(_ id: CustomList.ID) throws -> CustomList? {
    try database.table(DataKinds.customLists).row(id)
  }

  package func followedPerson(_ id: Int) throws -> Person? { try database.table(DataKinds.fanClub).row(id) }

  /// Returns a row of a kind that travels whole, as the shared folder holds it, or nil if there is no such row.
  package func fields(ofRow key: String, kind: String) throws -> Fields? {
    try DataKinds.sharedWhole(as: kind)?.fields(ofRow: key, in: self)
  }

  package func importSources() throws -> [String: ImportSource] { try database.table(DataKinds.importSources).all() }

  package func importSource(_ id: String) throws -> ImportSource? {
    try database.table(DataKinds.importSources).row(id)
  }
}

extension AnyDataKind {
  fileprivate func fields(ofRow key: String, in library: Library) throws -> Fields? {
    guard let key = Key(stored: .text(key)), let row = try library.database.table(self).row(key) else { return nil }
    return try fields(of: row, namedBy: library.identities)
  }
}
