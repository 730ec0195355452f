import Platform

/// A table found in a file, whatever its separator and whatever stands above its header.
struct Sheet {
  /// A title, or the first table of a Letterboxd list.
  let above: [CSVReader.Record]
  let header: Header
  /// The header as it was written.
  let titles: [String]
  let records: [CSVReader.Record]

  /// Nil where no early row is a header that names films.
  init?(_ bytes: [UInt8], name: String) throws(Problem) {
    var best: (separator: UInt8, row: Int, header: Header)?
    for separator in ",;\t|".utf8 {
      var reader = CSVReader(Array(bytes.prefix(256 << 10)), separator: separator)
      for (row, record) in ((try? reader.records(upTo: 30)) ?? []).enumerated() {
        let header = Header(record.fields)
        // One known word alone is a header only at the top; further down it is a film called "Film".
        guard header.namesFilms,
          header.columns.count > 1 || row == 0 || ["title", "name"].contains(header.key(of: .title)),
          Self.rank(header) > best.map({ Self.rank($0.header) }) ?? (0, 0)
        else { continue }
        best = (separator, row, header)
      }
    }
    guard let best else { return nil }

    // With one column there is no separator, and a comma is part of the title.
    let separator = best.header.keys.count == 1 ? 0x1f : best.separator
    let limit = ImportLimits.rows + 32
    var (doubled, slashed) = (
      CSVReader(bytes, separator: separator, name: name),
      CSVReader(bytes, separator: separator, usesBackslashes: true, name: name)
    )
    guard bytes.lazy.filter({ $0 == 0x0a }).count < limit * 20 else { throw .tooManyRows(name) }
    var all = try doubled.records(upTo: limit)
    if doubled.strayQuotes > 0, let other = try? slashed.records(upTo: limit), slashed.strayQuotes < doubled.strayQuotes
    {
      all = other
    }
    guard all.count < limit else { throw .tooManyRows(name) }
    guard let top = all[safe: best.row] else { return nil }
    (header, titles) = (best.header, top.fields)
    above = Array(all[..<best.row])
    records = all[(best.row + 1)...].filter { $0.fields != top.fields }
  }

  /// More known columns win. At a tie, a Letterboxd list's second header beats its first.
  private static func rank(_ header: Header) -> (Int, Int) {
    (
      header.has(.position) && header.dialect == .letterboxd ? 1 : 0,
      header.columns.count * 1_000 + min(header.keys.count, 999)
    )
  }

  /// Why a record can't be read as a row of this table, if it can't. Call it once and keep the function.
  func faultFinder() -> (CSVReader.Record) -> String? {
    let width = (header.keys.lastIndex { !$0.isEmpty } ?? 0) + 1
    // Some programs leave out the empty cells at the end of every row.
    let short = records.count { $0.fields.count < width }
    let isTrimmed = short > 1 && short * 5 >= records.count && records.allSatisfy { $0.fields.last?.isEmpty == false }
    return { [header] record in
      if record.isBroken { return "a quote is never closed" }
      let isLong = record.fields.dropFirst(header.keys.count).contains { $0.nonBlank != nil }
      guard isLong || record.fields.count < width && !isTrimmed else { return nil }
      return "it has \(record.fields.count.counted("field")) where the header has \(width)"
    }
  }
}
