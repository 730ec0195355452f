import CommandKit
import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesCLI
@testable import TestSupport

struct DeeperQueryTests {
  static func sandbox() -> Sandbox {
    let box = Sandbox()
    box.tmdb.films.withLock { films in
      films += [
        FakeFilm(
          id: 2, title: "Orchard", date: "1994-01-01", countries: ["HU", "FR"], studios: ["Salt Works", "Ferry Films"],
          crew: ["Screenplay": "Inés Varga", "Original Music Composer": "Oda Brun"],
          overview: "Two sisters inherit a dead orchard."),
        FakeFilm(
          id: 3, title: "Ferry", date: "1961-01-01", countries: ["KR"],
          crew: ["Director of Photography": "Pal Reti", "Music Editor": "Oda Brun"],
          overview: "A robot and two sisters miss the ferry."),
      ]
    }
    return box
  }

  static let filled = Task {
    let box = sandbox()
    await box.ok("list", "add", "Old", "Heat")
    box.now += 400 * 86_400
    await box.ok("list", "add", "wishlist", "Heat")
    await box.ok("list", "add", "wishlist", "Death Note: L", "--local")
    await box.ok("note", "Heat", "Borrow it from Sam")
    await box.ok("watch", "Orchard", "--on", "2020-01-01", "--rating", "3", "--tag", "Film Club", "--note", "Slow café")
    await box.ok("watch", "Orchard", "--on", "2022-01-01", "--rating", "5", "--tag", "cinema")
    await box.ok("watch", "Ferry", "--on", "2021-01-01", "--rating", "4", "--tag", "Cinema")
    await box.ok("rate", "Alien", "2")
    await box.ok("config", "region", "US")
    await box.ok("config", "services", "mubi,hulu")
    return box
  }

  @Test(arguments: [
    ("country:fr", "Orchard"), ("country:korea or country:Hungary", "Ferry|Orchard"), ("studio:ferry", "Orchard"),
    ("studio:\"works ferry\"", ""), ("writer:\"ines var\"", "Orchard"), ("composer:brun", "Orchard"),
    ("cinematographer:reti", "Ferry"), ("varga", ""), ("is:seen writer:none", "Alien|Ferry"),
    ("is:seen country:none", "Alien"), ("added:2026", "Heat"), ("added:2027-04 is:unseen", "Death Note: L"),
    ("list:wishlist added:2027", "Death Note: L|Heat"), ("added:none", ""), ("note:cafe", "Orchard"),
    ("note:\"from sa\"", "Heat"), ("note:cinema", ""), ("note:none", "Alien|Death Note: L|Ferry"),
    ("is:rewatched", "Orchard"), ("is:reviewed", "Orchard"), ("Death Note: L", "Death Note: L"),
  ])
  func `a field finds its films`(query: String, titles: String) async {
    #expect(await Self.filled.value.ok("find", "--query", query).titles.joined(separator: "|") == titles)
  }

  @Test(arguments: [("country:hungry", "Did you mean Hungary?"), ("added:soon", "added:2024"), ("dp:x", "cinemat")])
  func `a bad value is refused with the way to write it`(query: String, advice: String) async {
    let output = await Self.filled.value.run("find", query)
    #expect(output.code == 2)
    #expect(output.err.contains(advice))
  }

  @Test(arguments: [("note:slow", ["2020"]), ("is:reviewed", ["2020"]), ("is:rewatched", ["2022"])])
  func `in the diary they are about the viewing`(query: String, years: [String]) async {
    #expect(await Self.filled.value.ok("diary", query).rows.map { String($0[3].prefix(4)) } == years)
  }

  @Test(arguments: [
    (Ordering(), [2, 3, 1]), (Ordering(reversed: true), [1, 3, 2]), (Ordering(.rating, limit: 2), [2, 3]),
    (Ordering(.year), [3, 2, 1]), (Ordering(.added), [1, 2, 3]), (Ordering(.watched), [1, 3, 2]),
    (Ordering(.taste, limit: 2), [3, 2]),
  ])
  func `the diary can be sorted`(order: Ordering, ids: [Int]) async throws {
    let library = try Library(path: await Self.filled.value.libraryPath)
    let finder = Finder(library: library, settings: Settings()) { films, _ in films.reversed() }
    #expect(try finder.diary(order: order).map(\.viewing.id) == ids)
  }

  @Test func `films can be sorted by year`() async {
    #expect(await Self.filled.value.ok("find", "is:seen", "--sort", "year").titles == ["Ferry", "Alien", "Orchard"])
  }

  @Test func `films that an earlier release cached are pointed out, until refresh has fetched them`() async throws {
    let box = Sandbox()
    box.tmdb.films.withLock { $0[0].countries = ["GB"] }
    let earlier = try Data(contentsOf: fixtures.appending(path: "formats/2/library.sqlite"))
    box.write(".local/share/movies/library.sqlite", earlier)
    await box.ok("list", "create", "British", "--query", "country:uk")
    for command in [["find", "not", "writer:x"], ["list", "show", "British"], ["diary", "studio:x"], ["stats"]] {
      #expect(await box.run(command).err.contains("until you run `movies refresh`"), "\(command)")
    }
    await box.ok("refresh")
    let found = await box.ok("find", "country:uk")
    #expect(found.titles == ["Alien"])
    #expect(found.err == "")
    await box.ok("doctor")
  }

  @Test(arguments: [
    ("country:hu", [1, 2]), ("tag:cinema", [2, 2]), ("not tag:cinema", [2, 1]), ("rating:5", [1, 2]),
    ("watched:2020", [1, 1]), ("genre:horror", [1, 0]), ("genre:war", [0, 0]),
  ])
  func `statistics count what a query leaves`(query: String, figures: [Int]) async {
    let stats = await Self.filled.value.ok("stats", "--query", query, "--json").object
    #expect([stats["films"] as? Int, stats["viewings"] as? Int] == figures)
  }

  @Test func `statistics show countries and tags`() async {
    let box = await Self.filled.value
    let rows = await box.ok("stats").rows
    #expect(rows.filter { $0[0] == "country" }.map { $0[1] } == ["France", "Hungary", "South Korea"])
    #expect(rows.filter { $0[0] == "tag" } == [["tag", "cinema", "2", "4.5"], ["tag", "Film Club", "1", "3.0"]])
    let page = await box.run(["stats", "--year", "2021", "is:seen"], columns: 80).out
    for text in ["is:seen", "South Korea", "Tags"] { #expect(page.contains(text)) }
  }

  @Test func `the year in review follows the query, and says what its hours leave out`() async throws {
    let box = Sandbox()
    for film in ["Alien Orchard", "Heat"] { await box.ok("watch", film, "--on", "2025", "--like", "--tag", "<i>") }
    await box.ok("stats", "not", "heat<", "--year", "2025", "--html", box.home + "/y.html")
    let page = try box.read("y.html")
    #expect(page.contains("The hours leave out 1 film of unknown length."))
    #expect(!page.contains("Heat"))
    #expect(page.contains("not heat&#60;"))
    #expect(page.contains("&#60;i&#62;"))
  }

  @Test func `a half-remembered plot gets the nearest film on a terminal, and none in a pipe`() async {
    let (box, plot) = (await Self.filled.value, ["find", "robots", "miss", "a", "train"])
    let shown = await box.run(plot, columns: 80).out
    #expect(shown.contains("Ferry"))
    #expect(shown.contains("has “robots” and “miss”"))
    #expect(!shown.contains("Orchard"))
    #expect(await box.run(plot + ["year:1990s"], columns: 80).out == "")
    #expect(await box.run(plot).out == "")
    #expect(await box.run(plot + ["--json"], columns: 80).out == "[]\n")
  }

  @Test func `pick names the service that was asked for`() async {
    let box = await Self.filled.value
    #expect(await box.ok("pick", "on:mine").err.contains("It is on MUBI."))
    #expect(await box.ok("pick", "on:mine", "--json").object["services"] as? [String] == ["MUBI"])
    #expect(await box.ok("pick", "on:mine").rows == box.ok("pick", "heat").rows)
  }

  @Test(arguments: [
    ("find co", ["country:", "composer:"]), ("stats tag:f", ["tag:Film Club"]), ("pick is:rev", ["is:reviewed"]),
    ("find writer:var", ["writer:Varga"]), ("find country:s", ["country:South Korea"]),
    (#"find --query 'is:seen tag:"f"#, [#"is:seen tag:"Film Club""#]), ("person mic", ["Michael Mann"]),
    ("person Oda Br", ["Brun"]), ("person x --role c", ["composer", "cinematographer"]),
  ])
  func `completion offers fields, their values and people`(line: String, offered: [String]) async {
    #expect(await Self.filled.value.run(Shell.command, "fish", "movies " + line).lines == offered)
  }

  @Test func `a tag is completed after the last comma`() async throws {
    let library = try Library(path: await Self.filled.value.libraryPath)
    #expect(try CompletedValue.tags.candidates(for: "plane,fi", in: library).contains("plane,Film Club"))
  }

  @Test func `bash is given only what follows a field's colon`() async {
    let box = await Self.filled.value
    #expect(await box.run(Shell.command, "bash", "movies find ta", "ta").lines == ["tag:"])
    #expect(await box.run(Shell.command, "bash", "movies find tag:f", "f").lines == [#"Film\ Club"#])
  }

  @Test(.needsReferenceData) func `the fields find a film as TMDB really sent it`() async throws {
    let name = "tmdb/recorded/movie_550_append_credits_release_dates_external_ids_keywords_images.2025.json"
    let (box, body) = (Sandbox(), try Data(contentsOf: URL(filePath: Reference.path(name))))
    box.tmdb.intercept { $0.path == "/3/movie/550" ? .body(body) : nil }
    await box.ok("list", "add", "Real", "tmdb:550")
    for query in ["country:usa", "country:germany", "studio:regency", "writer:uhls", "composer:king"] {
      #expect(await box.ok("find", query, "cinematographer:cronenweth").titles == ["Fight Club"], "\(query)")
    }
  }
}
