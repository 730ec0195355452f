import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesExport
@testable import MoviesReaders
@testable import TestSupport

struct RepeatTests {
  let box = Sandbox()
  let ratingsHeader = "Date,Name,Year,Letterboxd URI,Rating\n"

  @Test func `a newer export applies what changed there, and leaves what changed here`() async throws {
    let wished = ["Alien,1979", "Aliens,1986", "Brick,2005", "1917,2019"].map { "2020-01-01,\($0),\n" }
    let first: KeyValuePairs = [
      "watchlist.csv": watchedHeader + wished.joined(), "ratings.csv": ratingsHeader + ",Heat,1995,,3\n,Amélie,2001,,3",
      "diary.csv": diaryHeader + ",Heat,1995,e1,3,,,2020-01-01\n,Amélie,2001,e2,3,,,2020-01-01",
    ]
    await box.importing(first)
    let once = try box.state()
    #expect(await box.importing(first)["changed"] as? Bool == false)
    #expect(try box.state() == once)

    await box.ok("list", "remove", "wishlist", "Alien")
    await box.ok("rate", "Amélie", "1")
    await box.ok("diary", "remove", "2")
    let report = await box.importing([
      "watchlist.csv": watchedHeader + wished.dropLast().joined() + "2021-01-01,WALL·E,2008,",
      "ratings.csv": ratingsHeader + ",Heat,1995,,5\n,Amélie,2001,,4",
      "diary.csv": diaryHeader + ",Heat,1995,e1,3,,,2020-01-02\n,Amélie,2001,e2,3,,,2020-01-01",
    ])
    let state = try box.state()
    #expect(state.wishlist.movies == [aliens.id, .tmdb(9270), .tmdb(10681)])
    #expect(
      state.records[.tmdb(949)]?.rating?.stars == 5
        && state.records[.tmdb(949)]?.viewings.map(\.date?.description) == ["2020-01-02"])
    #expect(state.records[.tmdb(194)]?.rating?.stars == 1 && state.records[.tmdb(194)]?.viewings == [])
    #expect(report.conflicts == ["the rating is 1 star here and 4 stars in the export"])
  }

  @Test func `a forgotten film and a deleted list are not revived`() async throws {
    let files: KeyValuePairs = [
      "watched.csv": watchedHeader + ",Nowhere,2000,u",
      "lists/a.csv": "Date,Name,Tags,URL,Description\n,A,,l,\n\nPosition,Name,Year,URL,Description\n1,Nowhere,2000,u,",
    ]
    await box.importing(files)
    await box.ok("forget", "Nowhere")
    await box.ok("list", "delete", "A")
    await box.importing(files)
    #expect(try box.state().records.isEmpty && box.state().customLists.isEmpty)
  }

  @Test func `a list follows its source's order and name, and leaves a namesake alone`() async throws {
    await box.ok("list", "add", "Best", "Brick")
    func list(_ name: String, _ films: [String]) -> String {
      "Date,Name,Tags,URL,Description\n,\(name),,l,\n\nPosition,Name,Year,URL,Description\n"
        + films.enumerated().map { "\($0),\($1),,\n" }.joined()
    }
    await box.importing(["a.csv": list("Best", ["Alien,1979", "Heat,1995"])])
    await box.importing(["b.csv": list("Finest", ["Aliens,1986", "Heat,1995", "Alien,1979"])])
    #expect(await box.ids(on: "Finest") == ["tmdb:679", "tmdb:949", "tmdb:348"])
    #expect(await box.ids(on: "Best") == ["tmdb:9270"])
  }

  @Test func `viewings pair up by film, day and count`() async {
    await box.ok("watch", "Heat", "--on", "2020-01-01")
    await box.importing(["diary.csv": diaryHeader + ",Heat,1995,,4,,,2020-01-01\n,Heat,1995,,,,,2020-01-01"])
    await box.importing(["other.csv": "tmdbID,WatchedDate\n949,2020-01-01"])
    #expect(await box.ok("diary").rows.map { $0[5] } == ["", "4"])
  }

  @Test func `a part of an export, an older one, or someone else's, removes nothing`() async {
    let rows = ["Alien,1979", "Aliens,1986", "Brick,2005", "1917,2019", "Heat,1995", "Amélie,2001"].enumerated().map {
      "2020-01-0\($0 + 1),\($1),\n"
    }
    for part in [
      rows, Array(rows.suffix(1)), Array(rows.prefix(3)), rows.prefix(5).map { $0.replacing("2020", with: "2021") },
    ] {
      await box.importing(["watchlist.csv": watchedHeader + part.joined()])
      #expect(await box.ids(on: "wishlist").count == 6)
    }
  }

  @Test func `an older export takes back no newer rating, and a newer one with little in common revives nothing`()
    async throws
  {
    let same = "2024-01-02,Alien,1979,,5\n2024-01-02,Brick,2005,,5\n"
    await box.importing(["ratings.csv": ratingsHeader + same + "2024-06-02,Heat,1995,,2\n2024-06-02,1917,2019,,5"])
    await box.importing(["ratings.csv": ratingsHeader + same + "2024-01-02,Heat,1995,,4"])
    #expect(try [949, 530_915].map { try box.state().records[.tmdb($0)]?.rating?.stars } == [2, 5])

    await box.importing([
      "watchlist.csv": watchedHeader
        + ["Heat,1995", "Alien,1979", "Brick,2005", "1917,2019"].map { "2024-01-02,\($0),\n" }.joined()
    ])
    await box.ok("list", "remove", "wishlist", "Heat")
    await box.importing([
      "watchlist.csv": watchedHeader + "2024-01-02,Heat,1995,\n2024-06-01,Aliens,1986,\n2024-06-01,Amélie,2001,"
    ])
    #expect(await box.ids(on: "wishlist") == ["tmdb:348", "tmdb:9270", "tmdb:530915", "tmdb:679", "tmdb:194"])
  }

  @Test func `plain files are sources of their own, and so are two libraries' local films`() async throws {
    await box.importing(["a.csv": "Title,Year,Rating\nHeat,1995,4"])
    #expect(await box.importing(["b.csv": "Title,Year,Rating\nHeat,1995,2"]).conflicts.count == 1)
    await box.importing(["a.csv": "Title,Year,Rating\nHeat,1995,5"])
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 5)
    for title in ["One", "Other"] {
      let other = Sandbox(token: nil)
      await other.ok("watch", title, "--local")
      await box.importing(["films.csv": other.ok("export", "--format", "csv").out])
    }
    #expect(await box.ok("diary").titles == ["Other", "One"])
  }

  @Test func `a date put right moves its viewing`() async {
    for order in ["mdy", "dmy"] {
      await box.importing(["a.csv": "Title,Year,WatchedDate\nHeat,1995,01/02/2024"], "--date-order", order)
    }
    for day in 1...2 { await box.importing(["diary.csv": diaryHeader + ",Alien,1979,entry,,,,2020-01-0\(day)"]) }
    #expect(await box.ok("diary").rows.map { $0[3] } == ["2024-02-01", "2020-01-02"])
  }

  @Test func `the files for Letterboxd can be imported, and never replace Letterboxd's own`() async {
    await box.ok("list", "add", "Noir", "Heat")
    await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out")
    let other = Sandbox(token: nil)
    await other.ok("import", box.home + "/out")
    #expect(await other.ids(on: "noir") == ["tmdb:949"])
    box.write("out/diary.csv", diaryHeader)
    #expect(await box.run("export", "--format", "letterboxd", "--output", box.home + "/out").code == 2)
  }

  func fill() async {
    for line in FormatTests.history.split(separator: "\n") where !line.contains("~") && !line.hasPrefix("sync") {
      await box.run(line.components(separatedBy: ","))
    }
    await box.ok(
      "watch", "=cmd|' /C calc'!A0", "--local", "--on", "unknown", "--note", "-1, \"really\";\n'+ more ", "--tag",
      "@home", "--rating", "1")
    await box.ok("rate", "local:3", "none")
    await box.ok("watch", "Alien", "--on", "2020-01-01", "--rating", "2")
  }

  /// Without ids, which a new library gives out afresh.
  func films(in box: Sandbox) throws -> [String] {
    try box.state().records.values.map {
      "\($0.film.label) \($0.film.id.tmdbID ?? 0) \($0.rating as Any) \($0.note as Any) \($0.viewings.map(\.cells))"
    }.sorted()
  }

  @Test(arguments: ["csv", "json"])
  func `our own export comes back the same, offline too, and changes nothing where it came from`(format: String)
    async throws
  {
    await fill()
    let text = await box.ok("export", "--format", format).out
    let other = Sandbox(token: nil)
    await other.importing(["films.\(format)": text])
    #expect(try films(in: other) == films(in: box))
    #expect(
      await other.ok("list").rows.prefix(5).map { $0.prefix(2) } == box.ok("list").rows.prefix(5).map { $0.prefix(2) })
    #expect(
      try other.state().customList(named: "Space horror")?.contents.entries
        == box.state().customList(named: "Space horror")?.contents.entries)
    if format == "json" {
      let (theirs, ours) = (try other.state(), try box.state())
      #expect(theirs.customList(named: "Space horror")?.contents == ours.customList(named: "Space horror")?.contents)
      #expect(
        theirs.fanClub == ours.fanClub && theirs.filters == ours.filters
          && theirs.customLists.count == ours.customLists.count)
    }
    #expect(await box.importing(["films.\(format)": text])["changes"] as? [String] == [])
  }

  @Test func `no cell of a CSV runs as a formula`() async throws {
    await fill()
    await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out")
    for text in [await box.ok("export", "--format", "csv").out, try box.read("out/watched.csv")] {
      var reader = CSVReader(Array(text.utf8), separator: 0x2c)
      #expect(
        try !reader.records(upTo: 99).flatMap(\.fields).contains { $0.first.map("=+-@".contains) == true }
          && text.contains("=cmd"))
    }
  }

  @Test func `the files for Letterboxd are split at its limit, with a report of what they lack`() async throws {
    await fill()
    for day in 1...3 {
      await box.ok("watch", "Heat", "--on", "2020-01-0\(day)", "--note", String(repeating: "long ", count: 80_000))
    }
    let report = await box.ok("export", "--format", "letterboxd", "--output", box.home + "/out", "--json").object
    #expect(
      Set(Files.names(in: box.home + "/out")).isSuperset(of: [
        "diary.part1.csv", "diary.part2.csv", "list-space-horror.csv", "watched.csv", "watchlist.csv",
      ]))
    #expect(
      try (1...2).allSatisfy {
        try box.read("out/diary.part\($0).csv").utf8.count < 1_000_000
          && box.read("out/diary.part\($0).csv").hasPrefix("tmdbID,")
      })
    #expect((report["left_out"] as? [String])?.first?.hasPrefix("2 undated reviews' years or tags") == true)
  }

  @Test func `a backup restores to an equal collection, offline, and what it replaces is kept`() async throws {
    await fill()
    await box.importing(["watchlist.csv": watchedHeader + ",Brick,2005,"])
    let backup = box.home + "/backup.json"
    await box.ok("backup", backup)
    #expect(try !box.read("backup.json").contains(FakeTMDB.token))
    let other = Sandbox(token: nil)
    await other.ok("list", "add", "Old", "Jaws")
    let old = try other.state()
    let copy = try #require(await other.ok("restore", backup, "--json").object["copy"] as? String)
    #expect(try other.state() == box.state())
    #expect(await other.ok("show", "Alien", "--json").out == box.ok("show", "Alien", "--json").out)
    #expect(await other.ok("list", "add", "x", "New", "--local").ids == ["local:4"])
    await other.ok("restore", copy)
    #expect(try other.state() == old)
  }

  @Test(arguments: [
    ("\"version\":\(Formats.backup)", "\"version\":99"), ("\"records\"", "\"x\""),
    ("\"movie\":\"tmdb:348\"", "\"movie\":\"tmdb:5\""),
    ("\"state\":{", ""),
  ])
  func `a backup that is newer, damaged or not whole changes nothing`(old: String, new: String) async throws {
    await box.ok("list", "add", "Space", "Alien")
    let before = try box.state()
    let text = await box.ok("backup", "-").out
    #expect(
      await box.run(
        "restore",
        box.write("bad.json", text.replacing(old, with: new))
      ).code == 1)
    #expect(try box.state() == before)
    #expect(await box.run("backup", box.libraryPath).code == 2)
  }

  @Test(arguments: 1...5 * effort)
  func `whatever is imported, edited and matched, the state stays valid and a repeat changes nothing`(seed: Int)
    async throws
  {
    var random = Seeded(seed)
    let names = ["Alien,1979", "Heat,1995", "Heat,1996", "Nowhere,2000", "Suspiria,"]
    for _ in 0..<8 {
      let diary = (0..<random.number(0...5)).map { _ in
        ",\(random.pick(names)),,\(random.number(1...5)),,,2020-01-0\(random.number(1...2))\n"
      }
      let files: KeyValuePairs = [
        "diary.csv": diaryHeader + diary.joined(),
        "watchlist.csv": watchedHeader + names.filter { _ in random.chance(2) }.map { ",\($0),\n" }.joined(),
      ]
      await box.importing(files)
      let film = random.pick(["tmdb:348", "tmdb:949", "local:1", "local:2"])
      let count = try box.state().records.values.flatMap(\.viewings).compactMap(\.date).uniqued().count
      await box.run("match", film, "--to", random.pick(["tmdb:348", "tmdb:679", "none"]))
      #expect(try box.state().records.values.flatMap(\.viewings).compactMap(\.date).uniqued().count == count)
      await box.run(
        random.pick([
          ["forget", film], ["rate", film, "1"], ["list", "remove", "wishlist", film],
          ["diary", "remove", String(random.number(1...9))],
        ]))
      _ = try box.state()
      #expect(await box.importing(files)["changes"] as? [String] == [])
    }
  }
}
