import CSQLite
import Platform

enum SQLValue: Hashable, Sendable {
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
}

protocol SQLConvertible: Sendable {
  var sqlValue: SQLValue { get }
}

extension SQLValue: SQLConvertible {
  var sqlValue: SQLValue { self }
}

extension StoredKey: SQLConvertible {
  var sqlValue: SQLValue {
    switch self {
    case .integer(let number): .integer(number)
    case .text(let text): .text(text)
    }
  }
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
  var sqlValue: SQLValue { .integer(number) }
}

extension [String]: SQLConvertible {
  /// The names go into one column with a separator, which is much quicker to read than JSON.
  var sqlValue: SQLValue { isEmpty ? .null : .text(joined(separator: "\u{1f}")) }
}
