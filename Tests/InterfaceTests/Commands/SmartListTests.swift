import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct SmartListTests {
  let box = Sandbox(token: nil)

  /// Stores the queries unchecked, as an earlier release could. Alien is the one film, and it is seen.
  func restore(_ queries: [String: String]) async throws {
    try await restoreBackup(of: queries.mapValues { _ in "is:seen" })
    let database = try Library(path: box.libraryPath).database
    for (name, query) in queries {
      try database.run("UPDATE list SET body = json_set(body, '$.query', ?) WHERE body ->> 'name' = ?", [query, name])
    }
  }

  @discardableResult
  func restoreBackup(of queries: [String: String]) async throws -> Sandbox.Output {
    var state = try moviesStateReducer(state: MoviesState(), action: .rate(alien, Rating(stars: 4), on: someDay))
    state.customLists = queries.map { CustomList(id: UUID(), name: $0.key, query: $0.value) }.keyed(by: \.id)
    let json = #"{"format": "movies-backup", "version": 1, "state": \#(try String(json: state))}"#
    return await box.ok("restore", box.write("backup.json", json))
  }

  @Test func `a restore breaks a circle, keeps the query's text, and says so`() async throws {
    #expect(try await restoreBackup(of: ["A": "list:A is:seen"]).err.contains("“A” contained itself"))
    let list = try #require(try box.state().customList(named: "A"))
    #expect(list.query == nil)
    #expect(list.description == "Its query was: list:A is:seen")
  }

  func counts() async -> [String: String] {
    Dictionary(uniqueKeysWithValues: await box.ok("list").rows.dropFirst(3).map { ($0[0], $0[1]) })
  }

  static let unworkable: [String] = [
    "on:mine", "(is:seen", "year:19x9", "list:Bad", "list:Other", String(repeating: "a ", count: 101),
    String(repeating: "a", count: 2_001),
  ]

  @Test(arguments: unworkable.indices)
  func `a list that can't be worked out stops no listing or export, and is named`(index: Int) async throws {
    try await restore(["Bad": Self.unworkable[index], "Other": "list:Bad", "Good": "is:seen"])
    #expect(await counts() == ["Bad": "0", "Other": "0", "Good": "1"])
    let commands = [
      ["list"], ["list", "show", "Bad"], ["export", "--format", "json"], ["export", "--format", "csv"],
      ["export", "--format", "csv", "--list", "Bad"], ["export", "--format", "letterboxd", "-o", box.home + "/out"],
    ]
    for command in commands {
      let output = await box.run(command)
      #expect(output.code == 0, "\(command): \(output.err)")
      #expect(output.err.contains("“Bad” can't be worked out, so it counts as empty"), "\(command)")
    }
    await box.ok("backup", box.home + "/again.json")
    #expect(await box.ok("doctor").out.contains("lists\twarning\tThe smart list “Bad”"))
  }

  @Test func `a query that names such a list still finds the rest`() async throws {
    try await restore(["Mine": "on:mine", "Ring": "list:Ring", "Outer": "list:Mine or list:Ring or is:seen"])
    #expect(await counts() == ["Mine": "0", "Ring": "0", "Outer": "1"])
    let output = await box.ok("find", "not", "list:Mine")
    #expect(output.titles == ["Alien"])
    #expect(output.err.contains("“Mine” can't be worked out"))
  }

  @Test func `on:mine typed with no services is still refused`() async {
    #expect(await box.run("find", "on:mine").code == 2)
  }

  @Test func `a rename that would close a circle is refused`() async {
    await box.ok("list", "create", "B")
    await box.ok("list", "create", "A", "--query", "list:B")
    await box.ok("list", "delete", "B")
    await box.ok("list", "create", "C", "--query", "list:A")
    let output = await box.run("list", "rename", "C", "b")
    #expect(output.code == 2)
    #expect(output.err.contains("“C” would contain itself"))
    #expect(await box.run("list", "create", "B", "--query", "list:C").err.contains("“B” would contain itself"))
    #expect(await counts() == ["A": "0", "C": "0"])
  }

  @Test func `a circle is refused even behind a term that can't be worked out`() async throws {
    try await restore(["A": "on:mine list:B", "B": "is:seen"])
    #expect(await box.run("list", "edit", "B", "--query", "list:A").err.contains("“B” would contain itself"))
  }

  @Test func `a stored circle can be renamed and then broken`() async throws {
    try await restore(["A": "list:B", "B": "list:A"])
    await box.ok("list", "rename", "B", "C")
    await box.ok("list", "edit", "C", "--query", "is:seen")
    #expect(await counts() == ["A": "1", "C": "1"])
  }

  @Test func `renaming a list called None leaves list:none alone`() async throws {
    try await restore(["None": "is:seen", "Loose": "list:none list:\"none\""])
    await box.ok("list", "rename", "None", "Some")
    #expect(try box.state().customList(named: "Loose")?.query == "list:none list:Some")
  }

  @Test(arguments: ["a or b c (", "a b or (", "(on:a or is:liked) or (on:a or is:liked) (", "not "])
  func `ten levels work in any shape`(level: String) async throws {
    let query = String(repeating: level, count: 10) + "on:a" + String(repeating: ")", count: level == "not " ? 0 : 10)
    try await restore(["Deep": query])
    for command in [["find", "--query", query], ["diary", "--query", query], ["diary", "list:Deep"], ["list"]] {
      #expect(await box.run(command).err.contains("nested") == false)
      #expect(await box.run(command).code == 0)
    }
  }

  @Test func `smart lists go ten levels deep, and no deeper`() async throws {
    var queries = ["L0": "is:seen"]
    for level in 1...11 { queries["L\(level)"] = "is:liked or is:seen list:L\(level - 1)" }
    try await restore(queries)
    #expect(await box.ok("find", "list:L10").titles == ["Alien"])
    #expect(await box.run("find", "list:L11").err.contains("over 10 levels"))
  }

  @Test func `a query has a hundred terms at most, with those of its smart lists`() async throws {
    let terms = { (count: Int) in Array(repeating: "not is:liked", count: count).joined(separator: " ") }
    try await restore(["Half": terms(50)])
    #expect(await box.ok("find", "--query", terms(100)).titles == ["Alien"])
    #expect(await box.run("find", "--query", terms(101)).err.contains("over 100 terms"))
    #expect(await box.ok("find", "--query", "list:Half list:Half").titles == ["Alien"])
    #expect(await box.run("find", "--query", "list:Half list:Half alien").err.contains("over 100 terms"))
  }
}
