import Platform

/// A collection on disk: one SQLite file, which any number of processes may use at once.
public final class Library: Sendable {
  /// The kinds of id that a library hands out.
  @nonexhaustive
  public enum Counter: String, Sendable {
    /// For `Viewing.id`.
    case viewing
    /// For `MovieID.local`.
    case localFilm
  }

  let database: Database

  /// The file's path, as it was given when the library was opened.
  public var path: String { database.path }

  /// Opens the file, making it on first use. One that is damaged, or from a newer release, is refused untouched.
  public init(path: String) throws {
    try Self.requirePlausibleSize(of: path)
    do { try Files.makeFolder(Files.folder(of: path)) } catch { throw Problem(error) }
    let (database, version) = try Self.open(path)
    self.database = database
    if version < Formats.library { try migrate(from: version) }
  }

  /// An older library that can't be written, or snapshotted first, is migrated in memory and opened read-only.
  private func migrate(from version: Int) throws {
    guard version > 0 else { return try Schema.migrate(database) }
    do {
      try Snapshots(ofLibrary: path).take(of: database, for: .migration)
      try Schema.migrate(database)
    } catch  where error is FileError || Problem(error).detail == .unwritable {
      try database.moveToMemory()
      try Schema.migrate(database)
      try database.script("PRAGMA query_only = ON")
    }
  }

  package static func isDatabase(_ path: String) -> Bool { Files.file(path, startsWith: "SQLite format 3") }

  /// SQLite takes a file of one byte or none for a new one, and would write over it.
  private static func requirePlausibleSize(of path: String) throws(Problem) {
    guard let file = Files.status(of: path), file.isRegular, file.size < 100 else { return }
    guard file.size > 0 || !Snapshots(ofLibrary: path).unordered().isEmpty else { return }
    // A library that another process is just creating is empty for only a moment.
    for _ in 0..<100 where Files.status(of: path)?.size == 0 { usleep(10_000) }
    if Files.status(of: path)?.size ?? 0 < 100 { throw .damaged(path, "it is too short to be a database") }
  }

  /// Even reading needs a write-ahead log beside the file. If none can be made and none is waiting to be folded in, the
  /// file is opened as immutable.
  private static func open(_ path: String) throws -> (database: Database, version: Int) {
    func connect(immutable: Bool) throws -> (Database, Int) {
      let database = try Database(path: path, immutable: immutable)
      return (database, try Schema.version(of: database))
    }
    let hasNoPendingLog = {
      Files.status(of: path)?.isRegular == true && Files.status(of: Files.resolvingLinks(path) + "-wal")?.size ?? 0 == 0
    }
    // SQLite would leave a read-only log beside a read-only file, and that would block writing later.
    if access(path, W_OK) != 0, hasNoPendingLog() { return try connect(immutable: true) }
    do {
      return try connect(immutable: false)
    } catch let problem as Problem where problem.detail == .unwritable && hasNoPendingLog() {
      return try connect(immutable: true)
    }
  }

  /// The whole collection, with what is cached of its films.
  public func loadState() throws -> MoviesState {
    try database.read {
      var state = try partialState().state
      state.movies = try database.table(DataKinds.movies).rows(where: Self.hasRecord)
      return state
    }
  }

  /// The kinds of data that grow with the collection. A plan about a few films reads only those films' rows.
  package static var largeKinds: Set<PartialKeyPath<MoviesState>> {
    Set(
      [\.records, \.matchDecisions, \.provenance, \.copies, \.copyFiles]
        + DataKinds.userRows.filter(\.isLarge).map(\.anyKeyPath))
  }

  /// Loads the user's own data, for a plan to start from. A plan that needs only a few rows of a large kind leaves that
  /// kind out here, and loads the rows itself.
  package func partialState(leavingOut omitted: Set<PartialKeyPath<MoviesState>> = []) throws -> PartialState {
    try database.read {
      var state = try StateTables(database: database).lists()
      for kind in DataKinds.userRows where !omitted.contains(kind.anyKeyPath) {
        try kind.load(.everything, from: database, into: &state)
      }
      return PartialState(state: state, revision: try revision())
    }
  }

  /// Lets `body` see one moment of the library, whatever other processes write meanwhile.
  package func read<Result>(_ body: () throws -> Result) throws -> Result { try database.read(body) }

  /// Picks, from the cache of films, those that are saved with the collection.
  static var hasRecord: SQL { "id IN (SELECT id FROM record)" }

  /// Reserves numbers that have never been handed out and never will be again, even after an undo.
  public func reserveIDs(_ count: Int, for counter: Counter) throws -> Range<Int> {
    guard count > 0 else { return 0..<0 }
    // This write need not be durable, since the write that uses the numbers syncs it too.
    return try database.write(durable: false) {
      let last = try database.counter(counter.rawValue)
      try database.raise(counter, to: last + count)
      return last + 1..<last + 1 + count
    }
  }

  /// Returns a number that changes whenever another connection has written.
  func dataVersion() throws -> Int { try database.integer("PRAGMA data_version") ?? 0 }

  package func close() { database.close() }
}
