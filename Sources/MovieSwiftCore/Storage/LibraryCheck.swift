import Platform

/// Looks for damage in a library, and mends what can be mended. It opens the file itself, since that may fail.
package struct LibraryCheck {
  package let path: String

  package init(ofLibrary path: String) { self.path = path }

  package struct Result {
    /// The number of films in the collection.
    package let films: Int
    /// Whether the index holds just what the library says.
    package let isIndexInStep: Bool
  }

  /// Throws unless every page and every row can be read.
  package func verify() throws -> Result {
    try withLibrary { library in
      let database = library.database
      let faults = try database.rows("PRAGMA integrity_check(1)") { $0.text(0) ?? "" }
      guard faults == ["ok"] else {
        database.leaveFileAlone()
        throw Problem.damaged(path, faults.first?.split(separator: "\n").last.map(String.init) ?? "")
      }
      let plainIndex = IndexTable.allCases.filter { !$0.isFullText }.map(\.rawValue)
      for table in Schema.historyTables + Schema.folderTables + Schema.cacheTables + plainIndex {
        try database.run("SELECT * FROM \(table) LIMIT 0")
      }
      return try database.read {
        let state = try library.loadState()
        do { try state.validate() } catch { throw Problem.damaged(path, Problem(error).cause) }
        let isInStep = (try? FilmIndex(database: database).agrees(with: state)) ?? false
        return Result(films: state.collectionSize, isIndexInStep: isInStep)
      }
    }
  }

  /// Whether the full-text tables agree with themselves. Throws where that can't be told, as in a read-only library.
  package func isFullTextSound() throws -> Bool {
    try withLibrary { library in
      do {
        try library.database.write(durable: false) { try FilmIndex(database: library.database).checkFullText() }
        return true
      } catch let problem as Problem where problem.detail == .damaged {
        return false
      }
    }
  }

  package func rebuildIndex() throws {
    try withLibrary { library in
      try library.database.write { try FilmIndex(database: library.database).rebuild() }
    }
  }

  /// Returns the newest snapshot that can be read whole, with its number of films.
  package func newestGoodSnapshot() -> (snapshot: Snapshots.Snapshot, films: Int)? {
    Snapshots(ofLibrary: path).all().lazy.compactMap { snapshot in
      guard let state = try? Snapshots.state(in: snapshot.path), (try? state.verify()) != nil else { return nil }
      return (snapshot, state.collectionSize)
    }.first
  }

  /// Puts a sound copy in the library's place, or with none leaves the place empty. Returns where the damaged file is.
  package func replaceLibrary(with copy: String?) throws -> String {
    let file = Files.resolvingLinks(path)
    let kept = "\(file).damaged-\(Date().fileStamp)"
    let draft = file + ".recovering"
    for ending in ["", "-wal", "-shm", "-journal"] { unlink(draft + ending) }
    if let copy {
      try Files.replace(draft, with: Files.read(copy, limit: .max))
      try Schema.useWriteAheadLog(Database(path: draft))
    }
    // The damaged file gets a second name first, so that the library's path is never empty meanwhile.
    guard link(file, kept) == 0 || rename(file, kept) == 0 else { throw FileError(path: kept) }
    for ending in ["-wal", "-shm"] where Files.exists(file + ending) {
      guard rename(file + ending, kept + ending) == 0 else { throw FileError(path: file + ending) }
    }
    if copy == nil { unlink(file) } else if rename(draft, file) != 0 { throw FileError(path: file) }
    return kept
  }

  private func withLibrary<Value>(_ body: (Library) throws -> Value) throws -> Value {
    let library = try Library(path: path)
    defer { library.close() }
    return try body(library)
  }
}
