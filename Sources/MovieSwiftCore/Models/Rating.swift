import Platform

/// Half a star to five, in halves.
public struct Rating: Hashable, Comparable, Sendable, Codable, CustomStringConvertible {
  package let halves: Int

  /// The number of stars, from 0.5 to 5.
  public var stars: Double { Double(halves) / 2 }

  /// Returns nil for anything but 0.5 to 5, in halves.
  public init?(stars: Double) {
    guard let halves = Int(exactly: stars * 2) else { return nil }
    self.init(halves: halves)
  }

  package init?(halves: Int) {
    guard (1...10).contains(halves) else { return nil }
    self.halves = halves
  }

  /// The rating nearest to a mark on another scale, such as 73 of 100.
  package init(nearest mark: Double, outOf top: Double) {
    halves = Int((mark / top * 10).clamped(to: 1...10).rounded())
  }

  /// The number of stars, as in `4` or `4.5`.
  public var description: String { String(halves / 2) + (halves % 2 == 1 ? ".5" : "") }

  /// Fewer stars come first.
  public static func < (left: Rating, right: Rating) -> Bool { left.halves < right.halves }

  /// Decodes a number of stars, and throws if that is no rating.
  public init(from decoder: any Decoder) throws {
    self = try Self.decoded(from: decoder.singleValueContainer().decode(Double.self))
  }

  fileprivate static func decoded(from stars: Double) throws -> Rating {
    guard let rating = Rating(stars: stars) else { throw DecodingError.corrupted("\(stars) is no rating") }
    return rating
  }

  /// Encodes the rating as its number of stars.
  public func encode(to encoder: any Encoder) throws { try stars.encode(to: encoder) }
}

extension Rating: JSONConvertible {
  package var json: JSON { stars.json }
}

extension Rating {
  package var words: String { "\(self) \(halves == 2 ? "star" : "stars")" }

  /// The rating as in "★★★★½".
  package var symbols: String { String(repeating: "★", count: halves / 2) + (halves % 2 == 1 ? "½" : "") }
}

// Like the overloads for `TextCoded`, these avoid making a nested coder for each rating.

extension KeyedDecodingContainer {
  func decodeIfPresent(_ type: Rating.Type, forKey key: Key) throws -> Rating? {
    try decodeIfPresent(Double.self, forKey: key).map(Rating.decoded)
  }
}

extension KeyedEncodingContainer {
  mutating func encodeIfPresent(_ rating: Rating?, forKey key: Key) throws {
    if let rating { try encode(rating.stars, forKey: key) }
  }
}
