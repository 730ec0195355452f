import CGLib
import Platform

/// Turns the bytes of a file into UTF-8. Nothing is guessed.
package enum TextEncoding {
  /// The encodings that a terminal offers for a file whose own is not known.
  package static let usual: [(name: String, usedFor: String)] = [
    ("windows-1252", "Western European"), ("windows-1250", "Central European"), ("windows-1251", "Cyrillic"),
    ("shift_jis", "Japanese"), ("gb18030", "Simplified Chinese"), ("big5", "Traditional Chinese"), ("euc-kr", "Korean"),
    ("utf-16le", "UTF-16"),
  ]

  /// The byte order marks. A longer one must come before a shorter one that it starts with.
  private static let byteOrderMarks: [(bytes: [UInt8], name: String)] = [
    ([0xef, 0xbb, 0xbf], "UTF-8"), ([0xff, 0xfe, 0, 0], "UTF-32"), ([0, 0, 0xfe, 0xff], "UTF-32"),
    ([0xff, 0xfe], "UTF-16"), ([0xfe, 0xff], "UTF-16"),
  ]

  package static func isKnown(_ encoding: String) -> Bool {
    encoding.nonBlank != nil && !encoding.contains("/") && convert([], from: encoding) != nil
  }

  /// The encoding that the file's byte order mark, the user or its XML declaration names, and otherwise UTF-8.
  package static func name(for bytes: [UInt8], given: String? = nil) -> String {
    byteOrderMarks.first { bytes.starts(with: $0.bytes) }?.name ?? given ?? declaredInXML(bytes) ?? "UTF-8"
  }

  /// Converts the bytes to UTF-8 without a byte order mark. Returns nil if they are no text in that encoding.
  package static func text(of bytes: [UInt8], in encoding: String) -> [UInt8]? {
    guard var text = convert(bytes, from: encoding)?[...] else { return nil }
    while text.starts(with: [0xef, 0xbb, 0xbf]) { text.removeFirst(3) }
    // Old programs pad the end of a file with Ctrl-Z or zero bytes.
    while text.last == 0x1a || text.last == 0 { text.removeLast() }
    // A picture converts from many encodings without an error, but into control characters.
    let start = text.prefix(4096)
    return start.count(where: { $0 < 9 || (14..<27).contains($0) }) * 50 <= start.count ? Array(text) : nil
  }

  private static func declaredInXML(_ bytes: [UInt8]) -> String? {
    let declaration = String(decoding: bytes.prefix(200).prefix { $0 != UInt8(ascii: ">") }, as: UTF8.self).trimmed
    guard declaration.hasPrefix("<?xml") else { return nil }
    let words = declaration.split { $0.isWhitespace || "=\"'".contains($0) }
    let name = words.firstIndex(of: "encoding").flatMap { words[safe: $0 + 1] }.map(String.init)
    return name.flatMap { isKnown($0) ? $0 : nil }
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
