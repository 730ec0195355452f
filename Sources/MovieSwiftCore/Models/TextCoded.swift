/// A value that is stored, and printed in JSON, as the text that a user would type for it.
package protocol TextCoded: LosslessStringConvertible, JSONConvertible, Codable {}

extension TextCoded {
  package var json: JSON { .string(description) }

  static func decoded(from decoder: any Decoder) throws -> Self {
    try decoded(from: decoder.singleValueContainer().decode(String.self))
  }

  fileprivate static func decoded(from text: String) throws -> Self {
    guard let value = Self(text) else { throw DecodingError.corrupted("“\(text)” is not valid") }
    return value
  }
}

// Synthesized coding prefers these overloads. They go straight to the text, where the general ones set up a nested
// coder for each value, and most values in a stored row are of this kind.

extension KeyedDecodingContainer {
  func decode<Value: TextCoded>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try Value.decoded(from: decode(String.self, forKey: key))
  }

  func decodeIfPresent<Value: TextCoded>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    try decodeIfPresent(String.self, forKey: key).map(Value.decoded)
  }
}

extension KeyedEncodingContainer {
  mutating func encode(_ value: some TextCoded, forKey key: Key) throws { try encode(value.description, forKey: key) }

  mutating func encodeIfPresent(_ value: (some TextCoded)?, forKey key: Key) throws {
    if let value { try encode(value.description, forKey: key) }
  }
}
