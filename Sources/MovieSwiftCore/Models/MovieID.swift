import Platform

/// `tmdb:348`, or `local:7` for a film that only the user knows. An id is never given to a second film.
public enum MovieID: Hashable, Comparable, Sendable, Codable, CodingKeyRepresentable, LosslessStringConvertible {
  case tmdb(Int)
  case local(Int)

  public init?(_ text: String) {
    if let number = text.removingPrefix("tmdb:")?.digits, number > 0 {
      self = .tmdb(number)
    } else if let number = text.removingPrefix("local:")?.digits, number > 0 {
      self = .local(number)
    } else {
      return nil
    }
  }

  public var description: String {
    switch self {
    case .tmdb(let number): "tmdb:" + String(number)
    case .local(let number): "local:" + String(number)
    }
  }

  /// The numbers that an id of any kind can have: those that JSON holds exactly.
  static let numbers: Range<Int> = 1..<1 << 53

  var isInRange: Bool { abs(number) < Self.numbers.upperBound }

  public var tmdbID: Int? { if case .tmdb(let number) = self { number } else { nil } }

  public init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }

  public init?(codingKey: some CodingKey) { self.init(codingKey.stringValue) }
  public var codingKey: any CodingKey { description.codingKey }
}

extension MovieID: TextCoded {}
