import MovieSwiftCore
import Platform

/// Finds the records of a table that are no rows of it.
extension Sheet {
  /// How many columns the header names.
  var width: Int { (header.keys.lastIndex { !$0.isEmpty } ?? header.columns.values.max() ?? 0) + 1 }

  /// Whether the table's writer leaves out the empty cells at the end of every row, as some programs do.
  var dropsEmptyEnds: Bool {
    let width = width
    let short = records.count { $0.fields.count < width }
    return short > 1 && short * 5 >= records.count && records.allSatisfy { $0.fields.last?.isEmpty == false }
  }

  /// Returns a function that says why a record can't be read as a row, if it can't. It is costly, so call this once.
  func faultFinder(isHandMade: Bool) -> (CSVReader.Record) -> RowFault? {
    let (width, dropsEmptyEnds) = (width, dropsEmptyEnds)
    let totals = Set(records.suffix(5).filter(isTotal).map(\.line))
    // A service ends each line, so a last one that is short and has no end was cut off.
    let cutLine = isHandMade || endsWithLineEnd ? nil : records.last?.line
    return { record in
      if totals.contains(record.line) { return RowFault(leftOutAs: "it is a line of totals") }
      if record.isBroken { return RowFault("a quote is never closed") }
      let isLong = record.fields.dropFirst(header.keys.count).contains { $0.nonBlank != nil }
      guard isLong || record.fields.count < width && !dropsEmptyEnds else { return nil }
      if !isLong, record.line != cutLine, lacksOnlyLastCells(record, isHandMade: isHandMade) { return nil }
      return RowFault("it has \(record.fields.count.counted("field")) where the header has \(width)")
    }
  }

  /// Whether a short record is a row whose cells stand in their columns, and not a stray line or a row with a gap.
  private func lacksOnlyLastCells(_ record: CSVReader.Record, isHandMade: Bool) -> Bool {
    // In our own table an empty cell says that the film has no such value, so a missing one can't be taken for empty.
    guard header.dialect != .own else { return false }
    let cell = { (column: Column) in
      header.cell(column, in: record.fields).flatMap { $0.isBlankCell ? nil : $0.trimmed }
    }
    guard let name = cell(.title) ?? cell(.imdbID) ?? cell(.tmdbID) else { return false }
    guard record.fields.count > 1 else {
      let isRemark = name.hasPrefix("#") || name.contains(": ") && name.last?.isNumber == true || name.hasSuffix(":")
      return isHandMade && !isRemark && name.contains { $0.isLetter || $0.isNumber }
        && name.count(where: \.isWhitespace) < 8
        && !name.split(separator: " ").contains { ColumnProfile.day(in: String($0)) != nil }
    }
    let hasYear = cell(.year).map { $0.drop { $0 == "(" }.prefix(4).digits.map(Film.years.contains) == true } ?? true
    let hasRating = cell(.rating).map { Rating.mark(inCell: $0).map { $0.mark <= 100 } == true } ?? true
    let dates = [Column.watched, .date].filter { header.columns[$0] != header.columns[.isSeen] }.compactMap(cell)
    return hasYear && hasRating && dates.allSatisfy { LooseDate($0) != nil || ColumnProfile.saysUnknown($0) }
  }

  /// Whether the record is a spreadsheet's sum or average, under the films.
  private func isTotal(_ record: CSVReader.Record) -> Bool {
    let cell = { (column: Column) in header.cell(column, in: record.fields) ?? "" }
    let labels = [
      "total", "totals", "grandtotal", "sum", "average", "avg", "mean", "median", "count", "summe", "durchschnitt",
    ]
    let words = Folding.words(cell(.title)).filter { !["films", "movies", "rating", "score"].contains($0) }
    return header.dialect == .plain && !isMadeOfLines && labels.contains(words.joined())
      && cell(.year).trimmed.digits.map(Film.years.contains) != true
      && cell(.imdbID).isEmpty && cell(.tmdbID).isEmpty
  }
}
