import MovieSwiftCore
import Platform

/// A spreadsheet in Excel's or LibreOffice's own format, as the text of its cells. No formula is ever worked out.
struct Workbook {
  struct Table {
    let name: String
    /// The rows, all as wide as the widest. Each has its row number as its line.
    var records: [CSVReader.Record] = []

    /// A one-column sheet as a text file, since it may be titles with no header. It is empty for a wider sheet.
    var lines: [UInt8] {
      guard records.first?.fields.count == 1 else { return [] }
      let newline = UInt8(ascii: "\n")
      let space = UInt8(ascii: " ")
      var bytes: [UInt8] = []
      var line = 1
      for record in records {
        bytes += repeatElement(newline, count: record.line - line)
        bytes += record.fields[0].utf8.map { byte in byte == newline ? space : byte }
        line = record.line
      }
      return bytes
    }
  }

  /// The number of the last row that Excel allows.
  private static let lastRow: Int = 1 << 20
  /// The first bytes of a compound file, which is what an .xls or an encrypted workbook is.
  private static let compoundFileSignature: [UInt8] = [0xd0, 0xcf, 0x11, 0xe0]

  let name: String
  /// The sheets that are not empty.
  private(set) var sheets: [Table] = []
  private(set) var room: ImportRoom
  private var sheet: Table = Table(name: "")
  private var sheetCount: Int = 0

  /// Fails if the file is not a workbook.
  init?(_ bytes: [UInt8], name: String, room: ImportRoom) throws {
    guard !bytes.starts(with: Self.compoundFileSignature) else {
      throw Problem(
        .failed, "\(name) is in Excel's old format, or has a password.",
        "Save it as .xlsx with no password, or as CSV, and import that.")
    }
    guard let zip = Zip(bytes, name: name) else { return nil }
    var room = room
    let entries = try zip.entries(room: &room) { path in path == "content.xml" || ExcelParts.includes(path) }
    try self.init(entries: entries, name: name, room: room)
  }

  init?(entries parts: [String: [UInt8]], name: String, room: ImportRoom) throws {
    self.name = name
    self.room = room
    if let excel = try ExcelParts(parts, name: name) {
      try read(excel)
    } else if let content = parts["content.xml"] {
      try read(openDocument: content)
    } else {
      return nil
    }
  }

  mutating func beginSheet(named sheetName: String) throws(Problem) {
    sheetCount += 1
    guard sheetCount <= ImportLimits.sheets else { throw .pastLimit(name, ImportLimits.sheets.counted("sheet")) }
    // The sheet's header, and what stands above that, do not count as rows of the import.
    room.rows += Sheet.headroom
    sheet = Table(name: sheetName)
  }

  /// Stores one cell. Rows must come in order, and rows and columns count from 1.
  mutating func put(_ text: String, row: Int, column: Int) throws(Problem) {
    try spend(text: text.utf8.count)
    guard !Self.isBlank(text) else { return }
    let previousRow = sheet.records.last?.line
    guard row >= (previousRow ?? 1), row <= Self.lastRow, column >= 1 else {
      throw .notAnExport(name, "its rows are out of order")
    }
    guard column <= ImportLimits.columns else { throw .pastLimit(name, ImportLimits.columns.counted("column")) }
    try requireFit(text)
    if row != previousRow {
      room.rows -= 1
      guard room.rows >= 0 else { throw .tooManyRows(name) }
      sheet.records.append(CSVReader.Record(line: row, fields: []))
    }
    let index = sheet.records.count - 1
    try widen(index, to: column)
    sheet.records[index].fields[column - 1] = text
  }

  mutating func endSheet() throws(Problem) {
    guard let width = sheet.records.map(\.fields.count).max() else { return }
    for index in sheet.records.indices { try widen(index, to: width) }
    // A single column becomes text, with a line for each row that is left out too.
    if width == 1 { try spend(text: sheet.records.last?.line ?? 0) }
    sheets.append(sheet)
    sheet = Table(name: "")
  }

  func requireFit(_ text: String) throws(Problem) {
    guard text.utf8.count <= ImportLimits.fieldBytes else {
      throw .pastLimit("A cell of \(name)", "\(ImportLimits.fieldBytes >> 20) MB")
    }
  }

  private mutating func widen(_ index: Int, to width: Int) throws(Problem) {
    let missing = max(0, width - sheet.records[index].fields.count)
    room.cells -= missing
    guard room.cells >= 0 else { throw .tooManyCells(name) }
    sheet.records[index].fields += repeatElement("", count: missing)
  }

  /// Counts text against the import's limit. Blank text counts too, since a few bytes can stand for any amount of it.
  mutating func spend(text bytes: Int) throws(Problem) {
    room.text -= bytes
    guard room.text >= 0 else { throw .tooBig(name) }
  }
}

extension Workbook {
  /// Whether the text is only white space. Spaces are skipped as bytes, since one element can give a million of them.
  static func isBlank(_ text: String) -> Bool {
    Substring(text.utf8.drop { byte in byte == UInt8(ascii: " ") }).allSatisfy(\.isWhitespace)
  }

  /// Returns a number as a person would type it. A workbook may store 4.1 as 4.0999999999999996.
  static func text(ofNumber stored: String) -> String { Double(stored).map(\.json.text) ?? stored }
}
