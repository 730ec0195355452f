import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// Each test starts ten days after three viewings were logged.
struct ExportSinceTests {
  static let formats = ["csv", "json", "letterboxd"]
  let box = Sandbox()

  init() async {
    for film in ["Alien", "Heat", "Brick"] { await box.ok("watch", film, "--on", "2020-01-01") }
    box.now += 10 * 86_400
  }

  /// All the text of an export since yesterday.
  private func export(as format: String) async throws -> String {
    guard format == "letterboxd" else { return await box.ok("export", "--format", format, "--since", "yesterday").out }
    await box.ok("export", "--format", format, "--since", "yesterday", "--output", box.home + "/new")
    return try FileManager.default.contentsOfDirectory(atPath: box.home + "/new").map { try box.read("new/" + $0) }
      .joined()
  }

  private func titles(exportedAs format: String) async throws -> [String] {
    let text = try await export(as: format)
    return ["Alien", "Barry Lyndon", "Brick", "Heat"].filter { text.contains($0) }
  }

  @Test(arguments: formats) func `with nothing new it has no film`(format: String) async throws {
    #expect(try await titles(exportedAs: format) == [])
  }

  @Test(arguments: formats) func `a backdated viewing counts from the day it was logged`(format: String) async throws {
    await box.ok("watch", "Barry Lyndon", "--on", "2019-05-05")
    #expect(try await titles(exportedAs: format) == ["Barry Lyndon"])
  }

  @Test(arguments: formats) func `a rewatch comes without the earlier viewing`(format: String) async throws {
    await box.ok("watch", "Heat", "--on", "2021-06-06")
    let text = try await export(as: format)
    #expect(text.contains("2021-06-06"))
    #expect(!text.contains("2020-01-01"))
  }

  @Test(arguments: formats) func `an edit and a new rating count`(format: String) async throws {
    await box.ok("diary", "edit", "2", "--note", "Second thoughts")
    await box.ok("rate", "Brick", "4")
    #expect(try await titles(exportedAs: format) == ["Brick", "Heat"])
  }

  @Test(arguments: formats) func `another machine's change counts from the day it was made`(format: String) async throws
  {
    let laptop = Sandbox()
    for machine in [box, laptop] { await machine.join() }
    try await settle(box, laptop)
    laptop.now = box.now
    await laptop.ok("diary", "edit", laptop.ok("diary", "Brick").rows[0][4], "--tag", "cinema")
    try await settle(box, laptop)
    #expect(try await titles(exportedAs: format) == ["Brick"])
  }

  @Test func `fetching a film's details is no change`() async throws {
    box.now -= 10 * 86_400
    await box.ok("import", box.write("seen.csv", "Title,Year,WatchedDate\nBarry Lyndon,1975,2019-05-05\n"), "--offline")
    box.now += 10 * 86_400
    await box.ok("refresh")
    #expect(try await titles(exportedAs: "csv") == [])
  }

  @Test func `importing it removes nothing`() async {
    await box.ok("watch", "Barry Lyndon")
    await box.ok("export", "--format", "json", "--since", "today", "--output", box.home + "/new.json")
    await box.ok("import", box.home + "/new.json", "--yes")
    #expect(await box.ok("diary").lines.count == 4)
  }

  @Test(arguments: ["unknown", "soon", "2099-01-01"]) func `it needs a day that has come`(date: String) async {
    #expect(await box.run("export", "--format", "csv", "--since", date).code == 2)
  }
}
