import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// A viewing's company, and its marks for a spoiler and for privacy.
struct CompanyAndMarksTests {
  let box = Sandbox()

  init() async {
    await box.ok(
      "watch", "Heat", "--on", "2020-01-01", "--with", "Sam, Kim", "--with", "sam", "--spoiler", "--private", "--note",
      "He dies")
  }

  private func viewing(in box: Sandbox) throws -> Viewing {
    try #require(try box.state().records[.tmdb(949)]?.viewings.first)
  }

  private func expectAllKept(in box: Sandbox, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let kept = try viewing(in: box)
    #expect(kept.company == ["Sam", "Kim"], sourceLocation: sourceLocation)
    #expect(kept.isSpoiler, sourceLocation: sourceLocation)
    #expect(kept.isPrivate, sourceLocation: sourceLocation)
  }

  private func joinedLaptop() async throws -> Sandbox {
    let laptop = Sandbox()
    for machine in [box, laptop] { await machine.join() }
    try await settle(box, laptop)
    return laptop
  }

  @Test func `the JSON has them, and a plain viewing has none`() async throws {
    await box.ok("watch", "Alien")
    let entries = await box.ok("diary", "--json").objects
    #expect(entries.map { $0["with"] as? [String] } == [[], ["Sam", "Kim"]])
    #expect(entries.map { $0["spoiler"] as? Bool } == [false, true])
    #expect(entries.map { $0["private"] as? Bool } == [false, true])
  }

  @Test func `an edit of something else leaves them`() async throws {
    await box.ok("diary", "edit", "1", "--rating", "4")
    try expectAllKept(in: box)
  }

  @Test func `an edit takes them off, and undo brings them back`() async throws {
    await box.ok("diary", "edit", "1", "--no-spoiler", "--no-private", "--with", "")
    #expect(try viewing(in: box) == Viewing(id: 1, date: CalendarDate("2020-01-01"), note: "He dies"))
    await box.ok("undo")
    try expectAllKept(in: box)
  }

  @Test func `an edit takes a like back`() async {
    await box.ok("diary", "edit", "1", "--like")
    await box.ok("diary", "edit", "1", "--no-like")
    #expect(await box.ok("find", "is:liked").titles == [])
  }

  @Test(arguments: ["spoiler", "private"]) func `a mark and its opposite are refused together`(mark: String) async {
    #expect(await box.run("diary", "edit", "1", "--" + mark, "--no-" + mark).code == 2)
  }

  @Test func `a backup holds them`() async throws {
    await box.ok("backup", box.home + "/backup.json")
    let other = Sandbox()
    await other.ok("restore", box.home + "/backup.json")
    try expectAllKept(in: other)
  }

  @Test(arguments: ["json", "csv"]) func `an export brings them to another library`(format: String) async throws {
    let path = box.home + "/films." + format
    await box.ok("export", "--format", format, "--output", path)
    let other = Sandbox()
    await other.ok("import", path)
    try expectAllKept(in: other)
  }

  @Test func `they travel through a shared folder`() async throws { try expectAllKept(in: await joinedLaptop()) }

  @Test func `company that two machines add at once is joined`() async throws {
    let laptop = try await joinedLaptop()
    await box.ok("diary", "edit", "last", "--with", "Sam, Kim, Lou")
    await laptop.ok("diary", "edit", "last", "--with", "Sam, Kim, Max", "--no-spoiler")
    try await settle(box, laptop)
    #expect(try viewing(in: box).company.sorted() == ["Kim", "Lou", "Max", "Sam"])
    #expect(try !viewing(in: box).isSpoiler)
  }

  @Test func `a name that one machine takes off goes on the other`() async throws {
    let laptop = try await joinedLaptop()
    await laptop.ok("diary", "edit", "last", "--with", "Kim")
    try await settle(box, laptop)
    #expect(try viewing(in: box).company == ["Kim"])
  }
}
