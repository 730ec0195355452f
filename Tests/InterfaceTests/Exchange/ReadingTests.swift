import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ReadingTests {
  let box = Sandbox()

  @Test(arguments: ["America/Los_Angeles", "Pacific/Auckland"])
  func `a day stays in any time zone, and an instant falls on the local day`(zone: String) async {
    box.write("diary.csv", diaryHeader + "2026-07-21,Heat,1995,,4,,,2026-07-20")
    box.write(
      "history.json",
      #"[{"watched_at": "2026-07-05T15:14:00.000Z", "type": "movie", "movie": {"title": "Alien", "ids": {"tmdb": 348}}}]"#
    )
    let output = await box.shell(
      "TZ=\(zone) movies import diary.csv >&2; movies import history.json --timezone \(zone) >&2; movies diary")
    #expect(output.rows.map { $0[3] } == ["2026-07-20", zone == "Pacific/Auckland" ? "2026-07-06" : "2026-07-05"])
  }

  @Test func `a renamed date column gives no date, and a warning`() async {
    #expect(
      await box.importing([
        "diary.csv": diaryHeader.replacing("Watched Date", with: "When") + "2020-01-02,Heat,1995,,,,,2020-01-01"
      ]).warnings.contains("Watched Date"))
    #expect(await box.ok("diary").rows.map { $0[3] } == [""])
  }

  @Test func `a whole export is read by path, with reviews joined, deleted rows left out and undated reviews as notes`()
    async throws
  {
    let report = await box.importing([
      "watched.csv": watchedHeader + "2019-01-02,Heat,1995,\n2019-01-02,Alien,1979,",
      "watchlist.csv": watchedHeader + "2019-01-03,Alien,1979,",
      "likes/films.csv": watchedHeader + "2019-01-03,Heat,1995,",
      "ratings.csv": "Date,Name,Year,Letterboxd URI,Rating\n2024-01-01,Heat,1995,,5",
      "diary.csv": diaryHeader
        + ",Heat,1995,e1,3,,,2008-05-01\n,Heat,1995,e2,4,Yes,\"a, b\",2023-05-01\n,Chernobyl,2019,e4,5,,,2020-01-01",
      "reviews.csv":
        "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n,Heat,1995,e2,4,Yes,\"<i>Still</i>\ngreat\",,2023-05-01\n2020-01-01,Alien,1979,e3,,,Undated,,",
      "deleted/diary.csv": diaryHeader + ",Brick,2005,,,,,2020-01-01",
      "orphaned/diary.csv": diaryHeader + ",Aliens,1986,,,,,2020-01-01",
      "lists/watchlist.csv":
        "\nDate,Name,Tags,URL,Description\n2020-01-01,Seen,,u,\"Two\n\nlines\"\n\nPosition,Name,Year,URL,Description\n2,Heat,1995,,\n1,Alien,1979,,First",
      "profile.csv": "Date Joined,Username\n2010-01-01,someone",
    ])
    #expect(
      report.counts == [14, 11, 2, 0] && report.skips == ["2: deleted at Letterboxd"]
        && report.warnings.contains("orphaned/diary.csv"))
    let state = try box.state()
    let (heat, list) = (state.records[.tmdb(949)], state.customList(named: "Seen (2)"))
    #expect(heat?.viewings.map(\.date?.description) == ["2008-05-01", "2023-05-01"] && heat?.rating?.stars == 5)
    #expect(
      heat?.viewings[1].note == "*Still*\ngreat" && heat?.viewings[1].tags == ["a", "b"]
        && heat?.viewings[1].isRewatch == true)
    #expect(state.records[alien.id]?.viewings == [] && state.records[alien.id]?.note == "Undated")
    #expect(state.wishlist.movies == [alien.id] && state.liked.movies == [.tmdb(949)] && state.seen.entries.count == 4)
    #expect(list?.contents.entries.map(\.note) == ["First", nil] && list?.description == "Two\n\nlines")
    await box.ok("undo")
    #expect(try box.state() == MoviesState())
  }

  @Test func `a flat Trakt zip is read across its pages, and totals add no viewing to history`() async throws {
    let heat = #""type": "movie", "movie": {"title": "Heat", "year": 1995, "ids": {"tmdb": 949, "plex": {}}}"#
    box.write(
      "t/watched-history-1.json",
      #"[{"watched_at": "2020-01-01T12:00:00Z", \#(heat)},\#n{"type": "episode", "episode": {"ids": {"tmdb": 348}}}]"#)
    box.write(
      "t/watched-history-2.json",
      #"[{"watched_at": "2020-01-01T14:55:00Z", \#(heat)}, {"watched_at": "1970-01-01T00:00:00.000Z", \#(heat)}]"#)
    box.write("t/watched-movies.json", #"[{"plays": 3, "last_watched_at": "2020-01-02T12:00:00Z", \#(heat)}]"#)
    box.write(
      "t/lists-list-7-noir.json", #"[{"rank": 1, "listed_at": "2020-01-01T12:00:00Z", "notes": "Top", \#(heat)}]"#)
    box.write("t/lists-lists.json", #"[{"name": "Néo noir", "ids": {"trakt": 7}}]"#)
    let report = await box.shell("cd t; python3 -m zipfile -c ../t.zip *; movies import ../t.zip --json").object
    #expect(report.counts == [6, 5, 0, 0] && report.skips == ["2: television"])
    #expect(
      try box.state().records[.tmdb(949)]?.viewings.count == 3
        && box.state().customList(named: "Néo noir")?.contents.entries.first?.note == "Top")
  }

  @Test(arguments: [
    ("Score, Film Name, Year, IMDB ID\n9,Heat,1995,", "4.5"), ("Score, Film Name, Year, IMDB ID\n71,Heat,1995,", "3.5"),
    ("Title,Year,Rating10\nHeat,1995,3", "1.5"), ("Score, Film Name, Year, IMDB ID\n0,Heat,1995,", ""),
    ("movie_id,imdb_id,tmdb_id,rating,average_rating,title\n6,9000949,,3.5,4.1,Heat (1995)", "3.5"),
    ("Film;Jahr;My rating\nHeat;1995;★★½", "2.5"),
    (
      "TMDb ID,IMDb ID,Type,Name,Release Date,Season Number,Episode Number,Rating,Your Rating\n949,,movie,Heat,1995-12-15T00:00:00Z,,,7.9,4.0",
      "2"
    ),
  ])
  func `each service's scale is known`(text: String, stars: String) async {
    await box.importing(["export.csv": text])
    #expect(await box.ok("list", "show", "seen").rows.map { [$0[0], $0[6]] } == [["tmdb:949", stars]])
  }

  @Test(arguments: [watchedHeader + ",Heat,1995,", "Heat (1995)\n", "Title\nHeat", "Title,Year,Rating\nHeat,1995,"])
  func `where nothing says what the rows are, a list is asked for`(text: String) async {
    let output = await box.run("import", box.write("stuff.csv", text))
    #expect(output.code == 2 && output.err.contains("--list"))
    await box.importing(["stuff.csv": text], "--list", "Mine")
    #expect(await box.ids(on: "Mine") == ["tmdb:949"])
  }

  static let refused: [(Data, String)] = [
    (samplePoster, "not text"), (Data(), "empty"), (Data("id,price\n1,2\n".utf8), "no export"),
    (Data(#"{"a": [1]}"#.utf8), "no export"),
    (Data("This is a letter to a friend, and it says nothing of films at all.\n".utf8), "no export"),
    (Data(#"[{"movie": {"#.utf8), "cut short"),
    (Data(repeating: 0x5b, count: 100_000), "nesting"), (Data([0x50, 0x4b, 3, 4, 0, 0]), "broken"),
    (Data(("Title,Year\n" + String(repeating: "x", count: 2 << 20)).utf8), "1 MB"),
  ]

  @Test(arguments: refused.indices)
  func `what is no export, or is past a limit, is refused`(index: Int) async {
    let output = await box.run("import", box.write("x.csv", Self.refused[index].0), "--list", "seen")
    #expect(output.code == 1 && output.err.contains(Self.refused[index].1), "\(output.err)")
  }

  @Test func `a zip that unpacks past the limit is refused, and no entry is written anywhere`() async {
    box.write(
      "z.py",
      """
      import zipfile
      zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1).writestr("watched.csv", bytes(61 << 20))
      zipfile.ZipFile("sly.zip", "w").writestr("../out\\x1b[2Jé/watched.csv", "Title,Year\\nHeat,1995,extra\\nAlien,1979\\n")
      """)
    let output = await box.shell(
      "mkdir in; cd in; python3 ../z.py; movies import bomb.zip; movies import sly.zip; ls ..")
    #expect(
      output.err.contains("60 MB") && output.out.contains(#"../out\u001b[2Jé/watched.csv"#)
        && !output.lines.contains { $0.hasSuffix("é") })
  }

  @Test(arguments: [
    ("Title,Year,TMDB,IMDb,Rating\nHeat,1995,8.2,8.3,4\nAlien,1979,82%,8.3,4", ["tmdb:949", "tmdb:348"]),
    ("Title,TMDB,Rating\nSo-called,949,4\nSo-called too,\"9,270\",4", ["tmdb:949", "tmdb:9270"]),
    ("Title,Year,Type,Rating\nHeat,1995,Spielfilm,4", ["tmdb:949"]),
    ("Title,Year,Director,Rating\nHeat,1995,unknown,4\nAlien,1979,The Scott Brothers,4", ["tmdb:949", "tmdb:348"]),
    (
      "Title,Year,Director,Rating\nNowhere,2000,Ann Lee,4\nNowhere,2000,Bo Ek,4\nNowhere,2000,Lee,4",
      ["local:1", "local:2"]
    ),
    (
      "Title,LetterboxdURI,Rating\nNowhere,letterboxd.com/film/a/,4\nNowhere,letterboxd.com/film/b/,4",
      ["local:1", "local:2"]
    ),
    ("Title,Year,Rating\nHeat,1995,4\nAlien,1979,4\nTotal,2,8\nAverage rating:,,4", ["tmdb:949", "tmdb:348"]),
    ("Title,Year,Rating (IMDb),My rating (out of 100)\nHeat,1995,2,80", ["tmdb:949"]),
    ("Titel;Jahr;Bewertung /10\nHeat;1995;8", ["tmdb:949"]),
    ("Title,Year,Rating,Watched\nSuspiria,２０１８,４．０,２０２０／０３／２５", ["tmdb:361292"]),
  ])
  func `a table made by hand gives the films and ratings that it means`(text: String, ids: [String]) async {
    await box.importing(["mine.csv": text])
    #expect(await box.ok("list", "show", "seen").rows.map { [$0[0], $0[6]] } == ids.map { [$0, "4"] })
  }

  @Test(
    arguments: ["Watched", "Date Viewed", "Datum", "Date seen (any way)"],
    ["3. März 2020", "3 de marzo de 2020", "2020-03-03"])
  func `a viewing's date is found under its usual names`(header: String, date: String) async {
    await box.importing(["seen.csv": "Title,Year,\(header)\nHeat,1995,\(date)"])
    #expect(await box.ok("diary").rows.map { $0[3] } == ["2020-03-03"])
  }

  @Test func `two ratings of one film in one file are reported`() async {
    #expect(
      await box.importing(["a.csv": "Title,Year,Rating\nHeat,1995,2\nHeat,1995,5"]).conflicts == [
        "another of its rows rates it 5 stars"
      ])
  }
}
