import MovieSwiftCore
import Platform

/// Why one row is skipped.
struct RowFault: Error, Equatable {
  let reason: String
  /// Whether the row could not be understood. It is false for one that was left out on purpose, such as television.
  let isUnreadable: Bool

  init(_ reason: String) {
    self.reason = reason
    isUnreadable = true
  }

  init(leftOutAs reason: String) {
    self.reason = reason
    isUnreadable = false
  }

  static let television: RowFault = RowFault(leftOutAs: SkippedRow.television)
  static let unmarked: RowFault = RowFault(leftOutAs: "it is not marked as seen, rated or wanted")
}

/// Reads a record's cells, with the scale of ratings and the order of dates settled from the whole table.
struct CellReader {
  private static let numericColumns: Set<Column> = [
    .year, .releaseDate, .rating, .watched, .date, .added, .position, .tmdbID,
  ]

  let header: Header
  let file: String
  let watchedColumn: Column
  var record: CSVReader.Record = CSVReader.Record(line: 0, fields: [])
  private(set) var warnings: [String] = []
  private(set) var usedFlags: Set<ImportOptions.Flag> = []
  private let scale: Double
  private let latestDay: CalendarDate?
  private var orders: [Column: DateOrder] = [:]

  init(
    _ records: [CSVReader.Record], header: Header, file: String, scale: Double, order: DateOrder?,
    options: ImportOptions, watched: Column
  ) throws(Problem) {
    self.header = header
    self.file = file
    self.scale = scale
    watchedColumn = watched
    // In some time zones it is tomorrow already.
    latestDay = options.today?.adding(days: 1)
    try settleOrders(records, chosen: options.dateOrder, usual: order)
    let isInstant = { (text: String) in text.lowercased().hasSuffix("z") || text.hasSuffix("+00:00") }
    if options.hasTimeZone, records.contains(where: { $0.fields.contains { isInstant($0) && LooseDate($0) != nil } }) {
      usedFlags.insert(.timeZone)
    }
  }

  /// The current record's cell, or an empty string if the table has no such column.
  subscript(column: Column) -> String { cell(column, of: record) }

  func flag(_ column: Column) -> Bool { header.has(column) && ColumnProfile.isYes(self[column]) }

  /// Reads a whole number. A spreadsheet may write 1995 as 1995.0, or even 1,995.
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

  /// Reads a rating. Zero gives nil on scales below 100, since several services write it for "not rated".
  func rating(_ column: Column) throws(RowFault) -> Rating? {
    guard !self[column].isBlankCell, !ColumnProfile.saysUnknown(self[column]) else { return nil }
    guard let (mark, top) = header.mark(column, in: record.fields), mark <= top ?? scale else {
      throw RowFault("“\(self[column].prefix(30))” is no rating of up to \(Int(scale))")
    }
    return mark == 0 && scale < 100 ? nil : Rating(nearest: mark, outOf: top ?? scale)
  }

  /// Reads the days of viewing, of which a cell may list several. `fault` says why any of its text gave no day.
  func viewingDates() -> (days: [CalendarDate], fault: String?) {
    let text = self[watchedColumn]
    guard !ColumnProfile.saysUnknown(text) else { return ([], nil) }
    let day = { (text: String) in LooseDate(text)?.date(in: orders[watchedColumn]) }
    let loose = LooseDate(text)
    var days = loose?.date(in: orders[watchedColumn]).map { [$0] } ?? []
    if loose == nil, text.utf8.count < 1_000 {
      let pieces = text.split(whereSeparator: ",;&+\n".contains).map { day($0.trimmed) }
      if pieces.allSatisfy({ $0?.day != nil }) { days = pieces.compactMap { $0 }.sorted() }
    }
    // A column of ticks may have a date for some of them.
    let isTick = header.columns[watchedColumn] == header.columns[.isSeen] && text.count(where: \.isNumber) < 3
    let validDays = days.filter { day in !day.isPlaceholder && day <= latestDay ?? day }
    guard validDays.count < days.count || days.isEmpty && loose != .unknown && !isTick else { return (validDays, nil) }
    let reason =
      days.isEmpty ? "is no date" : days.contains(where: \.isPlaceholder) ? "stands for no date" : "is in the future"
    return (
      validDays,
      "“\(text.prefix(30))” \(reason), so " + (validDays.isEmpty ? "the row has none" : "that day is left out")
    )
  }

  /// The day on which the row was added. A bad date gives nil, since it is not worth losing the row for.
  var addedDate: CalendarDate? {
    let column: Column = header.has(.added) || watchedColumn == .date ? .added : .date
    return LooseDate(self[column])?.date(in: orders[column]).flatMap { day in day.isPlaceholder ? nil : day }
  }

  private func cell(_ column: Column, of record: CSVReader.Record) -> String {
    guard let text = header.cell(column, in: record.fields) else { return "" }
    if Self.numericColumns.contains(column) { return Spreadsheet.unguarded(text.halfWidth.trimmed) }
    let isExact = header.dialect == .own && (column == .review || column == .filmNote)
    return Spreadsheet.unguarded(isExact ? text : text.trimmed)
  }

  /// Decides each date column's order of day and month. If the file shows none, `usual`, an earlier answer, counts.
  private mutating func settleOrders(_ records: [CSVReader.Record], chosen: DateOrder?, usual: DateOrder?)
    throws(Problem)
  {
    let columns = [watchedColumn, .date, .added, .releaseDate].uniqued().filter(header.has)
    let ambiguousDates = columns.map { column in
      records.compactMap { record -> (line: Int, text: String, date: LooseDate)? in
        let text = cell(column, of: record)
        guard text.prefix(4).digits == nil, let date = LooseDate(text), date.needsOrder else { return nil }
        return (record.line, text, date)
      }
    }
    if ambiguousDates.contains(where: { !$0.isEmpty }) { usedFlags.insert(.dateOrder) }
    let provenOrders = ambiguousDates.map { Set($0.compactMap(\.date.evidence)) }
    for (index, column) in columns.enumerated() where column != .releaseDate {
      // One program wrote all the columns, so another may tell what this one can't.
      let proven = provenOrders[index].nonEmpty ?? Set(provenOrders.joined())
      orders[column] = chosen ?? (proven.count == 1 ? proven.first : usual)
      guard orders[column] == nil, let doubt = ambiguousDates[index].first else { continue }
      let cause = proven.isEmpty ? "Nothing in \(file) says whether" : "The dates in \(file) disagree on whether"
      let problem = Problem(
        .badInput, "\(cause) the day or the month comes first in “\(doubt.text)” (line \(doubt.line)).",
        "Add --date-order dmy or --date-order mdy.",
        detail: .needsFlag(ImportOptions.Flag.dateOrder.rawValue, choices: DateOrder.allCases.map(\.rawValue)))
      guard column != watchedColumn else { throw problem }
      warnings.append("\(problem.cause) Such dates of adding were left out; --date-order settles it.")
    }
  }
}

extension String {
  /// The text with full-width digits and punctuation, as East Asian keyboards type them, turned into ASCII.
  var halfWidth: String {
    guard utf8.contains(0xef) else { return self }
    return String(
      UnicodeScalarView(
        unicodeScalars.map { (0xff01...0xff5e).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xfee0)) : $0 }))
  }
}

extension CalendarDate {
  /// Whether this is a day from which programs count time, and which they write for an unknown date.
  var isPlaceholder: Bool {
    year <= 1970
      && ["1970-01-01", "1969-12-31", "1900-01-01", "1899-12-30", "1899-12-31", "1904-01-01"].contains(description)
  }
}
