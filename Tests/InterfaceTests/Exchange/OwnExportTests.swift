import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// An export of our own only repeats what the collection holds or once held, however long ago it was made.
struct OwnExportTests {
  static let formats = ["csv", "json", "letterboxd"]

  let box = Sandbox()

  /// Offline, Brick and Our Wedding are kept local.
  init() async {
    await box.importing(
      [
        "reviews.csv": reviewsHeader + ",Brick,2006,https://boxd.it/1,4,,Sharp,,2020-01-01\n"
          + ",Brick,2006,https://boxd.it/2,,Yes,,,2020-01-01\n,Our Wedding,2011,https://boxd.it/3,5,,,,2020-01-03\n"
      ], "--offline")
    await box.ok("note", "local:1", "Lend it to Sam")
    await box.ok("list", "add", "Noir", "local:1", "local:2")
  }

  func export(as format: String) async -> String {
    let path = "\(box.home)/own-\(UUID().uuidString)" + (format == "letterboxd" ? "" : "." + format)
    await box.ok("export", "--format", format, "-o", path)
    return path
  }

  func expectNoChange(importing path: String, sourceLocation: SourceLocation = #_sourceLocation) async throws {
    let before = try box.state()
    let report = await box.ok("import", path, "--json", sourceLocation: sourceLocation).object
    #expect(report["changed"] as? Bool == false, "\(report)", sourceLocation: sourceLocation)
    #expect(try box.state() == before, sourceLocation: sourceLocation)
  }

  static let changes: [[[String]]] = [
    [],
    [["match"]],
    [["match", "local:1", "--to", "tmdb:348"], ["match", "tmdb:348", "--to", "tmdb:679"]],
    [["edit", "local:2", "--title", "The Big Day", "--year", "2012"]],
    [["edit", "local:2", "--title", "The Big Day"], ["match", "local:2", "--to", "tmdb:949"]],
    [["list", "rename", "Noir", "Dark"]],
    [["list", "remove", "Noir", "local:1"]],
    [["note", "local:1", "Sam has it now"]],
    [["rate", "local:1", "1"]],
    [["diary", "edit", "1", "--note", "Blunt", "--on", "2021-02-02"]],
    [["diary", "remove", "3"]],
  ]

  @Test(arguments: formats, changes)
  func `importing it changes nothing, whatever was done since`(format: String, commands: [[String]]) async throws {
    let path = await export(as: format)
    for command in commands { try #require(await box.run(command).code == 0) }
    try await expectNoChange(importing: path)
  }

  @Test(arguments: formats)
  func `a restored backup knows it too`(format: String) async throws {
    let path = await export(as: format)
    await box.ok("match")
    await box.ok("note", "Brick", "Sam has it now")
    await box.ok("backup", box.home + "/backup.json")
    let other = Sandbox()
    await other.ok("restore", box.home + "/backup.json")
    #expect(await other.ok("import", path, "--json").object["changed"] as? Bool == false)
  }

  @Test(arguments: formats)
  func `a text that was undone since does not come back`(format: String) async throws {
    await box.ok("watch", "Amélie", "--note", "Kept")
    await box.ok("diary", "edit", "last", "--note", "Undone")
    let path = await export(as: format)
    await box.ok("undo")
    try await expectNoChange(importing: path)
  }

  @Test(arguments: ["csv", "json"])
  func `a copy that was removed stays removed, however often the export is imported`(format: String) async throws {
    await box.ok("own", "Alien", "--format", "dvd")
    let path = await export(as: format)
    await box.ok("copies", "remove", "1")
    // The export brings this film back, so the import is saved, and with it what it declined.
    await box.ok("forget", "Brick", "--yes")
    for _ in 1...2 { await box.ok("import", path) }
    #expect(try box.state().copies == [:])
  }

  @Test func `lists whose names make poor file names come back as themselves`() async throws {
    for name in ["AC/DC", "2021", "AC DC", "千", "Watchlist 2"] {
      await box.ok("list", "create", name)
      await box.ok("list", "add", name, "Alien")
    }
    try await expectNoChange(importing: export(as: "letterboxd"))
  }

  @Test func `what the user wrote into it is news`() async throws {
    let path = await export(as: "csv")
    await box.ok("match")
    let edited = try String(contentsOfFile: path, encoding: .utf8).replacing("Sharp", with: "Sharp and cold")
    await box.ok("import", box.write("edited.csv", edited))
    let viewings = try #require(try box.state().records[.tmdb(9270)]?.viewings)
    #expect(viewings.count == 2 && viewings.contains { $0.note?.contains("Sharp and cold") == true })
  }

  @Test func `a film that was forgotten comes back from it`() async throws {
    let path = await export(as: "json")
    await box.ok("forget", "local:2", "--yes")
    await box.ok("import", path)
    #expect(await box.ok("diary").rows.count == 3)
  }

  @Test(.needsReferenceData) func `a real collection is not doubled by its export from before the match`() async throws
  {
    let standIn = await Reference.startStandIn()
    defer { standIn.stop() }
    let box = Reference.sandbox(url: standIn.url)
    await box.ok("import", Reference.path("exports/letterboxd-a.zip"), "--offline")
    await box.ok("export", "--format", "csv", "-o", box.home + "/own.csv")
    await box.ok("match")
    let films = try box.state().records.count
    #expect(await box.ok("import", box.home + "/own.csv", "--json").object["changed"] as? Bool == false)
    #expect(try box.state().viewingCount == 931 && box.state().records.count == films)
  }
}
