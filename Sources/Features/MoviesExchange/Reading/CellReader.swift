import MovieSwiftCore
import Platform

/// Why one row is skipped.
struct RowFault: Error, Equatable {
  let reason: String

  init(_ reason: String) { self.reason = reason }

  static let television: RowFault = RowFault("television")
}

/// Reads a record's cells, with the scale of ratings and the order of dates settled from the whole table.
struct CellReader {
  private static let figures: Set<Column> = [.year, .releaseDate, .rating, .watched, .date, .added, .position, .tmdbID]

  let header: Header
  let file: String
  let watchedColumn: Column
  var record: CSVReader.Record = CSVReader.Record(line: 0, fields: [])
  private(set) var warnings: [String] = []
  private(set) var usedFlags: Set<ImportOptions.Flag> = []
  private var scale: Double = 5
  private var orders: [Column: DateOrder] = [:]

  init(_ records: [CSVReader.Record], header: Header, file: String, options: ImportOptions, watched: Column)
    throws(Problem)
  {
    self.header = header
    self.file = file
    watchedColumn = watched
    try settleScale(records, chosen: options.ratingScale)
    try settleOrders(records, chosen: options.dateOrder)
    let isInstant = { (text: String) in text.lowercased().hasSuffix("z") || text.hasSuffix("+00:00") }
    if options.hasTimeZone, records.contains(where: { $0.fields.contains { isInstant($0) && LooseDate($0) != nil } }) {
      usedFlags.insert(.timeZone)
    }
  }

  /// Empty where the table has no such column.
  subscript(column: Column) -> String { cell(column, of: record) }

  func flag(_ column: Column) -> Bool {
    header.has(column)
      && ["yes", "true", "1", "y", "x", "1.0", "wahr", "vrai", "✓"].contains(self[column].lowercased())
  }

  /// A spreadsheet writes 1995 as 1995.0, or even 1,995.
  func number(_ column: Column) -> Int? {
    var text = self[column]
    if text.isEmpty || text.digits != nil { return text.digits }
    if let point = text.lastIndex(where: { $0 == "." || $0 == "," }), text[point...].count <= 3,
      text[point...].dropFirst().allSatisfy({ $0 == "0" })
    {
      text = String(text[..<point])
    }
    let groups = text.split(whereSeparator: ",.' \u{a0}\u{202f}".contains)
    return groups.dropFirst().allSatisfy { $0.count == 3 } ? groups.joined().digits : nil
  }

  /// Zero is how several services write "not rated".
  func rating(_ column: Column) throws(RowFault) -> Rating? {
    guard !["", "-", "n/a", "na", "null", "none"].contains(self[column].lowercased()) else { return nil }
    guard let (mark, top) = Rating.mark(in: self[column]), mark <= top ?? scale else {
      throw RowFault("“\(self[column].prefix(30))” is no rating of up to \(Int(scale))")
    }
    return mark == 0 && scale < 100 ? nil : Rating(nearest: mark, outOf: top ?? scale)
  }

  func viewingDate() throws(RowFault) -> CalendarDate? {
    let loose = LooseDate(self[watchedColumn])
    let date = loose?.date(in: orders[watchedColumn])
    // A column of ticks may have a date for some of them.
    let isTick =
      header.columns[watchedColumn] == header.columns[.isSeen] && self[watchedColumn].count(where: \.isNumber) < 3
    guard date != nil || loose == .unknown || isTick else {
      throw RowFault("“\(self[watchedColumn].prefix(30))” is no date")
    }
    return date
  }

  /// The day that a row was made is not worth losing the row for.
  var addedDate: CalendarDate? {
    let column: Column = header.has(.added) || watchedColumn == .date ? .added : .date
    return LooseDate(self[column])?.date(in: orders[column])
  }

  private func cell(_ column: Column, of record: CSVReader.Record) -> String {
    guard let text = header.cell(column, in: record.fields) else { return "" }
    if Self.figures.contains(column) { return Spreadsheet.unguarded(text.halfWidth.trimmed) }
    let isExact = header.dialect == .own && (column == .review || column == .filmNote)
    return Spreadsheet.unguarded(isExact ? text : text.trimmed)
  }

  private mutating func settleScale(_ records: [CSVReader.Record], chosen: Double?) throws(Problem) {
    let marks = records.compactMap { Rating.mark(in: cell(.rating, of: $0)) }.filter { $0.top == nil }.map(\.mark)
    let highest = marks.max() ?? 0
    if !marks.isEmpty { usedFlags.insert(.ratingScale) }
    if let known = chosen ?? header.scale {
      scale = known
    } else if [.imdb, .tmdb, .trakt, .simkl].contains(header.dialect) || header.key(of: .rating) == "rating10" {
      scale = 10
    } else if header.dialect == .criticker || header.dialect == .plain && highest > 5 {
      scale = highest > 10 ? 100 : 10
      // A few high marks among low ones may be slips, and a guess would halve all the others.
      guard header.dialect == .criticker || marks.count(where: { $0 > (scale == 10 ? 5 : 10) }) * 3 >= marks.count
      else {
        throw Problem(
          .badInput,
          "The ratings in \(file) go up to \(highest.json.text), but most are far lower, so their scale is unclear.",
          "Add --rating-scale 5, 10 or 100.")
      }
      warnings.append("The ratings in \(file) were read as out of \(Int(scale)); --rating-scale changes that.")
    }
    let rounded = marks.count { $0 <= scale && Int(exactly: $0 * 10 / scale) == nil }
    if rounded > 0 { warnings.append("\(rounded.counted("rating")) in \(file) had to be rounded to half a star.") }
  }

  private mutating func settleOrders(_ records: [CSVReader.Record], chosen: DateOrder?) throws(Problem) {
    let columns = [watchedColumn, .date, .added, .releaseDate].uniqued().filter(header.has)
    let doubts = columns.map { column in
      records.compactMap { record -> (line: Int, text: String, date: LooseDate)? in
        let text = cell(column, of: record)
        guard text.prefix(4).digits == nil, let date = LooseDate(text), date.needsOrder else { return nil }
        return (record.line, text, date)
      }
    }
    if doubts.contains(where: { !$0.isEmpty }) { usedFlags.insert(.dateOrder) }
    let proofs = doubts.map { Set($0.compactMap(\.date.evidence)) }
    for (index, column) in columns.enumerated() where column != .releaseDate {
      // One program wrote all the columns, so another may tell what this one can't.
      let proof = proofs[index].nonEmpty ?? Set(proofs.joined())
      orders[column] = chosen ?? (proof.count == 1 ? proof.first : nil)
      guard orders[column] == nil, let doubt = doubts[index].first else { continue }
      let cause = proof.isEmpty ? "Nothing in \(file) says whether" : "The dates in \(file) disagree on whether"
      let problem = Problem(
        .badInput, "\(cause) the day or the month comes first in “\(doubt.text)” (line \(doubt.line)).",
        "Add --date-order dmy or --date-order mdy.")
      guard column != watchedColumn else { throw problem }
      warnings.append("\(problem.cause) Such dates of adding were left out; --date-order settles it.")
    }
  }
}

extension String {
  /// East Asian keyboards type digits and punctuation at full width.
  fileprivate var halfWidth: String {
    guard utf8.contains(0xef) else { return self }
    return String(
      UnicodeScalarView(
        unicodeScalars.map { (0xff01...0xff5e).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xfee0)) : $0 }))
  }
}
