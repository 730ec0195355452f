import Platform

/// JSON for scripts to read. Unlike `JSONEncoder`'s, its fields keep their order and an unknown value is `null`.
package enum JSON: Sendable {
  case null
  /// A number, a Boolean, or a value that is encoded already.
  case literal(String)
  case string(String)
  case array([JSON])
  case fields([(name: String, value: JSON)])

  package static func object(_ fields: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    .fields(fields.map { ($0.key, $0.value.json) })
  }

  /// This object with more fields at its end.
  package func adding(_ more: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    guard case .fields(let fields) = self else { return self }
    return .fields(fields + more.map { ($0.key, $0.value.json) })
  }

  package var text: String {
    var writer = JSONWriter()
    writer.write(self)
    return String(decoding: writer.bytes, as: UTF8.self)
  }
}

extension JSONEncoder {
  fileprivate static let canonical: JSONEncoder = {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.withoutEscapingSlashes, .sortedKeys]
    return encoder
  }()
}

extension JSONDecoder {
  static let plain: JSONDecoder = JSONDecoder()
}

extension String {
  /// Equal values give equal text.
  package init(json value: some Encodable) throws {
    self.init(decoding: try JSONEncoder.canonical.encode(value), as: UTF8.self)
  }

  package func decodedJSON<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
    try JSONDecoder.plain.decode(type, from: Data(utf8))
  }
}

package protocol JSONConvertible {
  var json: JSON { get }
}

extension JSON: JSONConvertible {
  package var json: JSON { self }
}

extension String: JSONConvertible {
  package var json: JSON { .string(self) }
}

extension Int: JSONConvertible {
  package var json: JSON { .literal(String(self)) }
}

extension UUID: JSONConvertible {
  package var json: JSON { .string(uuidString) }
}

extension Double: JSONConvertible {
  package var json: JSON { isFinite ? .literal(Int(exactly: self).map(String.init) ?? String(self)) : .null }
}

extension Bool: JSONConvertible {
  package var json: JSON { .literal(String(self)) }
}

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
  package var json: JSON { self?.json ?? .null }
}

extension Array: JSONConvertible where Element: JSONConvertible {
  // A key path would be built afresh on each call here, since the element's type is not known.
  package var json: JSON { .array(map { $0.json }) }
}

extension DecodingError {
  static func corrupted(_ reason: String) -> DecodingError {
    .dataCorrupted(Context(codingPath: [], debugDescription: reason))
  }
}
