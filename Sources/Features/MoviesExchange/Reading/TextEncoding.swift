import CGLib
import Platform

/// Turns the bytes of an import into UTF-8.
package enum TextEncoding {
  struct Text {
    /// Without a byte order mark.
    let bytes: [UInt8]
    var isTakenForWindows1252: Bool = false
  }

  package static func isKnown(_ encoding: String) -> Bool {
    encoding.nonBlank != nil && !encoding.contains("/") && convert([], from: encoding) != nil
  }

  /// Nil where the bytes are not valid in that encoding.
  static func text(of bytes: [UInt8], in encoding: String) -> Text? {
    convert(bytes, from: encoding).map { Text(bytes: withoutMarks($0)) }
  }

  /// For an import without `--encoding`, as release 1.0.0 read it. Scripts rely on this guess, so it stays, and
  /// nothing is ever added to it. Nil where the bytes are not text.
  static func guessedText(of bytes: [UInt8]) -> Text? {
    guard let text = (wideEncoding(of: bytes).map { convert(bytes, from: $0) } ?? bytes).map(withoutMarks) else {
      return nil
    }
    let head = text.prefix(4096)
    guard head.count(where: { $0 < 9 || (14..<27).contains($0) }) * 50 <= head.count else { return nil }
    if String(validating: text, as: UTF8.self) != nil { return Text(bytes: text) }
    // Line by line, since a file that was added to by two programs can be in both.
    let lines = text.split(separator: 0x0a, omittingEmptySubsequences: false).map(Array.init).map { line in
      if String(validating: line, as: UTF8.self) != nil { return line }
      return convert(line, from: "WINDOWS-1252") ?? convert(line, from: "LATIN1") ?? []
    }
    return Text(bytes: Array(lines.joined(separator: [0x0a])), isTakenForWindows1252: true)
  }

  private static func wideEncoding(of bytes: [UInt8]) -> String? {
    if bytes.starts(with: [0xff, 0xfe, 0, 0]) || bytes.starts(with: [0, 0, 0xfe, 0xff]) { return "UTF-32" }
    if bytes.starts(with: [0xff, 0xfe]) || bytes.starts(with: [0xfe, 0xff]) { return "UTF-16" }
    // Without a mark, UTF-16 shows in the zero beside each Latin letter.
    let size = min(bytes.count, 512)
    let zeros = { (start: Int) in stride(from: start, to: size, by: 2).count { bytes[$0] == 0 } }
    if zeros(1) > size / 4, zeros(0) <= size / 16 { return "UTF-16LE" }
    return zeros(0) > size / 4 && zeros(1) <= size / 16 ? "UTF-16BE" : nil
  }

  /// Without the byte order mark at its start, and the padding that old programs put at its end.
  private static func withoutMarks(_ bytes: [UInt8]) -> [UInt8] {
    var text = bytes[...]
    while text.starts(with: [0xef, 0xbb, 0xbf]) { text.removeFirst(3) }
    while text.last == 0x1a || text.last == 0 { text.removeLast() }
    return Array(text)
  }

  private static func convert(_ bytes: [UInt8], from encoding: String) -> [UInt8]? {
    let input = bytes.map { CChar(truncatingIfNeeded: $0) }
    var count: gsize = 0
    guard let text = g_convert(input, bytes.count, "UTF-8", encoding, nil, &count, nil) else {
      return nil
    }
    defer { g_free(text) }
    return Array(UnsafeRawBufferPointer(start: text, count: Int(count)))
  }
}
