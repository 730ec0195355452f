import Platform

/// A JSON value that is not decoded yet. An object can be split into its fields, so that a document of any size is
/// decoded a small piece at a time. `JSONDecoder` can't do that, and SQLite's own splitting stops at 1 GB.
///
/// Splitting only follows strings and brackets. Whatever else is wrong with a piece shows when it is decoded.
package struct EncodedJSON: Sendable {
  private let bytes: ArraySlice<UInt8>

  package init(_ bytes: ArraySlice<UInt8>) { self.bytes = bytes }

  package func decoded<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
    try JSONDecoder.plain.decode(type, from: Data(bytes))
  }

  /// Decodes a string, more quickly than `decoded` if it has no escapes.
  package func string() throws -> String {
    let quote = UInt8(ascii: "\"")
    let plain: String? = bytes.withUnsafeBufferPointer { bytes in
      guard bytes.count >= 2, bytes.first == quote, bytes.last == quote else { return nil }
      let inner = UnsafeBufferPointer(rebasing: bytes[1..<bytes.count - 1])
      guard inner.allSatisfy({ $0 >= 0x20 && $0 != quote && $0 != UInt8(ascii: "\\") }) else { return nil }
      return String(validating: inner, as: UTF8.self)
    }
    return try plain ?? decoded()
  }

  /// The value as text, with no white space between its parts.
  package func text() throws -> String {
    var compact: [UInt8] = []
    var index = bytes.startIndex
    while index < bytes.endIndex {
      let end = bytes[index] == UInt8(ascii: "\"") ? try endOfString(at: index) : index + 1
      if bytes[index] > 0x20 { compact += bytes[index..<end] }
      index = end
    }
    guard let text = String(validating: compact, as: UTF8.self) else {
      throw DecodingError.corrupted("it is not UTF-8")
    }
    return text
  }

  /// Splits an object into its fields. Throws a `DecodingError` unless the value is one whole object.
  package func fields() throws -> [String: EncodedJSON] {
    var fields: [String: EncodedJSON] = [:]
    try forEachField { name, value in fields[name] = value }
    return fields
  }

  /// Calls `read` with each field in order, without making a dictionary.
  package func forEachField(_ read: (_ name: String, _ value: EncodedJSON) throws -> Void) throws {
    var index = bytes.startIndex
    /// Moves past white space, and past the mark if that comes next.
    func skip(_ mark: Unicode.Scalar) -> Bool {
      while index < bytes.endIndex, bytes[index] <= 0x20 { index += 1 }
      guard bytes[safe: index] == UInt8(ascii: mark) else { return false }
      index += 1
      return true
    }
    guard skip("{") else { throw Self.broken }
    var isFirst = true
    while !skip("}") {
      defer { isFirst = false }
      guard isFirst || skip(","), skip("\"") else { throw Self.broken }
      let name = bytes[index - 1..<(try endOfString(at: index - 1))]
      index = name.endIndex
      guard skip(":") else { throw Self.broken }
      let value = bytes[index..<(try endOfValue(at: index))]
      index = value.endIndex
      try read(EncodedJSON(name).string(), EncodedJSON(value))
    }
    guard bytes[index...].allSatisfy({ $0 <= 0x20 }) else { throw Self.broken }
  }

  private static var broken: DecodingError { .corrupted("it is no whole JSON object") }

  /// The index after the quote that closes the string.
  private func endOfString(at start: Int) throws -> Int {
    var index = start + 1
    while index < bytes.endIndex {
      if bytes[index] == UInt8(ascii: "\"") { return index + 1 }
      index += bytes[index] == UInt8(ascii: "\\") ? 2 : 1
    }
    throw Self.broken
  }

  /// The index of the comma or the bracket that follows the value.
  private func endOfValue(at start: Int) throws -> Int {
    var index = start
    var depth = 0
    while index < bytes.endIndex {
      switch Unicode.Scalar(bytes[index]) {
      case "\"": index = try endOfString(at: index) - 1
      case "{", "[": depth += 1
      case "}", "]", ",":
        if depth == 0 { return index }
        if bytes[index] != UInt8(ascii: ",") { depth -= 1 }
      default: break
      }
      index += 1
    }
    throw Self.broken
  }
}
