import MovieSwiftCore
import Platform

/// Finds the objects of a JSON file's arrays, each with its line, so that they are decoded and reported one by one.
/// No linked library tells the line of a value, or stops at a limit before it has read the whole.
struct JSONRows {
  struct Item {
    let line: Int
    /// The top-level field that the item's array is under. It is empty if the file is one array.
    let field: String
    let bytes: ArraySlice<UInt8>
  }

  private(set) var items: [Item] = []
  /// For each field, how many objects its items hold in arrays of their own, as a film holds its viewings.
  private(set) var innerObjects: [String: Int] = [:]
  let isArray: Bool

  /// Whether the bytes start as JSON does. It checks two characters, since "[REC] (2007)" starts with a bracket too.
  static func isJSON(_ bytes: [UInt8]) -> Bool {
    let start = Array(bytes.lazy.filter { $0 > UInt8(ascii: " ") }.prefix(2))
    guard start.count == 2 else { return false }
    let allowedNext = start[0] == UInt8(ascii: "{") ? "\"}" : start[0] == UInt8(ascii: "[") ? "{[]" : ""
    return allowedNext.utf8.contains(start[1])
  }

  init(_ file: InputFile) throws(Problem) {
    let bytes = file.bytes
    isArray = bytes.first { $0 > UInt8(ascii: " ") } == UInt8(ascii: "[")
    let itemDepth = isArray ? 1 : 2
    var (openBrackets, line, index) = ([UInt8](), 1, 0)
    var (field, start) = ("", (index: 0, line: 0))
    var commas = 0
    while index < bytes.count {
      switch bytes[index] {
      case UInt8(ascii: "\n"): line += 1
      case UInt8(ascii: ","):
        commas += 1
        guard commas < ImportLimits.cells else { throw .pastLimit(file.name, ImportLimits.cells.counted("value")) }
      case UInt8(ascii: "\""):
        let first = index + 1
        index = first
        while index < bytes.count, bytes[index] != UInt8(ascii: "\"") {
          index += bytes[index] == UInt8(ascii: "\\") ? 2 : 1
        }
        guard index - first <= ImportLimits.fieldBytes else {
          throw .pastLimit("A text in \(file.name), line \(line),", "\(ImportLimits.fieldBytes >> 20) MB")
        }
        if !isArray, openBrackets.count == 1, index < bytes.count {
          field = String(decoding: bytes[first..<index], as: UTF8.self)
        }
      case UInt8(ascii: "["), UInt8(ascii: "{"):
        if openBrackets.count == itemDepth { start = (index, line) }
        if openBrackets.count == itemDepth + 2, bytes[index] == UInt8(ascii: "{") {
          innerObjects[field, default: 0] += 1
        }
        openBrackets.append(bytes[index])
        guard openBrackets.count <= ImportLimits.nesting else { throw .nestedTooDeep(file.name) }
      case UInt8(ascii: "]"), UInt8(ascii: "}"):
        // In ASCII, each closing bracket comes two places after its opening one.
        guard openBrackets.popLast() == bytes[index] - 2 else {
          throw .notAnExport(file.name, "its JSON is broken at line \(line)")
        }
        if openBrackets.count == itemDepth, openBrackets.last == UInt8(ascii: "[") {
          items.append(Item(line: start.line, field: field, bytes: bytes[start.index...index]))
        }
        guard items.count <= ImportLimits.rows else { throw .tooManyRows(file.name) }
      default: break
      }
      index += 1
    }
    guard openBrackets.isEmpty else { throw .notAnExport(file.name, "its JSON is cut short") }
  }
}

extension JSONRows.Item {
  func decoded<Value: Decodable>(_ type: Value.Type) -> Value? { try? TMDB.decode(type, from: Array(bytes)) }
}
