import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct GoalAndCompanyPageTests {
  let box = Sandbox()

  func titles(on driver: Driver) -> [String] { driver.state.page.content.value?.films.map(\.title) ?? [] }

  func keepFriend() async {
    await box.ok("list", "add", "wishlist", "Alien", "Heat")
    let path = box.write("kim.csv", "Title,Year\nHeat,1995\n")
    await box.ok("friend", "add", "Kim", path, "--list", "wishlist")
  }

  @Test func `the side bar has no row for goals or company until there are some`() async throws {
    await box.ok("watch", "Alien")
    let titles = try await Driver(box).state.sidebar.entries.map(\.title)
    #expect(Set(titles).isDisjoint(with: ["Goals", "Company"]))
  }

  @Test func `a goal is set, leads to its films, and is removed`() async throws {
    await box.ok("watch", "Alien", "--on", "2026-02-01")
    await box.ok("watch", "Heat", "--on", "2025-02-01")
    let driver = try await Driver(box)
    try await driver.press(":goals", Key.enter, "n", "Weekly", Key.tab, "52", Key.enter)
    #expect(driver.screen.contains("1 of 52"))
    try await driver.press(Key.enter)
    #expect(titles(on: driver) == ["Alien"])
    try await driver.press(Key.escape, "x", Key.enter)
    #expect(try box.state().goals.isEmpty)
  }

  @Test func `a new goal never replaces one of the same name`() async throws {
    await box.ok("goal", "add", "Weekly", "--count", "52")
    let driver = try await Driver(box)
    try await driver.press(":goals", Key.enter, "n", "weekly", Key.tab, "3", Key.enter)
    #expect(try box.state().goals.values.map(\.count) == [52])
  }

  @Test func `a companion leads to the viewings with them, and Escape leads back`() async throws {
    await box.ok("watch", "Alien", "--with", "Sam \"the Lamb\"")
    await box.ok("watch", "Heat")
    let driver = try await Driver(box)
    try await driver.press(":company", Key.enter, Key.enter)
    #expect(titles(on: driver) == ["Alien"])
    try await driver.press(Key.escape)
    #expect(driver.state.page.source == .company)
  }

  @Test func `a kept friend leads to the films of the comparison`() async throws {
    await keepFriend()
    let driver = try await Driver(box)
    try await driver.press(":company", Key.enter, Key.enter)
    #expect(titles(on: driver) == ["Heat"])
  }

  @Test func `a pick with a friend starts with what both want, and Space goes on to the rest`() async throws {
    await keepFriend()
    let driver = try await Driver(box)
    try await driver.press(":pick", Key.enter, "F", "kim", Key.enter)
    #expect(driver.state.page.film?.title == "Heat")
    try await driver.press(" ")
    #expect(driver.state.page.film?.title == "Alien")
  }
}
