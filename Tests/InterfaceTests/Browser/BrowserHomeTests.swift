import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

/// The sandbox's day is 15 March 2026.
@Suite(.timeLimit(.minutes(5)))
struct BrowserHomeTests {
  let box = Sandbox()

  func home(of box: Sandbox, rows: Int = 24) async throws -> Driver {
    try await Driver(box, size: TerminalSize(columns: 80, rows: rows), staysOnHome: true)
  }

  func sections(on driver: Driver) -> [HomeContent.Section] {
    driver.state.page.home?.rows.map(\.section).uniqued() ?? []
  }

  func bringViewingsToRate() async {
    await box.ok("source", "add", "file", box.write("log.txt", "2026-03-14 Alien (1979)\n2026-03-13 Heat (1995)\n"))
    await box.ok("sync")
  }

  func lendOverdue(_ films: String...) async {
    for film in films {
      await box.ok("own", film)
      await box.ok("lend", film, "--to", "Sam", "--due", "2026-03-01")
    }
  }

  func filled() async -> Sandbox {
    await bringViewingsToRate()
    await lendOverdue("Jaws")
    await box.ok("list", "add", "wishlist", "Amélie")
    await box.ok("goal", "add", "Weekly", "--count", "52")
    await box.ok("news", "--dry-run")
    return box
  }

  @Test func `the app opens on every section, the most pressing first`() async throws {
    #expect(try await sections(on: home(of: filled())) == [.news, .toRate, .tonight, .goals, .lately])
  }

  @Test func `a section with nothing in it is left out`() async throws {
    await box.ok("watch", "Alien")
    #expect(try await sections(on: home(of: box)) == [.lately])
  }

  @Test func `stars go to the viewing under the cursor, and x skips the next`() async throws {
    await bringViewingsToRate()
    let driver = try await home(of: box)
    try await driver.press("r", "4", Key.enter, "x")
    #expect(try box.state().records[alien.id]?.viewings.map(\.rating) == [Rating(stars: 4)])
    #expect(try box.state().records[.tmdb(949)]?.viewings.map(\.rating) == [nil])
    #expect(sections(on: driver) == [.lately])
  }

  @Test func `stars that another process gave meanwhile are not replaced`() async throws {
    await bringViewingsToRate()
    let driver = try await home(of: box)
    try await driver.press("r", "4")
    try await home(of: box).press("r", "2", Key.enter)
    try await driver.press(Key.enter)
    #expect(try box.state().records[alien.id]?.viewings.map(\.rating) == [Rating(stars: 2)])
  }

  @Test func `only the news that has rows is marked read`() async throws {
    await lendOverdue("Alien", "Aliens", "Heat", "Jaws", "Amélie", "The Shining", "Barry Lyndon")
    await box.ok("news", "--dry-run")
    try await home(of: box).press("N")
    #expect(await box.ok("news").rows.count == 1)
  }

  @Test func `streaming news credits JustWatch`() async throws {
    await box.ok("config", "services", "Netflix")
    await box.ok("list", "add", "wishlist", "Heat")
    box.now += 100
    await box.ok("news")
    box.tmdb.films.withLock { films in
      for index in films.indices where films[index].id == 949 { films[index].offers = ["US": ["Netflix"]] }
    }
    box.now += 100
    await box.ok("news", "--dry-run", "--online")
    var settings = Settings()
    try settings.set(.services, to: "Netflix")
    let screen = try await Driver(box, staysOnHome: true, settings: settings).screen
    #expect(screen.contains("Heat (1995) is now on Netflix."))
    #expect(screen.contains(About.streamingCredit))
  }

  @Test func `the cursor stays on its row when news arrives above it`() async throws {
    await box.ok("watch", "Alien")
    let driver = try await home(of: box)
    await lendOverdue("Jaws")
    await box.ok("news", "--dry-run")
    try driver.browser.store.dispatch(.collectionChanged)
    await driver.settle()
    #expect(sections(on: driver) == [.news, .lately])
    #expect(driver.state.page.film?.title == "Alien")
  }

  @Test func `a short window scrolls to the last row, and a click opens it`() async throws {
    let driver = try await home(of: filled(), rows: 10)
    try await driver.press("G")
    let line = try #require(driver.screen.split(separator: "\n").firstIndex { $0.contains("2026-03-13  Heat") })
    try await driver.press(Key.click(column: 30, row: line))
    #expect(driver.state.page.source.title == "Heat (1995)")
  }

  @Test func `the open app finds news by itself`() async {
    await box.ok("own", "Jaws")
    await box.ok("lend", "Jaws", "--to", "Sam", "--due", "2020-03-01")
    let output = await box.drive(
      "keys movies Enter; see 'was due back'; keys N; gone 'was due back'; keys q; see 'ready>'")
    #expect(output.code == 0, "\(output.out)")
  }

  @Test func `an empty library leads with importing, then logging, then the token`() async throws {
    let screen = try await home(of: Sandbox(token: nil)).screen
    let places = try ["movies import", "log a film", "movies auth login"].map { words in
      try #require(screen.firstRange(of: words)).lowerBound
    }
    #expect(places == places.sorted())
  }

  @Test func `with no token, a film is logged by its title and waits to be matched`() async throws {
    let box = Sandbox(token: nil)
    let driver = try await home(of: box)
    try await driver.press(Key.paste("Low Tide Quartet"))
    #expect(driver.screen.contains("keeps “Low Tide Quartet”"))
    try await driver.press(Key.enter, Key.enter, "log", Key.enter, Key.enter, ":not matched", Key.enter)
    #expect(driver.state.page.row(0)?.title == "Low Tide Quartet")
    #expect(driver.screen.contains("No token"))
    #expect(await box.ok("diary").titles == ["Low Tide Quartet"])
  }

  @Test func `only the matches that the user can settle are to check, and the rest have pages`() async throws {
    await box.importing(["seen.csv": "Title,Year\nThe Mummy,1933\nSuspiria,\nLow Tide Quartet,2024"])
    await box.ok("list", "add", "wishlist", "Heat (1995)", "--local")
    let driver = try await home(of: box)
    func titles(on page: String) async throws -> [String]? {
      try await driver.press(":" + page, Key.enter)
      return driver.state.page.content.value?.films.map(\.title)
    }
    #expect(try await titles(on: "not matched")?.contains("Low Tide Quartet") == true)
    #expect(try await titles(on: "your own") == ["Heat"])
    #expect(try await titles(on: "to check") == ["The Mummy", "Suspiria"])
    await driver.wait { $0.sidebar.toCheck == 2 }
    try await driver.press("y")
    #expect(driver.state.page.film?.title == "Suspiria")
  }

  @Test func `the charts share one row, and C goes to another`() async throws {
    let driver = try await home(of: box)
    try await driver.press(Key.tab, "G", Key.tab, "C", "top", Key.enter)
    #expect(driver.state.page.source == .chart(.topRated))
    #expect(driver.state.sidebarIndex == driver.state.sidebar.entries.count - 1)
  }
}
