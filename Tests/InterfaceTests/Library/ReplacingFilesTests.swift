import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// A file replaces an earlier one of its own kind, and no other unasked.
struct ReplacingFilesTests {
  static let writers = [
    ["backup"], ["export", "--format", "json", "-o"], ["export", "--format", "csv", "-o"], ["stats", "2026", "--html"],
  ]

  let box = Sandbox()
  var path: String { box.home + "/file" }

  init() async { await box.ok("watch", "Heat") }

  func expectQuestion(_ command: [String], on machine: Sandbox, naming cause: String = "") async throws {
    let before = try box.read("file")
    let output = await machine.run(command + [path])
    #expect(output.code == 2 && output.err.contains("--yes") && output.err.contains(cause.nonEmpty ?? "file"))
    await machine.run(command + [path], columns: 80, answers: ["n"])
    #expect(try box.read("file") == before)
    #expect(await machine.run(command + [path, "--yes"]).code == 0)
    #expect(try box.read("file") != before)
  }

  @Test(arguments: writers, writers)
  func `a file of another kind is a question`(first: [String], second: [String]) async throws {
    #expect(await box.run(first + [path]).code == 0)
    await box.ok("watch", "Alien (1979)")
    guard first != second else { return #expect(await box.run(second + [path]).code == 0) }
    try await expectQuestion(second, on: box)
  }

  @Test(arguments: writers)
  func `so is a file that movies did not write`(command: [String]) async throws {
    box.write("file", "Chapter one")
    try await expectQuestion(command, on: box)
  }

  @Test(arguments: [false, true])
  func `so is another library's backup`(hasFilms: Bool) async throws {
    await box.ok("backup", path)
    let other = Sandbox()
    if hasFilms { await other.ok("list", "add", "wishlist", "Brick", "Aliens", "Amélie") }
    try await expectQuestion(["backup"], on: other, naming: "movies restore")
  }

  @Test func `so is a much larger backup of this library, and a slightly larger one is not`() async throws {
    await box.importing(["seen.csv": "Title,Year\n" + (1...40).map { "Ours \($0),2000\n" }.joined()], "--offline")
    await box.ok("backup", path)
    await box.ok("forget", "local:1", "--yes")
    await box.ok("backup", path)
    for _ in 1...2 { await box.ok("undo") }
    try await expectQuestion(["backup"], on: box, naming: "40 films")
  }

  @Test func `a library that was restored from a backup goes on replacing it`() async {
    await box.ok("backup", path)
    let other = Sandbox()
    await other.ok("restore", path)
    await other.ok("backup", path)
  }

  @Test func `a backup of very many objects restores`() async throws {
    // A field that no release reads is the quickest way to a large row.
    let padding = "[" + String(repeating: "{},", count: 1_500_000) + "{}]"
    try Library(path: box.libraryPath).database.run(
      "UPDATE record SET body = json_set(body, '$.padding', json(?))", [padding])
    #expect(await box.ok("backup", path).err == "")
    let other = Sandbox()
    await other.ok("restore", path)
    #expect(try other.films() == box.films())
  }

  @Test func `an import that would close a circle of lists is refused by their names`() async throws {
    let other = Sandbox()
    for (machine, plain, smart) in [(box, "Paris", "Quebec"), (other, "Quebec", "Paris")] {
      await machine.ok("list", "create", plain)
      await machine.ok("list", "create", smart, "--query", "list:" + plain)
      await machine.ok("list", "delete", plain, "--yes")
    }
    let before = try box.state()
    let output = await box.run("import", box.write("other.json", await other.ok("export", "--format", "json").out))
    #expect(output.code != 0 && output.err.contains("Paris") && output.err.contains("Quebec"))
    #expect(try box.state() == before)
  }
}
