import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct LendingTests {
  let box = Sandbox()

  init() async { await box.ok("own", "Alien", "Alien Orchard", "Heat", "Paths of Glory") }

  private func lent() async -> [String] { await box.ok("copies", "is:lent").titles }

  @Test(arguments: [
    (["Paths", "of", "Glory"], ["Paths of Glory"]), (["Alien", "Orchard"], ["Alien Orchard"]),
    (["Heat", "1995"], ["Heat"]), (["Alien", "Heat"], ["Alien", "Heat"]), (["Heat", "heat"], ["Heat"]),
    (["Paths of Glory", "tmdb:949"], ["Heat", "Paths of Glory"]),
  ])
  func `the words are one title, or a film each`(words: [String], titles: [String]) async {
    await box.run(["lend", "--to", "Sam"] + words)
    #expect(await lent() == titles)
  }

  @Test func `several loans are one step for undo`() async {
    await box.ok("lend", "Alien", "Heat", "--to", "Sam")
    await box.ok("undo")
    #expect(await lent() == [])
    #expect(await box.ok("copies").lines.count == 4)
  }

  @Test(arguments: [["Heat", "Brick"], ["Alien", "Orchad"], ["Alien", "Heat", "--copy", "1"]])
  func `nothing is lent unless all can be`(words: [String]) async {
    #expect(await box.run(["lend", "--to", "Sam"] + words).code != 0)
    #expect(await lent() == [])
  }

  @Test func `a day that is past is pointed out`() async {
    #expect(await box.ok("lend", "Heat", "--to", "Sam", "--due", "2026-03-01").err.contains("overdue"))
    #expect(await !box.ok("lend", "Alien", "--to", "Sam", "--due", "tomorrow").err.contains("overdue"))
  }
}
