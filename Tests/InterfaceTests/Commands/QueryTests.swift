import Foundation
import Testing

@testable import MovieSwiftCore
@testable import MoviesCollection
@testable import TestSupport

struct QueryTests {
  static let filled = Task {
    let box = Sandbox()
    await box.ok("list", "add", "Space horror", "Alien", "Aliens")
    await box.ok(
      "list", "add", "wishlist", "Barry Lyndon", "Spider-Man", "Ocean's Eleven", "8½", "Spirited Away", "The Godfather",
      "Amélie", "Alien Orchard")
    await box.ok("watch", "The Shining", "--on", "2019", "--rating", "5", "--note", "An alien sort of hotel")
    await box.ok("watch", "Paths of Glory", "--on", "2019-05-31", "--rating", "4", "--tag", "Film Club", "--like")
    await box.ok("watch", "Paths of Glory", "--on", "2019-06-01")
    await box.ok("show", "Heat")
    box.environment["MOVIES_TMDB_TOKEN"] = nil
    return box
  }

  @Test(arguments: [
    ("director:kubrick year:1960..1979 not genre:war", "Barry Lyndon"),
    ("alien", "Alien|Alien Orchard|Aliens|The Shining"), ("\"alien sort\"", "The Shining"),
    ("\"sort alien\"", ""), ("spider-man", "Spider-Man"), ("spiderman", "Spider-Man"), ("ocean's", "Ocean's Eleven"),
    ("8½", "8½"), ("AMELIE", "Amélie"),
    ("神隠", "Spirited Away"), ("heat", ""), ("genre:war or genre:horror rating:5", "Paths of Glory|The Shining"),
    ("(genre:war or genre:horror) rating:5", "The Shining"), ("runtime:..90", "Paths of Glory"),
    ("runtime:none", "Alien Orchard"),
    ("title:alien not year:1900..", "Alien Orchard"), ("year:1980s -title:aliens", "The Shining"),
    ("rating:>4", "The Shining"),
    ("watched:2019", "Paths of Glory|The Shining"), ("watched:2019-05", "Paths of Glory"),
    ("watched:2019-01-01..2019-06-30", "Paths of Glory"),
    ("tag:\"film club\"", "Paths of Glory"), ("is:liked", "Paths of Glory"),
    ("list:\"space HORROR\" on:netflix", "Alien"), ("language:japanese", "Spirited Away"),
    ("keyword:monster cast:ann is:unseen", "Alien"), ("score:7.8", "Alien"), ("alien: orchard", "Alien Orchard"),
    ("Alien (1979)", "Alien"), ("tmdb:679 or tt9000348", "Alien|Aliens"), ("tmdb:949", ""), ("god father", ""),
    ("the god father year:1972", "The Godfather"), ("NEAR(a*,^b)", ""), ("'; drop table film", ""),
  ])
  func `a query finds its films, titles first`(query: String, titles: String) async {
    #expect(await Self.filled.value.ok("find", "--query", query).titles.joined(separator: "|") == titles)
  }

  @Test func `a shell argument that starts with a field is one term`() async {
    #expect(await Self.filled.value.ok("find", "list:Space horror", "not", "(", "year:1979)").titles == ["Aliens"])
  }

  @Test(arguments: [
    ("is:seen directr:x", "          ^^^^^^^\nDid you mean director:?"), ("year:19x9", "       ^^^^\n"),
    ("(a or b", "  ^\n"), ("a or", "      ^\n"),
    ("a)", "   ^\n"), ("\"open", "  ^\n"), ("year:1990..1980", "backwards"), ("genre:horor", "Horror"),
    ("rating:9", "up to 5"), ("is:good", "is:seen"),
    (String(repeating: "(", count: 50), "too deep"), (String(repeating: "a ", count: 900), "too large"),
  ])
  func `a bad query gets a caret under the fault`(query: String, sign: String) async {
    let output = await Self.filled.value.run("find", "--query", query)
    #expect(output.code == 2 && output.err.contains(sign), "\(output.err)")
  }

  @Test func `a misspelt title gets a suggestion`() async {
    #expect(await Self.filled.value.ok("find", "godfater").err.contains("“godfather”? That finds The Godfather (1972)"))
  }

  @Test func `in the diary a query is about the viewing`() async {
    #expect(await Self.filled.value.ok("diary", "kubrick", "rating:4").rows.map { $0[3] } == ["2019-05-31"])
  }

  @Test func `any query is answered or refused as bad, and its negation finds the rest`() async throws {
    let finder = Finder(library: try Library(path: await Self.filled.value.libraryPath), settings: Settings()) {
      films, _ in films
    }
    let all = try finder.films(matching: .everything).count
    var random = Seeded(6)
    let pieces =
      QueryField.allCases.map { " \($0.rawValue):" } + [
        " or ", " not ", "(", ")", "\"", "..", "1979", "4", "none", "alien", "seen", "war", " ",
      ]
    var negations = AcceptedInputs()
    for _ in 0..<1500 * effort {
      let text = " " + random.text(from: pieces)  // So that a combining mark has its space in both queries.
      do {
        let count = try finder.films(matching: Query(text)).count
        if let opposite = try negations.read({ try Query("not ( \(text) )") }) {
          #expect(try count + finder.films(matching: opposite).count == all, "\(text.debugDescription)")
        }
      } catch let problem as Problem {
        #expect(problem.kind != .failed, "\(text.debugDescription): \(problem)")
      }
    }
    negations.expect(atLeast: 150)
    let deepest =
      String(repeating: "a or b (", count: Query.deepest - 1) + "watched:2019 on:x"
      + String(repeating: ")", count: Query.deepest - 1)
    #expect(throws: Never.self) { try finder.films(matching: Query(deepest)) }
  }

  @Test func `a smart list is read like any other, follows a rename, and takes no films`() async {
    let box = Sandbox()
    await box.ok("list", "add", "Space", "Alien", "Aliens")
    await box.ok("list", "create", "Short", "--query", "list:space runtime:..120")
    await box.ok("list", "rename", "Space", "The \"Void\"")
    await box.ok("rate", "Alien", "5")
    #expect(await box.ok("list").rows[3].prefix(3) == ["Short", "1", "1"])
    for command in [["list", "show", "Short"], ["find", "list:Short"], ["pick", "list:Short"]] {
      #expect(await box.run(command).ids == ["tmdb:348"])
    }
    #expect(await box.ok("export", "--format", "csv", "--list", "Short").lines.count == 2)
    #expect(await box.run("list", "add", "Short", "Heat").code == 2)
    await box.ok("list", "create", "Outer", "--query", "list:Short")
    #expect(await box.run("list", "edit", "Short", "--query", "list:Outer").err.contains("contain itself"))
    #expect(await box.ok("list", "delete", "The \"Void\"").err.contains("“Short” names"))
    #expect(await box.ok("list", "show", "Outer").ids == [])
  }

  @Test func `pick draws from the wishlist unless a list is named`() async {
    let box = await Self.filled.value
    #expect(await box.ok("pick", "director:kubrick", "--json").object["title"] as? String == "Barry Lyndon")
    #expect(await box.ok("pick", "genre:war", "--json").out == "null\n")
  }

  @Test func `recommendations follow the user's ratings, and say why`() async {
    let box = Sandbox()
    box.tmdb.films.withLock {
      $0 += (1...6).map {
        FakeFilm(id: $0 * 40, title: "Film \($0)", date: "2000-01-01", director: $0 % 2 == 0 ? "Loved" : "Loathed")
      }
    }
    for (film, stars) in [(1, "1"), (2, "5"), (3, "2"), (4, "4")] { await box.ok("rate", "tmdb:\(film * 40)", stars) }
    await box.ok("list", "add", "wishlist", "Home Movie", "tmdb:200", "tmdb:240", "--local")
    #expect(await box.ok("list", "show", "wishlist", "--sort", "taste").titles == ["Film 6", "Film 5", "Home Movie"])
    #expect(
      await box.ok("recommend", "--offline", "--json").objects[0]["reason"] as? String
        == "you gave 2 Loved films 4.5 on average")
    #expect(await box.ok("recommend", "director:scott").titles == ["Alien"])
  }

  @Test func `statistics count viewings, hours, streaks and people`() async throws {
    let library = try Library(path: await Self.filled.value.libraryPath)
    let stats = try Stats(of: library, year: 2019, today: CalendarDate("2019-06-02")!)
    #expect(
      [stats.films, stats.viewings, stats.rewatches, stats.minutes, stats.currentStreak] == [Int]([2, 3, 1, 320, 2]))
    #expect(stats.months.map(\.viewings) == [0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0] && stats.years.map(\.films) == [2])
    #expect(
      stats.directors == [Stats.Tally(name: "Stanley Kubrick", count: 2, average: 4.5)]
        && stats.decades.map(\.name) == ["1950s", "1980s"])
    #expect(
      stats.aboveCrowd.map(\.title) == ["The Shining", "Paths of Glory"]
        && stats.longestStreak?.first.description == "2019-05-31")
    #expect(try Stats(of: library, year: 2020, today: someDay).films == 0)
  }

  @Test func `the year in review holds its posters, and no title acts as markup`() async throws {
    let box = Sandbox()
    await box.ok("watch", "Alien", "--on", "2025-01-01", "--rating", "5")
    await box.ok("watch", "<script>x</script>\"\u{202e}", "--local", "--on", "2025-02", "--like")
    await box.ok("stats", "--year", "2025", "--html", box.home + "/y.html", "--offline")
    let page = try box.read("y.html")
    #expect(page.contains(samplePoster.base64EncodedString()) && page.contains("&#60;script&#62;x"))
    #expect(
      !page.contains("<script") && !page.contains("http:") && !page.contains("https:")
        && !page.unicodeScalars.contains("\u{202e}"))
  }

  @Test func `in the diary a word of a note finds that viewing alone`() async {
    let box = Sandbox()
    await box.ok("watch", "Heat", "--on", "2020", "--note", "At the Café")
    await box.ok("watch", "Heat", "--on", "2021", "--tag", "plane")
    await box.ok("watch", "Heat", "--on", "2022")
    for (query, dates) in [
      ("cafe", ["2020"]), ("heat pla", ["2021"]), ("not \"the cafe\"", ["2022", "2021"]),
      ("mann", ["2022", "2021", "2020"]),
    ] {
      #expect(await box.ok("diary", "--query", query).rows.map { $0[3] } == dates)
    }
  }

  @Test func `a listing in the order of a date shows that date`() async {
    let box = await Self.filled.value
    #expect(await box.run(["find", "kubrick", "--sort", "watched"], columns: 80).out.contains("2019-06-01"))
    #expect(await box.run(["list", "show", "wishlist", "--sort", "release"], columns: 80).out.contains("1975-12-18"))
    #expect(await !box.run(["list", "show", "wishlist"], columns: 80).out.contains("Watched"))
  }
}
