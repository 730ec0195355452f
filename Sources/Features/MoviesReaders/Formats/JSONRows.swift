import MovieSwiftCore
import Platform

/// Finds the objects of a JSON file's arrays, each with its line, so that they are decoded and reported one by one.
struct JSONRows {
  struct Item {
    let line: Int
    /// The top-level field that its array is under. Empty where the file is one array.
    let field: String
    let bytes: ArraySlice<UInt8>
  }

  private(set) var items: [Item] = []
  /// How many objects the items hold in arrays of their own, as a film does its viewings. By the items' field.
  private(set) var innerObjects: [String: Int] = [:]
  let isArray: Bool

  /// "[REC] (2007)" starts with a bracket too.
  static func isJSON(_ bytes: [UInt8]) -> Bool {
    let start = Array(bytes.lazy.filter { $0 > 0x20 }.prefix(2))
    return start.count == 2 && (start[0] == 0x7b ? "\"}" : start[0] == 0x5b ? "{[]" : "").utf8.contains(start[1])
  }

  init(_ file: InputFile) throws(Problem) {
    let bytes = file.bytes
    isArray = bytes.first { $0 > 0x20 } == 0x5b
    let itemDepth = isArray ? 1 : 2
    var (open, line, index) = ([UInt8](), 1, 0)
    var (field, start) = ("", (index: 0, line: 0))
    var commas = 0
    while index < bytes.count {
      switch bytes[index] {
      case 0x0a: line += 1
      case 0x2c:
        commas += 1
        guard commas < ImportLimits.cells else { throw .pastLimit(file.name, ImportLimits.cells.counted("value")) }
      case 0x22:
        let first = index + 1
        index = first
        while index < bytes.count, bytes[index] != 0x22 { index += bytes[index] == 0x5c ? 2 : 1 }
        guard index - first <= ImportLimits.fieldBytes else {
          throw .pastLimit("A text in \(file.name), line \(line),", "\(ImportLimits.fieldBytes >> 20) MB")
        }
        if !isArray, open.count == 1, index < bytes.count {
          field = String(decoding: bytes[first..<index], as: UTF8.self)
        }
      case 0x5b, 0x7b:
        if open.count == itemDepth { start = (index, line) }
        if open.count == itemDepth + 2, bytes[index] == 0x7b { innerObjects[field, default: 0] += 1 }
        open.append(bytes[index])
        guard open.count <= ImportLimits.nesting else { throw .nestedTooDeep(file.name) }
      case 0x5d, 0x7d:
        guard open.popLast() == bytes[index] - 2 else {
          throw .notAnExport(file.name, "its JSON is broken at line \(line)")
        }
        if open.count == itemDepth, open.last == 0x5b {
          items.append(Item(line: start.line, field: field, bytes: bytes[start.index...index]))
        }
        guard items.count <= ImportLimits.rows else { throw .tooManyRows(file.name) }
      default: break
      }
      index += 1
    }
    guard open.isEmpty else { throw .notAnExport(file.name, "its JSON is cut short") }
  }
}

extension JSONRows.Item {
  func decoded<Value: Decodable>(_ type: Value.Type) -> Value? { try? TMDB.decode(type, from: Array(bytes)) }
}
