import Platform

/// Whole copies of a library, in a folder beside it.
package struct Snapshots {
  package enum Occasion: String, CaseIterable, Sendable {
    case daily, migration, restore
  }

  package struct Snapshot: Sendable {
    package let path: String
    package let taken: Date
  }

  /// Of each occasion, so that daily ones never push out the copy that a restore kept.
  package static let kept: Int = 3

  package let folder: String

  package init(ofLibrary path: String) { folder = path + ".snapshots" }

  /// Newest first.
  package func all(_ occasion: Occasion? = nil) -> [Snapshot] {
    Files.names(in: folder).reversed().filter { $0.hasSuffix("\(occasion?.rawValue ?? "").sqlite") }.compactMap {
      name in
      Date(fileStamp: String(name.prefix { $0 != "Z" }) + "Z").map { Snapshot(path: "\(folder)/\(name)", taken: $0) }
    }
  }

  /// The copy gets its name only once it is whole, sound and on the disk. Call it outside any transaction.
  @discardableResult
  func take(of database: Database, for occasion: Occasion, at time: Date = Date()) throws -> String {
    try Files.makeFolder(folder)
    let lock = open(folder, O_RDONLY | O_CLOEXEC)
    defer { close(lock) }
    // Of several processes that find a daily one due, one is enough.
    guard flock(lock, LOCK_EX | (occasion == .daily ? LOCK_NB : 0)) == 0 else { throw FileError(path: folder) }
    let draft = folder + "/unfinished"
    let path = "\(folder)/\(time.fileStamp)-\(occasion.rawValue).sqlite"
    for ending in ["", "-journal"] { unlink(draft + ending) }
    defer { unlink(draft) }
    // It reads every row, so it fails on a damaged library instead of copying the damage.
    try database.run("VACUUM INTO ?", [draft.hasPrefix("/") ? draft : "./" + draft])
    let copy = open(draft, O_RDONLY | O_CLOEXEC)
    defer { close(copy) }
    guard System.fullSync(copy) == 0, rename(draft, path) == 0, System.fullSync(lock) == 0 else {
      throw FileError(path: path)
    }
    for old in all(occasion).dropFirst(Self.kept) where old.path != path { unlink(old.path) }
    return path
  }

  /// Read from a copy, so that migrating an old snapshot does not change it.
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

  /// Sorts by time, and has nothing that a file's name can't.
  var fileStamp: String { Self.stampStyle.format(self) }

  fileprivate init?(fileStamp: String) {
    guard let date = try? Self.stampStyle.parse(fileStamp) else { return nil }
    self = date
  }
}
