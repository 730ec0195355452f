import Foundation
import MovieSwiftCore
import Platform
import TerminalKit
import Testing

@testable import TestSupport

struct BrowsingTests {
  let box = Sandbox()

  @Test func `one request fills a film's page and all its parts`() async {
    let page = await box.run(["show", "tmdb:348"], columns: 120).out
    for fact in [
      "Alien", "1979 · 1h 57m · R · Horror", "A tagline.", "The story of Alien.", "Ridley Scott", "Ann Actor",
      "monster",
    ] {
      #expect(page.contains(fact))
    }
    #expect(await box.ok("show", "tmdb:348", "--reviews").rows[0][3] == #"So good & tense.\n\nSee it."#)
    #expect(await box.ok("show", "tmdb:348", "--cast").titles == ["Ann Actor", "Ridley Scott"])
    #expect(await box.ok("show", "tmdb:348", "--videos").out.contains("youtube.com/watch?v=k348"))
    let offers = await box.ok("show", "tmdb:348", "--where")
    #expect(offers.rows == [["stream", "Netflix", "US"]] && offers.err.contains("JustWatch"))
    #expect(box.tmdb.apiRequests.map(\.path) == ["/3/movie/348", "/3/configuration"])
  }

  static let pages = [
    "show Alien", "show Alien --images", "browse popular", "browse trending", "browse upcoming", "browse genre horror",
    "browse keyword monster",
    "browse people", "similar Alien", "similar Alien --recommended", "series Alien", "person kubrick",
    "search kubrick --people", "search monster --keywords",
  ]

  @Test(arguments: pages)
  func `a page seen once needs no request while fresh, and opens offline with its age`(line: String) async {
    let words = line.components(separatedBy: " ")
    let first = await box.run(words)
    box.tmdb.server.forgetRequests()
    #expect(await box.run(words).out == first.out && box.tmdb.server.requests.isEmpty && !first.out.isEmpty)
    box.now += .days(9)
    let offline = await box.run(words + ["--offline"])
    #expect(offline.out == first.out && offline.err.contains("9 days ago"), "\(offline.err)")
    box.tmdb.intercept { _ in .hangUp }
    #expect(await box.run(words).out == first.out)
    #expect(await box.run(words + ["--online"]).code == 4)
  }

  @Test(
    arguments: pages + [
      "list show x", "list show x --posters", "list", "diary", "history", "follow", "stats", "recommend", "pick list:x",
      "--help", "help all",
    ],
    [60, 80, 120])
  func `every page fits the terminal`(line: String, width: Int) async {
    await box.ok(
      "list", "add", "x", "Spirited Away", "Alien",
      "A 🎃 title that goes on and on, far past what any column could hold", "--local")
    await box.ok("watch", "local:3", "--note", String(repeating: "千と千尋 ", count: 40), "--tag", "a,b", "--rating", "4.5")
    let output = await box.run(
      line.components(separatedBy: " ").map { $0 == "Alien" ? "tmdb:348" : $0 }, columns: width)
    #expect(
      output.code == 0
        && (output.lines + output.err.components(separatedBy: "\n")).allSatisfy {
          $0.cellWidth <= width || $0.hasPrefix("  movies")
        })
  }

  @Test func `in another language, an empty overview is shown in English and the images are still listed`() async {
    await box.ok("config", "language", "de")
    #expect(await box.ok("show", "tmdb:348", "--json").object["overview"] as? String == "The story of Alien.")
    #expect(await box.ok("search", "heat", "--json").objects[0]["overview"] as? String == "The story of Heat.")
    #expect(await box.ok("show", "tmdb:348", "--images").rows.count == 1)
    #expect(box.tmdb.apiRequests[0].query["language"] == "de")
  }

  @Test func `with a region set, a film keeps its primary year`() async {
    await box.ok("config", "region", "gb")
    #expect(await box.ok("search", "heat").rows[0][2] == "1995")
    #expect(await box.ok("browse", "now-playing").rows.prefix(2).map { $0[2] } == ["1979", "1986"])
    #expect(box.tmdb.apiRequests.contains { $0.query["region"] == "GB" })
  }

  @Test func `paging stops at page 500 and says so, and repeats are dropped`() async {
    box.tmdb.intercept { request in
      .json(["results": [1, Int(request.query["page"]!)!].map { ["id": $0, "title": "Film"] }, "total_pages": 58_322])
    }
    let output = await box.ok("browse", "popular", "--page", "498", "--limit", "100")
    #expect(output.ids == ["tmdb:1", "tmdb:498", "tmdb:499", "tmdb:500"] && output.err.contains("500 pages"))
  }

  @Test func `a person's page counts what is seen, and the fan club shows what is coming`() async {
    box.tmdb.films.withLock {
      $0.append(FakeFilm(id: 5, title: "Napoleon", date: "2031-01-01", director: "Stanley Kubrick"))
    }
    await box.ok("rate", "The Shining", "5")
    #expect(await box.run(["person", "kubrick"], columns: 80).out.contains("seen 1 of 4"))
    #expect(
      await box.ok("person", "Stanley", "Kubrick", "--offline").rows[1].suffix(2) == ["seen", "Director, Writer"])
    await box.ok("follow", "kubrick")
    #expect(await box.ok("follow", "--offline").rows.map(\.last) == ["Napoleon (2031)"])
    #expect(await box.run("follow", "m").code == 5)
    await box.ok("unfollow", "kubrick")
    #expect(await box.run("unfollow", "kubrick").code == 3)
  }

  @Test func `the deck holds only unseen films that fit, and its keys decide and undo`() async throws {
    await box.ok("rate", "Alien", "5")
    let dealt = await box.ok("discover", "--genre", "horror", "--year", "1970..1989", "--save", "Old")
    #expect(Set(dealt.titles) == ["Suspiria", "The Shining"])
    #expect(await Set(box.ok("discover", "--filter", "old", "--offline").titles) == Set(dealt.titles))
    await box.run(["discover", "--filter", "old"], columns: 80, answers: ["w", "u", "s", "x", "w"])
    let state = try box.state()
    #expect(
      state.wishlist.entries.count == 1 && state.seen.entries.count == 2
        && !state.seen.contains(state.wishlist.movies[0]))
  }

  @Test func `refresh keeps and flags a film that TMDB dropped, and goes on where it stopped`() async throws {
    await box.ok("list", "add", "x", "Alien", "Aliens", "Heat")
    box.now += 60
    box.tmdb.films.withLock { films in
      films.removeAll { $0.id == 679 }
      films[0].runtime = 116
    }
    box.tmdb.intercept { $0.path == "/3/movie/949" ? FakeTMDB.refusal(422, 5) : nil }
    let first = await box.run("refresh")
    #expect(first.code == 4 && first.err.contains(/Aliens.* is no longer at TMDB/))
    box.tmdb.intercept { _ in nil }
    box.tmdb.server.forgetRequests()
    await box.ok("refresh")
    #expect(
      !box.tmdb.apiRequests.contains { $0.path == "/3/movie/348" }
        && box.tmdb.apiRequests.contains { $0.path == "/3/movie/949" })
    #expect(await box.ok("list", "show", "x").rows.map { $0[4] } == ["116", "137", "170"])
    #expect(await box.ok("show", "Aliens", "--json").object["gone"] as? Bool == true)
  }

  @Test func `a dropped film stays gone though its IMDb id and a search still lead to it`() async {
    await box.ok("list", "add", "x", "Cats & Dogs")
    await box.ok("cache", "clear")
    box.tmdb.intercept { $0.path == "/3/movie/10992" ? FakeTMDB.refusal(404, 34) : nil }
    let output = await box.ok("refresh")
    #expect(output.err.contains(/Cats & Dogs.* is no longer at TMDB/))
    #expect(!output.err.contains("movies match"))
    await box.ok("search", "cats")
    #expect(await box.ok("find", "is:gone").ids == ["tmdb:10992"])
  }

  @Test func `a dropped film whose IMDb id has moved is pointed to its successor`() async {
    await box.ok("list", "add", "x", "Cats & Dogs")
    box.now += 60
    box.tmdb.films.withLock { $0.removeAll { $0.id == 10992 } }
    box.tmdb.intercept { $0.path == "/3/movie/tt9010992" ? .json(["id": 5, "title": "Cats & Dogs"]) : nil }
    #expect(await box.ok("refresh").err.contains("movies match tmdb:10992 --to tmdb:5"))
  }

  @Test func `after six months strays are dropped and the collection is fetched again`() async {
    await box.ok("list", "add", "x", "Brick")
    await box.ok("show", "Cats & Dogs")
    box.now += .days(181)
    #expect(await box.ok("search", "cats", "--offline").ids == [])
    #expect(await box.ok("cache", "--json").object["pages"] as? Int == 2)
    #expect(await box.ok("show", "Brick", "--offline").err.contains("6 months ago"))
    await box.ok("browse", "people")
    #expect(await box.ok("show", "Brick", "--offline").err.contains("0 seconds ago"))
  }

  @Test func `the cap and pruning spare the collection, and clearing keeps the user's record`() async throws {
    await box.ok("watch", "Brick", "--rating", "4")
    await box.ok("config", "poster-cache", "0")
    await box.ok("poster", "Heat", "--path")
    await box.ok("poster", "Aliens", "--path")
    #expect(Files.names(in: box.postersPath) == ["p679.jpg", "p9270.jpg"])
    await box.ok("cache", "prune")
    #expect(Files.names(in: box.postersPath) == ["p9270.jpg"])
    let before = try box.state()
    await box.ok("cache", "clear")
    #expect(try box.state() == before && Files.names(in: box.postersPath) == [])
    let film = await box.ok("show", "Brick", "--offline", "--json").object
    #expect(film["year"] as? Int == 2006 && film["imdb_id"] as? String == "tt9009270" && film["overview"] is NSNull)
    #expect(await box.ok("refresh", "--posters", "--json").object["posters"] as? Int == 1)
  }

  @Test(arguments: [
    (["TERM": "xterm-kitty"], "\u{1b}_Ga=T,q=2"), (["TERM_PROGRAM": "iTerm.app"], "\u{1b}]1337;File="),
    (["TERM": "foot"], "\u{1b}P"),
    (["TERM": "xterm-kitty", "TMUX": "1"], ";48;5;"), (["COLORTERM": "truecolor"], ";48;2;"),
  ])
  func `a poster is drawn as the terminal can, and never in a pipe`(terminal: [String: String], sign: String) async {
    box.environment.merge(terminal.merging(["NO_COLOR": ""]) { $1 }) { $1 }
    #expect(await box.run(["show", "Alien"], columns: 80).out.contains(sign))
    #expect(await !box.ok("show", "Alien", "--color", "always").out.contains(sign))
  }

  @Test func `a broken picture gets a placeholder`() async {
    box.write(".cache/movies/posters/p348.jpg", samplePoster.prefix(samplePoster.count - 100))
    #expect(await box.run(["show", "Alien"], columns: 80).out.contains("╭──"))
  }

  @Test func `the sample settings are valid`() async throws {
    box.write(
      ".config/movies/config.json", try Data(contentsOf: fixtures.appending(path: "../../Config/config.sample.json"))
    )
    #expect(await box.ok("config", "services").out == "Netflix, MUBI\n")
  }

  @Test func `a misspelt service is pointed out`() async {
    #expect(await box.ok("config", "services", "mubi,Netflx").err.hasSuffix("called “Netflx”. Did you mean Netflix?\n"))
    #expect(await box.ok("config", "services", "mubi").err == "Set services to mubi.\n")
  }

  @Test func `the way to a token is told once`() async {
    let output = await Sandbox(token: nil).run("show", "Alien", "--cast")
    #expect(output.code == 4 && output.err.ranges(of: "auth login").count == 1, "\(output.err)")
  }

  @Test func `a search takes any name of a film`() async {
    for name in ["tmdb:348", "tt9000348", "Alien (1979)"] { #expect(await box.ok("search", name).ids == ["tmdb:348"]) }
    #expect(await box.ok("search", "tmdb:5").ids.isEmpty)
  }

  @Test func `saved filters are listed and removed`() async {
    await box.ok("discover", "--genre", "horror", "--year", "1970s", "--save", "Vintage")
    #expect(await box.ok("discover", "filters").rows == [["Vintage", "Horror", "1970", "1979", ""]])
    await box.ok("discover", "filters", "remove", "vintage")
    #expect(await box.ok("discover", "filters").rows.isEmpty)
    #expect(await box.run("discover", "--genre", "horror", "--genre", "war").code == 2)
  }
}
