/// A field that is nil when it is absent, null or of an unexpected type, so that one oddity never loses a film.
@propertyWrapper
package struct Lenient<Value: Decodable & Sendable>: Decodable, Sendable {
  package var wrappedValue: Value?

  package init(wrappedValue: Value?) { self.wrappedValue = wrappedValue }

  package init(from decoder: any Decoder) { wrappedValue = try? decoder.singleValueContainer().decode(Value.self) }
}

/// An array without the elements that can't be read, and empty when it is absent.
@propertyWrapper
package struct Readable<Element: Decodable & Sendable>: Decodable, Sendable {
  package var wrappedValue: [Element]

  package init(wrappedValue: [Element]) { self.wrappedValue = wrappedValue }

  package init(from decoder: any Decoder) {
    wrappedValue = (try? [Lenient<Element>](from: decoder))?.compactMap(\.wrappedValue) ?? []
  }
}

/// An array without the elements that can't be read. It must be there, so that other JSON is not taken for an answer.
@propertyWrapper
struct Required<Element: Decodable & Sendable>: Decodable, Sendable {
  let wrappedValue: [Element]

  init(from decoder: any Decoder) throws {
    wrappedValue = try [Lenient<Element>](from: decoder).compactMap(\.wrappedValue)
  }
}

extension KeyedDecodingContainer {
  package func decode<Value>(_ type: Lenient<Value>.Type, forKey key: Key) -> Lenient<Value> {
    (try? decodeIfPresent(type, forKey: key)) ?? Lenient(wrappedValue: nil)
  }

  package func decode<Element>(_ type: Readable<Element>.Type, forKey key: Key) -> Readable<Element> {
    (try? decodeIfPresent(type, forKey: key)) ?? Readable(wrappedValue: [])
  }
}
