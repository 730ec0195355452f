import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct CheckpointTests {
  let desk = Sandbox()
  let laptop = Sandbox()

  init() async {
    await desk.join()
    await laptop.join()
  }

  func text(in folder: String) -> String {
    Files.names(in: folder + "/changes").map { try! String(contentsOfFile: "\(folder)/changes/\($0)", encoding: .utf8) }
      .joined()
  }

  @Test func `it replaces the files that it stands for, and a new machine gets everything from it`() async throws {
    await desk.ok("watch", "Heat", "--note", "Tense", "--rating", "4")
    await desk.ok("list", "add", "Noir", "Brick", "Heat")
    await desk.ok("list", "move", "Noir", "Heat", "1")
    await desk.ok("own", "Heat", "--format", "dvd")
    await desk.ok("sync", "--checkpoint")
    #expect(desk.batches.count == 1)
    try await settle(desk, laptop)
    #expect(await laptop.ids(on: "Noir") == ["tmdb:949", "tmdb:9270"] && laptop.batches == desk.batches)
  }

  @Test func `a machine that was away keeps its own changes, and brings back nothing that was removed`() async throws {
    await desk.ok("watch", "Heat", "--note", "Goes")
    await desk.ok("list", "add", "wishlist", "Brick", "Aliens")
    try await settle(desk, laptop)
    await laptop.ok("watch", "Amélie", "--note", "Away")
    await laptop.ok("note", "Aliens", "Mine")
    await desk.ok("forget", "Heat", "--yes")
    await desk.ok("list", "remove", "wishlist", "Brick")
    await desk.ok("sync", "--checkpoint")
    await desk.ok("rate", "Aliens", "3")
    await desk.ok("sync", "--checkpoint")
    try await settle(laptop, desk)
    #expect(await laptop.ok("find").titles.sorted() == ["Aliens", "Amélie"])
    #expect(try laptop.films().prefix(2) == ["Aliens, wishlist, seen, 3, Mine", "Amélie, seen, on 2026-03-15 Away"])
  }

  @Test func `two that were written at once agree`() async throws {
    await desk.ok("note", "Heat", "First")
    try await settle(desk, laptop)
    await desk.ok("note", "Heat", "Desk")
    await laptop.ok("note", "Heat", "Laptop")
    for machine in [desk, laptop] { await machine.ok("sync", "--checkpoint") }
    try await settle(desk, laptop)
    let note = try #require(try desk.state().records[.tmdb(949)]?.note)
    #expect(note.components(separatedBy: "\n\n").sorted() == ["Desk", "Laptop"])
  }

  @Test(arguments: [false, true])
  func `a lost file blocks the later ones only until a checkpoint`(isAsked: Bool) async throws {
    await desk.ok("watch", "Heat")
    let lost = desk.batches
    await desk.ok("watch", "Brick")
    for file in Set(desk.batches).subtracting(lost) { laptop.write("Sync/changes/" + file, desk.bytes(of: file)) }
    await laptop.ok("sync")
    #expect(await laptop.ok("sync", "folder", "--json").object["state"] as? String == "blocked")
    #expect(try laptop.films() == [])

    if !isAsked { laptop.now += .days(8) }
    #expect(await laptop.run(["sync"] + (isAsked ? ["--checkpoint"] : [])).code == 0)
    #expect(await laptop.ok("diary").rows.count == 1)
    #expect(await laptop.ok("sync", "folder", "--json").object["state"] as? String == "ok")

    // If the file turns up after all, it still counts.
    try await settle(desk, laptop)
    #expect(await laptop.ok("diary").rows.count == 2)
  }

  static let removals = [
    ["forget", "Heat", "--yes"], ["note", "Heat", "Harmless"], ["undo"],
  ]

  @Test(arguments: removals, [false, true])
  func `a text that was removed leaves the folder within thirty days, and reaches no new one`(
    command: [String], isImported: Bool
  ) async throws {
    if isImported {
      await desk.importing(["reviews.csv": reviewsHeader + ",Heat,1995,https://boxd.it/1,,,A secret,,"])
    } else {
      await desk.ok("note", "Heat", "A secret")
    }
    try await settle(desk, laptop)
    try #require(await desk.run(command).code == 0)
    try await settle(desk, laptop)
    #expect(text(in: desk.folder).contains("A secret"))

    desk.now += .days(31)
    await desk.ok("sync")
    try await settle(laptop, desk)
    #expect(!(text(in: desk.folder) + text(in: laptop.folder)).contains("secret"))
  }

  @Test func `a new folder holds only the present collection`() async throws {
    await desk.ok("note", "Heat", "A secret")
    await desk.ok("note", "Brick", "Kept")
    await desk.ok("forget", "Heat", "--yes")
    await desk.ok("sync", "folder", desk.home + "/New")
    #expect(text(in: desk.home + "/New").contains("Kept") && !text(in: desk.home + "/New").contains("secret"))
  }
}
