import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Edits made apart, on two machines that have one collection.
struct FolderMergeTests {
  let desk = Sandbox()
  let laptop = Sandbox()

  init() async throws {
    await desk.ok("watch", "Alien", "--on", "2020-01-01", "--rating", "4", "--note", "Tense")
    await desk.ok("list", "add", "Space", "Alien", "Aliens")
    await desk.ok("watch", "Home Movie (2011)", "--local", "--on", "2020-02-02")
    await desk.join()
    await laptop.join()
    try await settle(desk, laptop)
    laptop.now += 60
  }

  func viewings(of film: MovieID) throws -> [Viewing] { try desk.state().records[film]?.viewings ?? [] }

  @Test func `everything of the user's travels, and no secret does`() async throws {
    let writer = await FakeAccount().user()
    writer.write("watchlist.csv", FormatTests.export)
    writer.write("Films/Heat (1995).mkv", "")
    await writer.join()
    for line in FormatTests.history.split(separator: "\n") {
      await writer.run(line.replacing("~", with: writer.home).components(separatedBy: ","))
    }
    let reader = FormatTests()
    await reader.box.join()
    try await settle(writer, reader.box)
    try await reader.expectWhole()
    let files = writer.batches.map { String(decoding: writer.bytes(of: $0), as: UTF8.self) }.joined()
    #expect(!files.contains(FakeTMDB.token) && !files.contains("secret-") && !files.contains(writer.home))
  }

  @Test func `a change goes out by itself, in a small file`() async throws {
    let before = Set(desk.batches)
    await desk.ok("watch", "Heat", "--note", "Long", "--rating", "5")
    let new = Set(desk.batches).subtracting(before)
    #expect(new.count == 1 && new.allSatisfy { desk.bytes(of: $0).count < 2_000 })
    laptop.fetch(from: desk)
    let report = await laptop.ok("sync", "--json").object
    #expect(report["changed"] as? Bool == true && (report["plan"] as? [Any])?.count == 3)
    #expect(await laptop.ok("sync", "--json").object["changed"] as? Bool == false)
  }

  @Test func `different fields of one viewing merge`() async throws {
    await desk.ok("diary", "edit", "1", "--on", "2020-01-05", "--add-tag", "cinema")
    await laptop.ok("diary", "edit", "1", "--note", "Very tense", "--add-tag", "imax")
    #expect(try await !settle(desk, laptop).contains("Conflict"))
    let viewing = try #require(try viewings(of: alien.id).first)
    #expect(viewing.date == CalendarDate("2020-01-05") && viewing.note == "Very tense")
    #expect(viewing.tags == ["imax", "cinema"])
  }

  @Test func `a tag that is removed does not come back with another machine's new one`() async throws {
    await desk.ok("diary", "edit", "1", "--add-tag", "old", "--add-tag", "kept")
    try await settle(desk, laptop)
    await desk.ok("diary", "edit", "1", "--remove-tag", "old")
    await desk.ok("diary", "edit", "1", "--add-tag", "desk")
    await laptop.ok("diary", "edit", "1", "--add-tag", "laptop")
    try await settle(desk, laptop)
    #expect(try viewings(of: alien.id)[0].tags.sorted() == ["desk", "kept", "laptop"])
  }

  @Test func `the later of two ratings wins, both texts stay, and both machines say so`() async throws {
    await desk.ok("rate", "Alien", "2")
    await desk.ok("note", "Alien", "From the desk")
    await laptop.ok("rate", "Alien", "5")
    await laptop.ok("note", "Alien", "From the laptop")
    try await settle(desk, laptop)
    let record = try #require(try desk.state().records[alien.id])
    #expect(record.rating == Rating(stars: 5) && record.note == "From the laptop\n\nFrom the desk")
    for machine in [desk, laptop] {
      let conflicts = await machine.ok("sync", "folder", "--json").object.conflicts
      #expect(conflicts.count == 2 && conflicts.contains { $0.contains("it is 5 stars, and not 2 stars") })
    }
  }

  @Test func `an edit beats what it saw, however wrong its clock`() async throws {
    laptop.now += .days(9_000)
    await laptop.ok("rate", "Alien", "1")
    try await settle(desk, laptop)
    await desk.ok("rate", "Alien", "3")
    #expect(try await !settle(desk, laptop).contains("Conflict"))
    #expect(try laptop.state().records[alien.id]?.rating == Rating(stars: 3))
  }

  @Test func `two viewings of one film on one day are two`() async throws {
    for machine in [desk, laptop] { await machine.ok("watch", "Heat", "--on", "2021-01-01") }
    try await settle(desk, laptop)
    #expect(try viewings(of: .tmdb(949)).count == 2)
  }

  @Test func `additions and a move on one list all stay`() async throws {
    await desk.ok("list", "add", "Space", "Heat", "Brick")
    await laptop.ok("list", "add", "Space", "Amélie", "1917")
    await laptop.ok("list", "move", "Space", "Aliens", "1")
    try await settle(desk, laptop)
    let titles = await desk.ok("list", "show", "Space").titles
    #expect(titles.prefix(2) == ["Aliens", "Alien"])
    #expect(Set(titles.dropFirst(2).chunks(of: 2)) == [["Heat", "Brick"], ["Amélie", "1917"]])
  }

  @Test func `a removal stays removed, unless the thing was edited meanwhile`() async throws {
    for viewing in ["1", "2"] { await desk.ok("diary", "remove", viewing) }
    await desk.ok("list", "delete", "Space", "--yes")
    await laptop.ok("diary", "edit", "1", "--rating", "5")
    await laptop.ok("list", "add", "Space", "Heat")
    #expect(try await settle(desk, laptop).contains("removed on one machine and changed on another"))
    #expect(try viewings(of: alien.id).map(\.note) == ["Tense"] && viewings(of: .local(1)).isEmpty)
    #expect(await desk.ok("list", "show", "Space").titles == ["Alien", "Aliens", "Heat"])
  }

  @Test func `a viewing brings back a film that was forgotten meanwhile, as seen`() async throws {
    await desk.ok("forget", "local:1", "--yes")
    await laptop.ok("watch", "local:1", "--note", "Again")
    try await settle(desk, laptop)
    #expect(try viewings(of: .local(1)).map(\.note) == ["Again"] && desk.state().seen.contains(.local(1)))
  }

  @Test func `what is said of a local film follows the link that another machine made`() async throws {
    await desk.ok("match", "local:1", "--to", "tmdb:9270")
    await laptop.ok("watch", "local:1", "--on", "2022-02-02", "--note", "Again")
    await laptop.ok("list", "add", "Space", "local:1")
    try await settle(desk, laptop)
    #expect(try viewings(of: .tmdb(9270)).count == 2 && laptop.state().records[.local(1)] == nil)
    #expect(await laptop.ids(on: "Space").last == "tmdb:9270")
    #expect(await laptop.ok("show", "local:1").ids == ["tmdb:9270"])
  }

  @Test func `two lists of one name are told apart, and a query does not hide films`() async throws {
    await desk.ok("list", "create", "Empty")
    try await settle(desk, laptop)
    await desk.ok("list", "edit", "Empty", "--query", "is:seen")
    await laptop.ok("list", "add", "Empty", "Heat")
    await desk.ok("list", "add", "Crime", "Heat")
    await laptop.ok("list", "add", "crime", "Brick")
    try await settle(desk, laptop)
    let lists = try desk.state().customLists.values
    #expect(lists.map { $0.name.lowercased() }.sorted() == ["crime", "crime (2)", "empty", "space"])
    #expect(try desk.state().customList(named: "Empty")?.description == "Its query was: is:seen")
  }

  @Test func `numbers never change their meaning on a machine`() async throws {
    await desk.ok("watch", "Desk Film", "--local")
    await laptop.ok("watch", "Laptop Film", "--local")
    try await settle(desk, laptop)
    for (machine, own, other) in [(desk, "Desk Film", "Laptop Film"), (laptop, "Laptop Film", "Desk Film")] {
      let records = try machine.state().records
      #expect(records[.local(2)]?.film.title == own && records[.local(2)]?.viewings.map(\.id) == [3])
      #expect(records[.local(3)]?.film.title == other && records[.local(3)]?.viewings.map(\.id) == [4])
    }
  }

  @Test func `news is one step for undo, and the undo travels`() async throws {
    let before = try desk.sharedCollection()
    await laptop.ok("watch", "Heat")
    await laptop.ok("diary", "remove", "1")
    try await settle(desk, laptop)
    #expect(await desk.ok("undo").err.contains("other machines"))
    try await settle(desk, laptop)
    #expect(try laptop.sharedCollection() == before)
  }

  @Test func `a dry run shows the news, and changes nothing`() async throws {
    await laptop.ok("rate", "Heat", "4")
    desk.fetch(from: laptop)
    let before = try desk.state()
    #expect(await desk.ok("sync", "--dry-run").rows.map { $0[4] + " " + $0[5] } == ["rate 4", "add seen"])
    #expect(try desk.state() == before)
    #expect(await desk.ok("sync", "folder").rows[0].suffix(2) == ["0", "1"])
  }

  @Test(arguments: [(10, [], true), (11, [], false), (11, [""], false), (11, ["y"], true)])
  func `more than ten removals ask first`(count: Int, answers: [String], areRemoved: Bool) async throws {
    try await removeOnLaptop(count)
    let output = await desk.run(["sync"], columns: answers.isEmpty ? nil : 80, answers: answers)
    #expect(output.code == (areRemoved ? 0 : answers.isEmpty ? 2 : 1))
    #expect(try viewings(of: .tmdb(949)).count == (areRemoved ? 0 : count))
  }

  @Test func `declining removals brings them back everywhere`() async throws {
    try await removeOnLaptop(12)
    #expect(await desk.ok("sync", "folder").rows[0][1] == "held")
    #expect(await desk.ok("doctor").out.contains("12 removals"))
    #expect(await desk.run(["sync"], columns: 80, answers: ["n"]).code == 0)
    try await settle(desk, laptop)
    #expect(try laptop.state().records[.tmdb(949)]?.viewings.count == 12)
  }

  private func removeOnLaptop(_ count: Int) async throws {
    for day in 1...count { await laptop.ok("watch", "Heat", "--on", "2021-01-\(day)") }
    try await settle(desk, laptop)
    await laptop.ok("forget", "Heat", "--yes")
    desk.fetch(from: laptop)
  }

  @Test func `a restore is sent only with the user's word`() async throws {
    await desk.ok("backup", desk.home + "/backup.json")
    let backedUp = try desk.sharedCollection()
    await desk.ok("watch", "Heat")
    try await settle(desk, laptop)
    let files = desk.batches

    #expect(await desk.ok("restore", desk.home + "/backup.json").err.contains("has not been sent"))
    #expect(await desk.run("sync").code == 2)
    await desk.ok("undo")
    await desk.ok("sync")
    #expect(desk.batches == files)

    await desk.ok("restore", desk.home + "/backup.json", "--yes")
    #expect(desk.batches != files)
    try await settle(desk, laptop)
    #expect(try laptop.sharedCollection() == backedUp)
  }

  @Test func `what is done after leaving merges on joining again`() async throws {
    await laptop.ok("sync", "folder", "--leave")
    let files = laptop.batches
    await laptop.ok("diary", "remove", "1")
    #expect(await laptop.run("sync").code == 2 && laptop.batches == files)
    await laptop.join()
    try await settle(desk, laptop)
    #expect(try viewings(of: alien.id).isEmpty)
  }
}
