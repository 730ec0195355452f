import Platform

/// The undo stack: the steps that are done, then those that were undone and can be redone.
package struct History {
  /// How many steps are kept.
  package static let depth: Int = 200

  let database: Database

  /// Returns the steps, newest first.
  package func entries() throws -> [HistoryEntry] {
    try database.rows("SELECT id, summary, time, undone FROM history ORDER BY id DESC") {
      HistoryEntry(
        id: $0.count(0), summary: $0.text(1) ?? "", time: $0.instant(2) ?? .distantPast, isUndone: $0.flag(3))
    }
  }

  /// The step that an undo would take back, or a redo bring back.
  package func next(toUndo: Bool) throws -> HistoryStep? {
    try database.read {
      try database.rows("SELECT id, summary FROM history WHERE id = ?", [nextID(toUndo: toUndo)]) { row in
        HistoryStep(id: row.count(0), summary: row.text(1) ?? "", patch: try patch(ofStep: row.count(0)))
      }.first
    }
  }

  /// Returns the id of the newest step, or zero if there is none.
  package func lastID() throws -> Int { try database.integer("SELECT max(id) FROM history") ?? 0 }

  /// Returns the films that the steps after this one put on a list, unless those steps were undone.
  package func filmsAdded(to list: ListID, after step: Int) throws -> Set<MovieID> {
    let sql = """
      SELECT body FROM history_patch WHERE step IN (SELECT id FROM history WHERE id > ? AND NOT undone) AND part = ?
      """
    // A step that can't be read is reported when it is undone.
    let splices = try database.rows(sql, [step, Patch.splicesKey]) { (try? $0.decoded(0) as [ListSplice]) ?? [] }
    let added = splices.joined().filter { $0.list == list }.map { splice in
      Set(splice.inserted.map(\.movie)).subtracting(splice.removed.map(\.movie))
    }
    return Set(added.joined())
  }

  func patch(ofStep id: Int) throws -> Patch {
    var pieces: [String: [String]] = [:]
    try database.forEachRow("SELECT part, body FROM history_patch WHERE step = ? ORDER BY rowid", [id]) { row in
      pieces[row.text(0) ?? "", default: []].append(row.text(1) ?? "")
    }
    guard !pieces.isEmpty, let patch = try? Patch(step: pieces) else {
      throw Problem.damaged(database.path, "a stored row can't be read")
    }
    return patch
  }

  /// Starts a new step, whose pieces are then added. The steps that were undone can't be redone after it.
  func push(summary: String, at time: Date) throws -> StepWriter {
    let dropped = "undone OR id IN (SELECT id FROM history WHERE NOT undone ORDER BY id DESC LIMIT -1 OFFSET ?)"
    try database.run(
      "DELETE FROM history_patch WHERE step IN (SELECT id FROM history WHERE \(dropped))", [Self.depth - 1])
    try database.run("DELETE FROM history WHERE \(dropped)", [Self.depth - 1])
    try database.run("INSERT INTO history (time, summary, undone) VALUES (?, ?, 0)", [time, summary])
    return StepWriter(database: database, step: database.lastInsertedRow)
  }

  /// A patch only fits the state that it was made from, so a step that is no longer next is refused.
  func mark(_ step: HistoryStep, undone: Bool) throws {
    guard try nextID(toUndo: undone) == step.id else { throw Problem.writeConflict }
    try database.run("UPDATE history SET undone = ? WHERE id = ?", [undone, step.id])
  }

  func nextID(toUndo: Bool) throws -> Int? {
    try database.integer(
      toUndo ? "SELECT max(id) FROM history WHERE NOT undone" : "SELECT min(id) FROM history WHERE undone")
  }
}

/// Stores one step in pieces, so that a step of any size fits in SQLite's rows and is never held whole.
struct StepWriter {
  private static let pieceSize: Int = 1 << 18

  let database: Database
  let step: Int

  func add(_ changes: [JSON], to part: String) throws {
    var rest = changes[...]
    while !rest.isEmpty {
      var piece = JSONWriter()
      piece.array { piece in
        while piece.bytes.count < Self.pieceSize, let change = rest.popFirst() { piece.write(change) }
      }
      let body = String(decoding: piece.bytes, as: UTF8.self)
      try database.run("INSERT INTO history_patch VALUES (?, ?, ?)", [step, part, body])
    }
  }
}

extension Library {
  package var history: History { History(database: database) }
}
