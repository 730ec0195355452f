import MovieSwiftCore
import Platform

/// One file as the readers are offered it, in UTF-8. It is parsed at most once, however many readers look at it.
final class Input {
  enum Form {
    case json, markdown, xml
    /// The file is anything else: a table, or lines of text.
    case text
  }

  let file: InputFile
  let options: ImportOptions
  /// The files that this one came with, in a zip, a folder or a workbook. It is nil for a file that was given alone.
  let set: InputSet?
  let form: Form

  private lazy var parsedJSON: Result<JSONRows, any Error> = Result { try JSONRows(file) }
  private lazy var parsedSheet: Result<Sheet?, any Error> = Result { try findSheet() }
  private lazy var parsedGuess: Result<Sheet?, any Error> = Result { try guessSheet() }
  private(set) lazy var lines: TitleLines = TitleLines(file)

  init(_ file: InputFile, in set: InputSet?, options: ImportOptions) {
    self.file = file
    self.set = set
    self.options = options
    if file.records != nil {
      form = .text
    } else if CatalogueReader.isCatalogue(file.bytes) || LetterboxdFeed.isFeed(file.bytes) {
      form = .xml
    } else if JSONRows.isJSON(file.bytes) {
      form = .json
    } else {
      form =
        file.hasEnding(among: MarkdownLog.fileEndings) || set == nil && MarkdownLog.isMarkdown(file) ? .markdown : .text
    }
  }

  var isInSet: Bool { self.set != nil }

  func json() throws -> JSONRows? { form == .json ? try parsedJSON.get() : nil }

  /// Returns the file as a table, if it has a header with known names.
  func sheet() throws -> Sheet? { form == .text ? try parsedSheet.get() : nil }

  /// Returns the file as a table, if it has no known header but has the shape of one.
  func guessedSheet() throws -> Sheet? { try form == .text && sheet() == nil ? parsedGuess.get() : nil }

  /// The reader for a table that was found inside this file.
  func reader(forTable table: InputFile) throws -> (any Reader)? {
    let inner = Input(table, in: set, options: options)
    return try NetflixReader(inner) ?? TableReader(inner)
  }

  private func guessSheet() throws -> Sheet? {
    guard let sheet = try Sheet(guessing: file, flags: options.columns) else { return nil }
    guard options.columns.isEmpty, file.records == nil, !file.hasEnding(among: [".csv", ".tsv"]) else { return sheet }
    // Commas and semicolons also split code, prose and lines such as "Vertigo (Alfred Hitchcock, 1958)" evenly.
    let profiles = sheet.titles.indices.map { ColumnProfile(ofColumn: $0, in: sheet.records) }
    let hasFigures = profiles.dropFirst().contains { $0.isMostly(ColumnProfile.isFigure) || $0.isTicks }
    switch lines.kind {
    case .films: return lines.hasYears && !hasFigures && !file.bytes.contains(UInt8(ascii: "\t")) ? nil : sheet
    case .table, .unknown: return sheet
    case .prose: return hasFigures ? sheet : nil
    default: return profiles.contains(where: \.isYears) ? sheet : nil
    }
  }

  private func findSheet() throws -> Sheet? {
    guard let sheet = try Sheet(file) else { return nil }
    // Code or markup may have a line that passes for a header.
    if file.records == nil, !file.hasEnding(among: [".csv", ".tsv"]) {
      let hasOneKnownColumn = sheet.header.columns.count == 1
      if TextKind(namedBy: file) != nil, hasOneKnownColumn || !sheet.above.isEmpty { return nil }
      if hasOneKnownColumn, lines.kind == .markup { return nil }
    }
    // Among lines that have years, a lone known word further down is a film's title and no header.
    return sheet.header.keys.count > 1 || sheet.above.isEmpty || !lines.hasYears ? sheet : nil
  }
}

/// The files of one export, for a reader that needs one of them in order to read another.
final class InputSet {
  /// The name of the folder or the zip.
  let name: String
  let files: [InputFile]
  private var findings: [ObjectIdentifier: Any] = [:]

  init(_ files: [InputFile], named name: String = "") {
    self.name = name
    self.files = files
  }

  /// Returns what `compute` makes of the files. The result is cached by its type.
  func finding<Finding>(_ compute: ([InputFile]) throws -> Finding) rethrows -> Finding {
    if let known = findings[ObjectIdentifier(Finding.self)] as? Finding { return known }
    let found = try compute(files)
    findings[ObjectIdentifier(Finding.self)] = found
    return found
  }
}
