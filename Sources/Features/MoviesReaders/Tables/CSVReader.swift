import MovieSwiftCore
import Platform

/// Reads delimited text as people and programs really write it.
struct CSVReader {
  struct Record: Equatable {
    /// The line on which the record starts, counted from 1.
    let line: Int
    var fields: [String]
    /// Whether a quote was opened and never properly closed. The record then ends with its first line.
    var isBroken: Bool = false

    var isBlank: Bool { fields.allSatisfy { $0.allSatisfy(\.isWhitespace) } }
  }

  private static let quote: UInt8 = UInt8(ascii: "\"")
  private static let lineFeed: UInt8 = UInt8(ascii: "\n")
  private static let carriageReturn: UInt8 = UInt8(ascii: "\r")

  private let name: String
  private let bytes: [UInt8]
  private let separator: UInt8
  /// Whether an inner quote is written `\"`, as Letterboxd's help asks, instead of doubled.
  private let usesBackslashes: Bool
  private var index: Int = 0
  private var line: Int = 1
  private var cellCount: Int = 0
  /// How many quotes were taken as text although they were not escaped.
  private(set) var strayQuotes: Int = 0

  init(_ bytes: [UInt8], separator: UInt8, usesBackslashes: Bool = false, name: String = "") {
    self.name = name
    self.bytes = bytes
    self.separator = separator
    self.usesBackslashes = usesBackslashes
  }

  /// Reads up to `limit` records, leaving out the blank ones.
  mutating func records(upTo limit: Int, columns: Int = ImportLimits.columns) throws(Problem) -> [Record] {
    var records: [Record] = []
    while index < bytes.count, records.count < limit {
      var record = Record(line: line, fields: [])
      repeat {
        guard record.fields.count < columns else {
          throw .pastLimit("\(name), line \(line),", columns.counted("column"))
        }
        cellCount += 1
        guard cellCount <= ImportLimits.cells else { throw .tooManyCells(name) }
        if let quoted = try quotedField(isBroken: &record.isBroken) {
          record.fields.append(quoted)
        } else {
          record.fields.append(try plainField())
        }
      } while skip(separator)
      _ = skipLineEnd()
      if !record.isBlank { records.append(record) }
    }
    return records
  }

  private mutating func plainField() throws(Problem) -> String {
    let start = index
    while !isAtFieldEnd(index), index - start <= ImportLimits.fieldBytes { index += 1 }
    guard index - start <= ImportLimits.fieldBytes else { throw tooLong }
    return String(decoding: bytes[start..<index], as: UTF8.self)
  }

  /// Reads a quoted field. Returns nil, and consumes nothing, if the field turns out not to be quoted.
  private mutating func quotedField(isBroken: inout Bool) throws(Problem) -> String? {
    let start = (index: index, line: line)
    index = afterSpaces(index)
    var text: [UInt8] = []
    let isOpen = skip(Self.quote)
    while isOpen, index < bytes.count {
      guard text.count <= ImportLimits.fieldBytes else { throw tooLong }
      let byte = bytes[index]
      if skipLineEnd() {
        text.append(Self.lineFeed)
      } else if byte == (usesBackslashes ? UInt8(ascii: "\\") : Self.quote), bytes[safe: index + 1] == Self.quote {
        text.append(Self.quote)
        index += 2
      } else if byte == Self.quote, isAtFieldEnd(afterSpaces(index + 1)) {
        index = afterSpaces(index + 1)
        return String(decoding: text, as: UTF8.self)
      } else {
        // On a later line, a stray quote is the start of another row's field: ours was never closed.
        if byte == Self.quote { strayQuotes += 1 }
        if byte == Self.quote, line > start.line || !closesOnThisLine() { break }
        text.append(byte)
        index += 1
      }
    }
    // `"Crocodile" Dundee` is a plain field that happens to start with a quote.
    isBroken = isBroken || isOpen && (line > start.line || index == bytes.count)
    (index, line) = start
    return nil
  }

  /// Whether the field that has a stray quote here ends in a closing quote before the next separator.
  private func closesOnThisLine() -> Bool {
    var end = index + 1
    while !isAtFieldEnd(end), end - index < 4096 { end += 1 }
    return bytes[end - 1] == Self.quote
  }

  private var tooLong: Problem {
    .pastLimit("A field of \(name), line \(line),", "\(ImportLimits.fieldBytes >> 20) MB")
  }

  private func isAtFieldEnd(_ position: Int) -> Bool {
    position >= bytes.count || bytes[position] == separator || bytes[position] == Self.lineFeed
      || bytes[position] == Self.carriageReturn
  }

  private func afterSpaces(_ position: Int) -> Int {
    bytes[position...].firstIndex { $0 != UInt8(ascii: " ") } ?? bytes.count
  }

  private mutating func skip(_ byte: UInt8) -> Bool {
    guard index < bytes.count, bytes[index] == byte else { return false }
    index += 1
    return true
  }

  /// Skips one line end: CR, LF, CRLF, or the CR CR LF of a file that was converted twice.
  private mutating func skipLineEnd() -> Bool {
    if bytes[index...].starts(with: [Self.carriageReturn, Self.carriageReturn, Self.lineFeed]) { index += 1 }
    let (cr, lf) = (skip(Self.carriageReturn), skip(Self.lineFeed))
    if cr || lf { line += 1 }
    return cr || lf
  }
}
