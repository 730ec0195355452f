import Testing

@testable import AccountSync
@testable import MovieSwiftCore
@testable import TestSupport

struct PublicListTests {
  @Test(arguments: [
    "28", " 28 ", "https://www.themoviedb.org/list/28", "themoviedb.org/list/28-best-picture?language=de",
  ])
  func `a list is named by its number or its address`(typed: String) throws {
    #expect(try PublicList.id(in: typed) == 28)
  }

  @Test(arguments: ["", "0", "-3", "https://www.themoviedb.org/movie/28", "https://example.org/list/28", "28/../1"])
  func `anything else is refused`(typed: String) {
    #expect(throws: Problem.self) { try PublicList.id(in: typed) }
  }

  @Test func `any number that is read was in the text`() throws {
    var random = Seeded(1)
    var ids = AcceptedInputs()
    for _ in 0..<300 * effort {
      let start = random.pick(["", "tmdb.org/list/", "https://themoviedb.org/list/7-"])
      let text = start + random.text(from: ["7", "12", "/", "-", "?"])
      guard let id = try ids.read({ try PublicList.id(in: text) }) else { continue }
      #expect(text.contains(String(id)), "\(text.debugDescription)")
    }
    ids.expect(atLeast: 30)
  }
}
