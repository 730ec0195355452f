import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Each release in `Fixtures/upgrades` imported the exports beside it with no token. Then it matched "Alein 2" to
/// Aliens, rated Alien 1, rewrote the review of Heat, removed the viewing of "Removed Here", and logged Brick with
/// --local. `own.csv` is its export from before those changes.
struct UpgradeTests {
  static let folder = fixtures.path + "/upgrades"
  static let stored = [
    "1.0.0/library.sqlite", "1.0.0/backup.json", "1.1.0/library.sqlite", "1.1.0/backup.json", "1.1.0/folder",
  ]

  let box = Sandbox()

  func open(_ name: String) async throws {
    let path = "\(Self.folder)/\(name)"
    switch Files.name(of: name) {
    case "library.sqlite": box.write(".local/share/movies/library.sqlite", try Data(contentsOf: URL(filePath: path)))
    case "backup.json": await box.ok("restore", path)
    default:
      try FileManager.default.copyItem(atPath: path, toPath: box.folder)
      await box.join()
    }
  }

  func importAll() async {
    for name in Files.names(in: Self.folder + "/exports") { await box.ok("import", "\(Self.folder)/exports/\(name)") }
  }

  @Test(arguments: stored)
  func `the same exports change nothing, but for the markup of a review that was not edited`(name: String) async throws
  {
    try await open(name)
    let before = try box.films()
    #expect(try box.state().viewingCount == 8 && before.contains { $0.contains("Rewritten") })
    await importAll()
    #expect(try box.films() == before.map { $0.replacing("Cold and slow.", with: "*Cold* and slow.") })
    #expect(try box.films() != before)
    let mended = try box.state()
    await importAll()
    #expect(try box.state() == mended)
  }

  @Test(arguments: stored.filter { $0.hasSuffix("sqlite") })
  func `its own export from before the match changes nothing`(name: String) async throws {
    try await open(name)
    let before = try box.films()
    await box.ok("import", "\(Self.folder)/\(Files.folder(of: name))/own.csv")
    #expect(try box.films() == before)
  }

  @Test(arguments: stored.filter { $0.hasSuffix("sqlite") })
  func `every step can be undone and redone`(name: String) async throws {
    try await open(name)
    let before = try box.state()
    let steps = try Library(path: box.libraryPath).history.entries()
    #expect(steps.count == 8)
    for _ in steps { await box.ok("undo") }
    #expect(try box.state() == MoviesState())
    for _ in steps { await box.ok("redo") }
    #expect(try box.state() == before)
  }

  @Test(arguments: stored)
  func `a film that was added with --local is a question for match`(name: String) async throws {
    try await open(name)
    #expect(await box.ok("match").rows.contains { $0[1] == "Brick" && $0[3] == "tmdb:9270" })
    #expect(try box.state().records[.tmdb(9270)] == nil)
  }

  @Test func `the first change marks an old folder, so that an old release stops and says to upgrade`() async throws {
    try await open("1.1.0/folder")
    await box.ok("rate", "Heat", "3")
    #expect(try box.read("Sync/movies-folder.json").contains(#""version":\#(Formats.sharedFolder)"#))
    #expect(Set(box.batches).isSuperset(of: Files.names(in: Self.folder + "/1.1.0/folder/changes")))
  }
}
