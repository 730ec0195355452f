import CSQLite
import Platform

/// One SQLite connection. No pointer escapes it, a bad code throws, and values are bound, never spliced in.
final class Database: @unchecked Sendable {
  /// How long to wait for another process to finish writing.
  static let timeout: Duration = .seconds(60)

  let path: String
  private var handle: OpaquePointer?
  private var statements: [String: Statement] = [:]
  private var waitingSince: ContinuousClock.Instant = .now
  /// The mutex is held for a whole transaction, so that two threads' statements never share one.
  private let mutex: OpaquePointer? = sqlite3_mutex_alloc(SQLITE_MUTEX_RECURSIVE)

  /// An `immutable` connection takes no locks and writes nothing, not even beside the file.
  convenience init(path: String, immutable: Bool = false) throws {
    let access = immutable ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
    try self.init(uri: Self.uri(of: path) + (immutable ? "?immutable=1" : ""), access: access, path: path)
  }

  private init(uri: String, access: Int32, path: String) throws {
    self.path = path
    try check(sqlite3_open_v2(uri, &handle, access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
    sqlite3_busy_handler(
      handle,
      { context, tries in
        context.map { Unmanaged<Database>.fromOpaque($0).takeUnretainedValue().waitForTurn(tries) } == true ? 1 : 0
      }, Unmanaged.passUnretained(self).toOpaque())
    // On a Mac, a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    try script("PRAGMA fullfsync = ON")
    // Debian has SQLite write zeros over each page that it frees, which doubles the writing of a large undo.
    try script("PRAGMA secure_delete = FAST")
  }

  /// Opens a database that lives only in memory.
  static func inMemory(named name: String) throws -> Database {
    try Database(uri: ":memory:", access: SQLITE_OPEN_READWRITE, path: name)
  }

  deinit {
    close()
    sqlite3_mutex_free(mutex)
  }

  /// Unusual bytes are escaped, so that no file's name is taken for ":memory:" or a parameter.
  static func uri(of path: String) -> String {
    "file:" + (path.hasPrefix("/") ? "//" : "./") + path.percentEncoded(keeping: "/")
  }

  /// Folds the write-ahead log into the file, so that the file alone is the whole library.
  func close() {
    locked {
      statements = [:]
      sqlite3_close_v2(handle)
      handle = nil
    }
  }

  /// Folds in as much of the write-ahead log as it can without waiting. The rest is just as safe in the log.
  func checkpoint() { locked { _ = sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_PASSIVE, nil, nil) } }

  /// Lets go of the file, and goes on with a copy of it that lasts as long as this connection.
  func moveToMemory() throws {
    let copy = try Database.inMemory(named: path)
    try locked {
      let backup = sqlite3_backup_init(copy.handle, "main", handle, "main")
      sqlite3_backup_step(backup, -1)
      try copy.check(sqlite3_backup_finish(backup))
      close()
      handle = copy.handle.take()
      sqlite3_busy_handler(handle, nil, nil)
    }
  }

  /// Call this when damage is found, so that closing does not even fold in the write-ahead log.
  func leaveFileAlone() { locked { _ = sqlite_leave_file_alone_on_close(handle) } }

  /// Runs statements that take no values.
  func script(_ sql: String) throws { try locked { try check(sqlite3_exec(handle, sql, nil, nil, nil)) } }

  func run(_ sql: String, _ values: [any SQLConvertible] = []) throws { try forEachRow(sql, values) { _ in } }

  func rows<Value>(_ sql: String, _ values: [any SQLConvertible] = [], _ read: (Row) throws -> Value) throws -> [Value]
  {
    var found: [Value] = []
    try forEachRow(sql, values) { found.append(try read($0)) }
    return found
  }

  /// Read this inside the transaction that inserted the row.
  var lastInsertedRow: Int { locked { Int(sqlite3_last_insert_rowid(handle)) } }

  /// Returns the first column of the first row.
  func integer(_ sql: String, _ values: [any SQLConvertible] = []) throws -> Int? {
    try rows(sql, values) { $0.integer(0) }.first ?? nil
  }

  func forEachRow(_ sql: String, _ values: [any SQLConvertible] = [], _ read: (Row) throws -> Void) throws {
    try locked {
      let statement = try prepared(sql)
      statement.isRunning = true
      defer { statement.reset() }
      for (index, value) in values.enumerated() {
        try check(value.sqlValue.bind(to: statement.handle, at: Int32(index + 1)))
      }
      while true {
        let code = sqlite3_step(statement.handle)
        if code == SQLITE_DONE { return }
        try check(code, is: SQLITE_ROW)
        try read(Row(statement: statement.handle, path: path))
      }
    }
  }

  /// Keeps all of `body`'s changes or none. It cannot await, so other writers wait only briefly.
  ///
  /// A `durable` write is on the disk when this returns. Any other survives the process but maybe not a power cut.
  func write<Result>(durable: Bool = true, _ body: () throws -> Result) throws -> Result {
    // A large change writes all over the indexes, and a small cache would write the same pages again and again.
    let setUp = "PRAGMA cache_size = -16000; PRAGMA synchronous = \(durable ? "FULL" : "NORMAL")"
    // A plain BEGIN can fail halfway if another process writes.
    return try transaction(setUp + "; BEGIN IMMEDIATE") {
      var hasMoved: Int32 = 0
      sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
      guard hasMoved == 0 else { throw Problem.replacedLibrary(path) }
      return try body()
    }
  }

  /// Lets `body` see one moment of the file, whatever other processes write meanwhile.
  func read<Result>(_ body: () throws -> Result) throws -> Result { try transaction("BEGIN", body) }

  private func transaction<Result>(_ begin: String, _ body: () throws -> Result) throws -> Result {
    try locked {
      guard handle == nil || sqlite3_get_autocommit(handle) != 0 else { return try body() }
      try script(begin)
      do {
        let result = try body()
        try script("COMMIT")
        return result
      } catch {
        try? script("ROLLBACK")
        throw error
      }
    }
  }

  /// A statement that is running is not handed out again, in case the reader of its rows runs the same text.
  private func prepared(_ sql: String) throws -> Statement {
    let cached = statements[sql]
    if let cached, !cached.isRunning { return cached }
    let statement = Statement()
    try check(sqlite3_prepare_v2(handle, sql, -1, &statement.handle, nil))
    if cached == nil, statements.count < 128 { statements[sql] = statement }
    return statement
  }

  private func locked<Result>(_ body: () throws -> Result) rethrows -> Result {
    sqlite3_mutex_enter(mutex)
    defer { sqlite3_mutex_leave(mutex) }
    return try body()
  }

  /// Sleeps briefly and at random, which is fair to every waiting process. SQLite's own sleeps grow until one starves.
  private func waitForTurn(_ tries: Int32) -> Bool {
    if tries == 0 { waitingSince = .now }
    usleep(.random(in: 500...5_000))
    return .now - waitingSince < Self.timeout
  }

  private func check(_ code: Int32, is expected: Int32 = SQLITE_OK) throws(Problem) {
    guard code != expected else { return }
    let message = String(cString: sqlite3_errmsg(handle))
    let problem = Problem(sqliteCode: code & 0xff, message: message, path: path)
    if problem.detail == .damaged { leaveFileAlone() }
    throw problem
  }
}

private final class Statement {
  var handle: OpaquePointer?
  var isRunning: Bool = false

  deinit { sqlite3_finalize(handle) }

  /// This also releases the bound values, which may be large.
  func reset() {
    sqlite3_reset(handle)
    sqlite3_clear_bindings(handle)
    isRunning = false
  }
}
