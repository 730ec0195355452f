import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// What a viewing caused moves or goes with it. What its film had before stays.
struct ViewingEffectsTests {
  static let ways = [["diary", "remove", "last"], ["diary", "edit", "last", "--film", "Suspiria (1977)"]]

  let box = Sandbox()
  let remake = "tmdb:361292"

  @Test(arguments: ways)
  func `a wanted film is as it was before, in its place`(command: [String]) async throws {
    await box.ok("list", "add", "wishlist", "Alien (1979)", remake, "Heat")
    await box.ok("note", remake, "With Sam", "--list", "wishlist")
    let wishlist = try box.state().wishlist
    await box.ok("watch", remake, "--rating", "4", "--like")
    try #require(await box.run(command).code == 0)

    let state = try box.state()
    #expect(state.wishlist == wishlist && state.records[.tmdb(361_292)]?.rating == nil)
    let moved: [MovieID] = command[1] == "edit" ? [.tmdb(11906)] : []
    #expect(state.seen.movies == moved && state.liked.movies == moved)
    #expect(state.records[.tmdb(11906)]?.rating?.stars == (moved.isEmpty ? nil : 4))
  }

  @Test(arguments: ways)
  func `a film that was seen, liked and rated before stays so`(command: [String]) async throws {
    await box.ok("rate", remake, "2")
    await box.ok("list", "add", "liked", remake)
    await box.ok("watch", remake, "--rating", "4", "--like")
    try #require(await box.run(command).code == 0)
    let state = try box.state()
    #expect(state.seen.contains(.tmdb(361_292)) && state.liked.contains(.tmdb(361_292)))
    #expect(state.records[.tmdb(361_292)]?.rating?.stars == 2)
  }

  @Test(arguments: [["1", "2"], ["2", "1"]])
  func `the last viewing to go takes it all along`(order: [String]) async throws {
    await box.ok("list", "add", "wishlist", "Heat")
    await box.ok("watch", "Heat", "--on", "2020-01-01")
    await box.ok("watch", "Heat", "--rating", "1")
    await box.ok("diary", "remove", order[0])
    #expect(await box.ids(on: "seen") == ["tmdb:949"])
    await box.ok("diary", "remove", order[1])
    #expect(try box.films() == ["Heat, wishlist"])
  }

  @Test func `another machine knows what it caused`() async throws {
    let laptop = Sandbox()
    for machine in [box, laptop] { await machine.join() }
    await box.ok("list", "add", "wishlist", "Heat")
    await box.ok("watch", "Heat", "--rating", "4", "--like")
    try await settle(box, laptop)
    await laptop.ok("diary", "remove", "last")
    try await settle(box, laptop)
    #expect(try box.films() == ["Heat, wishlist"])
  }
}
