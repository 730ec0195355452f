import MovieSwiftCore
import Platform

/// Why one row is skipped.
struct RowFault: Error, Equatable {
  let reason: String
  /// False for one that was understood, and is not for a collection of films.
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
  private static let figures: Set<Column> = [.year, .releaseDate, .rating, .watched, .date, .added, .position, .tmdbID]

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
    // It is tomorrow already in some zones.
    latestDay = options.today?.adding(days: 1)
    try settleOrders(records, chosen: options.dateOrder, usual: order)
    let isInstant = { (text: String) in text.lowercased().hasSuffix("z") || text.hasSuffix("+00:00") }
    if options.hasTimeZone, records.contains(where: { $0.fields.contains { isInstant($0) && LooseDate($0) != nil } }) {
      usedFlags.insert(.timeZone)
    }
  }

  /// Empty where the table has no such column.
  subscript(column: Column) -> String { cell(column, of: record) }

  func flag(_ column: Column) -> Bool { header.has(column) && ColumnProfile.isYes(self[column]) }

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
    guard !["", "-", "n/a", "na", "null", "none", "nan"].contains(self[column].lowercased()) else { return nil }
    guard let (mark, top) = header.mark(column, in: record.fields), mark <= top ?? scale else {
      throw RowFault("“\(self[column].prefix(30))” is no rating of up to \(Int(scale))")
    }
    return mark == 0 && scale < 100 ? nil : Rating(nearest: mark, outOf: top ?? scale)
  }

  /// A cell may list several days. `fault` says why one that was not empty gave none.
  func viewingDates() -> (days: [CalendarDate], fault: String?) {
    let text = self[watchedColumn]
    let day = { (text: String) in LooseDate(text)?.date(in: orders[watchedColumn]) }
    let loose = LooseDate(text)
    var days = loose?.date(in: orders[watchedColumn]).map { [$0] } ?? []
    if loose == nil, text.utf8.count < 1_000 {
      let pieces = text.split(whereSeparator: ",;&+\n".contains).map { day($0.trimmed) }
      if pieces.allSatisfy({ $0?.day != nil }) { days = pieces.compactMap { $0 }.sorted() }
    }
    // A column of ticks may have a date for some of them.
    let isTick = header.columns[watchedColumn] == header.columns[.isSeen] && text.count(where: \.isNumber) < 3
    let real = days.filter { day in !day.isPlaceholder && day <= latestDay ?? day }
    guard real.count < days.count || days.isEmpty && loose != .unknown && !isTick else { return (real, nil) }
    let reason =
      days.isEmpty ? "is no date" : days.contains(where: \.isPlaceholder) ? "stands for no date" : "is in the future"
    return (real, "“\(text.prefix(30))” \(reason), so " + (real.isEmpty ? "the row has none" : "that day is left out"))
  }

  /// The day that a row was made is not worth losing the row for.
  var addedDate: CalendarDate? {
    let column: Column = header.has(.added) || watchedColumn == .date ? .added : .date
    return LooseDate(self[column])?.date(in: orders[column]).flatMap { day in day.isPlaceholder ? nil : day }
  }

  private func cell(_ column: Column, of record: CSVReader.Record) -> String {
    guard let text = header.cell(column, in: record.fields) else { return "" }
    if Self.figures.contains(column) { return Spreadsheet.unguarded(text.halfWidth.trimmed) }
    let isExact = header.dialect == .own && (column == .review || column == .filmNote)
    return Spreadsheet.unguarded(isExact ? text : text.trimmed)
  }

  /// `usual` is the order that the user gave before. It counts where the file itself shows none.
  private mutating func settleOrders(_ records: [CSVReader.Record], chosen: DateOrder?, usual: DateOrder?)
    throws(Problem)
  {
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
      orders[column] = chosen ?? (proof.count == 1 ? proof.first : usual)
      guard orders[column] == nil, let doubt = doubts[index].first else { continue }
      let cause = proof.isEmpty ? "Nothing in \(file) says whether" : "The dates in \(file) disagree on whether"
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
  /// East Asian keyboards type digits and punctuation at full width.
  var halfWidth: String {
    guard utf8.contains(0xef) else { return self }
    return String(
      UnicodeScalarView(
        unicodeScalars.map { (0xff01...0xff5e).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xfee0)) : $0 }))
  }
}

extension CalendarDate {
  /// The days from which programs count, and which they write for "I don't remember".
  var isPlaceholder: Bool {
    year <= 1970
      && ["1970-01-01", "1969-12-31", "1900-01-01", "1899-12-30", "1899-12-31", "1904-01-01"].contains(description)
  }
}
