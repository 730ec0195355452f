import Platform

/// A collection on disk: one SQLite file, which any number of processes may use at once.
public final class Library: Sendable {
  /// The kinds of id that a library hands out.
  @nonexhaustive
  public enum Counter: String, Sendable {
    case viewing, localFilm
  }

  let database: Database

  public var path: String { database.path }

  /// Opens the file, making it on first use. One that is damaged, or from a newer release, is refused untouched.
  public init(path: String) throws {
    // SQLite would take a file of one byte for an empty one, and write over it.
    if let file = Files.status(of: path), file.isRegular, (1..<100).contains(file.size) {
      throw Problem.damaged(path, "it is too short to be a database")
    }
    do { try Files.makeFolder(Files.folder(of: path)) } catch { throw Problem(error) }
    let version: Int
    do {
      let database = try Database(path: path)
      version = try Schema.version(of: database)
      self.database = database
    } catch let problem as Problem
      where problem.detail == .unwritable && Files.status(of: path)?.isRegular == true
      && (Files.status(of: path + "-wal")?.size ?? 0) == 0
    {
      // Reading needs a log beside the file. Where none can be made and none is waiting, the file is all there is.
      database = try Database(path: path, immutable: true)
      version = try Schema.version(of: database)
    }
    if version < Schema.migrations.count { try Schema.migrate(database) }
  }

  /// The whole collection, with what is cached of its films.
  public func loadState() throws -> MoviesState {
    try database.read {
      var state = try loadCollection()
      for id in state.records.keys { state.movies[id] = try database.movies.row(id) }
      return state
    }
  }

  /// The user's own data alone.
  func loadCollection() throws -> MoviesState {
    var state = MoviesState()
    try database.read { try StateTables(database: database).load(.everything, into: &state) }
    return state
  }

  /// A store that starts with the whole collection. Each dispatch is on the disk, and can be undone, when it returns.
  public func makeStore() throws -> Store<MoviesState, MoviesAction> {
    Store(
      state: try loadState(), reducer: moviesStateReducer,
      middleware: [.saving(to: self), .recordingHistory(in: self, now: { Date() })])
  }

  /// Numbers that have never been handed out and never will be again, even after an undo.
  public func reserveIDs(_ count: Int, for counter: Counter) throws -> Range<Int> {
    guard count > 0 else { return 0..<0 }
    // The write that uses them syncs this one too.
    return try database.write(durable: false) {
      let last = try database.integer("SELECT value FROM counter WHERE name = ?", [counter.rawValue]) ?? 0
      try database.raise(counter, to: last + count)
      return last + 1..<last + 1 + count
    }
  }

  /// Changes whenever another connection has written.
  package func dataVersion() throws -> Int { try database.integer("PRAGMA data_version") ?? 0 }

  package func close() { database.close() }
}

extension Database {
  func raise(_ counter: Library.Counter, to value: Int) throws {
    try run(
      "INSERT INTO counter VALUES (?, ?) ON CONFLICT DO UPDATE SET value = max(value, excluded.value)",
      [counter.rawValue, value])
  }
}
