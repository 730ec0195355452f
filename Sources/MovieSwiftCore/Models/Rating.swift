import Platform

/// Half a star to five, in halves.
public struct Rating: Hashable, Comparable, Sendable, Codable, CustomStringConvertible {
  package let halves: Int

  /// From 0.5 to 5.
  public var stars: Double { Double(halves) / 2 }

  /// Nil for anything but 0.5 to 5, in halves.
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

  /// As `4` or `4.5`.
  public var description: String { String(halves / 2) + (halves % 2 == 1 ? ".5" : "") }

  /// Fewer stars come first.
  public static func < (left: Rating, right: Rating) -> Bool { left.halves < right.halves }

  /// From a number of stars. Throws for one that is no rating.
  public init(from decoder: any Decoder) throws {
    let stars = try Double(from: decoder)
    guard let rating = Rating(stars: stars) else {
      throw DecodingError.dataCorrupted(
        .init(codingPath: decoder.codingPath, debugDescription: "\(stars) is no rating"))
    }
    self = rating
  }

  /// As its number of stars.
  public func encode(to encoder: any Encoder) throws { try stars.encode(to: encoder) }
}

extension Rating: JSONConvertible {
  package var json: JSON { stars.json }
}

extension Rating {
  package var words: String { "\(self) \(halves == 2 ? "star" : "stars")" }
}
