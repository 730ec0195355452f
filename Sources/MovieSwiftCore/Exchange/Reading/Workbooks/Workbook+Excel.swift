import Platform

/// Excel's format. Empty rows and cells are left out, so each of the others says where it is.
extension Workbook {
  mutating func read(_ parts: ExcelParts) throws {
    for sheet in parts.sheets {
      var row = 0
      var column = 0
      var cell: [String: String] = [:]
      var value = ExcelValue()
      beginSheet(named: sheet.name)
      try XML.read(sheet.xml, named: name) { event in
        value.follow(event)
        switch event {
        case .open("row", let attributes):
          row = attributes["r"]?.prefix(9).digits ?? row + 1
          column = 0
        case .open("c", let attributes):
          cell = attributes
          column = attributes["r"].map(Self.column(in:)) ?? column + 1
        case .close("c"): try put(parts.text(ofCell: value.take(), attributes: cell), row: row, column: column)
        default: try requireFit(value.text)
        }
      }
      try endSheet()
    }
  }

  /// 28 for `AB7`.
  private static func column(in reference: String) -> Int {
    reference.utf8.prefix(4).prefix { $0 >= UInt8(ascii: "A") }.reduce(0) { $0 * 26 + Int($1 & 0x1f) }
  }
}
