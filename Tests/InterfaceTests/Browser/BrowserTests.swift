import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct BrowserTests {
  let box = Sandbox()

  func filled() async -> Sandbox {
    await box.ok("list", "add", "wishlist", "Alien", "Spirited Away", "Barry Lyndon", "Amélie", "Heat")
    await box.ok("list", "add", "Space horror", "Alien", "Aliens")
    await box.ok("list", "create", "Short", "--query", "runtime:..100")
    await box.ok("watch", "The Shining", "--on", "2026-03-01", "--rating", "4.5", "--like", "--note", "All work")
    await box.ok("rate", "Alien", "5")
    return box
  }

  @Test func `each screen looks as it did, at every size`() async throws {
    let driver = try await Driver(filled())
    var frames = ""
    let steps: [(Int, Int, [Any])] = [
      (60, 15, []), (80, 24, []), (180, 30, ["j"]), (80, 24, ["p"]), (80, 24, ["p", "a"]),
      (80, 24, [Key.escape, "k", Key.enter]), (80, 24, ["c", Key.enter]),
      (80, 24, ["?"]), (120, 20, ["x", Key.tab, "j"]), (120, 24, ["jjjj"]), (80, 15, ["/", Key.paste("yeer:1")]),
      (80, 24, [Key.escape, ":space", Key.enter, "Mj"]), (140, 40, [Key.escape, "p"]),
      (80, 24, ["pd", "Cold.", Key.enter, Key.enter, "And long.", Key.tab, Key.right, Key.tab, "last friday"]),
      (80, 24, [Key.escape, ":home", Key.enter]),
    ]
    for (columns, rows, keys) in steps {
      try driver.browser.store.dispatch(.resized(TerminalSize(columns: columns, rows: rows)))
      for key in keys { try await driver.press(key) }
      frames += "== \(columns)x\(rows)\n" + driver.screen
    }
    try expectGolden(
      frames + "== empty\n"
        + (await Driver(Sandbox(token: nil), size: TerminalSize(columns: 80, rows: 24), staysOnHome: true).screen),
      "frames.txt")
  }

  @Test func `one key acts on the selected films, as one step for undo`() async throws {
    let driver = try await Driver(filled())
    try await driver.press(
      "j", "  ", "r", "4", Key.enter, "G", "K", "L", "d", "Loud", Key.control("s"), "g", "a", "Anime", Key.enter)
    var state = try box.state()
    #expect([129, 3175].map { state.records[.tmdb($0)]?.rating?.stars } == [4, 4] && state.liked.contains(.tmdb(949)))
    #expect(
      state.records[.tmdb(949)]?.viewings.map(\.note) == ["Loud"]
        && state.customList(named: "Anime")?.contents.movies == [alien.id])
    try await driver.press("uu")
    state = try box.state()
    #expect(state.wishlist.movies.suffix(2) == [.tmdb(949), .tmdb(194)] && state.customList(named: "Anime") == nil)
  }

  @Test func `it goes on reading while a change waits for another process`() async throws {
    let driver = try await Driver(filled())
    let other = try Database(path: box.libraryPath)
    try other.script("BEGIN IMMEDIATE")
    try driver.browser.store.dispatch(.pressed(.character("L")))
    for key in [Key.character("/"), .paste("title:heat")] { try driver.browser.store.dispatch(.pressed(key)) }
    await driver.wait { $0.page.content.value?.films.map(\.title) == ["Heat"] }
    #expect(driver.state.jobs.count == 1)

    try other.script("COMMIT")
    await driver.settle()
    #expect(try box.state().liked.contains(alien.id))
  }

  @Test func `in the diary the keys act on viewings`() async throws {
    for year in ["2020", "2021", "2022"] { await box.ok("watch", "Heat", "--on", year) }
    let driver = try await Driver(box)
    let viewings = { try box.state().records[.tmdb(949)]!.viewings }
    try await driver.press(Key.tab, "j", Key.tab, "  x")
    #expect(try viewings().map(\.date?.year) == [2020])
    try await driver.press("E", "Long", Key.tab, "11", Key.enter)
    #expect(driver.screen.contains("is no rating") && driver.screen.contains("Long"))
    try await driver.press(Key.backspace, Key.enter, "d", Key.tab, Key.tab, "2019-05", Key.enter)
    #expect(
      try viewings().map { "\($0.date!) \($0.note ?? "") \($0.rating?.stars ?? 0)" } == [
        "2019-05  0.0", "2020 Long 1.0",
      ])
    try await driver.press("Ax")
    #expect(try viewings().isEmpty)
  }

  @Test func `in the side bar the keys act on the list`() async throws {
    let driver = try await Driver(filled())
    let before = try box.state()
    try await driver.press(Key.tab, "x", "jjjjjjjj", "x", Key.escape)
    #expect(try box.state() == before)
    try await driver.press("r", Key.control("u"), "Short", Key.enter)
    #expect(driver.screen.contains("You already have a list named"))
    try await driver.press("s", Key.enter)
    #expect(try box.state().customList(named: "Shorts")?.contents.movies.count == 2)
    try await driver.press("x", Key.enter)
    #expect(try box.state().customList(named: "Shorts") == nil)
  }

  @Test func `the film of just that title comes before those that mention it`() async throws {
    await box.ok("watch", "Alien", "--note", "In the heat")
    let driver = try await Driver(box)
    try await driver.press(Key.paste("heat"), Key.enter, "E", "Soon", Key.control("s"))
    #expect((0..<2).map { driver.state.page.row($0)?.id.tmdbID } == [949, 348])
    #expect(try box.state().records[.tmdb(949)]?.note == "Soon")
  }

  @Test func `going back restores the place`() async throws {
    let driver = try await Driver(filled())
    try await driver.press("jj")
    let before = driver.screen
    try await driver.press(Key.enter, "c", Key.enter, "j", "m", "jjj", "v")
    #expect(driver.screen.contains("So good & tense."))
    for _ in 0..<5 { try await driver.press(Key.escape) }
    #expect(driver.screen == before)
  }

  @Test func `a stale answer never replaces a newer one`() {
    var state = BrowserState.blank
    for key in "/al" { state = browserReducer(state: state, action: .pressed(.character(key))) }
    let stale = state.pageRequest
    state = browserReducer(state: state, action: .pressed(.character("x")))
    let rows = [FilmRow(Movie(alien))]
    #expect(
      browserReducer(state: state, action: .remoteLoaded(stale, Answer(result: .success(Findings(films: rows)))))
        == state)
    #expect(
      browserReducer(state: state, action: .pageLoaded(stale, Answer(result: .success(Content(films: rows))))) == state)
    #expect(
      browserReducer(
        state: state, action: .remoteLoaded(state.pageRequest, Answer(result: .success(Findings(films: rows))))
      ).page.count
        == 1)
  }

  @Test func `a search shows the collection first, and a paste is never commands`() async throws {
    let driver = try await Driver(filled())
    try await driver.press(Key.paste("alien"))
    #expect((0..<driver.state.page.count).map { driver.state.page.row($0)?.id.tmdbID } == [348, 679, 900_001, 900_002])
    #expect(box.tmdb.apiRequests.last?.query["query"] == "alien" && driver.state.page.localCount == 2)
  }

  @Test func `a pane that fails says so, and can be tried again`() async throws {
    let driver = try await Driver(filled())
    box.tmdb.intercept { _ in .hangUp }
    try await driver.press("m")
    #expect(driver.screen.contains("can't be reached") && driver.screen.contains("R try again"))
    box.tmdb.intercept { _ in nil }
    try await driver.press("R")
    #expect(driver.screen.contains("Suspiria"))
  }

  @Test func `the deck and the review of matches are screens too`() async throws {
    await box.importing(["seen.txt": "Suspiria"])
    let driver = try await Driver(box)
    await driver.wait { $0.sidebar.toCheck == 1 }
    try await driver.press(Key.click(column: 3, row: 9), Key.enter, "j", Key.enter)
    #expect(try box.state().seen.movies == [.tmdb(361_292)])
    await driver.wait { $0.sidebar.toCheck == 0 }
    try await driver.press(Key.click(column: 3, row: 13), "ws u")
    #expect(
      try box.state().wishlist.movies == [alien.id] && box.state().seen.contains(aliens.id)
        && driver.screen.contains("3/22"))
  }

  @Test func `a trailer's address reaches the browser as one argument`() async throws {
    box.environment["BROWSER"] = "echo >\(box.home)/opened"
    box.tmdb.intercept {
      $0.path == "/3/movie/5"
        ? .json([
          "id": 5, "title": "Sly",
          "videos": ["results": [["name": "", "key": "$(x);y", "site": "YouTube", "type": "Trailer"]]],
        ]) : nil
    }
    await box.ok("list", "add", "wishlist", "tmdb:5")
    await box.shell("mkfifo opened")
    let driver = try await Driver(box)
    try await driver.press("t")
    #expect(await box.shell("cat opened").out == "https://www.youtube.com/watch?v=%24%28x%29%3By\n")
  }

  @Test(arguments: 1...3 * effort)
  func `any keys at any size give a frame that fits`(seed: Int) {
    var (random, state) = (Seeded(seed), BrowserState.blank)
    let keys = Binding.all.flatMap(\.keys) + [.control("s"), .control("x")]
    for _ in 0..<400 {
      let films = (0..<random.number(0...30)).map { FilmRow(Movie(id: .tmdb($0 + 1), title: random.text(upTo: 30))) }
      let (column, row) = (random.number(-1...90), random.number(-1...30))
      let actions: [BrowserAction] = [
        .resized(TerminalSize(columns: random.number(1...200), rows: random.number(1...60))),
        .pressed(.click(column: column, row: row)), .pressed(.paste(random.text())),
        .pressed(.wheel(by: 1, column: column, row: row)),
        .pageLoaded(state.pageRequest, Answer(result: .success(Content(films: films)))), .pressed(.escape),
      ]
      state = browserReducer(
        state: state, action: random.chance(3) ? random.pick(actions) : .pressed(random.pick(keys)))
      let lines = frame(of: state).lines
      #expect(
        lines.allSatisfy { $0.width <= max(2, state.size.columns) }
          && (lines.count == state.size.rows || state.size.columns < 40 || state.size.rows < 8))
    }
  }
}
