import Platform

/// Whole copies of a library, in a folder beside it.
package struct Snapshots {
  package enum Occasion: String, CaseIterable, Sendable {
    case daily, migration, restore
    /// This is taken after a change to many films, on a day that already has its daily snapshot.
    case large
  }

  package struct Snapshot: Sendable {
    package let path: String
    /// The time is from the clock as it was then, which may have been wrong.
    package let taken: Date
  }

  /// This many are kept for each occasion, so that a run of imports or restores never pushes out yesterday's.
  package static let kept: Int = 3

  package let folder: String

  package init(ofLibrary path: String) { folder = path + ".snapshots" }

  /// Returns the snapshots newest first, by the library's own count of changes. Unreadable ones come last.
  package func all(_ occasion: Occasion? = nil) -> [Snapshot] {
    let aged = unordered(occasion).map { (snapshot: $0, age: Self.age(of: $0.path)) }
    return aged.sorted {
      ($0.age.changes, $0.age.steps, $0.snapshot.taken) > ($1.age.changes, $1.age.steps, $1.snapshot.taken)
    }
    .map(\.snapshot)
  }

  /// Lists the snapshots from their file names alone, which is quick.
  package func unordered(_ occasion: Occasion? = nil) -> [Snapshot] {
    Files.names(in: folder).compactMap { name in
      let path = "\(folder)/\(name)"
      guard name.hasSuffix("\(occasion?.rawValue ?? "").sqlite"), Files.status(of: path)?.isRegular == true,
        let taken = Date(fileStamp: String(name.prefix { $0 != "Z" }) + "Z")
      else { return nil }
      return Snapshot(path: path, taken: taken)
    }
  }

  /// Release 1.0.0 counted no changes, so its snapshots are told apart by their steps for undo.
  private static func age(of path: String) -> (changes: Int, steps: Int) {
    do {
      let database = try Database(path: path, immutable: true)
      let steps = try database.integer("SELECT seq FROM sqlite_sequence WHERE name = 'history'") ?? 0
      return (try database.changeCount(), steps)
    } catch {
      return (-1, 0)
    }
  }

  /// The copy gets its name only once it is whole, sound and on the disk. Call it outside any transaction.
  /// Returns its path, or nil where another process is taking the one that is due.
  @discardableResult
  func take(of database: Database, for occasion: Occasion, at time: Date = Date()) throws -> String? {
    try Files.makeFolder(folder)
    let lock = open(folder, O_RDONLY | O_CLOEXEC)
    defer { close(lock) }
    let isRoutine = occasion == .daily || occasion == .large
    guard flock(lock, LOCK_EX | (isRoutine ? LOCK_NB : 0)) == 0 else {
      if errno == EWOULDBLOCK { return nil }
      throw FileError(path: folder)
    }
    if occasion != .migration { try raiseChangeCountPastSnapshots(in: database) }
    let draft = folder + "/unfinished"
    var time = time
    // A clock that stands still must not make one snapshot replace another.
    while Files.exists("\(folder)/\(time.fileStamp)-\(occasion.rawValue).sqlite") { time += 0.001 }
    let path = "\(folder)/\(time.fileStamp)-\(occasion.rawValue).sqlite"
    for ending in ["", "-journal"] { unlink(draft + ending) }
    defer { unlink(draft) }
    // VACUUM reads every row, so it fails on a damaged library instead of copying the damage.
    try database.run("VACUUM INTO ?", [draft.hasPrefix("/") ? draft : "./" + draft])
    let copy = open(draft, O_RDONLY | O_CLOEXEC)
    defer { close(copy) }
    guard System.fullSync(copy) == 0, rename(draft, path) == 0, System.fullSync(lock) == 0 else {
      throw FileError(path: path)
    }
    for old in all(occasion).dropFirst(Self.kept) where old.path != path { unlink(old.path) }
    return path
  }

  /// Raises the count of changes past every snapshot's, for a library that was made anew or put back from one.
  private func raiseChangeCountPastSnapshots(in database: Database) throws {
    let highest = unordered().map { Self.age(of: $0.path).changes }.max() ?? 0
    if try database.changeCount() < highest { try database.write { try database.raiseChangeCount(to: highest + 1) } }
  }

  /// Reads a snapshot through a copy, so that migrating an old one does not change it.
  package static func state(in path: String) throws -> EncodedState {
    let folder = FileManager.default.temporaryDirectory.path + "/movies-" + UUID().uuidString
    try Files.makeFolder(folder)
    defer { try? FileManager.default.removeItem(atPath: folder) }
    do {
      try Database(path: path, immutable: !Files.exists(path + "-wal")).run("VACUUM INTO ?", [folder + "/copy"])
      let library = try Library(path: folder + "/copy")
      defer { library.close() }
      return try library.encodedState()
    } catch let problem as Problem {
      throw Problem(
        .failed, problem.cause.replacing(folder + "/copy", with: path),
        problem.detail == .damaged ? "Use another snapshot or backup." : problem.nextStep)
    }
  }
}

extension Date {
  private static let stampStyle: ISO8601FormatStyle = ISO8601FormatStyle(
    timeSeparator: .omitted, includingFractionalSeconds: true)

  /// The stamp sorts by time, and is safe in a file's name.
  var fileStamp: String { Self.stampStyle.format(self) }

  fileprivate init?(fileStamp: String) {
    guard let date = try? Self.stampStyle.parse(fileStamp) else { return nil }
    self = date
  }
}
