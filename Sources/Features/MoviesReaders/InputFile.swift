import MovieSwiftCore
import Platform

/// One file of an export, or one sheet of a workbook.
struct InputFile: Sendable {
  /// The file's path within the export.
  let name: String
  var bytes: [UInt8]
  /// The rows of a workbook's sheet, which need no parsing.
  private(set) var records: [CSVReader.Record]?
  /// The names of the folders above the file, and then its own name, in lower case.
  let parts: [String]
  /// Whether the records were made from lines of text, under a header of our own.
  var isMadeOfLines: Bool = false
  /// Whether the records already say what the file's name says of its films, so that the name must not count again.
  var isNameApplied: Bool = false

  /// Makes a file for a table that was found inside a file of another kind.
  init(records: [CSVReader.Record], of file: InputFile) {
    self = file
    self.records = records
    bytes = []
  }

  init(name: String, bytes: [UInt8], folder: String? = nil) {
    self.name = name
    self.bytes = bytes
    parts = ((folder.map { $0 + "/" } ?? "") + name).lowercased().split { $0 == "/" || $0 == "\\" }.map(String.init)
  }

  var stem: String {
    let name = parts.last ?? ""
    return name.lastIndex(of: ".").flatMap { String(name[..<$0]).nonEmpty } ?? name
  }

  var folder: String? { parts.dropLast().last }

  func hasEnding(among endings: [String]) -> Bool { endings.contains(where: (parts.last ?? "").hasSuffix) }

  /// Loads a file, or every file that may hold films in a folder, a zip or a workbook. `isSet` means several.
  static func load(_ path: String) throws -> (files: [InputFile], isSet: Bool) {
    let loaded = try contents(of: path)
    // Lines count against the limit on cells, since each has a cell and decoding may hold them all separately.
    for file in loaded.files where file.bytes.count(where: { $0 == UInt8(ascii: "\n") }) > ImportLimits.cells {
      throw Problem.tooManyCells(file.name)
    }
    return loaded
  }

  private static func contents(of path: String) throws -> (files: [InputFile], isSet: Bool) {
    var room = ImportRoom()
    guard Files.status(of: path)?.isFolder != true else {
      return (try files(in: path, under: "", depth: 0, room: &room), true)
    }
    let name = Files.name(of: path)
    let bytes = try read(path, room: room)
    if let sheets = try sheets(of: bytes, named: name, room: &room) { return (sheets, sheets.count > 1) }
    if let zip = Zip(bytes, name: name) {
      return (try files(in: zip, room: &room), true)
    }
    let folder = Files.name(of: Files.folder(of: Files.resolvingLinks(path)))
    return ([InputFile(name: name, bytes: bytes, folder: folder == "likes" ? folder : nil)], false)
  }

  private static func isText(_ name: String) -> Bool {
    Readers.fileEndings.contains(where: name.lowercased().hasSuffix) && !Files.name(of: name).hasPrefix(".")
  }

  /// An empty file that stands for a hidden folder, such as ".obsidian", so that it is reported as passed over.
  private init(hiddenFolder path: String) { self.init(name: path + "/", bytes: []) }

  private static func files(in zip: Zip, room: inout ImportRoom) throws -> [InputFile] {
    var hidden: Set<String> = []
    let entries = try zip.entries(room: &room) { path in
      let folders = path.split(separator: "/").dropLast()
      guard let index = folders.firstIndex(where: { $0.hasPrefix(".") && $0 != "." && $0 != ".." }) else {
        return isText(path)
      }
      hidden.insert(folders[...index].joined(separator: "/"))
      return false
    }
    return entries.sorted(on: \.key).map { InputFile(name: $0.key, bytes: $0.value) }
      + hidden.sorted().map(InputFile.init(hiddenFolder:))
  }

  /// Whether the name is a workbook's, and not that of the "~$" lock file that Excel keeps beside an open one.
  private static func isWorkbook(_ name: String) -> Bool {
    [".xlsx", ".ods"].contains(where: name.lowercased().hasSuffix) && !name.hasPrefix("~$")
  }

  private static func read(_ path: String, room: ImportRoom) throws -> [UInt8] {
    do {
      return try Files.read(path, limit: room.bytes)
    } catch  where error.code == EFBIG {
      throw Problem.tooBig(Files.name(of: path))
    }
  }

  private static func files(in folder: String, under prefix: String, depth: Int, room: inout ImportRoom)
    throws -> [InputFile]
  {
    guard depth <= ImportLimits.folderDepth else { throw Problem.tooManyFolders(folder) }
    guard access(folder, R_OK | X_OK) == 0 else { throw FileError(path: folder) }
    var found: [InputFile] = []
    for name in Files.names(in: folder) {
      let path = "\(folder)/\(name)"
      let status = Files.status(of: path)
      guard !name.hasPrefix(".") else {
        if status?.isFolder == true { found.append(InputFile(hiddenFolder: prefix + name)) }
        continue
      }
      try room.count(isFolder: status?.isFolder == true, in: folder)
      if status?.isFolder == true {
        found += try files(in: path, under: prefix + name + "/", depth: depth + 1, room: &room)
      } else if status?.isRegular == true, isText(name) || isWorkbook(name) {
        let bytes = try read(path, room: room)
        if let sheets = try sheets(of: bytes, named: prefix + name, room: &room) {
          found += sheets
        } else {
          room.bytes -= bytes.count
          found.append(InputFile(name: prefix + name, bytes: bytes))
        }
      }
    }
    return found
  }

  /// Returns a workbook's sheets, or nil for any other file. A lone sheet takes the workbook's name.
  private static func sheets(of bytes: [UInt8], named name: String, room: inout ImportRoom) throws -> [InputFile]? {
    guard let workbook = try Workbook(bytes, name: name, room: room) else { return nil }
    room = workbook.room
    guard !workbook.sheets.isEmpty else { return [InputFile(name: name, bytes: [])] }
    return workbook.sheets.map { sheet in
      var file = InputFile(name: workbook.sheets.count == 1 ? name : "\(name)/\(sheet.name)", bytes: sheet.lines)
      file.records = sheet.records
      return file
    }
  }
}

/// The files of one import, read once, since a pipe can't be read again when the user corrects a reading.
package struct ImportInput: Sendable {
  let name: String
  let files: [InputFile]
  let isSet: Bool

  package init(path: String) throws {
    name = Files.name(of: path)
    (files, isSet) = try InputFile.load(path)
  }

  /// This differs whenever the files' contents do.
  package var digest: UInt64 {
    files.reduce(0) { digest, file in
      let cells = (file.records ?? []).map { $0.fields.joined(separator: "\t") }.joined(separator: "\n")
      return digest &* 31 &+ file.bytes.stableHash &+ cells.utf8.stableHash
    }
  }

  /// Decodes the first line that is not UTF-8 in `encoding`, so that the user can tell which encoding is right.
  package func sampleLine(in encoding: String) -> String? {
    let lines = files.lazy.flatMap { file in file.bytes.split(separator: UInt8(ascii: "\n")) }
    guard let line = lines.first(where: { String(validating: $0, as: UTF8.self) == nil }) else { return nil }
    return TextEncoding.text(of: Array(line), in: encoding).map { String(decoding: $0, as: UTF8.self).trimmed }
  }
}
