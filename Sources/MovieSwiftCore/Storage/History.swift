import Platform

/// The undo stack: the steps that are done, then those that were undone and can be redone.
package struct History {
  /// How many steps are kept.
  package static let depth: Int = 200

  let database: Database

  /// Newest first.
  package func entries() throws -> [HistoryEntry] {
    try database.rows("SELECT id, summary, time, undone FROM history ORDER BY id DESC") {
      HistoryEntry(
        id: $0.count(0), summary: $0.text(1) ?? "", time: $0.instant(2) ?? .distantPast, isUndone: $0.flag(3))
    }
  }

  /// The step that an undo would take back, or a redo bring back.
  package func next(toUndo: Bool) throws -> HistoryStep? {
    try database.read {
      let sql = "SELECT id, summary FROM history JOIN history_patch USING (id) WHERE id = ?"
      return try database.rows(sql, [nextID(toUndo: toUndo)]) { row in
        HistoryStep(id: row.count(0), summary: row.text(1) ?? "", patch: try patch(ofStep: row.count(0)))
      }.first
    }
  }

  /// SQLite splits the step into its rows, so that a large one is never held whole.
  private func patch(ofStep id: Int) throws -> Patch {
    let sql = """
      SELECT part.key, item.value FROM history_patch step, json_each(step.body) part, json_each(part.value) item
      WHERE step.id = ?
      """
    var items: [String: [String]] = [:]
    try database.forEachRow(sql, [id]) { row in items[row.text(0) ?? "", default: []].append(row.text(1) ?? "") }
    do {
      return try Patch(step: items)
    } catch is DecodingError {
      throw Problem.damaged(database.path, "a stored row can't be read")
    }
  }

  /// `patch` is JSON. The steps that were undone can't be redone after it.
  func push(_ patch: String, summary: String, at time: Date) throws {
    try database.run(
      "DELETE FROM history WHERE undone OR id IN (SELECT id FROM history WHERE NOT undone ORDER BY id DESC LIMIT -1 OFFSET ?)",
      [Self.depth - 1])
    try database.run("DELETE FROM history_patch WHERE id NOT IN (SELECT id FROM history)")
    try database.run("INSERT INTO history (time, summary, undone) VALUES (?, ?, 0)", [time, summary])
    try database.run("INSERT INTO history_patch VALUES (last_insert_rowid(), ?)", [patch])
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

extension Library {
  package var history: History { History(database: database) }
}
