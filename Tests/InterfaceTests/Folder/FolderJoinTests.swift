import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Machines that have films before they meet.
struct FolderJoinTests {
  let desk = Sandbox()
  let laptop = Sandbox()

  static let export: KeyValuePairs<String, String> = [
    "diary.csv": diaryHeader
      + ",Heat,1995,https://boxd.it/1,4,,,2020-01-01\n,Brick,2006,https://boxd.it/2,3,,,2020-01-02\n"
      + ",Brick,2006,https://boxd.it/3,,,,2020-01-02\n,Our Wedding,2011,https://boxd.it/4,5,,,2020-01-03\n",
    "lists/crime.csv":
      "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2020-01-01,Crime,,https://boxd.it/L,\n\n"
      + "Position,Name,Year,URL,Description\n1,Heat,1995,,\n2,Brick,2006,,\n",
  ]

  func joinApart() async throws {
    await desk.join()
    await laptop.join()
    try await settle(desk, laptop)
  }

  func expectTheExportOnce() async throws {
    for machine in [desk, laptop] {
      #expect(await machine.ok("diary").rows.count == 4)
      #expect(try machine.state().records.count == 3 && machine.state().customLists.count == 1)
      #expect(await machine.ids(on: "Crime") == ["tmdb:949", "tmdb:9270"])
      #expect(await machine.importing(Self.export)["changed"] as? Bool == false)
    }
  }

  @Test func `a machine with films of its own merges them in`() async throws {
    await desk.ok("watch", "Alien", "--note", "Desk")
    await laptop.ok("watch", "Heat", "--note", "Laptop")
    await laptop.ok("list", "add", "wishlist", "Brick")
    try await joinApart()
    #expect(await desk.ok("diary").rows.count == 2)
    #expect(await desk.ids(on: "wishlist") == ["tmdb:9270"])
  }

  @Test(arguments: [false, true])
  func `two imports of one export are one`(afterJoining: Bool) async throws {
    if afterJoining { try await joinApart() }
    for machine in [desk, laptop] { _ = await machine.importing(Self.export) }
    try await joinApart()
    try await expectTheExportOnce()
  }

  @Test func `they are one also where a machine was offline, and kept the films local`() async throws {
    _ = await desk.importing(Self.export)
    _ = await laptop.importing(Self.export, "--offline")
    try await joinApart()
    try await expectTheExportOnce()
  }

  @Test func `a late machine's copy neither undoes an edit nor revives a removal`() async throws {
    for machine in [desk, laptop] { _ = await machine.importing(Self.export) }
    await desk.join()
    await desk.ok("rate", "Heat", "1")
    await desk.ok("forget", "Our Wedding", "--yes")
    await desk.ok("list", "delete", "Crime", "--yes")
    laptop.now += 60
    let expected = try desk.sharedCollection()
    try await joinApart()
    #expect(try laptop.sharedCollection() == expected)
  }

  @Test func `nor does it undo what was changed before either joined`() async throws {
    for machine in [desk, laptop] { _ = await machine.importing(Self.export) }
    await desk.ok("diary", "edit", "1", "--rating", "1", "--on", "2020-02-02")
    await desk.ok("forget", "Our Wedding", "--yes")
    await desk.ok("list", "remove", "Crime", "tmdb:9270")
    laptop.now += 60
    let expected = try desk.sharedCollection()
    try await joinApart()
    #expect(try laptop.sharedCollection() == expected)
    #expect(await desk.ok("sync", "folder", "--json").object.conflicts == [])
  }

  @Test func `an older and a newer export give one entry once, with the newer date`() async throws {
    _ = await laptop.importing(["diary.csv": diaryHeader + ",Heat,1995,https://boxd.it/1,4,,,2020-01-02"])
    _ = await desk.importing([
      "diary.csv": diaryHeader
        + ",Heat,1995,https://boxd.it/1,4,,,2020-01-01\n,Alien,1979,https://boxd.it/2,,,,2021-01-01"
    ])
    try await joinApart()
    #expect(await laptop.ok("diary").rows.map { $0[3] } == ["2021-01-01", "2020-01-01"])
  }

  @Test func `but what it has of its own comes back`() async throws {
    for machine in [desk, laptop] { _ = await machine.importing(Self.export) }
    await laptop.ok("diary", "edit", "1", "--note", "Mine")
    await laptop.ok("list", "add", "Crime", "Alien")
    await desk.join()
    await desk.ok("diary", "remove", "1")
    await desk.ok("list", "delete", "Crime", "--yes")
    try await joinApart()
    #expect(try desk.state().records.values.flatMap(\.viewings).compactMap(\.note) == ["Mine"])
    #expect(await desk.ids(on: "Crime").count == 3)
  }

  @Test func `a match that one machine corrected holds on both`() async throws {
    for machine in [desk, laptop] { _ = await machine.importing(Self.export) }
    await desk.ok("match", "tmdb:949", "--to", "tmdb:194")
    laptop.now += 60
    try await joinApart()
    let state = try laptop.state()
    #expect(state.records[.tmdb(949)] == nil && state.records[.tmdb(194)]?.viewings.count == 1)
    #expect(await laptop.ids(on: "Crime") == ["tmdb:194", "tmdb:9270"])
  }

  @Test(arguments: ["library.sqlite", "backup.json"])
  func `two machines that started from one file of release 1.0.0 agree without having met`(file: String) async throws {
    let fixture = fixtures.appending(path: "formats/2/" + file)
    for machine in [desk, laptop] {
      if file == "backup.json" {
        await machine.ok("restore", fixture.path)
      } else {
        machine.write(".local/share/movies/library.sqlite", try Data(contentsOf: fixture))
      }
    }
    let expected = try desk.sharedCollection()
    try await joinApart()
    #expect(try laptop.sharedCollection() == expected)
  }

  /// Machines with different releases must give the same ids too.
  @Test func `derived ids never change`() async throws {
    await desk.ok("watch", "Alien", "--on", "2020-01-01")
    await desk.ok("list", "add", "wishlist", "Home Movie (2011)", "--local")
    _ = await desk.importing(["films.txt": "Heat (1995)"], "--list", "Space")
    #expect(try Library(path: desk.libraryPath).identities.all() == [1: "28c5c8390bbd49b1", -1: "0f3369432300f2b9"])
    #expect(try desk.state().customLists.keys.map(\.uuidString) == ["F8180D28-94F8-6EBF-991E-87F1E0F26DB8"])
  }

  @Test func `our own JSON pairs what either machine has edited since`() async throws {
    await desk.ok("watch", "Alien", "--on", "2020-01-01", "--note", "Tense")
    await desk.ok("watch", "Home Movie", "--local", "--on", "2020-01-02")
    await desk.ok("list", "add", "Space", "Alien")
    _ = await laptop.importing(["desk.json": await desk.ok("export", "--format", "json").out])
    await laptop.ok("diary", "edit", "1", "--on", "2019-05-05")
    await laptop.ok("diary", "edit", "2", "--on", "2019-05-06")
    await laptop.ok("edit", "local:1", "--title", "Our Wedding")
    await laptop.ok("list", "rename", "Space", "Void")
    await laptop.ok("list", "add", "Void", "Aliens")

    let report = await desk.importing(["laptop.json": await laptop.ok("export", "--format", "json").out])
    #expect(report.conflicts.count == 2)
    #expect(await desk.ok("diary").rows.count == 2)
    #expect(try desk.state().records.count == 3 && desk.state().customLists.count == 1)
    #expect(await desk.ids(on: "Space") == ["tmdb:348", "tmdb:679"])
    try await joinApart()
    #expect(await desk.ok("diary").rows.count == 2)
  }

  @Test func `another machine's JSON does not bring back a removed viewing, unless it is preferred`() async throws {
    await desk.ok("watch", "Alien", "--on", "2020-01-01", "--note", "One")
    await desk.ok("watch", "Alien", "--on", "2020-01-02")
    let first = await desk.ok("export", "--format", "json").out
    _ = await laptop.importing(["1.json": first])
    await laptop.ok("undo")
    await laptop.ok("rate", "Alien", "4")
    #expect(await laptop.importing(["1.json": first]).conflicts == [])
    await laptop.ok("diary", "edit", "3", "--note", "One\n\nTwo")
    await desk.ok("diary", "remove", "2")

    let second = await laptop.ok("export", "--format", "json").out
    #expect(await desk.importing(["2.json": second]).conflicts.count == 1)
    #expect(try desk.films() == ["Alien, seen, 4, on 2020-01-01 One\n\nTwo"])
    _ = await desk.importing(["2.json": second], "--prefer", "theirs")
    #expect(await desk.ok("diary").rows.count == 2)
  }

  @Test(arguments: 1...3 * effort)
  func `two machines that also sync with one account come to rest`(seed: Int) async throws {
    let account = FakeAccount()
    let machines = [await account.user(), await account.user()]
    var random = Seeded(seed)
    for machine in machines { await machine.join() }
    for _ in 0..<30 {
      let film = random.pick(["tmdb:348", "tmdb:679", "tmdb:949"])
      let list = random.pick(["wishlist", "liked"])
      let commands = [
        ["list", "add", list, film], ["list", "remove", list, film], ["rate", film, random.pick(["2", "4", "none"])],
        ["sync", "--yes"],
      ]
      await random.pick(machines).run(random.pick(commands))
      if random.chance(3) { random.pick(machines).fetch(from: random.pick(machines)) }
    }
    var changes: [Bool] = []
    var writes = 0
    for _ in 0..<4 {
      (changes, writes) = ([], account.writes)
      for machine in machines {
        for other in machines { machine.fetch(from: other) }
        changes.append(await machine.ok("sync", "--yes", "--json").object["changed"] as! Bool)
      }
    }
    #expect(changes == [false, false] && account.writes == writes)
    #expect(try machines[0].sharedCollection() == machines[1].sharedCollection())
  }
}
