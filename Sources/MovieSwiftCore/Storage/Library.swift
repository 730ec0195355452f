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

  /// As it was given when the library was opened.
  public var path: String { database.path }

  /// Opens the file, making it on first use. One that is damaged, or from a newer release, is refused untouched.
  public init(path: String) throws {
    try Self.requirePlausibleSize(of: path)
    do { try Files.makeFolder(Files.folder(of: path)) } catch { throw Problem(error) }
    let (database, version) = try Self.open(path)
    self.database = database
    if version < Formats.library { try migrate(from: version) }
  }

  /// An older library that can't be written, or copied first, is still read: through a passing copy.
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
    // One that another process is just making is empty for only a moment.
    for _ in 0..<100 where Files.status(of: path)?.size == 0 { usleep(10_000) }
    if Files.status(of: path)?.size ?? 0 < 100 { throw .damaged(path, "it is too short to be a database") }
  }

  /// Even reading needs a log beside the file. Where none can be made and none is waiting, the file is all there is.
  private static func open(_ path: String) throws -> (database: Database, version: Int) {
    func connect(immutable: Bool) throws -> (Database, Int) {
      let database = try Database(path: path, immutable: immutable)
      return (database, try Schema.version(of: database))
    }
    let standsAlone = {
      Files.status(of: path)?.isRegular == true && Files.status(of: Files.resolvingLinks(path) + "-wal")?.size ?? 0 == 0
    }
    // SQLite would leave a read-only log beside a read-only file, and that would block writing later.
    if access(path, W_OK) != 0, standsAlone() { return try connect(immutable: true) }
    do {
      return try connect(immutable: false)
    } catch let problem as Problem where problem.detail == .unwritable && standsAlone() {
      return try connect(immutable: true)
    }
  }

  /// The whole collection, with what is cached of its films.
  public func loadState() throws -> MoviesState {
    try database.read {
      var state = try baseline().state
      state.movies = try database.table(DataKinds.movies).rows(where: Self.hasRecord)
      return state
    }
  }

  /// The parts that grow with the collection. A plan about a few films reads only their rows of these.
  package static var largeKinds: Set<PartialKeyPath<MoviesState>> {
    [\.records, \.matchDecisions, \.provenance, \.copies, \.copyFiles]
  }

  /// The user's own data, for a plan to start from. A plan that reads only a few rows of a large part leaves it out
  /// here, and adds those.
  package func baseline(leavingOut omitted: Set<PartialKeyPath<MoviesState>> = []) throws -> PartialState {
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

  /// Numbers that have never been handed out and never will be again, even after an undo.
  public func reserveIDs(_ count: Int, for counter: Counter) throws -> Range<Int> {
    guard count > 0 else { return 0..<0 }
    // The write that uses them syncs this one too.
    return try database.write(durable: false) {
      let last = try database.counter(counter.rawValue)
      try database.raise(counter, to: last + count)
      return last + 1..<last + 1 + count
    }
  }

  /// Changes whenever another connection has written.
  func dataVersion() throws -> Int { try database.integer("PRAGMA data_version") ?? 0 }

  package func close() { database.close() }
}
