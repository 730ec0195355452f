import Platform

/// Writes CSV that is safe to open in a spreadsheet, and to print on a terminal.
enum Spreadsheet {
  /// An apostrophe makes a cell text. One that is already there is guarded too, so that reading it back is exact.
  static func guarded(_ cell: String) -> String { isFormula(cell.drop { $0 == "'" }) ? "'" + cell : cell }

  static func unguarded(_ cell: String) -> String {
    cell.utf8.first == UInt8(ascii: "'") && isFormula(cell.drop { $0 == "'" })
      ? String(cell.unicodeScalars.dropFirst()) : cell
  }

  static func isFormula(_ cell: Substring) -> Bool {
    cell.unicodeScalars.first { !$0.properties.isWhitespace }.map("=+-@＝＋－＠".unicodeScalars.contains) == true
      || cell.utf8.first == 9
  }

  /// Semicolons and tabs are quoted too, since some spreadsheets split on them. CSV has no way to escape a
  /// control character, so each is replaced.
  static func line(_ cells: [String]) -> String {
    cells.map { cell in
      let text = String(
        String.UnicodeScalarView(
          cell.unicodeScalars.map { $0.isInstruction && $0 != "\n" && $0 != "\t" ? "\u{fffd}" : $0 }))
      guard text.utf8.contains(where: ",;\"\n\t".utf8.contains) || text.first == " " || text.last == " " else {
        return text
      }
      return "\"" + String(String.UnicodeScalarView(text.unicodeScalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] }))
        + "\""
    }.joined(separator: ",") + "\n"
  }
}
