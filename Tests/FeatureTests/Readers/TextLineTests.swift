import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

struct TextLineTests {
  static let oddTitles: [String] = [
    "Apollo 13", "District 9", "2001: A Space Odyssey", "28 Days Later", "4 Months, 3 Weeks and 2 Days", "Wanted",
    "Wanted: Dead or Alive", "Saw", "Jackass 3.5", "22 July", "September 5", "8 ½", "50/50", "M*A*S*H", "[REC]",
    "#Alive",
    "Monsters, Inc.", "E.T.", "1917", "2012", "3:10 to Yuma", "Fahrenheit 9/11", "V/H/S", "Open Season 2", "Se7en",
    "the assassination of jesse james by the coward robert ford", "Good Night, and Good Luck.",
  ]

  @Test func `bare titles stay as they are, whatever they look like`() throws {
    let reading = try Reading(text: Self.oddTitles.joined(separator: "\n"), named: "seen.txt")
    #expect(reading.rows.map(\.clue.title) == Self.oddTitles)
  }

  @Test(arguments: [
    ("Brick - 2006 - 4", "Brick 2006: rating 4; seen"),
    ("Brick 4 stars", "Brick: rating 4; seen"), ("Brick 8/10", "Brick: rating 4; seen"),
    ("Brick (2006) 3.5", "Brick 2006: rating 3.5; seen"), ("want: Brick", "Brick: wishlist"),
    ("Brick - 4/5 - Sharp", "Brick: note Sharp; rating 4; seen"), ("[x] Brick", "Brick: seen"),
    ("Brick\u{a0}(2006)\u{a0}-\u{a0}4/5\u{a0}- Sharp", "Brick 2006: note Sharp; rating 4; seen"),
    ("3 May 2021 Brick 3.5", "Brick: viewing 2021-05-03 3.5; seen"),
    ("2021:\n3 May Brick 3.5", "Brick: viewing 2021-05-03 3.5; seen"), ("3 May Brick 3.5", "Brick: viewing 3.5; seen"),
    ("2021-05-03 20:30 Apollo 13 ★★★", "Apollo 13: viewing 2021-05-03 3; seen"),
  ])
  func `a line gives its film and what is said of it`(line: String, row: String) throws {
    #expect(try Reading(text: line, named: "a.txt").summaries == [row])
  }

  @Test func `a ranked list with credits gives titles, years and directors in the order of its numbers`() throws {
    let text =
      "4. Brick (Rian Johnson, 2006)\n3. Rope (1948, dir. Hitchcock)\n2. Ran (Hong Kong, 1985)\n1. M (Fritz Lang, 1931)"
    let clues = try Reading(text: text, named: "a.txt", list: "Best").rows.map(\.clue)
    #expect(clues.map(\.title) == ["M", "Ran", "Rope", "Brick"])
    #expect(clues.map(\.year) == [1931, 1985, 1948, 2006])
    #expect(clues.map(\.directors) == [["Fritz Lang"], nil, ["Hitchcock"], ["Rian Johnson"]])
  }

  @Test func `a log's tags are tags, and its undated line alone is skipped`() throws {
    let reading = try Reading(text: "2021-05-03 Brick (2006) - 4/5 - sharp #cinema #late\nRope (1948)", named: "a.txt")
    #expect(reading.summaries == ["Brick 2006: viewing 2021-05-03 4 sharp; seen"])
    #expect(reading.rows[0].claims[0].viewing?.tags == ["cinema", "late"])
    #expect(reading.skipped.map(\.line) == [2])
  }

  @Test(arguments: [
    ("a.txt", "import os\ndef main():\n    print(os.name)\n    x = run(1, 2)\n", "source code"),
    ("a.py", "import os\npass\nreturn\n", "source code"),
    ("a.txt", "We went out early and it rained all day long.\nNobody had thought of bringing a coat.", "prose"),
    ("a.txt", String(repeating: "2021-05-03 10:00:01,123 INFO Started\n", count: 5), "log"),
    ("a.txt", "[server]\nport=80\nhost=example\n", "settings"),
    ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n\n2\n00:00:03,000 --> 00:00:04,000\nGo away", "subtitles"),
    ("a.txt", "<div>\n<p>Hello</p>\n</div>", "HTML"), ("a.txt", "12\n13\n88\n7\n", "no column or line"),
    (
      "a.md", "# Tool\n\nIt does a job for you, and does it well.\n\n| Name | Use |\n|-|-|\n| Port | Listening |",
      "document"
    ),
  ])
  func `a text of another kind is refused for what it is`(name: String, text: String, cause: String) {
    #expect(Reading.refusal(of: text, named: name)?.contains(cause) == true)
  }

  @Test(arguments: ["seen.txt", "seen.md"])
  func `each line is a film or is listed as skipped`(name: String) throws {
    let text =
      "Rope\nBrick (2006)\nRan\n\n# Later\n\nI saw all of these with my sister last spring.\n\nDark S01E02\nM (1931)"
    let reading = try Reading(text: text, named: name)
    #expect(reading.rows.map(\.places[0].line) == [1, 2, 3, 10])
    #expect(reading.skipped.map(\.line).sorted() == [5, 7, 9])
  }

  @Test func `an Org checklist gives its links and ticks, and no heading`() throws {
    let text = "#+title: Mine\n* Noir\n- [X] [[https://www.imdb.com/title/tt0393109/][Brick]]\n- [ ] Rope"
    let reading = try Reading(text: text, named: "a.org")
    #expect(reading.summaries == ["Brick: seen", "Rope: wishlist"])
    #expect(reading.rows[0].clue.imdbID == "tt0393109")
  }

  @Test func `an Org task is a film, with its day of closing and its drawer`() throws {
    let text =
      "* Noir\n** DONE Brick\nCLOSED: [2021-05-03 Mon 20:00]\nSharp.\n** TODO [#A] Rope\n:PROPERTIES:\n:YEAR: 1948\n:END:"
    #expect(
      try Reading(text: text, named: "a.org").summaries == [
        "Brick: viewing 2021-05-03 Sharp.; seen", "Rope 1948: wishlist",
      ])
  }

  @Test func `the rules of an Org table are no rows`() throws {
    let text = "|---+---|\n| Title | Rating |\n|---+---|\n| Brick | 4 |\n|---+---|"
    #expect(try Reading(text: text, named: "a.org").summaries == ["Brick: rating 4; seen"])
  }

  @Test func `a short list in lower case is read`() throws {
    let text = "rope\nmission: impossible\nthe good, the bad and the ugly\nmonsters inc."
    #expect(try Reading(text: text, named: "seen.txt").rows.count == 4)
  }

  @Test func `a zone's offset does not move a date`() {
    #expect(LooseDate("2021-05-03 23:00:00 -0500")?.date(in: nil)?.description == "2021-05-03")
  }

  @Test func `any text that is read has each of its lines accounted for`() throws {
    var random = Seeded(3)
    var readings = AcceptedInputs()
    let pieces = [
      "Brick", "Rope ", " (2006)", "(A B, ", "1948)", "\n", "\n", " - ", "4/5", " 3.5", "3 May ", "want: ", " #x",
      "1. ", ":",
      "\u{a0}", "[[", "]]", "2021-05-03 ", "★",
    ]
    for _ in 0..<500 * effort {
      let text = "Ran (1985)\n" + random.text(from: pieces, upTo: 14)
      guard let reading = try readings.read({ try Reading(text: text, named: "a.txt", list: "seen") }) else { continue }
      let count = text.split(whereSeparator: \.isNewline).count { $0.nonBlank != nil }
      #expect(reading.rows.count + reading.skipped.count == count, "\(text.debugDescription)")
    }
    readings.expect(atLeast: 300)
  }
}
