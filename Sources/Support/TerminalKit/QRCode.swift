import CQREncode

/// A QR code, drawn with two of its squares in each cell.
package struct QRCode {
  /// The light squares around the code, which a camera needs to find it.
  private static let margin: Int = 2

  /// Whether each square is dark, row by row.
  package let squares: [[Bool]]

  /// Returns nil if the text is too long for one.
  package init?(_ text: String) {
    guard let code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1) else { return nil }
    defer { QRcode_free(code) }
    let width = Int(code.pointee.width)
    squares = (0..<width).map { row in (0..<width).map { column in code.pointee.data[row * width + column] & 1 == 1 } }
  }

  /// The light squares are what is drawn, so the code is right on a dark terminal even with no colours.
  package var lines: [Line] {
    let span = -Self.margin..<squares.count + Self.margin
    func isLight(_ row: Int, _ column: Int) -> Bool {
      !(squares.indices.contains(row) && squares.indices.contains(column) && squares[row][column])
    }
    return stride(from: span.lowerBound, to: span.upperBound, by: 2).map { row in
      let cells = span.map { column in
        switch (isLight(row, column), isLight(row + 1, column)) {
        case (true, true): "█"
        case (true, false): "▀"
        case (false, true): "▄"
        case (false, false): " "
        }
      }
      return Line(cells.joined(), TextStyle(.indexed(231), background: .indexed(16)))
    }
  }
}
