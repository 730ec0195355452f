/// A piece of SQL with its values. Whatever is interpolated is bound, so no text of a user's can become SQL.
struct SQL: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    var sql: SQL = SQL(trusted: "")

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { sql.text += literal }

    mutating func appendInterpolation(_ value: some SQLConvertible) {
      sql.text += "?"
      sql.values.append(value)
    }

    mutating func appendInterpolation(_ other: SQL) {
      sql.text += other.text
      sql.values += other.values
    }
  }

  private(set) var text: String
  private(set) var values: [any SQLConvertible] = []

  /// Use this only for text that the program itself wrote.
  init(trusted text: String) { self.text = text }
  init(stringLiteral text: String) { self.text = text }
  init(stringInterpolation: StringInterpolation) { self = stringInterpolation.sql }

  /// Returns nil if there are no pieces.
  init?(joining pieces: [SQL], with word: StaticString) {
    guard pieces.count > 1 else {
      guard let only = pieces.first else { return nil }
      self = only
      return
    }
    text = "(" + pieces.map(\.text).joined(separator: " \(word) ") + ")"
    values = pieces.flatMap(\.values)
  }
}

extension Database {
  func rows<Value>(of sql: SQL, _ read: (Row) throws -> Value) throws -> [Value] {
    try rows(sql.text, sql.values, read)
  }
}
