import CSQLite
import Platform

/// The present row of a query. It is valid only inside the closure that is given it.
struct Row {
  let statement: OpaquePointer?
  let path: String

  func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

  var width: Int32 { sqlite3_column_count(statement) }

  /// Returns zero for NULL.
  func count(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
  func integer(_ column: Int32) -> Int? { isNull(column) ? nil : count(column) }
  func real(_ column: Int32) -> Double? { isNull(column) ? nil : sqlite3_column_double(statement, column) }
  func flag(_ column: Int32) -> Bool { count(column) != 0 }
  func movie(_ column: Int32) -> MovieID { MovieID(number: count(column)) }
  func date(_ column: Int32) -> CalendarDate? { count(column) == 0 ? nil : CalendarDate(packed: count(column)) }
  func rating(_ column: Int32) -> Rating? { Rating(halves: count(column)) }
  func instant(_ column: Int32) -> Date? { real(column).map(Date.init(timeIntervalSince1970:)) }

  func text(_ column: Int32) -> String? { bytes(column).map { String(decoding: $0, as: UTF8.self) } }

  func key<Key: RowID>(_ column: Int32) throws(Problem) -> Key {
    let isNumber = sqlite3_column_type(statement, column) == SQLITE_INTEGER
    guard let key = Key(stored: isNumber ? .integer(count(column)) : .text(text(column) ?? "")) else {
      throw .damaged(path, "a stored id can't be read")
    }
    return key
  }

  var values: [SQLValue] {
    (0..<width).map { column in
      switch sqlite3_column_type(statement, column) {
      case SQLITE_NULL: .null
      case SQLITE_INTEGER: .integer(count(column))
      case SQLITE_FLOAT: .real(sqlite3_column_double(statement, column))
      default: .text(text(column) ?? "")
      }
    }
  }

  func names(_ column: Int32) -> [String] {
    var names: [String] = []
    forEachName(column) { names.append(String(decoding: $0, as: UTF8.self)) }
    return names
  }

  /// Calls `body` with each name's bytes, without making a `String`.
  func forEachName(_ column: Int32, _ body: (UnsafeBufferPointer<UInt8>) -> Void) {
    guard let bytes = bytes(column) else { return }
    var start = 0
    for end in 0...bytes.count where end == bytes.count || bytes[end] == 0x1f {
      if end > start { body(UnsafeBufferPointer(rebasing: bytes[start..<end])) }
      start = end + 1
    }
  }

  func decoded<Value: Decodable>(_ column: Int32) throws(Problem) -> Value {
    guard let bytes = bytes(column), let value = try? JSONDecoder.plain.decode(Value.self, from: Data(bytes)) else {
      throw .damaged(path, "a stored row can't be read")
    }
    return value
  }

  private func bytes(_ column: Int32) -> UnsafeBufferPointer<UInt8>? {
    sqlite3_column_text(statement, column).map {
      UnsafeBufferPointer(start: $0, count: Int(sqlite3_column_bytes(statement, column)))
    }
  }
}
