import MovieSwiftCore
import Platform

/// The whole state as versioned JSON. It holds no secret, since the state holds none.
package struct Backup: Sendable {
  static let format: String = "movies-backup"
  /// Raise it when an older release could not read a backup whole.
  package static let version: Int = 2
  /// One with no copies is written as this, so that release 1.0.0 can still restore it.
  private static let versionWithoutCopies: Int = 1
  private static let hiddenIDsField: String = "uids"

  let name: String
  let state: EncodedState

  /// Reads and checks a backup, or a snapshot of a library.
  package init(file path: String, named name: String) throws {
    self.name = name
    guard !Library.isDatabase(path) else {
      state = try Snapshots.state(in: path)
      return
    }
    let fields = try Self.fields(in: path, named: name)
    state = try Self.reportingDamage(in: name) {
      var state = try EncodedState(json: fields["state"] ?? "")
      let ids = try fields[Self.hiddenIDsField]?.decodedJSON(as: [Int: String].self) ?? [:]
      state.hiddenIDs = ids.filter { number, uid in uid.isHiddenID && number.magnitude < MovieID.numbers.upperBound }
      return state
    }
  }

  /// Returns a warning if `restore` would refuse it. It is written all the same, since some copy is better than none.
  package static func write(_ library: Library, to sink: ByteSink) throws -> String? {
    var size = BackupSize()
    try writeJSON(of: library) { piece in
      size.add(piece)
      try sink(piece)
    }
    return size.passedLimit.map { limit in
      "This backup is past the limit of \(limit), so `movies restore` will refuse it. "
        + "Keep a copy of a snapshot too, from \(Snapshots(ofLibrary: library.path).folder): those have no limit."
    }
  }

  private static func writeJSON(of library: Library, to sink: ByteSink) throws {
    var writer = JSONWriter()
    try writer.object { writer in
      writer.write(format.json, named: "format")
      try library.read {
        writer.field("state")
        try library.writeState(to: &writer, sink: sink)
        let ids = try library.identities.all().sorted(on: \.key)
        writer.write(.fields(ids.map { number, uid in (String(number), uid.json) }), named: hiddenIDsField)
      }
      writer.write((try library.hasCopies() ? version : versionWithoutCopies).json, named: "version")
    }
    try writer.finish(to: sink)
  }

  /// Throws unless every row can be read. A restore finds that out for itself, of the rows that it needs.
  package func verify() throws { try Self.reportingDamage(in: name) { try state.verify() } }

  func plan(restoringInto library: Library) throws -> GuardedPatch {
    let summary = "Restored \(state.collectionSize.counted("film")) from \(name)"
    return try Self.reportingDamage(in: name) { try library.plan(restoring: state, summary: summary) }
  }

  private static func fields(in path: String, named name: String) throws -> [String: String] {
    guard let text = try text(of: path, named: name) else {
      throw Problem(
        .failed, "\(name) is no backup, or is damaged: it is not UTF-8. Nothing was changed.",
        "Give a file as `movies backup` wrote it.")
    }
    let fields = (try? JSON.encodedFields(of: text.removingByteOrderMark)) ?? [:]
    let stated = try? fields["format"]?.decodedJSON(as: String.self)
    guard stated == format, let statedVersion = try? fields["version"]?.decodedJSON(as: Int.self) else {
      let advice =
        stated == JSONExport.format
        ? "It is an export: use `movies import` for it." : "Give a file that `movies backup` wrote."
      throw Problem(.failed, "\(name) is no backup, or is cut short. Nothing was changed.", advice)
    }
    guard statedVersion <= version else {
      throw Problem(.failed, "A newer release of movies wrote \(name).", "Upgrade movies to restore it.")
    }
    return fields
  }

  private static func read(_ path: String, named name: String) throws -> [UInt8] {
    do {
      return try Files.read(path, limit: BackupSize.mostBytes)
    } catch  where error.code == EFBIG {
      throw refusal(of: name, past: BackupSize.byteLimit)
    }
  }

  /// Nil where it is not UTF-8.
  private static func text(of path: String, named name: String) throws -> String? {
    let bytes = try read(path, named: name)
    var size = BackupSize()
    size.add(bytes)
    if let limit = size.passedLimit { throw refusal(of: name, past: limit) }
    return String(validating: bytes, as: UTF8.self)
  }

  private static func refusal(of name: String, past limit: String) -> Problem {
    Problem(
      .failed, "\(name) is past the limit of \(limit) for a backup. Nothing was changed.",
      "Check that it is the right file, or restore a snapshot of the library: those have no limit.")
  }

  private static func reportingDamage<Value>(in name: String, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch is DecodingError {
      throw Problem(.failed, "The backup \(name) is damaged. Nothing was changed.", "Use an earlier backup.")
    }
  }
}
