import Platform

/// Measures a backup, a piece at a time. Writing and restoring use the one measure, so they agree on what is too large.
struct BackupSize {
  /// A restore takes about seven times its bytes in memory, and more where its rows are many and small.
  static let mostBytes: Int = 250 << 20
  static let mostObjects: Int = 1_500_000
  static let byteLimit: String = "\(mostBytes >> 20) MB"

  private var bytes: Int = 0
  private var objects: Int = 0
  private var isInText: Bool = false
  private var isEscaped: Bool = false

  /// In words. Nil while it is within both.
  var passedLimit: String? {
    if bytes > Self.mostBytes { return Self.byteLimit }
    return objects > Self.mostObjects ? Self.mostObjects.counted("JSON object") : nil
  }

  mutating func add(_ piece: [UInt8]) {
    bytes += piece.count
    for byte in piece {
      if isEscaped {
        isEscaped = false
      } else if byte == UInt8(ascii: "\"") {
        isInText.toggle()
      } else if isInText {
        isEscaped = byte == UInt8(ascii: "\\")
      } else if byte == UInt8(ascii: "{") {
        objects += 1
      }
    }
  }
}
