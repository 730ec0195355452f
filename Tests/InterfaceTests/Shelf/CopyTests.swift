import Foundation
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

extension Sandbox {
  /// Each copy's title, and all that is said of it.
  func copies(_ query: String...) async -> [String] {
    await run(["copies"] + query).rows.map { ([$0[1]] + $0[4...12]).filter { !$0.isEmpty }.joined(separator: ", ") }
  }
}

struct CopyTests {
  let box = Sandbox()
  let shelf = ["Alien, 4k, Final, Living room, 5039036, =1+1", "Alien, dvd, Sam, 2026-03-29", "Home Movie, vhs"]

  init() async {
    await box.ok(
      "own", "Alien", "--format", "UHD", "--edition", "Final", "--place", "Living room", "--barcode", "5039036",
      "--note", "=1+1")
    await box.ok("own", "Alien", "--format", "DVD")
    await box.ok("own", "Home Movie (2011)", "--local", "--format", "vhs")
    await box.ok("lend", "Alien", "--copy", "2", "--to", "Sam", "--due", "2 weeks")
  }

  @Test func `owning is apart from seen and wanted, and shows wherever the film does`() async throws {
    #expect(await box.copies() == shelf)
    #expect(try box.state().seen.movies.isEmpty && box.state().wishlist.movies.isEmpty)
    #expect(await box.ok("find", "alien", "--json").objects.first?["owned"] as? Bool == true)
    let page = await box.run(["show", "Alien"], columns: 80).out
    #expect(page.contains("◉ owned") && page.contains("Living room") && page.contains("Sam"))
  }

  @Test(arguments: [
    ("is:owned", ["Alien", "Home Movie"]), ("is:lent", ["Alien"]), ("format:VHS", ["Home Movie"]),
    ("place:living", ["Alien"]), ("is:playable", []), ("is:owned -format:4k", ["Home Movie"]),
  ])
  func `queries know of copies`(query: String, titles: [String]) async {
    #expect(await box.run("find", "--query", query, "--sort", "title").titles == titles)
  }

  @Test func `a loan asks which copy, and comes back`() async {
    #expect(await box.copies("is:lent") == [shelf[1]])
    await box.ok("return", "Alien")
    let unsure = await box.run("lend", "Alien", "--to", "Kim")
    #expect(unsure.code != 0 && unsure.err.contains("--copy"))
    #expect(await box.run("lend", "Home Movie", "--to", "Kim", "--due", "soon").code == 2)
    #expect(await box.run("lend", "Heat", "--to", "Kim").code != 0)
    #expect(await box.copies("is:lent") == [])
  }

  @Test func `each change is one step for undo, and a number is not used again`() async {
    await box.ok("copies", "edit", "1", "--place", "", "--note", "Signed")
    #expect(await box.copies("format:4k") == ["Alien, 4k, Final, 5039036, Signed"])
    await box.ok("copies", "remove", "3")
    await box.ok("forget", "Alien", "--yes")
    #expect(await box.copies() == [])
    #expect(await box.ok("own", "Heat", "--json").object["copies"] as? [Int] == [4])
    for _ in 1...4 { await box.ok("undo") }
    #expect(await box.copies() == shelf)
  }

  @Test func `copies follow a match`() async {
    await box.ok("match", "local:1", "--to", "tmdb:949")
    #expect(await box.copies("format:vhs") == ["Heat, vhs"])
  }

  @Test(arguments: ["json", "csv"]) func `an export brings them to another library, once`(format: String) async {
    let path = box.home + "/films." + format
    await box.ok("export", "--format", format, "--output", path)
    let other = Sandbox()
    await other.ok("import", path)
    #expect(await other.copies() == shelf)
    for library in [box, other] {
      await library.ok("import", path)
      #expect(await library.copies() == shelf)
    }
  }

  @Test func `a backup holds them`() async throws {
    await box.ok("backup", box.home + "/backup.json")
    let other = Sandbox()
    #expect(await other.ok("restore", box.home + "/backup.json").err.contains("Restored 2 films"))
    #expect(try other.state().copies == box.state().copies)
  }

  @Test func `edits on two machines merge, and a removal stays`() async throws {
    let laptop = Sandbox()
    for machine in [box, laptop] { await machine.join() }
    try await settle(box, laptop)
    let number = { (format: String) in await laptop.ok("copies", "format:" + format).rows[0][3] }
    await laptop.ok("copies", "edit", number("dvd"), "--place", "Attic")
    await laptop.ok("copies", "remove", number("vhs"))
    await box.ok("return", "Alien")
    try await settle(box, laptop)
    #expect(await box.copies() == [shelf[0], "Alien, dvd, Attic"])
  }

  @Test func `the browser has a shelf, and adds and lends`() async throws {
    await box.ok("list", "add", "wishlist", "Heat")
    let driver = try await Driver(box)
    try await driver.press("O", "blu-ray, Attic", Key.enter)
    try await driver.press("B", "Kim, tomorrow", Key.enter)
    #expect(await box.copies("heat") == ["Heat, blu-ray, Attic, Kim, 2026-03-16"])
    try await driver.press(Key.tab, "jjjj", Key.enter)
    #expect(driver.state.page.source == .owned && driver.screen.contains("3 films, 2 lent"), "\(driver.screen)")
  }
}
