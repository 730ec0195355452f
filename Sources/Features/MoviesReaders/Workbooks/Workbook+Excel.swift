import Platform

/// Reads Excel's format. It leaves out empty rows and cells, so each of the others says where it is.
extension Workbook {
  mutating func read(_ parts: ExcelParts) throws {
    for sheet in parts.sheets {
      try beginSheet(named: sheet.name)
      try readCells(in: sheet.xml, using: parts)
      try endSheet()
    }
  }

  private mutating func readCells(in xml: [UInt8], using parts: ExcelParts) throws {
    var row = 0
    var column = 0
    var cellAttributes: [String: String] = [:]
    var value = ExcelValue()
    try XML.read(xml, named: name) { event in
      value.follow(event)
      switch event {
      case .open("row", let attributes):
        // Nine digits are past any real row, and too few to overflow.
        let statedRow = attributes["r"]?.prefix(9).digits
        row = statedRow ?? (row + 1)
        column = 0
      case .open("c", let attributes):
        cellAttributes = attributes
        let statedColumn = attributes["r"].map(Self.column(in:))
        column = statedColumn ?? (column + 1)
      case .close("c"):
        let text = parts.text(ofCell: value.take(), attributes: cellAttributes)
        try put(text, row: row, column: column)
      default: try requireFit(value.text)
      }
    }
  }

  /// Returns the column number in a cell reference, such as 28 for `AB7`.
  private static func column(in reference: String) -> Int {
    let letters = reference.utf8.prefix(4).prefix { byte in byte >= UInt8(ascii: "A") }
    return letters.reduce(0) { column, letter in
      // The low five bits of a letter are its place in the alphabet, in either case.
      column * 26 + Int(letter & 0x1f)
    }
  }
}
