import Foundation

@testable import MovieSwiftCore

/// The bodies in `Tests/Fixtures/tmdb`. Their text is made up, and their shapes are TMDB's.
enum TMDBFixture {
  static func decode<Body: Decodable>(_ name: String, as type: Body.Type) throws -> Body {
    let data = try Data(contentsOf: fixtures.appending(path: "tmdb/\(name).json"))
    return try TMDB.decode(type, from: Array(data))
  }
}
