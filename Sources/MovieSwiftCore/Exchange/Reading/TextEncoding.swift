import Platform

enum TextEncoding {
  /// The file as UTF-8 without a byte order mark. Nil where it is not text.
  static func utf8(from bytes: [UInt8]) -> [UInt8]? {
    guard var text = wideEncoding(of: bytes).map({ convert(bytes[...], from: $0) }) ?? bytes else { return nil }
    while text.starts(with: [0xef, 0xbb, 0xbf]) { text.removeFirst(3) }
    while text.last == 0x1a || text.last == 0 { text.removeLast() }
    let head = text.prefix(4096)
    guard head.count(where: { $0 < 9 || (14..<27).contains($0) }) * 50 <= head.count else { return nil }
    if String(validating: text, as: UTF8.self) != nil { return text }
    // Line by line, since a file that was added to by two programs can be in both.
    let lines = text.split(separator: 0x0a, omittingEmptySubsequences: false).map { line in
      String(validating: line, as: UTF8.self) != nil
        ? Array(line) : convert(line, from: "WINDOWS-1252") ?? convert(line, from: "LATIN1") ?? []
    }
    return Array(lines.joined(separator: [0x0a]))
  }

  private static func wideEncoding(of bytes: [UInt8]) -> String? {
    if bytes.starts(with: [0xff, 0xfe, 0, 0]) || bytes.starts(with: [0, 0, 0xfe, 0xff]) { return "UTF-32" }
    if bytes.starts(with: [0xff, 0xfe]) || bytes.starts(with: [0xfe, 0xff]) { return "UTF-16" }
    // Without a mark, UTF-16 shows in the zero beside each Latin letter.
    let size = min(bytes.count, 512)
    let zeros = [0, 1].map { start in stride(from: start, to: size, by: 2).count { bytes[$0] == 0 } }
    return zeros[1] > size / 4 && zeros[0] < size / 16 + 1
      ? "UTF-16LE" : zeros[0] > size / 4 && zeros[1] < size / 16 + 1 ? "UTF-16BE" : nil
  }

  private static func convert(_ bytes: ArraySlice<UInt8>, from encoding: String) -> [UInt8]? {
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else { return nil }
    defer { iconv_close(converter) }
    var (input, status) = (bytes.map(CChar.init(bitPattern:)), 0)
    let capacity = input.count * 3 + 4
    let output = [CChar](unsafeUninitializedCapacity: capacity) { output, count in
      input.withUnsafeMutableBufferPointer { input in
        var (source, target, unread, room) = (input.baseAddress, output.baseAddress, input.count, capacity)
        status = iconv(converter, &source, &unread, &target, &room)
        count = capacity - room
      }
    }
    return status < 0 ? nil : output.map(UInt8.init(bitPattern:))
  }
}
