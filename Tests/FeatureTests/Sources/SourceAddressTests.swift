import Testing

@testable import MovieSwiftCore
@testable import MoviesSources
@testable import TestSupport

struct SourceAddressTests {
  @Test(arguments: ["http://nas:8096/films", " HTTP://nas:8096/films/ ", "http://nas:8096/films/web/index.html#/home"])
  func `a server's address keeps its path, without the server's own pages`(typed: String) throws {
    #expect(try SourceAddress.clean(typed, for: .jellyfin) == "http://nas:8096/films")
  }

  @Test func `a member's page at Letterboxd stands for their feed`() throws {
    #expect(try SourceAddress.clean("https://letterboxd.com/ada", for: .feed) == "https://letterboxd.com/ada/rss/")
  }

  @Test(arguments: ["http://kodi:hunter2@tv:8080", "http://nas/?X-Plex-Token=hunter2", "hunter2", "ftp://hunter2"])
  func `a refused address is not repeated`(typed: String) throws {
    let problem = try #require(throws: Problem.self) { try SourceAddress.clean(typed, for: .plex) }
    #expect(!problem.description.contains("hunter2"))
  }

  @Test func `an accepted address has no query, fragment or white space`() throws {
    var random = Seeded(2)
    var addresses = AcceptedInputs()
    for _ in 0..<300 * effort {
      let text = "http://nas" + random.text(from: ["/", "a", "/web", "?", "#", "@", ":80"], upTo: 4)
      guard let address = try addresses.read({ try SourceAddress.clean(text, for: .plex) }) else { continue }
      #expect(!address.contains { "?#".contains($0) || $0.isWhitespace }, "\(text.debugDescription)")
    }
    addresses.expect(atLeast: 30)
  }
}
