import MovieSwiftCore
import Platform

/// Reads LibreOffice's format. One zip entry holds every sheet, and a run of equal cells or rows is written once.
extension Workbook {
  private struct Cell {
    var text: String = ""
    /// The value of a number or a date, whose `text` is only how one locale shows it.
    var value: String?
    var repeats: Int = 1
  }

  private struct RowRun {
    struct FilledCell {
      let column: Int
      let text: String
    }

    var repeats: Int = 1
    var filled: [FilledCell] = []
    var nextColumn: Int = 1

    mutating func append(_ cell: Cell) {
      let columns = nextColumn..<(nextColumn + cell.repeats)
      nextColumn = columns.upperBound
      let text = cell.value ?? cell.text
      guard !Workbook.isBlank(text) else { return }
      // One cell past the limit is enough for the row to be refused.
      let room = ImportLimits.columns + 1 - filled.count
      filled += columns.prefix(room).map { column in FilledCell(column: column, text: text) }
    }
  }

  /// This limit is more than a sheet has rows, but too small for a sum of repeats to overflow.
  private static let mostRepeats: Int = 1 << 21

  mutating func read(openDocument content: [UInt8]) throws {
    var row = 1
    var run = RowRun()
    var cell = Cell()
    var isInParagraph = false
    var isInComment = false

    try XML.read(content, named: name) { event in
      switch event {
      case .open("annotation", _): isInComment = true
      case .close("annotation"): isInComment = false
      case _ where isInComment: break

      case .open("table", let attributes):
        try beginSheet(named: attributes["name"] ?? "")
        row = 1
      case .close("table"): try endSheet()

      case .open("table-row", let attributes):
        run = RowRun(repeats: Self.count(attributes["number-rows-repeated"]))
      case .close("table-row"):
        try put(run, from: row)
        row += run.repeats

      case .open("table-cell", let attributes), .open("covered-table-cell", let attributes):
        cell = Cell(value: Self.value(in: attributes), repeats: Self.count(attributes["number-columns-repeated"]))
      case .close("table-cell"), .close("covered-table-cell"): run.append(cell)

      case .open("p", _):
        if !cell.text.isEmpty { cell.text += "\n" }
        isInParagraph = true
      case .close("p"): isInParagraph = false
      case .open("s", let attributes):
        let spaces = Self.count(attributes["c"])
        try spend(text: spaces)
        cell.text += String(repeating: " ", count: spaces)
      case .open("tab", _): cell.text += "\t"
      case .open("line-break", _): cell.text += "\n"
      case .text(let text) where isInParagraph: cell.text += text
      default: break
      }
      try requireFit(cell.text)
    }
  }

  private mutating func put(_ run: RowRun, from firstRow: Int) throws(Problem) {
    // A sheet often ends in a run of a million empty rows.
    guard !run.filled.isEmpty else { return }
    for row in firstRow..<(firstRow + run.repeats) {
      for cell in run.filled { try put(cell.text, row: row, column: cell.column) }
    }
  }

  private static func count(_ text: String?) -> Int { text?.digits?.clamped(to: 1...mostRepeats) ?? 1 }

  private static func value(in attributes: [String: String]) -> String? {
    if let timestamp = attributes["date-value"] { return String(timestamp.prefix("YYYY-MM-DD".count)) }
    if let flag = attributes["boolean-value"] { return flag }
    return attributes["value"].map(text(ofNumber:))
  }
}
