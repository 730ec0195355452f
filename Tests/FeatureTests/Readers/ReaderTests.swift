import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders
@testable import TestSupport

/// Each reader alone: which inputs it knows, and which rows it makes of one.
struct ReaderTests {
  struct Case: CustomTestStringConvertible {
    let reader: String
    let name: String
    let text: String
    let rows: [String]
    var skipped: [String] = []
    var isInSet = false

    var testDescription: String { "\(reader) for \(name)" }
  }

  static let cases = [
    Case(
      reader: "CatalogueReader", name: "shelf.xml",
      text: #"<tellico><collection type="3"><entry id="1"><title>Heat</title><year>1995</year><medium>DVD</medium>"#
        + #"<rating>4</rating></entry><entry id="2"/></collection></tellico>"#,
      rows: ["Heat 1995: rating 4; copy dvd"], skipped: ["it names no film"]),
    Case(
      reader: "CatalogueReader", name: "clz.xml",
      text: #"<movieinfo><movielist><movie><title>Heat</title><seenit boolvalue="1"/></movie>"#
        + #"<movie><title>Dark</title><istvseries boolvalue="1"/></movie></movielist></movieinfo>"#,
      rows: ["Heat: seen; copy"], skipped: ["television"]),
    Case(
      reader: "LetterboxdFeed", name: "feed.xml",
      text: #"<rss xmlns:letterboxd="https://letterboxd.com"><channel><item><guid>letterboxd-watch-1</guid>"#
        + "<letterboxd:filmTitle>Heat</letterboxd:filmTitle><letterboxd:filmYear>1995</letterboxd:filmYear>"
        + "<letterboxd:watchedDate>2020-01-02</letterboxd:watchedDate></item></channel></rss>",
      rows: ["Heat 1995: viewing 2020-01-02"]),
    Case(
      reader: "LetterboxdProfile", name: "profile.csv", text: "Date Joined,Username\n2010-01-01,someone", rows: [],
      isInSet: true),
    Case(
      reader: "OwnJSONReader", name: "own.json",
      text: #"{"format": "movies-export", "version": 1, "films": [{"id": "tmdb:949", "title": "Heat", "rating": 4}]}"#,
      rows: ["Heat: rating 4"]),
    Case(
      reader: "TableReader", name: "ratings.csv", text: "Title,Year,Rating\nHeat,1995,4.5E+00",
      rows: ["Heat 1995: rating 4.5; seen"]),
    Case(
      reader: "TraktReader", name: "ratings-movies.json",
      text:
        #"[{"rating": 7, "type": "Movie", "movie": {"title": "Heat", "year": 1995}}, {"type": "show", "show": {}}]"#,
      rows: ["Heat 1995: rating 3.5"], skipped: ["television"]),
    Case(
      reader: "FlatJSONReader", name: "films.json", text: #"[{"title": "Heat", "year": 1995, "rating": 4.5}]"#,
      rows: ["Heat 1995: rating 4.5; seen"]),
    Case(
      reader: "MarkdownReader", name: "log.md", text: "# Films\n\n- 2020-01-02 Heat (1995) ★★★★\n",
      rows: ["Heat 1995: viewing 2020-01-02 4; seen"], skipped: ["it is a heading"]),
    Case(
      reader: "OrgReader", name: "films.org", text: "* TODO Heat (1995)\n", rows: ["Heat 1995: wishlist"]),
    Case(
      reader: "YAMLReader", name: "films.yml",
      text: "- {title: Heat, year: 1995, rating: 4}\n- {title: Dark, type: tv}",
      rows: ["Heat 1995: rating 4; seen"], skipped: ["television"]),
    Case(
      reader: "NotesReader", name: "Heat.md", text: "---\nyear: 1995\nwatched: 2020-01-02\n---\nLong.\n",
      rows: ["Heat 1995: viewing 2020-01-02 Long.; seen"], isInSet: true),
    Case(
      reader: "NetflixReader", name: "NetflixViewingHistory.csv",
      text: "Title,Date\n\"Heat\",\"3/25/20\"\n\"Dark: Season 1: Secrets\",\"3/1/20\"",
      rows: ["Heat: viewing 2020-03-25"],
      skipped: ["television"]),
    Case(
      reader: "TableReader", name: "diary.csv",
      text:
        "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n,Heat,1995,https://boxd.it/1,4,,,2020-01-02",
      rows: ["Heat 1995: viewing 2020-01-02 4"]),
    Case(
      reader: "TitleLinesReader", name: "watchlist.txt", text: "Heat (1995)\nBrick (2006)\n",
      rows: ["Heat 1995: wishlist", "Brick 2006: wishlist"]),
  ]

  static func words(for row: SourceRow) -> String {
    let claims = row.claims.map { claim in
      let words = [
        String(claim.slot.description.prefix { $0 != ":" }), claim.date?.description, claim.rating?.description,
        claim.text,
        claim.copy?.details.format,
      ]
      return words.compactMap { $0 }.joined(separator: " ")
    }
    return row.clue.title + (row.clue.year.map { " \($0)" } ?? "") + ": " + claims.joined(separator: "; ")
  }

  @Test(arguments: cases)
  func `a reader knows its input, and accounts for each row`(_ test: Case) throws {
    let file = InputFile(name: test.name, bytes: Array(test.text.utf8))
    let input = Input(file, in: test.isInSet ? InputSet([file]) : nil, options: ImportOptions())
    let reader = try #require(try Readers.reader(for: input))
    #expect(String(describing: type(of: reader)) == test.reader)
    var reading = Reading()
    try reader.read(into: &reading)
    #expect(reading.rows.map(Self.words) == test.rows)
    #expect(reading.skipped.map(\.reason) == test.skipped)
  }

  @Test func `every reader has a case`() {
    #expect(Set(Readers.all.map { String(describing: $0) }) == Set(Self.cases.map(\.reader)))
  }

  @Test(arguments: [#"{"weather": "fine"}"#, "<?xml version=\"1.0\"?><book/>", "%PDF-1.4", ""])
  func `a file that no reader knows is refused`(text: String) {
    #expect(throws: Problem.self) {
      try Reading(
        files: [InputFile(name: "a", bytes: Array(text.utf8))], isSet: false, named: "a", options: ImportOptions())
    }
  }
}
