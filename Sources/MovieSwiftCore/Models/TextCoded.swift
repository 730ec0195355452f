/// A value that is stored, and printed in JSON, as the text that a user would type for it.
package protocol TextCoded: LosslessStringConvertible, JSONConvertible {}

extension TextCoded {
  package var json: JSON { .string(description) }

  static func decoded(from decoder: any Decoder) throws -> Self {
    let text = try decoder.singleValueContainer().decode(String.self)
    guard let value = Self(text) else {
      throw DecodingError.dataCorrupted(
        .init(codingPath: decoder.codingPath, debugDescription: "“\(text)” is not valid"))
    }
    return value
  }
}
