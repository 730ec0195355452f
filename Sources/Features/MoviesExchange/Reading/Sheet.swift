import MovieSwiftCore
import Platform

/// A table found in a file, whatever its separator and whatever stands above its header.
struct Sheet {
  /// A title, or the first table of a Letterboxd list.
  let above: [CSVReader.Record]
  private(set) var header: Header
  /// The header as it was written.
  let titles: [String]
  let records: [CSVReader.Record]

  /// How many rows may stand above the header.
  static let headroom: Int = 30

  /// Nil where no early row is a header that names films.
  init?(_ file: SourceFile) throws {
    guard let all = try file.records ?? Self.records(in: file), let (row, header) = Self.header(among: all) else {
      return nil
    }
    self.header = header
    titles = all[row].fields
    above = Array(all[..<row])
    records = all[(row + 1)...].filter { $0.fields != all[row].fields }
    guard records.count <= ImportLimits.rows else { throw Problem.tooManyRows(file.name) }
    self.header.refine(by: records)
  }

  /// Split at whichever separator gives the best header.
  private static func records(in file: SourceFile) throws(Problem) -> [CSVReader.Record]? {
    let trials = ",;\t|".utf8.compactMap { separator in
      var reader = CSVReader(Array(file.bytes.prefix(256 << 10)), separator: separator)
      // A table that is too wide must still be known for one, so that it is refused for that.
      let top = (try? reader.records(upTo: headroom, columns: .max)) ?? []
      return header(among: top).map { (separator: separator, header: $1) }
    }
    guard let best = trials.max(by: { rank($0.header) < rank($1.header) }) else { return nil }
    // With one column there is no separator, and a comma is part of the title.
    let separator = best.header.keys.count == 1 ? 0x1f : best.separator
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
      header.namesFilms && (header.columns.count > 1 || row == 0 || ["title", "name"].contains(header.key(of: .title)))
    }.max { rank($0.header) < rank($1.header) }
  }

  /// More known columns win. At a tie, a Letterboxd list's second header beats its first.
  private static func rank(_ header: Header) -> (Int, Int) {
    (
      header.has(.position) && header.dialect == .letterboxd ? 1 : 0,
      header.columns.count * 1_000 + min(header.keys.count, 999)
    )
  }

  /// A spreadsheet's sum or average, under the films.
  private func isTotal(_ record: CSVReader.Record) -> Bool {
    let cell = { (column: Column) in header.cell(column, in: record.fields) ?? "" }
    let labels = [
      "total", "totals", "grandtotal", "sum", "average", "avg", "mean", "median", "count", "summe", "durchschnitt",
    ]
    let words = Folding.words(cell(.title)).filter { !["films", "movies", "rating", "score"].contains($0) }
    return header.dialect == .plain && labels.contains(words.joined())
      && cell(.year).trimmed.digits.map(Film.years.contains) != true
      && cell(.imdbID).isEmpty && cell(.tmdbID).isEmpty
  }

  /// Why a record can't be read as a row of this table, if it can't. Call it once and keep the function.
  func faultFinder() -> (CSVReader.Record) -> String? {
    let width = (header.keys.lastIndex { !$0.isEmpty } ?? 0) + 1
    // Some programs leave out the empty cells at the end of every row.
    let short = records.count { $0.fields.count < width }
    let isTrimmed = short > 1 && short * 5 >= records.count && records.allSatisfy { $0.fields.last?.isEmpty == false }
    let totals = Set(records.suffix(5).filter(isTotal).map(\.line))
    return { [header] record in
      if totals.contains(record.line) { return "it is a line of totals" }
      if record.isBroken { return "a quote is never closed" }
      let isLong = record.fields.dropFirst(header.keys.count).contains { $0.nonBlank != nil }
      guard isLong || record.fields.count < width && !isTrimmed else { return nil }
      return "it has \(record.fields.count.counted("field")) where the header has \(width)"
    }
  }
}
