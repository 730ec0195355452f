import MovieSwiftCore
import Platform

/// One file of a shared folder: a header, then a change on each line. It is named by its content, and never altered.
struct Batch: Sendable {
  static let format: String = "movies-changes"
  /// No larger file is read or written.
  static let largestSize: Int = 64 << 20
  /// A large change is cut into files of about this size, so that each is quick to carry.
  static let usualSize: Int = 1 << 20
  /// The valid clocks, in milliseconds. JSON holds every number in this range exactly.
  static let clocks: Range<Int> = 0..<1 << 53

  /// The first line, besides the format's stamp. The names of its properties are in the folder's files.
  struct Header: Decodable, Sendable {
    /// A logical clock. It is later than that of every batch its writer had seen, even if a machine's time is wrong.
    let clock: Int
    /// The newest batches that its writer had, and those whose values it replaces.
    let parents: [String]
    /// True if the change continues in another batch, without which this one is not taken in.
    var continued: Bool?
    /// True in every file of a `Checkpoint`. Only the last file has `covers` and `lost`.
    var checkpoint: Bool?
    var covers: [String]?
    var lost: [String]?
  }

  let name: String
  let header: Header
  let changes: [FieldChange]
  /// The file's lines: the header, then one line for each change.
  let lines: [String]

  var clock: Int { header.clock }
  var parents: [String] { header.parents }
  var isContinued: Bool { header.continued == true }
  var isOfCheckpoint: Bool { header.checkpoint == true }
  var size: Int { lines.reduce(0) { size, line in size + line.utf8.count + 1 } }

  static func clock(at time: Date) -> Int { Int((time.timeIntervalSince1970 * 1_000).clamped(to: 0...1e15)) }

  static func bytes(of lines: [String]) -> [UInt8] {
    var bytes: [UInt8] = []
    for line in lines {
      bytes += line.utf8
      bytes.append(UInt8(ascii: "\n"))
    }
    return bytes
  }

  /// Returns a batch's name, which is the first 128 bits of its SHA-256 in hexadecimal.
  static func name(of bytes: [UInt8]) -> String { String(bytes.sha256.prefix(nameLength)) }

  /// Returns the batch name that a file's name starts with. A sync tool's conflict copy has more text after it.
  static func name(claimedBy file: String) -> String? {
    let start = file.utf8.prefix(nameLength)
    guard start.count == nameLength, start.allSatisfy({ $0.isLowercaseHexDigit }) else { return nil }
    return String(decoding: start, as: UTF8.self)
  }

  private static let nameLength: Int = 32
}

/// What every version of the folder's files starts with.
struct FormatStamp: Decodable {
  let format: String
  let version: Int
}

extension Batch {
  /// Why a file is not taken in.
  enum Fault: Error, CaseIterable, Sendable {
    case unfinished, newer, tooLarge, foreign
  }

  /// Cuts changes into runs of about `usualSize`, never splitting a group. There is always at least one run.
  static func runs(of groups: [[FieldChange]]) throws -> [[(change: FieldChange, line: String)]] {
    var runs: [[(change: FieldChange, line: String)]] = [[]]
    var size = 0
    for (changes, lines) in zip(groups, groups.parallelMap { $0.map(\.line) }) {
      let groupSize = lines.reduce(0) { $0 + $1.utf8.count }
      guard groupSize <= largestSize - 2 * usualSize else { throw Problem.tooLongToShare }
      if size >= usualSize {
        runs.append([])
        size = 0
      }
      runs[runs.count - 1] += zip(changes, lines).map { ($0, $1) }
      size += groupSize
    }
    return runs
  }

  init(_ changes: [(change: FieldChange, line: String)], header: Header) {
    var json = JSON.object([
      "format": Self.format, "version": Formats.sharedFolder, "clock": header.clock, "parents": header.parents,
    ])
    if header.continued == true { json = json.adding(["continued": true]) }
    if header.checkpoint == true { json = json.adding(["checkpoint": true]) }
    if let covers = header.covers { json = json.adding(["covers": covers]) }
    if let lost = header.lost { json = json.adding(["lost": lost]) }
    let lines = [json.text] + changes.map(\.line)
    self.init(name: Self.name(of: Self.bytes(of: lines)), header: header, changes: changes.map(\.change), lines: lines)
  }

  init(_ bytes: [UInt8], inFileNamed file: String) throws(Fault) {
    let pieces = bytes.split { byte in byte == UInt8(ascii: "\n") }
    let lines = pieces.map { piece in String(decoding: piece, as: UTF8.self) }
    guard let stamp = try? lines.first?.decodedJSON(as: FormatStamp.self), stamp.format == Self.format else {
      throw Self.name(claimedBy: file) == nil ? .foreign : .unfinished
    }
    guard stamp.version <= Formats.sharedFolder else { throw .newer }
    let name = Self.name(of: bytes)
    guard file.utf8.starts(with: name.utf8) || file.contains(name) else { throw .unfinished }

    // The hash matches, so any fault is the writer's. The library must be able to rebuild the file from its lines.
    let changes = pieces.dropFirst().compactMap(FieldChange.init(line:))
    guard let header = try? lines[0].decodedJSON(as: Header.self), Self.clocks.contains(header.clock),
      (header.parents + (header.covers ?? []) + (header.lost ?? [])).allSatisfy({ Self.name(claimedBy: $0) == $0 }),
      changes.count == lines.count - 1, Self.bytes(of: lines) == bytes
    else { throw .foreign }
    self.init(name: name, header: header, changes: changes, lines: lines)
  }
}

extension Problem {
  fileprivate static let tooLongToShare: Problem = Problem(
    .failed, "One of your texts is too long for the folder, whose files hold \(Batch.largestSize >> 20) MB.",
    "Shorten it, and run `movies sync`.")
}
