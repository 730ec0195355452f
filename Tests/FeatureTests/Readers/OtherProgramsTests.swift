import Testing

@testable import MovieSwiftCore
@testable import MoviesReaders

/// Tables and exports that hold more than films, or hold them in unexpected cells.
struct OtherProgramsTests {
  struct Case: CustomTestStringConvertible {
    let testDescription: String
    let files: [String: String]
    let rows: [String]
    let skipped: [String]
    let areOwned: Bool

    init(_ shows: String, _ files: [String: String], rows: [String], skipped: [String] = [], areOwned: Bool = false) {
      testDescription = shows
      (self.files, self.rows, self.skipped, self.areOwned) = (files, rows, skipped, areOwned)
    }
  }

  static let traktFilm = #""type": "movie", "movie": {"title": "Brick", "year": 2006}"#
  static let sittings = "Profile Name,Start Time,Duration,Title,Supplemental Video Type\n"
  static let netflix = [
    "ViewingActivity.csv": sittings + "Ann,2022-03-05 12:00:00,01:50:00,Brick,\n"
      + "Ann,2022-03-06 12:00:00,00:50:00,Fargo: Season 1: The Ditch,\n",
    "MyList.csv": "Profile Name,Title Name,Utc Title Add Date\nAnn,Ran,2021-01-02\nAnn,Fargo,2021-01-02\n"
      + "Bo,Up,2021-01-03\n",
    "Ratings.csv": "Profile Name,Title Name,Rating Type,Star Value,Thumbs Value,Event Utc Ts\n"
      + "Ann,Brick,star,2,,2015-01-02 12:00:00\nAnn,Brick,star,4,,2016-01-02 12:00:00\n"
      + "Ann,Brick,thumb,0,2,2022-03-06 12:00:00\nAnn,Jaws,thumb,0,1,2022-03-06 12:00:00\n",
    "Messages.csv": "Profile Name,Message Name,Title Name\nAnn,New for you,Cats\n",
  ]

  static let tables = [
    Case(
      "a library's other things",
      [
        "a.csv": "item_type,title,publish_date\nmovie,Brick [DVD],2010-01-02\nbook,Emma,\nmusic,Help!,\nvideogame,Tron,"
      ],
      rows: ["Brick: copy dvd"],
      skipped: ["it is no film (book)", "it is no film (music)", "it is no film (videogame)"], areOwned: true),
    Case(
      "formats as types", ["a.csv": "Title,Type,Category\nBrick,Blu-ray,Film\nLost,DVD,Television"],
      rows: ["Brick: copy blu-ray"], skipped: ["television"], areOwned: true),
    Case(
      "formats in lines", ["a.txt": "Brick - DVD, 2006\nRan (1985) - Blu-ray"],
      rows: ["Brick 2006: copy dvd", "Ran 1985: copy blu-ray"], areOwned: true),
    Case(
      "genres as types", ["seen.csv": "Title,Type\nRan,Drama\nOnce,Music\nBrick,Crime"],
      rows: ["Ran: seen", "Once: seen", "Brick: seen"]),
    Case(
      "ratings in titles",
      ["a.csv": "title,date\n\"Brick, 2006 - ★★★½\",\"Tue, 2 May 2023 10:00:00\"\n\"Ran, 1985\",2023-05-03"],
      rows: ["Brick 2006: viewing 2023-05-02 3.5; seen", "Ran 1985: viewing 2023-05-03; seen"]),
    Case(
      "titles that only look rated", ["seen.csv": "Title\nFahrenheit 9/11\n50/50\n8½\nBerlin, 1945"],
      rows: ["Fahrenheit 9/11: seen", "50/50: seen", "8½: seen", "Berlin, 1945: seen"]),
    Case(
      "dates among unknowns",
      [
        "a.csv": "Titel,Gesehen im,Status\nRan,2014,gesehen\nUp,unbekannt,gesehen\nJaws,??,gesehen\nCars,,nicht gesehen"
      ],
      rows: ["Ran: viewing 2014; seen", "Up: seen", "Jaws: seen", "Cars: wishlist"]),
    Case(
      "a cast under stars", ["a.csv": "title,stars,score\nRan,Tatsuya Nakadai,5\nJaws,Roy Scheider,4"],
      rows: ["Ran: rating 5; seen", "Jaws: rating 4; seen"]),
    Case(
      "episodes with no title", ["seen.csv": "tmdb_id,season,episode\n11,1,2\n12,0,3\n13,S02,E01\n14,,5\n15,0,0"],
      rows: ["tmdb:15: seen"], skipped: Array(repeating: "television", count: 4)),
    Case(
      "TMDB's episodes",
      ["ratings.csv": "TMDb ID,Name,Season Number,Episode Number,Your Rating\n11,,1,2,8\n12,Ran,,,8\n"],
      rows: ["Ran: rating 4"], skipped: ["television"]),
    Case(
      "IMDb's music videos",
      ["ratings.csv": "Const,Your Rating,Title,Title Type\ntt0000001,8,Bad,Music Video\ntt0000002,8,Ran,Movie\n"],
      rows: ["Ran: rating 4"], skipped: ["it is no film (Music Video)"]),
    Case(
      "short rows", ["seen.csv": "Title,Year,Rating,Notes\nRan,1985,5,\nJaws,1975,4\nUp\nCars,3.5\n```"],
      rows: ["Ran 1985: rating 5; seen", "Jaws 1975: rating 4; seen", "Up: seen"],
      skipped: ["it has 2 fields where the header has 4", "it has 1 field where the header has 4"]),
    Case(
      "an export that was cut off",
      ["ratings.csv": "Const,Your Rating,Title,Year\ntt0000001,8,Ran,1985\ntt0000002,8,Ja"],
      rows: ["Ran 1985: rating 4"], skipped: ["it has 3 fields where the header has 4"]),
    Case(
      "each row in one cell", ["seen.csv": "\"Title,Year\";\n\"\"\"Paris, Texas\"\",1984\";\n\"Ran,1985\";"],
      rows: ["Paris, Texas 1984: seen", "Ran 1985: seen"]),
    Case(
      "some rows in one cell", ["seen.csv": "Title,Year\n\"\"\"Paris, Texas\"\",1984\"\nRan,1985"],
      rows: ["Paris, Texas 1984: seen", "Ran 1985: seen"]),
  ]

  static let exports = [
    Case(
      "Trakt's files that are no viewings",
      [
        "watched-playback.json": #"[{"progress": 3, "paused_at": "2024-01-02T12:00:00Z", \#(traktFilm)}]"#,
        "notes-collection_items.json": #"[{"note": {"notes": "Boxed"}, \#(traktFilm)}]"#,
        "watched-reset.json": #"[{"hidden_at": "2024-01-02T12:00:00Z", \#(traktFilm)}]"#,
      ],
      rows: ["Brick 2006: note Boxed"], skipped: ["it was only begun", "it was only hidden"]),
    Case(
      "Netflix's full export", netflix,
      rows: [
        "Ran: wishlist 2021-01-02", "Brick: rating 2016-01-02 4", "Brick: liked 2022-03-06",
        "Brick: viewing 2022-03-05",
      ],
      skipped: [
        "another profile's", "television", "it was rated again later", "a thumb down, which is no rating", "television",
      ]),
    Case(
      "Netflix's times from a spreadsheet",
      ["a.csv": sittings + "Ann,03/02/2022 12:00,1:50:00,Brick,\nAnn,25/02/2022 12:00,2:40:00,Ran,\n"],
      rows: ["Brick: viewing 2022-02-03", "Ran: viewing 2022-02-25"]),
    Case(
      "Netflix's columns the other way round", ["NetflixViewingHistory.csv": "Date,Title,\n3/25/20,Ran,\n"],
      rows: ["Ran: viewing 2020-03-25"]),
    Case(
      "Tellico's scale and series",
      [
        "a.xml": #"<tellico><collection type="3"><fields><field name="rating"><prop name="maximum">10</prop></field>"#
          + "</fields><entry><title>Ran</title><rating>9</rating></entry><entry><title>Up</title><rating>4</rating>"
          + "</entry><entry><title>Fargo</title><tmdb>https://www.themoviedb.org/tv/1</tmdb></entry></collection>"
          + "</tellico>"
      ],
      rows: ["Ran: rating 4.5; copy", "Up: rating 2; copy"], skipped: ["television"]),
  ]

  func read(_ files: [String: String], areOwned: Bool = false) throws -> Reading {
    var options = ImportOptions()
    options.areOwned = areOwned
    options.profile = "Ann"
    let inputs = files.sorted(on: \.key).map { InputFile(name: $0.key, bytes: Array($0.value.utf8)) }
    return try Reading(files: inputs, isSet: files.count > 1, named: "export", options: options)
  }

  @Test(arguments: tables + exports)
  func `each row is read rightly or listed as skipped`(_ test: Case) throws {
    let reading = try read(test.files, areOwned: test.areOwned)
    #expect(reading.rows.map(ReaderTests.words) == test.rows)
    #expect(reading.skipped.map(\.reason) == test.skipped)
    #expect(reading.badCells.isEmpty)
  }

  @Test func `an unknown type among films and series is never matched`() throws {
    let reading = try read(["seen.csv": "Title,Type\nRan,Movie\nMonster,Anime\nLost,TV"])
    #expect(reading.rows.map(\.clue.trust) == [nil, .neverMatch])
  }

  @Test func `a title on Netflix's list that was never played may be a series`() throws {
    #expect(try read(Self.netflix).rows.filter { $0.clue.trust == .maybeTelevision }.map(\.clue.title) == ["Ran"])
  }

  @Test func `a service's short row is read, and keeps the export from removing anything`() throws {
    let reading = try read(["ratings.csv": "Const,Your Rating,Title,Year\ntt0000002,8,Jaws\ntt0000001,8,Ran,1985\n"])
    #expect(reading.rows.map(\.clue.title) == ["Jaws", "Ran"])
    #expect(reading.sources["imdb"]?.coverage.hasUnreadableRows == true)
  }

  @Test func `a copy has either barcode, and its note apart from the review`() throws {
    let table = "title,ean_isbn13,upc_isbn10,notes,review\nRan,0011,,Signed,Vast\nUp,,0022,,"
    let claims = try read(["a.csv": table], areOwned: true).rows.flatMap(\.claims)
    #expect(claims.compactMap(\.copy?.details.barcode) == ["0011", "0022"])
    #expect(claims.compactMap(\.copy?.details.note) == ["Signed"])
    #expect(claims.filter { $0.slot == .note }.map(\.text) == ["Vast"])
  }

  @Test func `Tellico's two links both count, in the encoding that the file declares`() throws {
    let start = #"<?xml version="1.0" encoding="windows-1252"?><tellico><collection type="3"><entry><title>L"#
    let end =
      "on</title><imdb>https://www.imdb.com/title/tt0110413/</imdb><tmdb>https://www.themoviedb.org/movie/101</tmdb>"
      + "</entry></collection></tellico>"
    let file = InputFile(name: "a.xml", bytes: Array(start.utf8) + [0xe9] + Array(end.utf8))
    let clue = try Reading(files: [file], isSet: false, named: "a.xml", options: ImportOptions()).rows.first?.clue
    #expect(clue?.title == "Léon")
    #expect(clue?.tmdbID == 101)
    #expect(clue?.imdbID == "tt0110413")
  }

  @Test func `CLZ's id is read, and the loan that has not come back`() throws {
    let xml = """
      <movieinfo><movielist><movie><title>Ran</title><tmdbid>11645</tmdbid><loans>
      <loan><loanedto><displayname>Bo</displayname></loanedto><duedate><date>8/25/2020</date></duedate><returndate/>
      <loandate><year><displayname>2020</displayname></year><month>7</month><day>3</day></loandate></loan>
      <loan><loanedto><displayname>Al</displayname></loanedto><returndate><date>1/2/2019</date></returndate></loan>
      </loans></movie></movielist></movieinfo>
      """
    let row = try #require(try read(["a.xml": xml]).rows.first)
    #expect(row.clue.tmdbID == 11645)
    let loan = Copy.Loan(to: "Bo", since: CalendarDate("2020-07-03"), due: CalendarDate("2020-08-25"))
    #expect(row.claims.compactMap(\.copy?.details.loan) == [loan])
  }
}
