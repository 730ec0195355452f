import Foundation
import Platform
import Testing

@testable import FolderSync
@testable import MovieSwiftCore
@testable import TestSupport

struct FolderFaultTests {
  let desk = Sandbox()
  let laptop = Sandbox()

  init() async {
    await desk.join()
    await laptop.join()
    await desk.ok("watch", "Alien", "--note", "First")
  }

  func finding(on machine: Sandbox) async -> String {
    await machine.ok("doctor").rows.filter { $0[0] == "folder" }.map { $0[1] + ": " + $0[2] }.joined()
  }

  @Test func `a folder that is away fails nothing, and the change waits`() async throws {
    try FileManager.default.moveItem(atPath: desk.folder, toPath: desk.home + "/unplugged")
    try Files.makeFolder(desk.folder)
    #expect(await desk.ok("rate", "Heat", "4").err == "Rated Heat (1995) 4 stars.\n")
    #expect(await desk.ok("sync").err.contains("is away") && Files.names(in: desk.folder).isEmpty)
    #expect(await desk.ok("sync", "folder").rows == [[desk.folder, "away", "", "1", "0"]])
    #expect(await finding(on: desk).contains("1 change is waiting"))

    try FileManager.default.removeItem(atPath: desk.folder)
    try FileManager.default.moveItem(atPath: desk.home + "/unplugged", toPath: desk.folder)
    await desk.ok("rate", "Heat", "5")
    #expect(desk.batches.count == 3)
  }

  @Test func `a folder that can't be written says why`() async throws {
    try FileManager.default.removeItem(atPath: desk.folder + "/changes")
    desk.write("Sync/changes", "A file in the folder's place")
    await desk.ok("rate", "Heat", "4")
    #expect(await finding(on: desk).contains("Not a directory"))
  }

  @Test func `an emptied folder removes nothing, and is filled again`() async throws {
    let files = desk.batches
    try FileManager.default.removeItem(atPath: desk.folder + "/changes")
    await desk.ok("sync")
    #expect(desk.batches == files)
    try FileManager.default.removeItem(atPath: desk.folder)
    await desk.ok("sync")
    await desk.join()
    try await settle(desk, laptop)
    #expect(await laptop.ok("diary").rows.count == 1)
  }

  @Test func `a change waits for the one before it, and doctor names the gap`() async throws {
    let first = desk.batches[0]
    await desk.ok("diary", "edit", "1", "--note", "Second")
    laptop.fetch(from: desk)
    laptop.write("Sync/changes/" + first, desk.bytes(of: first).dropLast(9))
    let output = await laptop.ok("sync")
    #expect(try output.err.contains("half written") && laptop.state().records.isEmpty)
    #expect(await finding(on: laptop).contains("before changes/" + first))

    laptop.write("Sync/changes/" + first.replacing(".json", with: " (conflicted copy).json"), desk.bytes(of: first))
    #expect(await !laptop.ok("sync").err.contains("Left alone"))
    #expect(try laptop.state().records[alien.id]?.viewings.map(\.note) == ["Second"])
    await laptop.ok("sync")
    #expect(laptop.bytes(of: first) == desk.bytes(of: first))
  }

  @Test func `doctor writes again a file that has rotted`() async throws {
    let file = desk.batches[0]
    let whole = desk.bytes(of: file)
    desk.write("Sync/changes/" + file, String(decoding: whole, as: UTF8.self).replacing("First", with: "Worst"))
    #expect(await finding(on: desk).hasPrefix("ok") && desk.bytes(of: file) == whole)
  }

  @Test func `what is not for this release is reported, and left alone`() async throws {
    let text = String(decoding: desk.bytes(of: desk.batches[0]), as: UTF8.self)
    let newer = text.replacing(#""version":\#(Formats.sharedFolder)"#, with: #""version":99"#)
    let name = { (text: String) in "Sync/changes/" + Batch.name(of: Array(text.utf8)) + ".json" }
    let odd = text.replacing("viewing/", with: "disc/")
    let paths = [
      laptop.write(name(newer), newer), laptop.write(name(odd), odd), laptop.write("Sync/\u{1b}[2Jnotes.txt", "Milk"),
      laptop.write(name("large"), ""), laptop.write("Sync/.stfolder/x", ""),
    ]
    truncate(paths[3], off_t(Batch.largestSize + 1))
    mkfifo(laptop.home + "/" + name("pipe"), 0o600)
    let output = await laptop.ok("sync")
    for words in ["newer release", "larger than 64 MB", "not written by movies", "notes.txt"] {
      #expect(output.err.contains(words))
    }
    #expect(!output.err.contains("\u{1b}") && !output.err.contains("stfolder"))
    #expect(try paths.allSatisfy(Files.exists) && laptop.state() == MoviesState())
  }

  @Test func `a large change comes in whole or not at all`() async throws {
    await laptop.ok("sync")
    let before = Set(desk.batches)
    let rows = (1...4).map { "Film \($0),2000,2020-01-01," + String(repeating: "word\($0) ", count: 60_000) + "\n" }
    _ = await desk.importing(["diary.csv": "Title,Year,WatchedDate,Review\n" + rows.joined()], "--offline")
    let parts = Set(desk.batches).subtracting(before)
    let last = try #require(parts.first { !String(decoding: desk.bytes(of: $0), as: UTF8.self).contains("continued") })
    laptop.fetch(from: desk)
    try FileManager.default.removeItem(atPath: "\(laptop.folder)/changes/\(last)")
    await laptop.ok("sync")
    #expect(try parts.count > 1 && laptop.state().records.count == 1)
    try await settle(desk, laptop)
  }

  @Test func `a folder that can't be made, or that holds the library, is not joined`() async throws {
    let box = Sandbox()
    #expect(await box.run("sync", "folder", box.write("file", "") + "/movies").code == 1)
    #expect(await box.run("sync", "folder", box.home).code == 2)
    #expect(await box.run("sync", "folder", "").code == 2)
    #expect(await box.ok("sync", "folder", "--json").object["state"] as? String == "none")
    #expect(!Files.exists(box.home + "/movies-folder.json"))
  }

  @Test func `the open browser takes changes in, and asks before it undoes that`() async throws {
    await laptop.ok("sync", "folder", desk.folder)
    let output = await laptop.drive(
      """
      keys movies Enter; see Home; keys :wishlist Enter; see 'Nothing here yet'
      HOME=\(desk.home) movies list add wishlist Heat; see 'From another machine: 1 wishlist film added'; see 'Heat'
      keys u; see 'came from another machine'; keys n; gone 'came from another machine'
      keys r 4 Enter; see 'Rated Heat'; keys u; see 'Undid: Rated'
      keys u; see 'came from another machine'; keys y; see 'Undid: Took in'
      keys q; see 'ready>'
      """)
    #expect(output.code == 0, "\(output.out)")
    await desk.ok("sync")
    #expect(await desk.ids(on: "wishlist") == [])
  }
}
