import Platform

/// Takes output a piece at a time. Each piece ends between two characters.
package typealias ByteSink = ([UInt8]) throws -> Void

/// Writes JSON as it is produced, so that a document need never be in memory whole.
package struct JSONWriter {
  private static let pieceSize: Int = 1 << 16

  /// What has not been passed on yet.
  package private(set) var bytes: [UInt8] = []
  private var needsComma: Bool = false

  package init() {}

  package mutating func write(_ value: JSON) {
    switch value {
    case .null: write(.literal("null"))
    case .literal(let text):
      separate()
      append(text, isQuoted: false)
      needsComma = true
    case .string(let text):
      separate()
      append(text, isQuoted: true)
      needsComma = true
    case .array(let items):
      array { writer in
        for item in items { writer.write(item) }
      }
    case .fields(let fields):
      object { writer in
        for field in fields { writer.write(field.value, named: field.name) }
      }
    }
  }

  package mutating func write(_ value: JSON, named name: String) {
    field(name)
    write(value)
  }

  /// The next value written is this field's.
  package mutating func field(_ name: String) {
    separate()
    append(name, isQuoted: true)
    bytes.append(UInt8(ascii: ":"))
  }

  package mutating func object(_ fields: (inout JSONWriter) throws -> Void) rethrows {
    try enclose(fields, from: "{", to: "}")
  }

  package mutating func array(_ items: (inout JSONWriter) throws -> Void) rethrows {
    try enclose(items, from: "[", to: "]")
  }

  /// Puts the next item or field on a line of its own.
  package mutating func newLine() {
    separate()
    bytes.append(UInt8(ascii: "\n"))
  }

  /// Passes on what has gathered, once that is worth a write.
  package mutating func pass(to sink: ByteSink) throws {
    guard bytes.count >= Self.pieceSize else { return }
    try sink(bytes)
    bytes.removeAll(keepingCapacity: true)
  }

  /// Ends the document's last line, and passes on the rest.
  package func finish(to sink: ByteSink) throws { try sink(bytes + [UInt8(ascii: "\n")]) }

  private mutating func enclose(
    _ body: (inout JSONWriter) throws -> Void, from opening: Unicode.Scalar, to closing: Unicode.Scalar
  ) rethrows {
    separate()
    bytes.append(UInt8(ascii: opening))
    try body(&self)
    bytes.append(UInt8(ascii: closing))
    needsComma = true
  }

  private mutating func separate() {
    if needsComma { bytes.append(UInt8(ascii: ",")) }
    needsComma = false
  }

  /// Escapes more than JSON asks for, since it may be printed on a terminal.
  private mutating func append(_ text: String, isQuoted: Bool) {
    var text = text
    if isQuoted { bytes.append(UInt8(ascii: "\"")) }
    let isPlain = text.withUTF8 { utf8 in !utf8.contains { Self.mayNeedEscape($0, isQuoted: isQuoted) } }
    if isPlain {
      text.withUTF8 { bytes += $0 }
    } else {
      for scalar in text.unicodeScalars { append(scalar, isQuoted: isQuoted) }
    }
    if isQuoted { bytes.append(UInt8(ascii: "\"")) }
  }

  private static func mayNeedEscape(_ byte: UInt8, isQuoted: Bool) -> Bool {
    byte.mayStartInstruction || isQuoted && (byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "\\"))
  }

  private mutating func append(_ scalar: Unicode.Scalar, isQuoted: Bool) {
    switch scalar {
    case "\"" where isQuoted, "\\" where isQuoted: bytes += [UInt8(ascii: "\\"), UInt8(ascii: scalar)]
    case "\n": bytes += "\\n".utf8
    case _ where scalar.isInstruction: bytes += scalar.escaped.utf8
    default: UTF8.encode(scalar) { bytes.append($0) }
    }
  }
}
