import MovieSwiftCore
import Platform

/// A table found in a file, whatever its separator and whatever stands above its header.
struct Sheet {
  /// The records above the header, such as a title, or the first table of a Letterboxd list.
  let above: [CSVReader.Record]
  private(set) var header: Header
  /// The header's cells as they were written. They are empty if the table has no header.
  let titles: [String]
  let records: [CSVReader.Record]
  let isMadeOfLines: Bool
  /// Whether the last line is whole, as far as its end can show that.
  let endsWithLineEnd: Bool

  /// How many rows may stand above the header.
  static let headroom: Int = 30

  /// Fails unless an early row is a header that names films.
  init?(_ file: InputFile) throws {
    if let all = file.records, file.isMadeOfLines {
      try self.init(all, startingAt: 0, withHeader: true, of: file)
      return
    }
    let separator = file.records == nil ? Self.separator(of: file) : nil
    var all = try file.records ?? separator.map { try Self.records(in: file, separator: $0) } ?? []
    // A header that is in one cell may be split all the same, but its first name then keeps the opening quote.
    if Self.header(among: all).map({ all[$0.row].fields[0].hasPrefix("\"") }) ?? true {
      all = try Self.unwrappedRecords(of: file).nonEmpty ?? all
    }
    guard let (row, header) = Self.header(among: all) else { return nil }
    if let separator { all = all.unwrappingRows(separator: separator, width: header.keys.count) }
    try self.init(all, startingAt: row, withHeader: true, of: file)
  }

  /// Guesses at the table in a file that has no known header. Fails if the file is no table at all.
  init?(guessing file: InputFile, flags: [ColumnFlag]) throws {
    let separator = Self.guessedSeparator(of: file, isDeclared: !flags.isEmpty)
    guard let all = try file.records ?? separator.map({ try Self.records(in: file, separator: $0) }),
      let (row, isHeader) = Self.guessedStart(of: all, flags: flags)
    else { return nil }
    try self.init(all, startingAt: row, withHeader: isHeader, of: file)
  }

  private init(_ all: [CSVReader.Record], startingAt row: Int, withHeader: Bool, of file: InputFile) throws {
    titles = withHeader ? all[row].fields : all[row].fields.map { _ in "" }
    header = Header(titles)
    above = Array(all[..<row])
    records =
      withHeader ? all[(row + 1)...].filter { file.isMadeOfLines || $0.fields != all[row].fields } : Array(all[row...])
    guard records.count <= ImportLimits.rows else { throw Problem.tooManyRows(file.name) }
    isMadeOfLines = file.isMadeOfLines
    endsWithLineEnd = file.records != nil || file.bytes.last.map("\r\n".utf8.contains) == true
    header.refine(by: records)
  }

  var hasHeader: Bool { titles.contains { $0.nonBlank != nil } }

  /// Gives the columns the user's meanings, and the rest those that the evidence bears out.
  mutating func settleColumns(by answers: [Int: ColumnMeaning], areCopies: Bool, file: String) -> (
    doubts: [Doubt], cautions: [String]
  ) {
    if areCopies { header.findColumnsOfCopies(titled: titles) }
    for (index, meaning) in answers where titles.indices.contains(index) { header.assign(index, to: meaning.column) }
    defer { header.finish(with: records, isOfLines: isMadeOfLines) }
    guard header.dialect == .plain, !isMadeOfLines else { return ([], []) }
    let evidence = ColumnEvidence(
      header, titles: titles, records: records, answered: Set(answers.keys), areCopies: areCopies, file: file)
    header = evidence.header
    return (evidence.doubts, evidence.cautions)
  }

  /// Returns the separator that gives the best header.
  private static func separator(of file: InputFile) -> UInt8? {
    let trials = ",;\t|".utf8.compactMap { separator in
      var reader = CSVReader(Array(file.bytes.prefix(256 << 10)), separator: separator)
      // A table that is too wide must still be known for one, so that it is refused for that.
      let top = (try? reader.records(upTo: headroom, columns: .max)) ?? []
      return header(among: top).map { (separator: separator, header: $1) }
    }
    // With one column, a comma is part of the title, so a control character that no text has is the separator.
    let unitSeparator: UInt8 = 0x1f
    let best = trials.max { rank($0.header) < rank($1.header) }
    return best.map { $0.header.keys.count == 1 ? unitSeparator : $0.separator }
  }

  /// Returns the records of a file that has each row in one cell, or none if it is no such file.
  private static func unwrappedRecords(of file: InputFile) throws(Problem) -> [CSVReader.Record] {
    var wrapped = file.records ?? []
    for separator in ";,\t".utf8 where wrapped.isEmpty {
      var reader = CSVReader(Array(file.bytes.prefix(64 << 10)), separator: separator)
      let top = (try? reader.records(upTo: headroom)) ?? []
      if top.separatorInsideCells != nil { wrapped = try records(in: file, separator: separator) }
    }
    guard let separator = wrapped.separatorInsideCells else { return [] }
    return wrapped.map { record in record.unwrapped(separator: separator) ?? record }
  }

  private static func records(in file: InputFile, separator: UInt8) throws(Problem) -> [CSVReader.Record] {
    let limit = ImportLimits.rows + headroom + 2

    var doubled = CSVReader(file.bytes, separator: separator, name: file.name)
    var slashed = CSVReader(file.bytes, separator: separator, usesBackslashes: true, name: file.name)
    var all = try doubled.records(upTo: limit)
    if doubled.strayQuotes > 0, let other = try? slashed.records(upTo: limit), slashed.strayQuotes < doubled.strayQuotes
    {
      all = other
    }
    guard all.count < limit else { throw .tooManyRows(file.name) }
    return all
  }

  private static func header(among records: [CSVReader.Record]) -> (row: Int, header: Header)? {
    let headers = records.prefix(headroom).enumerated().map { (row: $0, header: Header($1.fields)) }
    return headers.filter { row, header in
      // One known word alone is a header only at the top; further down it is a film called "Film".
      let isPlainlyNamed = ["title", "name"].contains(header.key(of: .title))
      guard header.namesFilms, header.columns.count > 1 || row == 0 || isPlainlyNamed else { return false }
      // A line with a number, such as "Alien,1979,film", is a row and not a header.
      return !["film", "movie"].contains(header.key(of: .title)) || header.columns.count > 2
        || !records[row].fields.contains { ColumnProfile.isFigure($0.trimmed) }
    }.max { rank($0.header) < rank($1.header) }
  }

  /// Ranks a possible header. A Letterboxd list's second header wins, and otherwise the one with more known columns.
  private static func rank(_ header: Header) -> (Int, Int) {
    (
      header.has(.position) && header.dialect == .letterboxd ? 1 : 0,
      header.columns.count * 1_000 + min(header.keys.count, 999)
    )
  }
}
