import MovieSwiftCore
import Platform

/// A spreadsheet that expects another separator opens each line of a CSV file into one cell, and saves it so.
extension CSVReader.Record {
  /// Returns the record that the only filled cell spells out, or nil if this is no such record.
  func unwrapped(separator: UInt8) -> CSVReader.Record? {
    guard let cell = fields.first, fields.dropFirst().allSatisfy(\.isEmpty), cell.utf8.contains(separator) else {
      return nil
    }
    var reader = CSVReader(Array(cell.utf8), separator: separator)
    guard let inner = try? reader.records(upTo: 2), inner.count == 1, inner[0].fields.count > 1 else { return nil }
    return CSVReader.Record(line: line, fields: inner[0].fields, isBroken: isBroken || inner[0].isBroken)
  }
}

extension [CSVReader.Record] {
  /// The separator inside the cells, if an early record has a whole header in one cell.
  var separatorInsideCells: UInt8? {
    ",;\t".utf8.first { separator in
      prefix(Sheet.headroom).contains { record in
        guard let header = record.unwrapped(separator: separator).map({ Header($0.fields) }) else { return false }
        return header.namesFilms && header.columns.count > 1
      }
    }
  }

  /// Unwraps the rows that are in one cell under a header that is not. A spreadsheet wraps only those that have quotes.
  func unwrappingRows(separator: UInt8, width: Int) -> [CSVReader.Record] {
    map { record in
      // A title may have commas too, but no cell of it is a figure.
      guard record.fields.count == 1, let inner = record.unwrapped(separator: separator), inner.fields.count == width,
        inner.fields.contains(where: { $0.first != " " && ColumnProfile.isFigure($0) })
      else { return record }
      return inner
    }
  }
}
