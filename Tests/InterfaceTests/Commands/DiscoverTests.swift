import Testing

@testable import TestSupport

struct DiscoverTests {
  let box = Sandbox()

  init() {
    let famous = (1...100).map { FakeFilm(id: $0, title: "Famous \($0)", date: "1990-01-01", votes: 1000 - $0) }
    let buzz = (101...400).map { FakeFilm(id: $0, title: "Buzz \($0)", date: "2026-01-01", votes: 3) }
    let coming = FakeFilm(id: 401, title: "Coming", date: "2031-01-01", votes: 5000)
    let unvoted = FakeFilm(id: 402, title: "Unvoted", date: "1990-01-01", votes: 0)
    box.tmdb.films.withLock { $0 = buzz + famous + [coming, unvoted] }
  }

  @Test func `the deck is dealt from the best-known films`() async {
    let kinds = await box.ok("discover", "--limit", "60").titles.map { $0.prefix { $0 != " " } }
    #expect(kinds == Array(repeating: "Famous", count: 60))
  }

  @Test(arguments: [["discover"], ["browse", "genre", "drama"]])
  func `a film that is not out, or has no vote, is never offered`(command: [String]) async {
    let titles = await box.run(command + ["--limit", "500"]).titles
    #expect(titles.count == 400)
    #expect(Set(titles).isDisjoint(with: ["Coming", "Unvoted"]))
  }

  @Test func `a genre starts with its best-known films, as many as were asked for`() async {
    #expect(await box.ok("browse", "genre", "drama", "--limit", "20").ids == (1...20).map { "tmdb:\($0)" })
  }

  @Test func `offline, what a search turned up does not crowd the deck`() async {
    for word in ["famous", "buzz", "coming", "unvoted"] { await box.ok("search", word, "--limit", "100") }
    let titles = await box.ok("discover", "--genre", "drama", "--limit", "100", "--offline").titles
    #expect(titles.count { $0.hasPrefix("Famous") } == 100)
  }
}
