import MovieSwiftCore
import Platform

/// The client and reader of one kind of server. All that is peculiar to that kind stays in it.
protocol MediaServer {
  static var secretName: String { get }
  static var exampleAddress: String { get }
  /// The ends of addresses that name one of the server's pages, and are no part of its own address.
  static var pageEndings: [[Substring]] { get }

  static func headers(for access: ServerAccess, user: String?) -> [String]

  /// Checks the address and the secret, and returns what later requests need. It reads no films.
  static func logIn(with secret: String, over connection: SourceConnection) async throws -> ServerAccess

  /// Reads every film, with what the user has done with it. It throws unless it has them all.
  static func films(over connection: SourceConnection) async throws -> [ServerFilm]
}

/// A number or a text, since servers and their versions differ in which they send. Anything else has no value.
struct Scalar: Decodable, Equatable {
  let text: String

  init(_ text: String) { self.text = text }

  init(from decoder: any Decoder) throws {
    let value = try decoder.singleValueContainer()
    if let text = try? value.decode(String.self) {
      self.text = text
    } else {
      text = (try? value.decode(Double.self)).map { Int(exactly: $0).map(String.init) ?? String($0) } ?? ""
    }
  }

  /// The value if it is a whole number that is neither negative nor absurdly large.
  var count: Int? { text.digits.flatMap { $0 < 1 << 53 ? $0 : nil } }
  var number: Double? { Double(text).flatMap { $0.isFinite ? $0 : nil } }

  /// The value as a mark of up to ten. Servers give zero for none.
  var rating: Rating? { number.flatMap { $0 > 0 && $0 <= 10 ? Rating(nearest: $0, outOf: 10) : nil } }
}
