internal import CGLib

extension StringProtocol {
  @inlinable package var trimmed: String {
    let isBare = { (scalar: Unicode.Scalar?) in scalar.map { $0.value > 0x20 && $0.isASCII } ?? true }
    if isBare(unicodeScalars.first), isBare(unicodeScalars.last) { return String(self) }
    guard let start = firstIndex(where: { !$0.isWhitespace }), let end = lastIndex(where: { !$0.isWhitespace })
    else { return "" }
    return String(self[start...end])
  }

  /// Nil where there is nothing but white space.
  @inlinable package var nonBlank: String? { allSatisfy(\.isWhitespace) ? nil : String(self) }

  /// The value of a run of ASCII digits. `Int.init` would also take a sign.
  @inlinable package var digits: Int? { utf8.decimalValue }
}

extension Collection<UInt8> {
  /// The value of a run of ASCII digits. Nil for anything else, and past `Int.max`.
  @inlinable package var decimalValue: Int? {
    var value = 0
    for byte in self {
      let digit = Int(byte) - 48
      guard digit >= 0, digit <= 9, value <= (Int.max - digit) / 10 else { return nil }
      value = value * 10 + digit
    }
    return isEmpty ? nil : value
  }
}

extension StringProtocol {
  @inlinable package func removingPrefix(_ prefix: String) -> String? {
    utf8.starts(with: prefix.utf8) ? String(decoding: utf8.dropFirst(prefix.utf8.count), as: UTF8.self) : nil
  }
}

extension Int {
  package func padded(to width: Int, radix: Int = 10) -> String {
    let text = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - text.count)) + text
  }

  /// With thousands separated: 5,000.
  package var grouped: String {
    self < 1000 ? String(self) : (self / 1000).grouped + "," + (self % 1000).padded(to: 3)
  }

  /// Minutes, as "1h 57m".
  package var runningTime: String { self < 60 ? "\(self)m" : "\(self / 60)h \((self % 60).padded(to: 2))m" }

  /// "1 film", "5,000 films".
  package func counted(_ noun: String, plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
  }
}

extension Double {
  package var oneDecimal: String {
    guard abs(self) < 1e15 else { return String(self) }
    let tenths = Int((abs(self) * 10).rounded())
    return (self < 0 && tenths > 0 ? "-" : "") + String(tenths / 10) + "." + String(tenths % 10)
  }
}

extension Unicode.Scalar {
  /// As in `\u001b`.
  package var escaped: String { "\\u" + Int(value).padded(to: 4, radix: 16) }

  /// Whether a terminal or an editor would obey it instead of showing it: a control or a change of direction.
  package var isInstruction: Bool {
    switch value {
    case 0..<0x20, 0x7f...0x9f, 0x61c, 0x200e, 0x200f, 0x2028...0x202e, 0x2066...0x2069: true
    default: false
    }
  }
}

extension [String] {
  /// "a, b and c".
  package func listed(with conjunction: String = "and") -> String {
    guard count > 1, let last else { return joined() }
    return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }
}

extension String {
  /// Safe in any part of a URL or as a file's name.
  package func percentEncoded(keeping kept: String = "") -> String {
    // GLib reads up to the first NUL, so the text goes to it in the pieces between those.
    let pieces = utf8.split(separator: 0, omittingEmptySubsequences: false).map { piece in
      let escaped = g_uri_escape_string(String(decoding: piece, as: UTF8.self), kept, 0)
      defer { g_free(escaped) }
      return escaped.map { String(cString: $0) } ?? ""
    }
    return pieces.joined(separator: "%00")
  }

  /// Nil if a percent sign starts no escape, or the escapes spell no UTF-8.
  package var percentDecoded: String? {
    guard !utf8.contains(0), let decoded = g_uri_unescape_string(self, nil) else { return nil }
    defer { g_free(decoded) }
    return String(validatingCString: decoded)
  }
}

extension String {
  /// With its first letter in upper case.
  package var startingUpper: String { prefix(1).uppercased() + dropFirst() }

  package var removingByteOrderMark: String {
    unicodeScalars.first == "\u{feff}" ? String(unicodeScalars.dropFirst()) : self
  }
}

extension UInt8 {
  /// Every scalar that is an instruction starts with one of these bytes.
  @inlinable package var mayStartInstruction: Bool {
    self < 0x20 || self == 0x7f || self == 0xc2 || self == 0xd8 || self == 0xe2
  }

  @inlinable package var isLowercaseHexDigit: Bool {
    (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains(self)
  }
}
