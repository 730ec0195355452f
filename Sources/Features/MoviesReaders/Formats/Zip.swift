import CArchive
import MovieSwiftCore
import Platform

/// A zip, read in memory. Its entries' names are only ever text: nothing is unpacked to the disk.
struct Zip {
  let name: String
  private let bytes: [UInt8]

  /// Fails if the file is not a zip.
  init?(_ bytes: [UInt8], name: String) {
    guard bytes.starts(with: "PK".utf8), bytes[safe: 2] ?? 9 < 9 else { return nil }
    self.bytes = bytes
    self.name = name
  }

  /// Unpacks the wanted entries, keyed by path. A zip's stated sizes are not trusted, so a first pass only measures.
  func entries(room: inout ImportRoom, where isWanted: (String) -> Bool) throws -> [String: [UInt8]] {
    try walk(isWanted, limit: room.bytes) { _, _ in }
    var contents: [String: [UInt8]] = [:]
    try walk(isWanted, limit: room.bytes) { contents[$0, default: []] += $1 }
    room.bytes -= contents.values.reduce(0) { $0 + $1.count }
    return contents
  }

  private func walk(_ isWanted: (String) -> Bool, limit: Int, take: (String, ArraySlice<UInt8>) -> Void) throws {
    let archive = archive_read_new()
    defer { archive_read_free(archive) }
    let broken = Problem(
      .failed, "\(name) is a broken or locked zip, so nothing was imported.",
      "Download it again, or unpack it and give the folder.")
    // Only a whole zip has the table at its end that this reader needs.
    archive_read_support_format_zip_seekable(archive)
    try bytes.withUnsafeBytes { zip in
      guard archive_read_open_memory(archive, zip.baseAddress, zip.count) == ARCHIVE_OK else { throw broken }
      var entry: OpaquePointer?
      var chunk = [UInt8](repeating: 0, count: 1 << 16)
      var total = 0
      var room = ImportRoom()
      while true {
        let status = archive_read_next_header_utf8(archive, &entry)
        if status == ARCHIVE_EOF { return }
        guard status >= ARCHIVE_WARN else { throw broken }
        let path = archive_entry_pathname(entry).map { String(cString: $0) } ?? ""
        try room.count(isFolder: path.hasSuffix("/"), in: name)
        guard isWanted(path) else { continue }
        guard path.split(separator: "/").count - 1 <= ImportLimits.folderDepth else {
          throw Problem.tooManyFolders(name)
        }
        take(path, [])
        while case let count = archive_read_data(archive, &chunk, chunk.count), count != 0 {
          guard count > 0 else { throw broken }
          total += count
          guard total <= limit else { throw Problem.tooBig(name) }
          take(path, chunk[..<count])
        }
      }
    }
  }
}
