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

  /// Throws a `DecodingError` unless it is one whole object.
  package func fields() throws -> [String: EncodedJSON] {
    var index = bytes.startIndex
    /// Moves past white space, and past the mark if that comes next.
    func skip(_ mark: Unicode.Scalar) -> Bool {
      while index < bytes.endIndex, bytes[index] <= 0x20 { index += 1 }
      guard bytes[safe: index] == UInt8(ascii: mark) else { return false }
      index += 1
      return true
    }
    guard skip("{") else { throw Self.broken }
    var fields: [String: EncodedJSON] = [:]
    while !skip("}") {
      guard fields.isEmpty || skip(","), skip("\"") else { throw Self.broken }
      let name = bytes[index - 1..<(try endOfString(at: index - 1))]
      index = name.endIndex
      guard skip(":") else { throw Self.broken }
      let value = bytes[index..<(try endOfValue(at: index))]
      index = value.endIndex
      fields[try Self.name(in: name)] = EncodedJSON(value)
    }
    guard bytes[index...].allSatisfy({ $0 <= 0x20 }) else { throw Self.broken }
    return fields
  }

  private static var broken: DecodingError { .corrupted("it is no whole JSON object") }

  private static func name(in quoted: ArraySlice<UInt8>) throws -> String {
    let plain =
      quoted.contains(UInt8(ascii: "\\")) ? nil : String(validating: quoted.dropFirst().dropLast(), as: UTF8.self)
    return try plain ?? EncodedJSON(quoted).decoded()
  }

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
