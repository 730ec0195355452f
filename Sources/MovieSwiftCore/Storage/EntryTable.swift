import Platform

/// The entries of every list, in plain columns because a list is loaded whole. Ranks rise but may have gaps.
struct EntryTable {
  let database: Database

  func contents(of list: ListID) throws -> ListContents {
    var contents = ListContents()
    contents.entries = try database.rows("SELECT film, added, note FROM entry WHERE list = ? ORDER BY rank", [list]) {
      ListEntry(movie: $0.movie(0), added: $0.date(1), note: $0.text(2))
    }
    contents.cover = try database.integer("SELECT film FROM cover WHERE list = ?", [list]).map(MovieID.init(number:))
    return contents
  }

  /// `result` is the list with the splice made.
  func write(_ splice: ListSplice, giving result: ListContents) throws {
    let list = splice.list
    for entry in splice.removed {
      try database.run("DELETE FROM entry WHERE film = ? AND list = ?", [entry.movie, list])
    }

    let above = try rank(of: result.entries[safe: splice.index - 1], in: list) ?? 0
    let below = try rank(of: result.entries[safe: splice.index + splice.inserted.count], in: list) ?? .max
    if below - above <= splice.inserted.count {
      try database.run(
        "UPDATE entry SET rank = rank + ? WHERE list = ? AND rank > ?", [splice.inserted.count, list, above])
    }
    for (rank, entry) in zip((above + 1)..., splice.inserted) {
      try database.run("INSERT INTO entry VALUES (?, ?, ?, ?, ?)", [entry.movie, list, rank, entry.added, entry.note])
    }

    guard splice.oldCover != splice.newCover else { return }
    try database.run("DELETE FROM cover WHERE list = ?", [list])
    if let cover = splice.newCover { try database.run("INSERT INTO cover VALUES (?, ?)", [list, cover]) }
  }

  private func rank(of entry: ListEntry?, in list: ListID) throws -> Int? {
    try entry.flatMap { try database.integer("SELECT rank FROM entry WHERE film = ? AND list = ?", [$0.movie, list]) }
  }
}
