import Platform

/// `tmdb:348`, or `local:7` for a film that only the user knows. An id is never given to a second film.
public enum MovieID: Hashable, Comparable, Sendable, Codable, CodingKeyRepresentable, LosslessStringConvertible {
  /// TMDB's own number for the film.
  case tmdb(Int)
  /// A number that means something in one library only.
  case local(Int)

  /// Reads a `description`. The number must be positive.
  public init?(_ text: String) {
    let isLocal = text.utf8.starts(with: "local:".utf8)
    guard isLocal || text.utf8.starts(with: "tmdb:".utf8),
      let number = text.utf8.dropFirst(isLocal ? 6 : 5).decimalValue, number > 0
    else { return nil }
    self = isLocal ? .local(number) : .tmdb(number)
  }

  /// The id as `tmdb:348` or `local:7`.
  public var description: String {
    switch self {
    case .tmdb(let number): "tmdb:" + String(number)
    case .local(let number): "local:" + String(number)
    }
  }

  /// The numbers that an id of any kind can have: those that JSON holds exactly.
  package static let numbers: Range<Int> = 1..<1 << 53

  /// Local films are the negative numbers, so that either kind can be a row id.
  package init(number: Int) { self = number < 0 ? .local(0 &- number) : .tmdb(number) }

  package var number: Int {
    switch self {
    case .tmdb(let number): number
    case .local(let number): 0 &- number
    }
  }

  package var isInRange: Bool { abs(number) < Self.numbers.upperBound }

  /// The cases are public, so another program can put any number in them.
  var isValid: Bool {
    switch self {
    case .tmdb(let number), .local(let number): Self.numbers.contains(number)
    }
  }

  /// TMDB's number for the film, or nil for a local film.
  public var tmdbID: Int? { if case .tmdb(let number) = self { number } else { nil } }

  /// Decodes the text of a `description`.
  public init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  /// Encodes the id as its `description`.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }

  /// Reads a key that holds a `description`.
  public init?(codingKey: some CodingKey) { self.init(codingKey.stringValue) }
  /// The key is the id's `description`, so that a dictionary by film is an object in JSON.
  public var codingKey: any CodingKey { description.codingKey }
}

extension MovieID: TextCoded {}
