import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

extension Sandbox {
  /// Imports one file, or with several a folder of just those, and returns the JSON report.
  @discardableResult
  func importing(
    _ files: KeyValuePairs<String, String>, _ flags: String..., sourceLocation: SourceLocation = #_sourceLocation
  ) async -> [String: Any] {
    let folder = UUID().uuidString
    let paths = files.map { write("\(folder)/\($0)", $1) }
    let output = await run(["import", paths.count == 1 ? paths[0] : "\(home)/\(folder)", "--json"] + flags)
    #expect(output.code == 0, "\(output.err)", sourceLocation: sourceLocation)
    return output.object
  }

  func ids(on list: String) async -> [String] { await ok("list", "show", list).ids }
}

extension [String: Any] {
  var counts: [Int?] { ["rows", "matched", "unmatched", "not_asked"].map { self[$0] as? Int } }
  var skips: [String] { (self["skipped"] as? [[String: Any]] ?? []).map { "\($0["line"]!): \($0["reason"]!)" } }
  var conflicts: [String] { (self["conflicts"] as? [[String: Any]] ?? []).map { $0["message"] as! String } }
  var warnings: String { (self["warnings"] as? [String] ?? []).joined() }
}

struct MatchingTests {
  let box = Sandbox()

  @Test(arguments: [
    ("Brick,2005", ["tmdb:9270"]), ("Ex Machina,2014\nEx Machina,2015", ["tmdb:264660"]),
    ("The Mummy,1932", ["tmdb:15849"]),
    ("Cats and Dogs,2001", ["tmdb:10992"]), ("千と千尋の神隠し,2001", ["tmdb:129"]), ("Oceans 11,2001", ["tmdb:161"]),
    ("Cats &amp; Dogs,2001", ["tmdb:10992"]), ("Heat: The Making,1995", ["local:1"]), ("Godfather,1972", ["tmdb:238"]),
    ("Heat,1986", ["local:1"]), ("Spirited,2001", ["local:1"]), ("Suspiria,", ["local:1"]), ("Alien,", ["tmdb:348"]),
  ])
  func `a row gets its film, or none`(rows: String, ids: [String]) async {
    await box.importing(["seen.csv": "Title,Year\n" + rows])
    #expect(await box.ids(on: "seen") == ids)
  }

  @Test func `the exact title wins from the seventh place, and another title counts`() async {
    box.tmdb.films.withLock { films in
      films += (1...6).map { FakeFilm(id: $0, title: "House of \($0)", date: "1977-01-01", votes: 9000) }
      films += [
        FakeFilm(id: 25623, title: "House", date: "1977-07-30", votes: 5),
        FakeFilm(id: 9, title: "Se7en", date: "1995-09-22", others: ["Seven"]),
      ]
    }
    await box.importing(["seen.csv": "Title,Year\nHouse,1977\nSeven,1995"])
    #expect(await box.ids(on: "seen") == ["tmdb:25623", "tmdb:9"])
  }

  @Test func `a director tells namesakes of one year apart`() async {
    box.tmdb.films.withLock {
      $0.append(FakeFilm(id: 9, title: "Heat", date: "1995-01-01", votes: 2, director: "Ann Other"))
    }
    await box.importing(["seen.csv": "Title,Year,Directors\nHeat,1995,Ann Other\nAlien,1979,Nobody Known"])
    #expect(await box.ids(on: "seen") == ["tmdb:9", "local:1"])
  }

  @Test func `two addresses are two films, and at most one gets the id`() async {
    await box.importing([
      "watched.csv": watchedHeader
        + ",Heat,1996,https://boxd.it/a\n,Heat,1995,https://boxd.it/b\n,Brick,2006,https://boxd.it/c\n,Brick,2006,https://boxd.it/d"
    ])
    #expect(await box.ids(on: "seen") == ["local:1", "tmdb:949", "local:2", "local:3"])
    await box.ok("match")
    #expect(await box.ids(on: "seen").count == 4)
  }

  @Test func `an IMDb id that TMDB doesn't know is kept, and a namesake with another is no match`() async {
    await box.importing(["ratings.csv": "Const,Your Rating,Title,Title Type,Year\ntt1234567,8,Heat,movie,1995"])
    let film = await box.ok("list", "show", "seen", "--json").objects[0]
    #expect(
      film["id"] as? String == "local:1" && film["imdb_id"] as? String == "tt1234567" && film["rating"] as? Int == 4)
  }

  @Test func `television is reported and never searched for, in any language`() async {
    let report = await box.importing([
      "ratings.csv": """
      Const,Your Rating,Title,Title Type,Year
      tt2471500,9,Peaky Blinders: Episode #1.1,TV Episode,2013
      tt0903747,9,Breaking Bad,Сериал,2008
      tt9000348,9,Alien,movie,1979
      tt9000679,9,Aliens,Movie,1986
      tt9000949,9,Heat,Feature Film,1995
      tt9009270,9,Brick,Film,2005
      """
    ])
    #expect(report.counts == [6, 4, 0, 0] && report.skips == ["2: television", "3: television"])
    #expect(!box.tmdb.apiRequests.contains { $0.path.contains("search") || $0.path.contains("tt2471500") })
  }

  @Test func `a dry run changes nothing, and the real one asks nothing again`() async throws {
    let files: KeyValuePairs = ["seen.csv": "Title,Year,tmdbID\nHeat,1995,\nNo Such Film,2001,\n,,348"]
    #expect(await box.importing(files, "--dry-run").counts == [3, 2, 1, 0])
    #expect(try box.state() == MoviesState() && box.tmdb.apiRequests.count == 5)
    await box.importing(files)
    #expect(box.tmdb.apiRequests.count == 5 && box.tmdb.pictureRequests.isEmpty)
  }

  @Test func `with no network the import completes, and match links it later without losing either twin's data`()
    async throws
  {
    await box.ok("watch", "tmdb:9270", "--on", "2020-01-01", "--rating", "2", "--note", "Mine")
    await box.ok("cache", "clear")
    let files: KeyValuePairs = [
      "diary.csv": diaryHeader + ",Brick,2005,,4,,noir,2021-02-03\n,Cats & Dogs,2001,,,,,2021-02-04"
    ]
    #expect(await box.importing(files, "--offline").counts == [2, 0, 2, 2])
    await box.ok("list", "add", "Noir", "Heat", "local:1", "Alien")
    #expect(await box.run("match", "--offline").code == 4)
    await box.ok("match")
    let brick = await box.ok("show", "local:1", "--json").object
    #expect(brick["id"] as? String == "tmdb:9270" && (brick["viewings"] as? [Any])?.count == 2)
    #expect(brick["rating"] as? Int == 2 && brick["note"] as? String == "Also rated 4 stars, as Brick (2005).")
    #expect(await box.ids(on: "Noir") == ["tmdb:949", "tmdb:9270", "tmdb:348"])
    #expect(try box.state().records.keys.allSatisfy { $0.tmdbID != nil })
    #expect(await box.importing(files)["changed"] as? Bool == false)
  }

  @Test func `a doubtful film is a question, and the answer is remembered`() async {
    await box.importing(["seen.txt": "Suspiria\nThe Mummy (1933)\nAlien Orch"])
    #expect(
      await box.ok("match").rows.prefix(2).map { $0.suffix(2) } == [
        ["1977", "Dario Argento"], ["2018", "Luca Guadagnino"],
      ])
    await box.run(["match"], columns: 80, answers: ["2", "n"])
    #expect(await box.ok("match").out == "")
    await box.importing(["watchlist.csv": watchedHeader + ",Suspiria,,"])
    #expect(await box.ids(on: "wishlist") == ["tmdb:361292"])
  }

  @Test(arguments: ["tmdb:564", "none"])
  func `a correction moves only what came from the mismatched rows`(target: String) async throws {
    await box.ok("watch", "tmdb:15849", "--on", "2001-01-01", "--like")
    let files: KeyValuePairs = [
      "diary.csv": diaryHeader + ",The Mummy,1932,,3,,,2020-05-05", "watchlist.csv": watchedHeader + ",The Mummy,1932,",
    ]
    await box.importing(files)
    await box.ok("diary", "edit", "2", "--note", "Edited")
    await box.ok("match", "tmdb:15849", "--to", target)
    let state = try box.state()
    let (old, new) = (MovieID.tmdb(15849), MovieID(target) ?? .local(1))
    #expect(
      state.records[old]?.viewings.map(\.id) == [1] && state.records[old]?.rating == nil && state.liked.movies == [old])
    #expect(state.records[new]?.viewings.map(\.note) == ["Edited"] && state.records[new]?.rating?.stars == 3)
    #expect(state.wishlist.movies == [new] && Set(state.seen.movies) == [old, new])
    #expect(await box.importing(files)["changed"] as? Bool == false)
  }

  @Test func `a hand-made film that was linked wrongly can be linked again`() async throws {
    await box.ok("rate", "Heat", "5")
    await box.ok("watch", "Home Movie", "--local", "--note", "Ours")
    await box.ok("match", "local:1", "--to", "Heat")
    await box.ok("match", "local:1", "--to", "none")
    let state = try box.state()
    #expect(
      state.records[.local(1)]?.viewings.map(\.note) == ["Ours"] && state.records[.local(1)]?.film.title == "Home Movie"
    )
    #expect(state.records[.tmdb(949)]?.viewings == [] && state.seen.contains(.tmdb(949)) && state.aliases.isEmpty)
  }

  @Test func `requests that fail are asked again while others succeed`() async {
    let count = Shared(0)
    box.tmdb.intercept { _ in
      count.change {
        $0 += 1
        return $0 % 3 == 0 ? TMDBTests.faults[$0 / 3 % 2 * 3] : nil
      }
    }
    let rows = FakeFilm.shelf.filter { $0.date != "" }.map { "\($0.title),\($0.date.prefix(4))" }
    #expect(
      await box.importing(["seen.csv": "Title,Year\n" + rows.joined(separator: "\n")]).counts == [
        rows.count, rows.count, 0, 0,
      ])
  }
}
