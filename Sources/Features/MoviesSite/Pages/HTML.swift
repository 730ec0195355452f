import Platform

/// Markup that is safe to write. Plain text becomes `HTML` only by being escaped.
package struct HTML: HTMLConvertible, Sendable {
  package static let empty: HTML = HTML(trusted: [])

  /// The markup in UTF-8. With strings, joining them would be most of the work of writing a site.
  package let bytes: [UInt8]

  var text: String { String(decoding: bytes, as: UTF8.self) }
  package var isEmpty: Bool { bytes.isEmpty }

  init(trusted markup: some Sequence<UInt8>) { bytes = Array(markup) }

  package func write(to markup: inout [UInt8]) { markup += bytes }
}

/// A value that can fill a template's slot.
package protocol HTMLConvertible {
  func write(to markup: inout [UInt8])
}

extension HTMLConvertible {
  package var html: HTML {
    var markup: [UInt8] = []
    write(to: &markup)
    return HTML(trusted: markup)
  }
}

extension String: HTMLConvertible {
  /// Escapes the text for use between tags or in a quoted attribute, and drops control and direction characters.
  package func write(to markup: inout [UInt8]) {
    var text = self
    guard text.withUTF8({ $0.contains(where: Self.mayNeedEscape) }) else { return text.withUTF8 { markup += $0 } }
    for scalar in unicodeScalars where !scalar.isInstruction || scalar == "\n" {
      switch scalar {
      case "<", ">", "&", "\"", "'": markup += "&#\(scalar.value);".utf8
      default: UTF8.encode(scalar) { markup.append($0) }
      }
    }
  }

  private static func mayNeedEscape(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "<", ">", "&", "\"", "'": true
    default: byte.mayStartInstruction
    }
  }
}

extension Int: HTMLConvertible {
  package func write(to markup: inout [UInt8]) { markup += String(self).utf8 }
}

extension Optional: HTMLConvertible where Wrapped: HTMLConvertible {
  package func write(to markup: inout [UInt8]) { self?.write(to: &markup) }
}

extension Array: HTMLConvertible where Element: HTMLConvertible {
  package func write(to markup: inout [UInt8]) { for item in self { item.write(to: &markup) } }
}
