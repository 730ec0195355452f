import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct BrowserCuratingTests {
  let box = Sandbox()

  func ranking() async throws -> Driver {
    await box.ok("list", "add", "Top", "Alien", "Heat", "Jaws", "Aliens")
    let driver = try await Driver(box)
    try await driver.press(":top", Key.enter)
    return driver
  }

  var titles: [String] { get async { await box.ok("list", "show", "Top").titles } }

  @Test func `a film is carried and dropped as one step for undo`() async throws {
    let driver = try await ranking()
    try await driver.press("Mjjjk")
    #expect(await titles == ["Alien", "Heat", "Jaws", "Aliens"])
    try await driver.press(Key.enter)
    #expect(await titles == ["Heat", "Jaws", "Alien", "Aliens"])
    try await driver.press("u")
    #expect(await titles == ["Alien", "Heat", "Jaws", "Aliens"])
  }

  @Test func `escape puts a carried film back`() async throws {
    let driver = try await ranking()
    let before = driver.screen
    try await driver.press("MG", Key.escape)
    #expect(driver.screen == before)
  }

  @Test func `a film stays in hand while another process changes the list`() async throws {
    let driver = try await ranking()
    try await driver.press("Mjj")
    await box.ok("list", "remove", "Top", "Heat")
    try driver.browser.store.dispatch(.collectionChanged)
    await driver.settle()
    try await driver.press(Key.enter)
    #expect(await titles == ["Jaws", "Aliens", "Alien"])
  }

  @Test func `a number sends a film to that place, and the cursor goes on to the next`() async throws {
    let driver = try await ranking()
    try await driver.press("3", Key.enter)
    #expect(await titles == ["Heat", "Jaws", "Alien", "Aliens"])
    #expect(driver.state.page.film?.title == "Heat")
  }

  @Test func `selected films go to a place together`() async throws {
    let driver = try await ranking()
    try await driver.press("j j 1", Key.enter)
    #expect(await titles == ["Heat", "Aliens", "Alien", "Jaws"])
  }

  @Test func `on a ranked list, E writes the blurb and leaves the private note alone`() async throws {
    let driver = try await ranking()
    try await driver.press("E", "The purest.", Key.control("s"))
    #expect(driver.state.page.row(0)?.place?.note == "The purest.")
    #expect(driver.screen.contains("The purest."))
    #expect(try box.state().records[alien.id]?.note == nil)
    try await driver.press("E")
    #expect(driver.state.overlay?.form?.note.text == "The purest.")
  }

  @Test func `the selected matches are confirmed as one step for undo`() async throws {
    await box.importing(["seen.csv": "Title,Year\nThe Mummy,1933\nSuspiria,2017"])
    let driver = try await Driver(box)
    await driver.wait { $0.sidebar.toCheck == 2 }
    try await driver.press(":check", Key.enter, "A", "y")
    #expect(driver.state.page.count == 0)
    try await driver.press("u")
    #expect(driver.state.page.count == 2)
  }

  @Test func `a pick keeps its filter while the user looks elsewhere`() async throws {
    await box.ok("list", "add", "wishlist", "Alien", "Heat")
    let driver = try await Driver(box)
    try await driver.press(":pick", Key.enter, "f", Key.paste("year:1995"), Key.enter)
    try await driver.press(":diary", Key.enter, ":pick", Key.enter)
    #expect(driver.state.page.film?.title == "Heat")
  }

  @Test func `the statistics can be narrowed to a year`() async throws {
    await box.ok("watch", "Alien", "--on", "2024-05-01")
    await box.ok("watch", "Heat", "--on", "2025-05-01")
    let driver = try await Driver(box)
    try await driver.press(":stats", Key.enter, "y", "2024", Key.enter)
    #expect(driver.state.page.content.value?.stats?.viewings == 1)
  }

  @Test(arguments: ["fruntime:100..", "oruntime"])
  func `a narrow list shows lengths when it is filtered or sorted by them`(keys: String) async throws {
    await box.ok("list", "add", "wishlist", "Heat")
    let driver = try await Driver(box, size: TerminalSize(columns: 80, rows: 24))
    try await driver.press(keys, Key.enter)
    #expect(driver.screen.contains("2h 50m"))
  }

  @Test func `a tag is renamed on all its viewings, and opens them`() async throws {
    for film in ["Alien", "Heat"] { await box.ok("watch", film, "--tag", "big \"screen\"") }
    await box.ok("watch", "Jaws")
    let driver = try await Driver(box)
    try await driver.press(":tags", Key.enter, Key.enter)
    #expect(driver.state.page.count == 2)
    try await driver.press(Key.escape, "r", Key.control("u"), "cinema", Key.enter)
    #expect(await box.ok("find", "tag:cinema").rows.count == 2)
  }

  @Test(arguments: [
    ("", ["Best of 2024", "Horror", "Space horror", "New list…"]), ("horror", ["Horror", "Space horror"]),
    ("hor spa", ["Space horror", "New list “hor spa”"]), ("zz", ["New list “zz”"]),
  ])
  func `a picker narrows as one types`(typed: String, expected: [String]) {
    var picker = Picker(title: "", all: ["Best of 2024", "Horror", "Space horror"].map { .list($0) }, films: [alien])
    picker.filter.press(.paste(typed))
    #expect(picker.choices.map(\.label) == expected)
  }

  @Test func `a person's films are filtered and sorted`() async throws {
    await box.ok("watch", "The Shining")
    let driver = try await Driver(box)
    try await driver.press(":seen", Key.enter, "c", Key.enter, "C", "dir", Key.enter, "o", "title", Key.enter)
    let all = (0..<driver.state.page.count).compactMap { driver.state.page.row($0)?.title }
    #expect(all.first == "Barry Lyndon" || all.first == "2001: A Space Odyssey")
    try await driver.press("f", Key.paste("is:unseen"), Key.enter)
    #expect(
      (0..<driver.state.page.count).compactMap { driver.state.page.row($0)?.title }
        == all.filter { $0 != "The Shining" })
  }

  @Test func `a pick stays while it is logged, and says where it streams`() async throws {
    await box.ok("list", "add", "wishlist", "Alien", "Heat")
    let driver = try await Driver(box)
    try await driver.press(":pick", Key.enter, "d", Key.enter)
    #expect(driver.state.page.film?.title == "Alien")
    try await driver.press("W")
    #expect(driver.screen.contains("JustWatch"))
    try await driver.press(Key.escape, " ")
    #expect(driver.state.page.film?.title == "Heat")
  }

  @Test func `a recommendation shows its reason`() async throws {
    for film in ["Alien", "The Shining", "Heat"] { await box.ok("rate", film, film == "Heat" ? "1" : "5") }
    let driver = try await Driver(box)
    try await driver.press(":for you", Key.enter)
    let reason = try #require(driver.state.page.row(0)?.reason)
    #expect(driver.screen.contains(reason.prefix(30)))
  }
}
