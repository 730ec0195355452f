import Platform

/// Every batch of changes that this library has made or taken in, so that it can write again any that a shared folder
/// lacks. It only keeps them: what they mean is the feature's to say.
package struct FolderTables {
  package struct Change: Sendable {
    package let row: Int
    package let batch: String
    package let clock: Int
    /// The fields in which nothing has replaced it.
    package let liveFields: [String]
    package let body: String
  }

  let database: Database

  // Batches.

  /// Returns its row, for its changes.
  package func addBatch(named name: String, clock: Int, header: String, size: Int, isSent: Bool) throws -> Int {
    try database.run("INSERT INTO batch VALUES (NULL, ?, ?, ?, ?, ?)", [name, clock, header, size, isSent])
    return database.lastInsertedRow
  }

  package func batchNames() throws -> Set<String> {
    Set(try database.rows("SELECT name FROM batch") { $0.text(0) ?? "" })
  }

  package func hasBatch(named name: String) throws -> Bool {
    try database.integer("SELECT id FROM batch WHERE name = ?", [name]) != nil
  }

  /// In bytes, by name.
  package func sizes(ofNewest count: Int) throws -> [String: Int] {
    let sql = "SELECT name, size FROM batch ORDER BY id DESC LIMIT ?"
    return Dictionary(try database.rows(sql, [count]) { ($0.text(0) ?? "", $0.count(1)) }) { first, _ in first }
  }

  /// Oldest first.
  package func unsentBatches() throws -> [String] {
    try database.rows("SELECT name FROM batch WHERE NOT sent ORDER BY id") { $0.text(0) ?? "" }
  }

  package func markAsSent(_ batch: String) throws {
    try database.run("UPDATE batch SET sent = 1 WHERE name = ?", [batch])
  }

  /// Its header, then its changes.
  package func lines(ofBatch name: String) throws -> [String] {
    let changes = "SELECT body FROM change WHERE batch = (SELECT id FROM batch WHERE name = ?) ORDER BY id"
    return try database.rows("SELECT header FROM batch WHERE name = ?", [name]) { $0.text(0) ?? "" }
      + database.rows(changes, [name]) { $0.text(0) ?? "" }
  }

  // Changes.

  /// Returns its row.
  package func addChange(_ body: String, to item: ItemKey, liveFields: [String], inBatch batch: Int) throws -> Int {
    try database.run("INSERT INTO change VALUES (NULL, ?, ?, ?, ?)", [batch, item.description, liveFields, body])
    return database.lastInsertedRow
  }

  package func setLiveFields(_ fields: [String], ofChange row: Int) throws {
    try database.run("UPDATE change SET live = ? WHERE id = ?", [fields, row])
  }

  /// Those that have a live field.
  package func liveChanges(to item: ItemKey) throws -> [Change] { try changes(Self.liveQuery, to: item) }

  /// Those that were replaced in every field.
  package func deadChanges(to item: ItemKey) throws -> [Change] { try changes(Self.deadQuery, to: item) }

  /// Every item that any batch has spoken of, among those whose keys start so.
  package func items(startingWith prefix: String = "") throws -> [ItemKey] {
    let sql = "SELECT DISTINCT item FROM change WHERE item >= ? AND item < ?"
    return try database.rows(sql, [prefix, prefix + "\u{7f}"]) { $0.text(0).flatMap(ItemKey.init) }.compactMap { $0 }
  }

  private static let changeQuery: String =
    "SELECT c.id, b.name, b.clock, c.live, c.body FROM change c JOIN batch b ON b.id = c.batch WHERE c.item = ? AND "
  private static let liveQuery: String = changeQuery + "c.live > ''"
  private static let deadQuery: String = changeQuery + "c.live IS NULL"

  private func changes(_ sql: String, to item: ItemKey) throws -> [Change] {
    try database.rows(sql, [item.description]) { row in
      Change(
        row: row.count(0), batch: row.text(1) ?? "", clock: row.count(2), liveFields: row.names(3),
        body: row.text(4) ?? "")
    }
  }
}

extension Library {
  package var folderTables: FolderTables { FolderTables(database: database) }
}
