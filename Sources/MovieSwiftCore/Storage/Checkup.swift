import Platform

/// Looks for damage in a library, and mends what can be mended. It opens the file itself, since that may fail.
package struct Checkup {
  package let path: String

  package init(ofLibrary path: String) { self.path = path }

  /// Throws unless every page and every row can be read. Returns the number of films in the collection.
  package func verify() throws -> Int {
    let library = try Library(path: path)
    defer { library.close() }
    let faults = try library.database.rows("PRAGMA integrity_check(1)") { $0.text(0) ?? "" }
    guard faults == ["ok"] else {
      library.database.leaveFileAlone()
      throw Problem.damaged(path, faults.first?.split(separator: "\n").last.map(String.init) ?? "")
    }
    for table in Schema.historyTables + Schema.cacheTables
      + FilmIndex.plainTables
    {
      try library.database.run("SELECT * FROM \(table) LIMIT 0")
    }
    let state = try library.loadState()
    do { _ = try state.validated() } catch { throw Problem.damaged(path, error.cause) }
    return state.collectionSize
  }

  /// Builds the index afresh and compares. The new one is kept only if `repairing`.
  package func isIndexSound(repairing: Bool) throws -> Bool {
    struct Rehearsal: Error { let wasSound: Bool }
    let library = try Library(path: path)
    defer { library.close() }
    let index = FilmIndex(database: library.database)
    do {
      return try library.database.write {
        let before = try? index.digest()
        try index.rebuild()
        let wasSound = try index.digest() == before
        guard repairing else { throw Rehearsal(wasSound: wasSound) }
        return wasSound
      }
    } catch let rehearsal as Rehearsal {
      return rehearsal.wasSound
    }
  }

  /// With the number of films that it holds.
  package func newestGoodSnapshot() -> (snapshot: Snapshots.Snapshot, films: Int)? {
    Snapshots(ofLibrary: path).all().lazy.compactMap { snapshot in
      (try? Snapshots.state(in: snapshot.path).validated()).map { (snapshot, $0.collectionSize) }
    }.first
  }

  /// Puts a sound copy in the library's place, or with none leaves the place empty. Returns where the damaged file is.
  package func replaceLibrary(with copy: String?) throws -> String {
    let file = Files.resolvingLinks(path)
    let (kept, draft) = ("\(file).damaged-\(Date().fileStamp)", file + ".recovering")
    for ending in ["", "-wal", "-shm", "-journal"] { unlink(draft + ending) }
    if let copy {
      try Files.replace(draft, with: Files.read(copy, limit: .max))
      try Schema.useWriteAheadLog(Database(path: draft))
    }
    // A second name first, so that the place is never empty while the copy is on its way.
    guard link(file, kept) == 0 || rename(file, kept) == 0 else { throw FileError(path: kept) }
    for ending in ["-wal", "-shm"] where Files.exists(file + ending) {
      guard rename(file + ending, kept + ending) == 0 else { throw FileError(path: file + ending) }
    }
    if copy == nil { unlink(file) } else if rename(draft, file) != 0 { throw FileError(path: file) }
    return kept
  }
}

extension FilmIndex {
  /// Equal for equal contents, in any order. Throws if the full-text tables disagree with themselves.
  fileprivate func digest() throws -> UInt64 {
    for table in Self.textTables { try database.run("INSERT INTO \(table) (\(table)) VALUES ('integrity-check')") }
    var sum: UInt64 = 0
    for table in Self.tables {
      try database.forEachRow("SELECT \(Self.textTables.contains(table) ? "rowid, " : "")* FROM \(table)") { row in
        sum &+= (0..<row.width).map { row.text($0) ?? "" }.joined(separator: "|").utf8.stableHash
      }
    }
    return sum
  }
}

extension MoviesState {
  /// The films that are on a list, rated or in the diary.
  var collectionSize: Int {
    Set(listIDs.flatMap { self[$0]?.movies ?? [] }).union(
      records.filter { $0.value.rating != nil || !$0.value.viewings.isEmpty }.keys
    ).count
  }
}
