import Platform

/// Stores every batch of changes that this library has made or taken in, so that it can write again any that a shared
/// folder lacks. `FolderSync` decides what the batches mean.
package struct FolderTables {
  package struct Change: Sendable {
    package let row: Int
    package let batch: String
    package let clock: Int
    /// The fields in which no later change has replaced this one.
    package let liveFields: [String]
    package let body: String
  }

  /// What a batch is to the library. The raw values are stored.
  package enum Standing: Int, Sendable {
    /// The folder should have the batch, and the library can write it again.
    case current
    /// A checkpoint covers the batch, so its file may be removed.
    case covered
    /// The batch is a file of a checkpoint. If the folder lacks it, the folder needs a new checkpoint.
    case checkpoint
    /// The batch never arrived, and nothing waits for it any more.
    case lost
  }

  let database: Database

  /// One write to the tables. A plan gathers these, and nothing is written until it is saved.
  package enum Write: Sendable {
    /// This replaces whatever is stored of the batch from when it counted as lost.
    case addBatch(name: String, Standing, clock: Int, header: String, size: Int, isSent: Bool)
    /// The batch's row is made if there is none.
    case setStanding(Standing, ofBatch: String, clock: Int?)
    case addChange(row: Int, batch: String, item: ItemKey, liveFields: [Field], body: String)
    case setLiveFields([Field], ofRow: Int)
    case deleteChange(row: Int)
  }

  package func apply(_ writes: [Write]) throws {
    var batchRows: [String: Int] = [:]
    for write in writes {
      switch write {
      case .addBatch(let name, let standing, let clock, let header, let size, let isSent):
        let sql = """
          INSERT INTO batch VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)
          ON CONFLICT DO UPDATE SET clock = ?2, header = ?3, size = ?4, sent = ?5, standing = ?6 RETURNING id
          """
        batchRows[name] = try database.integer(sql, [name, clock, header, size, isSent, standing.rawValue])
        try database.run("DELETE FROM change WHERE batch = ?", [batchRows[name]])
      case .setStanding(let standing, let name, let clock):
        let sql = """
          INSERT INTO batch VALUES (NULL, ?1, coalesce(?2, 0), '', 0, 1, ?3)
          ON CONFLICT DO UPDATE SET clock = coalesce(?2, clock), sent = sent OR ?3, standing = ?3 RETURNING id
          """
        batchRows[name] = try database.integer(sql, [name, clock, standing.rawValue])
      case .addChange(let row, let batch, let item, let fields, let body):
        let values: [any SQLConvertible] = [row, batchRows[batch], item.description, fields.map(\.rawValue), body]
        try database.run("INSERT INTO change VALUES (?, ?, ?, ?, ?)", values)
      case .setLiveFields(let fields, let row):
        try database.run("UPDATE change SET live = ? WHERE id = ?", [fields.map(\.rawValue), row])
      case .deleteChange(let row): try database.run("DELETE FROM change WHERE id = ?", [row])
      }
    }
  }

  // Batches.

  /// The standing of every batch, by its name.
  package func standings() throws -> [String: Standing] {
    var standings: [String: Standing] = [:]
    try database.forEachRow("SELECT name, standing FROM batch") { row in
      standings[row.text(0) ?? ""] = Standing(rawValue: row.count(1))
    }
    return standings
  }

  /// How many batches no checkpoint covers, and the clock of the oldest.
  package func uncoveredBatches() throws -> (count: Int, oldestClock: Int?) {
    let sql = "SELECT count(*), min(clock) FROM batch WHERE standing = ?"
    return try database.rows(sql, [Standing.current.rawValue]) { ($0.count(0), $0.integer(1)) }.first ?? (0, nil)
  }

  /// The clocks of the checkpoints that no other covers. There are several if machines wrote one at the same time.
  package func checkpointClocks() throws -> [Int] {
    try database.rows("SELECT DISTINCT clock FROM batch WHERE standing = ?", [Standing.checkpoint.rawValue]) {
      $0.count(0)
    }
  }

  package func isEmpty() throws -> Bool { try database.integer("SELECT 1 FROM batch LIMIT 1") == nil }

  /// The sizes in bytes, by name, of the newest batches that the folder should have.
  package func sizes(ofNewest count: Int) throws -> [String: Int] {
    let sql = "SELECT name, size FROM batch WHERE +standing IN (0, 2) ORDER BY id DESC LIMIT ?"
    return Dictionary(try database.rows(sql, [count]) { ($0.text(0) ?? "", $0.count(1)) }) { first, _ in first }
  }

  /// Returns the names of the batches that have not been sent, oldest first.
  package func unsentBatches() throws -> [String] {
    try database.rows("SELECT name FROM batch WHERE NOT sent ORDER BY id") { $0.text(0) ?? "" }
  }

  package func markAsSent(_ batch: String) throws {
    try database.run("UPDATE batch SET sent = 1 WHERE name = ?", [batch])
  }

  /// Returns the batch's header, then its changes.
  package func lines(ofBatch name: String) throws -> [String] {
    let changes = "SELECT body FROM change WHERE batch = (SELECT id FROM batch WHERE name = ?) ORDER BY id"
    return try database.rows("SELECT header FROM batch WHERE name = ?", [name]) { $0.text(0) ?? "" }
      + database.rows(changes, [name]) { $0.text(0) ?? "" }
  }

  // Changes.

  package func lastChangeRow() throws -> Int { try database.integer("SELECT max(id) FROM change") ?? 0 }

  /// Returns every change, in the order of arrival.
  package func allChanges() throws -> [Change] { try changes(Self.changeQuery + "ORDER BY c.id", []) }

  /// Returns the item's changes that still have a live field.
  package func liveChanges(to item: ItemKey) throws -> [Change] { try changes(Self.liveQuery, [item.description]) }

  /// Returns the item's changes that were replaced in every field.
  package func deadChanges(to item: ItemKey) throws -> [Change] { try changes(Self.deadQuery, [item.description]) }

  /// Returns every item that any batch has changed and whose key starts with `prefix`.
  package func items(startingWith prefix: String = "") throws -> [ItemKey] {
    let sql = "SELECT DISTINCT item FROM change WHERE item >= ? AND item < ?"
    return try database.rows(sql, [prefix, prefix + "\u{7f}"]) { $0.text(0).flatMap(ItemKey.init) }.compactMap { $0 }
  }

  private static let changeQuery: String =
    "SELECT c.id, b.name, b.clock, c.live, c.body FROM change c JOIN batch b ON b.id = c.batch "
  private static let itemQuery: String = changeQuery + "WHERE c.item = ? "
  private static let liveQuery: String = itemQuery + "AND c.live > ''"
  private static let deadQuery: String = itemQuery + "AND c.live IS NULL"

  private func changes(_ sql: String, _ values: [any SQLConvertible]) throws -> [Change] {
    try database.rows(sql, values) { row in
      Change(
        row: row.count(0), batch: row.text(1) ?? "", clock: row.count(2), liveFields: row.names(3),
        body: row.text(4) ?? "")
    }
  }
}

extension Library {
  package var folderTables: FolderTables { FolderTables(database: database) }
}
