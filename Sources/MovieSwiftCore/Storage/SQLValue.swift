import CSQLite
import Platform

enum SQLValue: Equatable, Sendable {
  case null
  case integer(Int)
  case real(Double)
  case text(String)

  func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
    switch self {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let value): sqlite3_bind_int64(statement, index, Int64(value))
    case .real(let value): sqlite3_bind_double(statement, index, value)
    case .text(let text): text.withCString { sqlite_bind_copy(statement, index, $0, Int32(clamping: text.utf8.count)) }
    }
  }

  static func json(_ value: some Encodable) throws -> SQLValue { .text(try String(json: value)) }
}

extension String {
  init(json value: some Encodable) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.withoutEscapingSlashes, .sortedKeys]
    self.init(decoding: try encoder.encode(value), as: UTF8.self)
  }
}

protocol SQLConvertible: Sendable {
  var sqlValue: SQLValue { get }
}

extension SQLValue: SQLConvertible {
  var sqlValue: SQLValue { self }
}

extension Int: SQLConvertible {
  var sqlValue: SQLValue { .integer(self) }
}

extension Bool: SQLConvertible {
  var sqlValue: SQLValue { .integer(self ? 1 : 0) }
}

extension Double: SQLConvertible {
  var sqlValue: SQLValue { .real(self) }
}

extension String: SQLConvertible {
  var sqlValue: SQLValue { .text(self) }
}

extension Date: SQLConvertible {
  var sqlValue: SQLValue { .real(timeIntervalSince1970) }
}

extension UUID: SQLConvertible {
  var sqlValue: SQLValue { .text(uuidString) }
}

extension ListID: SQLConvertible {
  var sqlValue: SQLValue { .text(description) }
}

extension CalendarDate: SQLConvertible {
  var sqlValue: SQLValue { .integer(packed) }
}

extension Rating: SQLConvertible {
  var sqlValue: SQLValue { .integer(halves) }
}

extension Optional: SQLConvertible where Wrapped: SQLConvertible {
  var sqlValue: SQLValue { self?.sqlValue ?? .null }
}

extension MovieID: SQLConvertible {
  /// Local films are the negative numbers, so that either kind can be a row id.
  init(number: Int) { self = number < 0 ? .local(0 &- number) : .tmdb(number) }

  var number: Int {
    switch self {
    case .tmdb(let number): number
    case .local(let number): 0 &- number
    }
  }

  var sqlValue: SQLValue { .integer(number) }
}

extension [String]: SQLConvertible {
  /// Names in one column, which is much quicker to read than JSON.
  var sqlValue: SQLValue { isEmpty ? .null : .text(joined(separator: "\u{1f}")) }
}

/// The present row of a query. It is valid only inside the closure that is given it.
struct Row {
  let statement: OpaquePointer?
  let path: String

  private func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

  var width: Int32 { sqlite3_column_count(statement) }

  /// Zero for NULL.
  func count(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
  func integer(_ column: Int32) -> Int? { isNull(column) ? nil : count(column) }
  func real(_ column: Int32) -> Double? { isNull(column) ? nil : sqlite3_column_double(statement, column) }
  func flag(_ column: Int32) -> Bool { count(column) != 0 }
  func movie(_ column: Int32) -> MovieID { MovieID(number: count(column)) }
  func date(_ column: Int32) -> CalendarDate? { count(column) == 0 ? nil : CalendarDate(packed: count(column)) }
  func rating(_ column: Int32) -> Rating? { Rating(halves: count(column)) }
  func instant(_ column: Int32) -> Date? { real(column).map(Date.init(timeIntervalSince1970:)) }

  func text(_ column: Int32) -> String? { bytes(column).map { String(decoding: $0, as: UTF8.self) } }

  func names(_ column: Int32) -> [String] {
    var names: [String] = []
    forEachName(column) { names.append(String(decoding: $0, as: UTF8.self)) }
    return names
  }

  /// The names without a `String` being made for each.
  func forEachName(_ column: Int32, _ body: (UnsafeBufferPointer<UInt8>) -> Void) {
    guard let bytes = bytes(column) else { return }
    var start = 0
    for end in 0...bytes.count where end == bytes.count || bytes[end] == 0x1f {
      if end > start { body(UnsafeBufferPointer(rebasing: bytes[start..<end])) }
      start = end + 1
    }
  }

  func decoded<Value: Decodable>(_ column: Int32) throws(Problem) -> Value {
    guard let bytes = bytes(column), let value = try? JSONDecoder().decode(Value.self, from: Data(bytes)) else {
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
