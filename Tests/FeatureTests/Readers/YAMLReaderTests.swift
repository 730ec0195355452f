import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct YAMLReaderTests {
  @Test(arguments: [
    ("- genres: [Noir]\n  id: 7\n  title: Brick\n  rating: 4", ["Brick: rating 4; seen"]),
    (
      "watched:\n- Brick (2006)\n- 2001: A Space Odyssey\nwant:\n- 1917",
      ["Brick 2006: seen", "2001: A Space Odyssey: seen", "1917: wishlist"]
    ),
    (
      "Brick:\n  year: 2006\n  watched: 2021-05-03\n1917:\n  watched: no",
      ["Brick 2006: viewing 2021-05-03; seen", "1917: wishlist"]
    ),
    ("Brick (2006): 4\nRope: 3", ["Brick 2006: rating 4; seen", "Rope: rating 3; seen"]),
    ("```yaml\n- title:\u{a0}Brick\n  rating: 4\n```", ["Brick: rating 4; seen"]),
    ("2021:\n- {title: Brick, rating: 4}", ["Brick: rating 4; seen"]),
    ("base: &b {rating: 3}\ndata:\n  movies:\n  - {<<: *b, name: Brick}", ["Brick: rating 3; seen"]),
    ("---\ntitle: Brick\nrating: 4\n---\ntitle: Rope\nrating: 3", ["Brick: rating 4; seen", "Rope: rating 3; seen"]),
    ("- {title: Rope, year: 1948, date: 1948-08-26, rating: 4}", ["Rope 1948: rating 4; seen"]),
    ("- {title: Brick, rating: 7.1, my_rating: 4}", ["Brick: rating 4; seen"]),
    ("seen:\n  films: [Brick]\n  books: [Dune]\n  series: [Dark]", ["Brick: seen"]),
    (
      "- title: Brick\n  year: 2006\n  viewings:\n  - {date: 2020-01-02, rating: 3}\n  - {date: 2021-05-03}",
      ["Brick 2006: viewing 2020-01-02 3; seen", "Brick 2006: viewing 2021-05-03; seen"]
    ),
  ])
  func `each shape gives its films`(text: String, rows: [String]) throws {
    #expect(try Reading(text: text, named: "a.yaml").summaries == rows)
  }

  @Test func `it is recognized without its ending`() throws {
    #expect(try Reading(text: "- title: Brick\n  rating: 4", named: "-").summaries == ["Brick: rating 4; seen"])
  }

  @Test func `a film that was seen is not wanted for the name of its file`() throws {
    let reading = try Reading(text: "- {title: Brick, watched: true}\n- {title: Rope}", named: "watchlist.yml")
    #expect(reading.summaries == ["Brick: seen", "Rope: wishlist"])
  }

  @Test(arguments: [
    ("services:\n  web:\n    image: nginx\n    ports: ['80:80']", "nothing in it looks like a film"),
    ("name: CI\njobs:\n  a:\n    steps:\n    - {name: Build, run: make}", "nothing in it looks like a film"),
    ("- {title: Home, url: /}\n- {title: About, url: /about}", "nothing in it looks like a film"),
    ("- {title: Dune, author: Herbert, year: 1965, rating: 5}", "nothing in it looks like a film"),
    ("- title: Brick\n- title: 2001: A Space Odyssey", "broken at line 2"), ("- &a [*a]", "has no anchor"),
    (String(repeating: "[a, ", count: 100), "levels of nesting"),
  ])
  func `what holds no films is refused for its cause`(text: String, cause: String) {
    #expect(Reading.refusal(of: text, named: "a.yml")?.contains(cause) == true)
  }

  @Test func `aliases that multiply are refused at the limit`() {
    let levels = (1...30).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1), *a\($0 - 1)]" }
    let text = (["a0: &a0 Brick"] + levels).joined(separator: "\n")
    #expect(Reading.refusal(of: text, named: "a.yml")?.contains("past the limit") == true)
  }

  @Test func `any YAML, Org or note is read or refused`() throws {
    var random = Seeded(9)
    var readings = AcceptedInputs()
    let pieces = [
      "\n- ", "\n", "\n  ", "title: Brick", "Rope", ": ", "year: 2006", "watched: ", "2021-05-03", "[", "]", "&a ",
      "*a", "\n---\n",
      "\n+++\n", " = ", "\"\"\"", "\n* ", "\n** DONE ", "[[", "]]", "4",
    ]
    let starts = [
      ("a.yml", "- title: Ran\n  year: 1985"), ("a.org", "* DONE Ran"), ("a.md", "+++\nimdb = 'tt0089881'\n+++\n"),
    ]
    for _ in 0..<600 * effort {
      let (name, start) = random.pick(starts)
      let text = (random.chance(4) ? "" : start) + random.text(from: pieces, upTo: 8)
      let rows = try readings.read { try Reading(text: text, named: name, list: "seen").rows.nonEmpty }
      #expect(rows?.contains { $0.clue.title.isEmpty } != true, "\(text.debugDescription)")
    }
    readings.expect(atLeast: 200)
  }
}
