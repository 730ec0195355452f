import MovieSwiftCore
import Platform

/// Reads a column of the times that Netflix writes in UTC without saying so. A spreadsheet may have respelt them.
struct NetflixTimes {
  struct Time {
    /// The day in the user's own zone.
    let day: CalendarDate
    /// The time in UTC, in a form that sorts.
    let instant: String
  }

  private let cells: CellReader

  /// Throws if nothing settles the order of day and month in the column, whose folded name is `key`.
  init(in key: String, of sheet: Sheet, named file: String, for reading: inout Reading) throws(Problem) {
    var header = Header([])
    if let index = sheet.header.keys.firstIndex(of: key) { header.assign(index, to: .watched) }
    cells = try CellReader(
      sheet.records, header: header, file: file, scale: 5, order: nil, options: reading.options, watched: .watched)
    reading.usedFlags.formUnion(cells.usedFlags.union([.timeZone]))
  }

  subscript(record: CSVReader.Record) -> Time? {
    var cells = cells
    cells.record = record
    let text = cells[.watched].lowercased()
    // A time that does say that it is in UTC has been given its local day already.
    guard let written = LooseDate.utcTime(in: text)?.day ?? cells.viewingDates().days.first, written.day != nil else {
      return nil
    }
    let instant = "\(written)T\(Self.clock(in: text))Z"
    return Time(day: LooseDate(instant)?.date(in: nil) ?? written, instant: instant)
  }

  /// Returns the time of day as "19:42:00". It is midnight, which stands for a plain day, if the text has none.
  private static func clock(in text: String) -> String {
    let word = text.split { !$0.isNumber && $0 != ":" }.first { $0.contains(":") }
    var parts = (word?.split(separator: ":").compactMap(\.digits) ?? []) + [0, 0, 0]
    if text.hasSuffix("am") || text.hasSuffix("pm") { parts[0] = parts[0] % 12 + (text.hasSuffix("pm") ? 12 : 0) }
    return parts.prefix(3).map { $0.padded(to: 2) }.joined(separator: ":")
  }
}
