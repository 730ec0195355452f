import CArchive
import Platform

/// One file of an export. Its name is only ever text: nothing is unpacked to the disk.
struct ExportFile: Sendable {
  /// Within the export.
  let name: String
  let bytes: [UInt8]
  /// The folders above it and its own name, in lower case.
  let parts: [String]

  init(name: String, bytes: [UInt8], folder: String? = nil) {
    self.name = name
    self.bytes = bytes
    parts = ((folder.map { $0 + "/" } ?? "") + name).lowercased().split { $0 == "/" || $0 == "\\" }.map(String.init)
  }

  var stem: String {
    String((parts.last ?? "").reversed().drop { $0 != "." }.dropFirst().reversed()).nonEmpty ?? parts.last ?? ""
  }
  var folder: String? { parts.dropLast().last }

  /// A file, or all that may hold films in a folder or a zip. `isSet` tells the two apart.
  static func load(_ path: String) throws -> (files: [ExportFile], isSet: Bool) {
    var room = ImportLimits.bytes
    guard Files.status(of: path)?.isFolder != true else {
      var count = 0
      return (try files(in: path, under: "", depth: 1, room: &room, count: &count), true)
    }
    let bytes = try read(path, room: &room)
    if bytes.starts(with: "PK".utf8), bytes[safe: 2] ?? 9 < 9 {
      return (try unzip(bytes, named: Files.name(of: path)), true)
    }
    let folder = Files.name(of: Files.folder(of: Files.resolvingLinks(path)))
    return ([ExportFile(name: Files.name(of: path), bytes: bytes, folder: folder == "likes" ? folder : nil)], false)
  }

  private static func mayHoldFilms(_ name: String) -> Bool {
    [".csv", ".tsv", ".json", ".txt"].contains(where: name.lowercased().hasSuffix)
      && !Files.name(of: name).hasPrefix(".")
  }

  private static func read(_ path: String, room: inout Int) throws -> [UInt8] {
    do {
      let bytes = try Files.read(path, limit: room)
      room -= bytes.count
      return bytes
    } catch  where error.code == EFBIG {
      throw Problem.tooBig(Files.name(of: path))
    }
  }

  private static func files(in folder: String, under prefix: String, depth: Int, room: inout Int, count: inout Int)
    throws -> [ExportFile]
  {
    guard depth <= ImportLimits.folderDepth else {
      throw Problem.pastLimit(folder, "\(ImportLimits.folderDepth) nested folders")
    }
    guard access(folder, R_OK | X_OK) == 0 else { throw FileError(path: folder) }
    var found: [ExportFile] = []
    for name in Files.names(in: folder) where !name.hasPrefix(".") {
      count += 1
      guard count <= ImportLimits.files else { throw Problem.pastLimit(folder, ImportLimits.files.counted("file")) }
      let (path, status) = ("\(folder)/\(name)", Files.status(of: "\(folder)/\(name)"))
      if status?.isFolder == true {
        found += try files(in: path, under: prefix + name + "/", depth: depth + 1, room: &room, count: &count)
      } else if status?.isRegular == true, mayHoldFilms(name) {
        found.append(ExportFile(name: prefix + name, bytes: try read(path, room: &room)))
      }
    }
    return found
  }

  /// The sizes that a zip claims are not trusted, so it is measured first, in a pass that keeps nothing.
  private static func unzip(_ bytes: [UInt8], named name: String) throws -> [ExportFile] {
    try walk(bytes, named: name) { _, _ in }
    var contents: [String: [UInt8]] = [:]
    try walk(bytes, named: name) { contents[$0, default: []] += $1 }
    return contents.sorted(on: \.key).map { ExportFile(name: $0.key, bytes: $0.value) }
  }

  private static func walk(_ bytes: [UInt8], named name: String, _ take: (String, ArraySlice<UInt8>) -> Void) throws {
    let archive = archive_read_new()
    defer { archive_read_free(archive) }
    let broken = Problem(
      .failed, "\(name) is a broken or locked zip, so nothing was imported.",
      "Download it again, or unpack it and give the folder.")
    // Only a whole zip has the table at its end that this reader needs.
    archive_read_support_format_zip_seekable(archive)
    try bytes.withUnsafeBytes { zip in
      guard archive_read_open_memory(archive, zip.baseAddress, zip.count) == ARCHIVE_OK else { throw broken }
      var (entry, chunk, total) = (OpaquePointer?.none, [UInt8](repeating: 0, count: 1 << 16), 0)
      for _ in 0...ImportLimits.files {
        let status = archive_read_next_header_utf8(archive, &entry)
        if status == ARCHIVE_EOF { return }
        guard status >= ARCHIVE_WARN else { throw broken }
        let path = archive_entry_pathname(entry).map { String(cString: $0) } ?? ""
        if path == "[Content_Types].xml" || path == "mimetype" {
          throw Problem(
            .failed, "\(name) is a spreadsheet in its program's own format.", "Save it as CSV, and import that.")
        }
        guard mayHoldFilms(path) else { continue }
        take(path, [])
        while case let count = archive_read_data(archive, &chunk, chunk.count), count != 0 {
          guard count > 0 else { throw broken }
          total += count
          guard total <= ImportLimits.bytes else { throw Problem.tooBig(name) }
          take(path, chunk[..<count])
        }
      }
      throw Problem.pastLimit(name, ImportLimits.files.counted("file"))
    }
  }
}
