import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct DiaryLookUpTests {
  let box = Sandbox()

  init() async {
    await box.ok("watch", "Heat", "--on", "2018-01-01", "--note", "Long")
    await box.ok("watch", "Heat", "--on", "2019-01-01", "--note", "Still long")
    await box.ok("watch", "Desert Heat (2020)", "--local", "--on", "2020-01-01")
    await box.ok("watch", "Brick", "--on", "2021-01-01", "--note", "Seen in the heat")
  }

  private func ids(_ words: String...) async -> [String] { await box.run(["diary"] + words).rows.map { $0[4] } }

  @Test func `whole titles come first, then other titles, then the rest`() async {
    #expect(await ids("Heat") == ["2", "1", "3", "4"])
    #expect(await ids("Heat", "-n", "1") == ["2"])
  }

  @Test func `an order that is asked for is kept`() async {
    #expect(await ids("Heat", "--sort", "watched", "--reverse") == ["4", "3", "2", "1"])
  }

  @Test func `asking for a note points to the review`() async {
    #expect(await box.ok("note", "Brick").err.contains("`movies diary show 4`"))
    #expect(await box.ok("note", "Heat").err.contains("latest of your 2 reviews of it, run `movies diary show 2`"))
    #expect(await !box.ok("note", "Desert Heat").err.contains("review"))
  }
}
