import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// What a terminal offers for a name that is no film's.
struct CandidateTests {
  let box = Sandbox()

  init() { box.tmdb.films.withLock { $0 += [FakeFilm(id: 901, title: "Quillon Vexmoor", date: "1975-01-01")] } }

  @discardableResult
  private func answer(_ answers: String..., to arguments: [String]) async -> Sandbox.Output {
    await box.run(arguments, columns: 100, answers: answers)
  }

  @Test(arguments: ["Quillon (2026)", "Heat (2026)", "Vexmoor", "Suspirria"])
  func `Enter does not take a weak candidate, or one of two equals`(name: String) async throws {
    #expect(await answer("", to: ["watch", name]).code == 3)
    #expect(try box.state().records.isEmpty)
  }

  @Test func `a weak candidate is taken by its number`() async {
    await answer("1", to: ["watch", "Quillon (2026)"])
    #expect(await box.ok("diary").ids == ["tmdb:901"])
  }

  @Test func `Enter does not forget a weak candidate`() async {
    await box.ok("watch", "Quillon Vexmoor")
    await answer("", to: ["forget", "Vexmoor"])
    #expect(await box.ok("diary").titles == ["Quillon Vexmoor"])
  }

  @Test(arguments: [
    ["watch", "Quillon (2026)"], ["own", "Quillon (2026)"], ["rate", "Quillon (2026)", "4"],
    ["list", "add", "wishlist", "Quillon (2026)"],
  ])
  func `a command that adds a film offers to add it as one's own`(command: [String]) async throws {
    #expect(await answer("2", to: command).err.contains("2  Add “Quillon (2026)” as my own film"))
    #expect(try box.state().records.values.map(\.film.label) == ["Quillon (2026)"])
  }

  @Test func `a film that was added as one's own is not matched unasked`() async {
    await answer("2", to: ["watch", "Quillon Vexmoor (1976)"])
    await box.ok("match")
    #expect(await box.ok("diary").ids == ["local:1"])
  }

  @Test func `with no candidate, adding needs a yes`() async {
    #expect(await answer("", to: ["watch", "Zzyzx Qq"]).code == 3)
    await answer("y", to: ["watch", "Zzyzx Qq"])
    #expect(await box.ok("diary").titles == ["Zzyzx Qq"])
  }

  @Test func `a command that adds no film does not offer to`() async {
    await box.ok("watch", "Quillon Vexmoor")
    #expect(await !answer("", to: ["forget", "Vexmoor"]).err.contains("my own"))
  }
}
