import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct OwnFilmFormTests {
  let box = Sandbox()

  init() async { await box.ok("list", "add", "wishlist", "Low Tide (2024)", "--local") }

  @Test func `a film is described as one step for undo`() async throws {
    let driver = try await Driver(box)
    try await driver.press("D", Key.tab, Key.tab, "Ann Lee, Jr.; Bo Ek", Key.tab, Key.tab, "1h05", Key.enter)
    #expect(driver.state.page.row(0)?.directors == ["Ann Lee, Jr.", "Bo Ek"])
    #expect(driver.state.page.row(0)?.runtime == 65)
    try await driver.press("u")
    #expect(try box.state().ownFacts.isEmpty)
  }

  @Test func `what another process changed while the form was open stays`() async throws {
    let driver = try await Driver(box)
    try await driver.press("D", Key.tab, Key.tab, "Bo Ek")
    await box.ok("edit", "local:1", "--title", "High Tide", "--runtime", "14")
    try await driver.press(Key.enter)
    #expect(driver.state.page.row(0)?.title == "High Tide")
    #expect(driver.state.page.row(0)?.runtime == 14)
  }

  @Test func `a bad answer is named, and the form keeps all that was typed`() async throws {
    let driver = try await Driver(box)
    try await driver.press("D", Key.tab, Key.tab, "Bo Ek", Key.tab, Key.tab, "short", Key.enter)
    #expect(driver.screen.contains("is no length"))
    #expect(driver.screen.contains("Bo Ek"))
  }

  @Test func `a film of TMDB's has no such form`() async throws {
    await box.ok("list", "add", "wishlist", "Alien")
    let driver = try await Driver(box)
    try await driver.press("j", "D")
    #expect(driver.state.overlay == nil)
  }
}
