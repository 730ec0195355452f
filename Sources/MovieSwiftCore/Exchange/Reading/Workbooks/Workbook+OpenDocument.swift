import Platform

/// LibreOffice's format. One entry holds every sheet, and a run of equal cells or rows is written once.
extension Workbook {
  private struct Cell {
    var text: String = ""
    /// Of a number or a date, whose text is only how one locale shows it.
    var value: String?
    var repeats: Int = 1
  }

  mutating func read(openDocument content: [UInt8]) throws {
    var row = 1
    var rowRepeats = 1
    var cells: [(column: Int, text: String)] = []
    var column = 1
    var cell = Cell()
    var isInParagraph = false
    var isInComment = false

    try XML.read(content, named: name) { event in
      switch event {
      case .open("annotation", _): isInComment = true
      case .close("annotation"): isInComment = false
      case _ where isInComment: break

      case .open("table", let attributes):
        beginSheet(named: attributes["name"] ?? "")
        row = 1
      case .close("table"): try endSheet()

      case .open("table-row", let attributes):
        rowRepeats = Self.count(attributes["number-rows-repeated"])
        cells = []
        column = 1
      case .close("table-row"):
        for number in row..<row + (cells.isEmpty ? 0 : rowRepeats) {
          for (column, text) in cells { try put(text, row: number, column: column) }
        }
        row += rowRepeats

      case .open("table-cell", let attributes), .open("covered-table-cell", let attributes):
        cell = Cell(value: Self.value(in: attributes), repeats: Self.count(attributes["number-columns-repeated"]))
      case .close("table-cell"), .close("covered-table-cell"):
        if let text = cell.value ?? cell.text.nonBlank {
          let filled = (column..<column + cell.repeats).prefix(ImportLimits.columns + 1 - cells.count)
          cells += filled.map { ($0, text) }
        }
        column += cell.repeats

      case .open("p", _):
        if !cell.text.isEmpty { cell.text += "\n" }
        isInParagraph = true
      case .close("p"): isInParagraph = false
      case .open("s", let attributes): cell.text += String(repeating: " ", count: Self.count(attributes["c"]))
      case .open("tab", _): cell.text += "\t"
      case .open("line-break", _): cell.text += "\n"
      case .text(let text) where isInParagraph: cell.text += text
      default: break
      }
      try requireFit(cell.text)
    }
  }

  private static func count(_ text: String?) -> Int { text?.digits?.clamped(to: 1...1 << 21) ?? 1 }

  private static func value(in attributes: [String: String]) -> String? {
    attributes["date-value"].map { String($0.prefix(10)) } ?? attributes["boolean-value"]
      ?? attributes["value"].map(text(ofNumber:))
  }
}
