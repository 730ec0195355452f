import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// What one machine's disk, import or backup says, it says of that machine alone.
struct OwnMachineTests {
  let desk = Sandbox()
  let laptop = Sandbox()

  func joinBoth() async throws {
    for machine in [desk, laptop] { await machine.join() }
    try await settle(desk, laptop)
  }

  @Test(arguments: [false, true])
  func `a file that leaves one disk leaves the other machine its copy`(forgets: Bool) async throws {
    try await joinBoth()
    for machine in [desk, laptop] {
      for name in ["Heat (1995).mkv", "Brick (2006).mkv"] { machine.write("Films/" + name, name) }
      await machine.ok("scan", machine.home + "/Films", "--names-only")
      try await settle(desk, laptop)
    }
    let copy = try #require(await desk.ok("copies", "Heat", "--json").objects[0]["id"] as? Int)
    await desk.ok("copies", "edit", String(copy), "--note", "Mine")
    try await settle(desk, laptop)
    try FileManager.default.removeItem(atPath: laptop.home + "/Films/Heat (1995).mkv")
    #expect(
      await laptop.run(["scan", laptop.home + "/Films", "--yes"] + (forgets ? ["--forget"] : ["--names-only"])).code
        == 0)
    try await settle(desk, laptop)
    let copies = await desk.ok("copies", "Heat", "--json").objects
    #expect(copies.map { $0["note"] as? String } == ["Mine"])
    #expect(copies.first?["files"] as? [String] == [desk.home + "/Films/Heat (1995).mkv"])
  }

  @Test func `a file that only one machine had goes on both`() async throws {
    try await joinBoth()
    for name in ["Heat (1995).mkv", "Brick (2006).mkv"] { laptop.write("Films/" + name, name) }
    await laptop.ok("scan", laptop.home + "/Films", "--names-only")
    try await settle(desk, laptop)
    try FileManager.default.removeItem(atPath: laptop.home + "/Films/Heat (1995).mkv")
    await laptop.ok("scan", "--names-only", "--yes")
    try await settle(desk, laptop)
    #expect(await desk.ok("copies").titles == ["Brick"])
  }

  @Test(arguments: [false, true])
  func `what one machine removed from a common backup stays removed`(joinsFirst: Bool) async throws {
    let old = Sandbox()
    await old.ok("watch", "Heat", "--on", "2020-01-01")
    await old.ok("watch", "Heat", "--on", "2021-01-01", "--note", "Before")
    await old.ok("backup", old.home + "/backup.json")
    for machine in [desk, laptop] { await machine.ok("restore", old.home + "/backup.json") }
    await laptop.ok("diary", "remove", "1")
    await laptop.ok("diary", "edit", "2", "--note", "After")
    let order = joinsFirst ? [laptop, desk] : [desk, laptop]
    await order[0].join()
    order[1].write("Sync/movies-folder.json", try order[0].read("Sync/movies-folder.json"))
    order[1].fetch(from: order[0])
    await order[1].join()
    try await settle(desk, laptop)
    #expect(try desk.films() == ["Heat, seen, on 2021-01-01 After"])
  }

  @Test(arguments: [false, true])
  func `undoing an import leaves the other machine's import of that export`(syncsBetween: Bool) async throws {
    try await joinBoth()
    await desk.importing(FolderJoinTests.export)
    await laptop.importing(FolderJoinTests.export)
    let films = try desk.films()
    if syncsBetween {
      try await settle(desk, laptop)
      while try laptop.state().viewingCount > 0 { try #require(await laptop.run("undo").code == 0) }
    } else {
      await laptop.ok("undo")
    }
    try await settle(desk, laptop)
    #expect(try desk.films() == films)
  }

  @Test func `undoing an import that only one machine made undoes it on both`() async throws {
    try await joinBoth()
    await laptop.importing(FolderJoinTests.export)
    try await settle(desk, laptop)
    await laptop.ok("undo")
    try await settle(desk, laptop)
    #expect(try desk.films() == [])
  }

  @Test func `a correction on one machine holds for the same viewings from another file on the other`() async throws {
    try await joinBoth()
    await desk.importing(["desk.csv": "Title,Year,WatchedDate\nHeat,1995,2020-01-01\nHeat,1995,2021-01-01"])
    await desk.ok("match", "Heat", "--to", "tmdb:9270")
    await laptop.importing(["laptop.csv": "Title,Year,WatchedDate\nHeat,1995,2021-01-01\nHeat,1995,2022-01-01"])
    try await settle(desk, laptop)
    #expect(await desk.ok("diary").titles == ["Brick", "Brick", "Brick"])
  }

  @Test func `joining offers the first machine's region, language and services`() async throws {
    for (key, value) in [("region", "DE"), ("language", "de-DE"), ("services", "MUBI")] {
      await desk.ok("config", key, value)
    }
    await desk.join()
    #expect(await laptop.ok("sync", "folder", desk.folder).err.contains("DE"))
    #expect(await laptop.ok("config", "region").out.contains("US"))
    await laptop.run(["sync", "folder", desk.folder], columns: 80, answers: ["y"])
    for key in ["region", "language", "services"] {
      #expect(await laptop.ok("config", key).out == desk.ok("config", key).out)
    }
  }

  @Test func `files that were given Windows line endings arrive, and Git is told not to do that`() async throws {
    try await joinBoth()
    await desk.ok("watch", "Heat", "--note", "One\r\nTwo")
    #expect(try desk.read("Sync/.gitattributes") == "* -text\n")
    for file in desk.batches {
      laptop.write("Sync/changes/" + file, desk.bytes(of: file).flatMap { $0 == 10 ? [13, 10] : [$0] })
    }
    await laptop.ok("sync")
    #expect(try laptop.films() == desk.films())
  }

  @Test func `what a system puts into every folder is no cause for a warning`() async throws {
    try await joinBoth()
    for name in ["@eaDir/x", "Thumbs.db", "desktop.ini", "Icon\r"] {
      for folder in ["Sync/", "Sync/changes/"] { desk.write(folder + name, "x") }
    }
    #expect(await desk.ok("sync", "folder", "--json").object["warnings"] as? [String] == [])
  }

  @Test func `sync with nothing set up is the user's slip`() async {
    #expect(await desk.run("sync").code == 2)
  }
}
