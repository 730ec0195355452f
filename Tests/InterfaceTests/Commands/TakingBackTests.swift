import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct TakingBackTests {
  let box = Sandbox(token: nil)

  @Test(
    arguments: [
      (["watch", "Heat", "--on", "2020", "--rating", "4.5"], 4.5), (["rate", "Heat", "3"], 3),
    ] as [([String], Double)])
  func `removing a viewing gives the film back its rating, and says what stays`(before: [String], stars: Double)
    async throws
  {
    await box.run(before)
    let entry = await box.ok("watch", "Heat", "--rating", "1", "--json").object["entry"] as? Int
    let output = await box.ok("diary", "remove", String(try #require(entry)))
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == stars)
    #expect(output.err.contains("It stays seen"))
    #expect(output.err.contains("is rated \(Rating(stars: stars)!.words)"))
  }

  @Test(arguments: [["1", "2"], ["2", "1"]])
  func `viewings can be removed in any order`(ids: [String]) async throws {
    await box.ok("rate", "Heat", "4")
    for stars in ["1", "2"] { await box.ok("watch", "Heat", "--rating", stars) }
    await box.ok("diary", "edit", "2", "--on", "2010")
    for id in ids { await box.ok("diary", "remove", id) }
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 4)
  }

  @Test func `a rating that was given since outlasts the viewing`() async throws {
    await box.ok("watch", "Heat", "--rating", "1")
    await box.ok("rate", "Heat", "5")
    #expect(await box.ok("diary", "remove", "1").err.contains("is rated 5 stars"))
  }

  @Test func `after an import, the viewing before stands in`() async throws {
    await box.importing(["a.csv": "Title,Year,WatchedDate,Rating\nHeat,1995,2020-01-01,4.5\nHeat,1995,2021-01-01,1"])
    #expect(await box.ok("diary", "remove", "2").err.contains("is rated 4.5 stars"))
  }

  @Test func `taking a viewing's rating away takes it from the film`() async throws {
    await box.ok("rate", "Heat", "4")
    await box.ok("watch", "Heat", "--rating", "1")
    await box.ok("diary", "edit", "1", "--rating", "none")
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 4)
    #expect(await box.ok("rate", "Heat", "none").err.contains("It stays seen"))
  }

  @Test(arguments: ["our wedding (2011)", "OUR  WEDDING! (2011)", "Our Wedding"])
  func `a new film that is named twice is one film`(again: String) async {
    #expect(await box.ok("list", "add", "L", "Our Wedding (2011)", again, "--local").ids == ["local:1"])
  }

  @Test(arguments: ["watch Alien", "undo", "config region GB", "import seen.txt"])
  func `a change that can't be printed is said to have been made`(command: String) async {
    await box.ok("rate", "Heat", "4")
    box.write("seen.txt", "Jaws (1975)")
    let output = await box.shell("movies \(command) --json >/dev/full")
    #expect(output.code == 1)
    #expect(output.err.contains("The change was made"))
    #expect(!output.err.contains("try again"))
  }

  @Test func `a listing that can't be printed claims no change`() async {
    #expect(await !box.shell("movies list >/dev/full").err.contains("The change was made"))
  }

  @Test func `a flag that can't apply is pointed out`() async {
    #expect(await box.ok("search", "--recent", "--year", "1979").err.contains("--year has no effect"))
  }
}
