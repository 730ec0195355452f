import MovieSwiftCore
import Platform

/// The whole state as versioned JSON. It holds no secret, since the state holds none.
package struct Backup: Sendable {
  private static let hiddenIDsField: String = "uids"
  private static let pastField: String = "past"

  let name: String
  let state: EncodedState

  /// Reads and checks a backup, or a snapshot of a library. Either may be of any size.
  package init(file path: String, named name: String) throws {
    self.name = name
    guard !Library.isDatabase(path) else {
      state = try Snapshots.state(in: path)
      return
    }
    let fields = try Self.fields(in: path, named: name)
    state = try Self.reportingDamage(in: name) {
      var state = try EncodedState(json: fields["state"] ?? EncodedJSON([]))
      let ids = try fields[Self.hiddenIDsField]?.decoded(as: [Int: String].self) ?? [:]
      state.hiddenIDs = ids.filter { number, uid in uid.isHiddenID && number.magnitude < MovieID.numbers.upperBound }
      state.pastValues = try fields[Self.pastField]?.decoded() ?? [:]
      state.libraryID = try fields["about"]?.decoded(as: BackupHeader.self).library
      return state
    }
  }

  package static func write(_ library: Library, to sink: ByteSink) throws {
    var writer = JSONWriter()
    try library.read {
      try writer.object { writer in
        writer.write(OwnFormat.backup.json, named: "format")
        writer.write(Formats.backup.json, named: "version")
        writer.write(.literal(try String(json: BackupHeader(of: library))), named: "about")
        writer.field("state")
        try library.writeState(to: &writer, sink: sink)
        let ids = try library.identities.all().sorted(on: \.key)
        writer.write(.fields(ids.map { number, uid in (String(number), uid.json) }), named: hiddenIDsField)
        let past = try library.pastValues.all().sorted(on: \.key)
        writer.write(.fields(past.map { item, digests in (item, digests.json) }), named: pastField)
      }
    }
    try writer.finish(to: sink)
  }

  /// Throws unless every row can be read. A restore checks the rows that it needs by itself.
  package func verify() throws { try Self.reportingDamage(in: name) { try state.verify() } }

  func plan(restoringInto library: Library) throws -> GuardedPatch {
    let summary = "Restored \(state.collectionSize.counted("film")) from \(name)"
    return try Self.reportingDamage(in: name) { try library.plan(restoring: state, summary: summary) }
  }

  private static func fields(in path: String, named name: String) throws -> [String: EncodedJSON] {
    // Only what starts as a JSON object is read to its end, so that a wrong file of any size is refused at once.
    let bytes = try Files.read(path, limit: .max) { start in
      start.removingByteOrderMark.first { $0 > 0x20 } ?? UInt8(ascii: "{") == UInt8(ascii: "{")
    }
    guard bytes.isValidUTF8 else {
      throw Problem(
        .failed, "\(name) is no backup, or is damaged: it is not UTF-8. Nothing was changed.",
        "Give a file as `movies backup` wrote it.")
    }
    let fields = (try? EncodedJSON(bytes.removingByteOrderMark).fields()) ?? [:]
    let format = try? fields["format"]?.decoded(as: String.self)
    guard format == OwnFormat.backup, let statedVersion = try? fields["version"]?.decoded(as: Int.self) else {
      let advice =
        format == OwnFormat.export
        ? "It is an export: use `movies import` for it." : "Give a file that `movies backup` wrote."
      throw Problem(.failed, "\(name) is no backup, or is cut short. Nothing was changed.", advice)
    }
    guard statedVersion <= Formats.backup else {
      throw Problem(.failed, "A newer release of movies wrote \(name).", "Upgrade movies to restore it.")
    }
    return fields
  }

  private static func reportingDamage<Value>(in name: String, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch is DecodingError {
      throw Problem(.failed, "The backup \(name) is damaged. Nothing was changed.", "Use an earlier backup.")
    }
  }
}

/// Stands at the start of a backup, so that the next backup can tell what it would replace without reading it all.
struct BackupHeader: Codable {
  /// It is nil in the backup of a release that gave libraries no id.
  var library: String?
  let films: Int
  let viewings: Int
}

extension BackupHeader {
  init(of library: Library) throws {
    self.init(
      library: try library.libraryIDs.ids().last, films: try library.cacheCounts().collected,
      viewings: try library.viewingCount())
  }
}

extension [UInt8] {
  fileprivate var removingByteOrderMark: ArraySlice<UInt8> { dropFirst(starts(with: [0xef, 0xbb, 0xbf]) ? 3 : 0) }

  /// The check goes piece by piece, to avoid a second copy. A piece ends before the first byte of a character.
  fileprivate var isValidUTF8: Bool {
    var rest = self[...]
    while !rest.isEmpty {
      let end = rest.dropFirst(1 << 20).firstIndex { $0 & 0xc0 != 0x80 } ?? rest.endIndex
      guard String(validating: rest[..<end], as: UTF8.self) != nil else { return false }
      rest = rest[end...]
    }
    return true
  }
}
