import MovieSwiftCore
import Platform

/// Finds a table in a file that has no known header.
extension Sheet {
  /// Returns the separator that splits most of the first lines into equally many fields, or nil if they are no table.
  static func guessedSeparator(of file: InputFile, isDeclared: Bool) -> UInt8? {
    let trials = "\t;|,".utf8.compactMap { separator -> (separator: UInt8, width: Int)? in
      var reader = CSVReader(Array(file.bytes.prefix(64 << 10)), separator: separator)
      let records = (try? reader.records(upTo: 200)) ?? []
      let widths = Dictionary(grouping: records, by: \.fields.count)
      guard let (width, rows) = widths.max(by: { ($0.value.count, $0.key) < ($1.value.count, $1.key) }), width > 1,
        rows.count * 10 >= records.count * 7 || rows.count >= records.count - 2 && rows.count > 1,
        isDeclared || isTable(rows, width: width, isCommas: separator == UInt8(ascii: ","))
      else { return nil }
      return (separator, width)
    }
    // A decimal comma splits a row too, so the comma is tried last.
    return trials.first?.separator
  }

  /// Whether the rows look like a table. Titles have commas too, and "Alien, 1979" is a line of text.
  private static func isTable(_ rows: [CSVReader.Record], width: Int, isCommas: Bool) -> Bool {
    let profiles = (0..<width).map { ColumnProfile(ofColumn: $0, in: rows) }.filter { !$0.cells.isEmpty }
    guard profiles.count > 1 else { return false }
    let hasHeader = isHeader(rows[0], above: Array(rows.dropFirst()))
    if profiles[profiles.count - 1].isYears, !hasHeader { return profiles.count > 2 && (rows.count > 1 || !isCommas) }
    let hasFigures = profiles.contains { $0.isMostly(ColumnProfile.isFigure) || $0.isTicks }
    return hasFigures || hasHeader || rows.count > 1 && (!isCommas || rows.count > 3)
  }

  /// Whether the record is a header: it has no figures, and has a word where the rows below have figures or ticks.
  static func isHeader(_ record: CSVReader.Record, above rows: [CSVReader.Record]) -> Bool {
    guard !record.fields.contains(where: { ColumnProfile.isFigure($0.trimmed) }) else { return false }
    return record.fields.indices.contains { index in
      let profile = ColumnProfile(ofColumn: index, in: rows)
      let cell = record.fields[index].trimmed
      guard !cell.isBlankCell, !ColumnProfile.isYes(cell), !ColumnProfile.isNo(cell) else { return false }
      return profile.isMostly(ColumnProfile.isFigure) || profile.isTicks
    }
  }

  /// Returns the first row that has more than one filled cell, and whether it is a header.
  static func guessedStart(of records: [CSVReader.Record], flags: [ColumnFlag]) -> (row: Int, isHeader: Bool)? {
    let filled = { (record: CSVReader.Record) in record.fields.count { $0.nonBlank != nil } }
    guard let row = records.prefix(headroom).firstIndex(where: { filled($0) > 1 }) ?? (flags.isEmpty ? nil : 0),
      row < records.count
    else { return nil }
    let isNamed = flags.contains { $0.name.digits == nil && $0.index(among: records[row].fields) != nil }
    let isKnown =
      Header(records[row].fields).columns.count > 1 && !records[row].fields.contains(where: ColumnProfile.isFigure)
    return (row, isNamed || isKnown || isHeader(records[row], above: Array(records[(row + 1)...].prefix(200))))
  }
}
