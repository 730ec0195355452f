import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct NotesReaderTests {
  static let brick: String = "---\ntype: movie\nyear: 2006\nrating: 4\n---\n"

  @Test(arguments: [
    (
      "Media/Brick (2006).md",
      "---\ntype: movie\npremiere: 14/04/2006\nonlineRating: 7.1\nwatched: true\nlastWatched: 2021-05-03\npersonalRating: 8\n"
        + "tags: mediaDB/tv/movie\n---\n![[cover.jpg]]\nWith [[People/Ann]].",
      "Brick 2006: viewing 2021-05-03 4 With Ann.; seen"
    ),
    (
      "Brick.md", "---\ntype: movie\nyear: 2006\nwatched: false\npersonalRating: 0\n---\n## Review\n",
      "Brick 2006: wishlist"
    ),
    (
      "Brick.md", "---\r\ncategories: [\"[[Movies]]\"]\r\nreleased: 2006-04-14\r\nrating: 4\r\n---\r\n",
      "Brick 2006: rating 4; seen"
    ),
    (
      "Films/Brick.md", "# Brick (2006)\nwatched:: [[2021-05-03]]\n\nSharp.",
      "Brick 2006: viewing 2021-05-03 Sharp.; seen"
    ),
    (
      "_posts/2021-05-03-brick.md", "---\ntitle: 'Review: Brick (2006)'\ncategories: film\nrating: 4\n---\nSharp.",
      "Brick 2006: viewing 2021-05-03 4 Sharp.; seen"
    ),
    (
      "content/films/the-third-man/index.md",
      "+++\ndate = 2021-05-03T20:00:00+01:00\n[params]\nyear = 1949\nrating = 4\n+++\n",
      "the third man 1949: viewing 2021-05-03 4; seen"
    ),
    ("films/rope.md", "---\ntitle: Rope\nyear: 1948\ndate: 1948-08-26\nrating: 4\n---\n", "Rope 1948: rating 4; seen"),
  ])
  func `a note gives its film`(name: String, text: String, row: String) throws {
    #expect(try Reading([name: text]).summaries == [row])
  }

  @Test(arguments: [
    ("Dune.md", "---\nauthor: Herbert\nyear: 1965\nrating: 5\n---\n"),
    ("Books/Emma.md", "---\nyear: 1815\nrating: 5\n---\n"), ("Dark.md", "---\ntype: series\nimdbId: tt5753856\n---\n"),
    ("Shows/Dark.md", "---\nimdbId: tt5753856\nwatched: true\n---\n"),
    ("2021-05-03.md", "---\nrating: 3\n---\nSaw [[Brick]]."),
    ("Templates/Film.md", "---\ntype: movie\nyear: 2000\n---\n"),
    ("New.md", "---\ntype: movie\ntitle: {{title}}\n---\n"),
    ("Best films.md", "---\ntags: [movies]\nyear: 2021\n---\n- Brick"), ("Ideas.md", "Paint the hall."),
    ("Broken.md", "---\ntitle: Alien: Romulus\n---\n"),
  ])
  func `a note that is not on a film is skipped and listed`(name: String, text: String) throws {
    let reading = try Reading(["Brick.md": Self.brick, name: text])
    #expect(reading.rows.map(\.places[0].file) == ["Brick.md"])
    #expect(reading.skipped.map(\.file) == [name])
  }

  @Test func `the scale of ratings is settled from all the notes`() throws {
    let reading = try Reading(["Brick.md": Self.brick, "Rope.md": "---\nyear: 1948\nrating: 9\n---\n"])
    #expect(reading.summaries == ["Brick 2006: rating 2; seen", "Rope 1948: rating 4.5; seen"])
  }

  @Test func `a folder with no note on a film is refused`() {
    #expect(throws: Problem.self) { try Reading(["a.md": "Paint the hall.", "b.md": "- Milk\n- Eggs"]) }
  }
}
