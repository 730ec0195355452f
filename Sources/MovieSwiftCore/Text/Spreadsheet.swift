import Platform

/// Writes CSV that is safe to open in a spreadsheet, and to print on a terminal.
package enum Spreadsheet {
  /// Puts an apostrophe before a formula, which makes the cell text. A formula that has one already gets another, so
  /// that reading it back is exact.
  package static func guarded(_ cell: String) -> String {
    if let first = cell.utf8.first, Unicode.Scalar(first).isASCIILetterOrDigit { return cell }
    return !cell.isEmpty && isFormula(cell.drop { $0 == "'" }) ? "'" + cell : cell
  }

  package static func unguarded(_ cell: String) -> String {
    cell.utf8.first == UInt8(ascii: "'") && isFormula(cell.drop { $0 == "'" })
      ? String(cell.unicodeScalars.dropFirst()) : cell
  }

  package static func isFormula(_ cell: Substring) -> Bool {
    cell.unicodeScalars.first { !$0.properties.isWhitespace }.map("=+-@＝＋－＠".unicodeScalars.contains) == true
      || cell.utf8.first == 9
  }

  /// Semicolons and tabs are quoted too, since some spreadsheets split on them. CSV has no way to escape a
  /// control character, so each is replaced.
  package static func line(_ cells: [String]) -> [UInt8] {
    var bytes: [UInt8] = []
    for (index, cell) in cells.enumerated() {
      if index > 0 { bytes.append(UInt8(ascii: ",")) }
      let isQuoted = needsQuotes(cell)
      if isQuoted { bytes.append(UInt8(ascii: "\"")) }
      for scalar in cell.unicodeScalars {
        let isControl = scalar.isInstruction && scalar != "\n" && scalar != "\t"
        UTF8.encode(isControl ? "\u{fffd}" : scalar) { bytes.append($0) }
        if scalar == "\"" { bytes.append(UInt8(ascii: "\"")) }
      }
      if isQuoted { bytes.append(UInt8(ascii: "\"")) }
    }
    bytes.append(UInt8(ascii: "\n"))
    return bytes
  }

  private static func needsQuotes(_ cell: String) -> Bool {
    let hasSpecial = cell.utf8.contains { byte in
      switch Unicode.Scalar(byte) {
      case ",", ";", "\"", "\n", "\t": true
      default: false
      }
    }
    return hasSpecial || cell.utf8.first == UInt8(ascii: " ") || cell.utf8.last == UInt8(ascii: " ")
  }
}

extension Unicode.Scalar {
  fileprivate var isASCIILetterOrDigit: Bool {
    switch self {
    case "a"..."z", "A"..."Z", "0"..."9": true
    default: false
    }
  }
}
