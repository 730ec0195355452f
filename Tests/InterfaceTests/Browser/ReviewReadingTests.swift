import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct ReviewReadingTests {
  let box = Sandbox()

  func diary(columns: Int = 80) async throws -> Driver {
    let driver = try await Driver(box, size: TerminalSize(columns: columns, rows: 40))
    try await driver.press(":diary", Key.enter)
    return driver
  }

  @Test(arguments: [false, true])
  func `a review is drawn from Markdown at the window's width`(fromFilmPage: Bool) async throws {
    let start = "The crew wakes, eats, argues about bonuses and answers a call that is"
    await box.ok("watch", "Alien", "--note", start + " *not* one.")
    let driver = try await diary()
    if fromFilmPage { try await driver.press(Key.enter) }
    try await driver.press("V")
    #expect(driver.screen.contains(start + " not"))
  }

  @Test func `a long review scrolls to its end`() async throws {
    await box.ok("watch", "Alien", "--note", String(repeating: "More.\n\n", count: 60) + "The last word.")
    let driver = try await diary()
    try await driver.press("V")
    #expect(!driver.screen.contains("The last word."))
    try await driver.press("G")
    #expect(driver.screen.contains("The last word."))
  }

  @Test func `a spoiler shows nowhere until it is unfolded`() async throws {
    await box.ok("watch", "Alien", "--note", "Ash is a robot", "--spoiler")
    let driver = try await diary(columns: 180)
    for key in [Key.home, .enter, .character("V")] {
      try await driver.press(key)
      #expect(!driver.screen.contains("robot"))
    }
    try await driver.press("z")
    #expect(driver.screen.contains("Ash is a robot"))
  }

  @Test func `the diary marks the entries that have a review, and those that are private`() async throws {
    await box.ok("watch", "Alien", "--note", "Tense")
    await box.ok("watch", "Heat", "--private")
    let lines = try await diary().screen.split(separator: "\n")
    #expect(lines.filter { $0.contains("✎") }.map { $0.contains("Alien") } == [true])
    #expect(lines.filter { $0.contains("⊘") }.map { $0.contains("Heat") } == [true])
  }

  @Test func `among several reviews, E asks which one is meant`() async throws {
    await box.ok("watch", "Alien", "--on", "2020-01-01", "--note", "First")
    await box.ok("watch", "Alien", "--on", "2024-01-01", "--note", "Second")
    let driver = try await diary()
    try await driver.press(Key.enter, "V", "E", "2020", Key.enter, "!", Key.control("s"))
    #expect(try box.state().records[alien.id]?.viewings.map(\.note) == ["First!", "Second"])
  }
}
