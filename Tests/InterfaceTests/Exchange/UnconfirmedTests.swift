import Foundation
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct UnconfirmedTests {
  let box = Sandbox()
  /// Two of them are a year off, and have namesakes.
  let rows: KeyValuePairs = [
    "seen.csv": "Title,Year,Rating\nThe Mummy,1933,3\nSuspiria,2017,4\nHeat,1995,5\nOurs,2001,2"
  ]

  func marked(in box: Sandbox) async -> Set<String> { Set(await box.ok("find", "is:unconfirmed").ids) }

  @Test func `weak matches are counted, listed and shown on the film`() async {
    let report = await box.importing(rows)
    #expect(report["unconfirmed"] as? Int == 2)
    #expect(report["film_count"] as? Int == 4)
    #expect(
      await box.ok("match", "--review").rows == [
        ["tmdb:361292", "Suspiria", "2018", "Suspiria", "2017", "other_year", "seen.csv"],
        ["tmdb:15849", "The Mummy", "1932", "The Mummy", "1933", "other_year", "seen.csv"],
      ])
    #expect(await box.ok("show", "tmdb:15849", "--json").object["unconfirmed"] as? Bool == true)
    #expect(await box.ok("show", "Heat", "--json").object["unconfirmed"] as? Bool == false)
    #expect(await box.run(["show", "tmdb:15849"], columns: 120).out.contains("to check, for “The Mummy (1933)”"))
  }

  @Test func `confirming takes the mark off, and undo puts it back`() async {
    await box.importing(rows)
    #expect(await box.ok("match", "The Mummy", "--confirm").err == "Confirmed The Mummy (1932).\n")
    #expect(await marked(in: box) == ["tmdb:361292"])
    #expect(await box.ok("match", "The Mummy", "--confirm", "--json").object["changed"] as? Bool == false)
    await box.ok("undo")
    #expect(await marked(in: box) == ["tmdb:361292", "tmdb:15849"])
  }

  @Test(arguments: ["tmdb:564", "none"])
  func `a correction takes the mark off`(target: String) async {
    await box.importing(rows)
    await box.ok("match", "tmdb:15849", "--to", target)
    #expect(await marked(in: box) == ["tmdb:361292"])
  }

  @Test func `a film that was forgotten is not there to review`() async {
    await box.importing(rows)
    await box.ok("forget", "tmdb:15849", "--yes")
    #expect(await box.ok("match", "--review").ids == ["tmdb:361292"])
    #expect(await box.importing(rows)["unconfirmed"] as? Int == 1)
  }

  @Test func `an id confirms the film, but not one from our own export`() async {
    await box.importing(rows)
    await box.ok("export", "--format", "json", "--output", box.home + "/own.json")
    await box.ok("import", box.home + "/own.json")
    #expect(await marked(in: box).count == 2)
    await box.importing(["watched.csv": "tmdbID\n15849"])
    #expect(await marked(in: box) == ["tmdb:361292"])
  }

  @Test func `match marks what it links on weak evidence`() async {
    await box.importing(rows, "--offline")
    #expect(await box.ok("match", "--json").object["unconfirmed"] as? Int == 2)
    #expect(await marked(in: box) == ["tmdb:361292", "tmdb:15849"])
  }

  @Test func `the mark survives a backup`() async {
    await box.importing(rows)
    await box.ok("backup", box.home + "/backup.json")
    let other = Sandbox()
    await other.ok("restore", box.home + "/backup.json")
    #expect(await marked(in: other) == ["tmdb:361292", "tmdb:15849"])
  }

  @Test func `the mark and its going reach another machine`() async throws {
    let other = Sandbox()
    await box.join()
    await other.join()
    await box.importing(rows)
    try await settle(box, other)
    #expect(await marked(in: other) == ["tmdb:361292", "tmdb:15849"])
    await other.ok("match", "tmdb:15849", "--confirm")
    try await settle(box, other)
    #expect(await marked(in: box) == ["tmdb:361292"])
  }

  @Test func `a review accepts with one key, and corrects by a search`() async {
    await box.importing(rows)
    let output = await box.run(["match", "--review"], columns: 80, answers: ["y", "/", "The Mummy (1999)", "1"])
    #expect(output.err.contains("Your row   The Mummy (1933)"))
    #expect(await marked(in: box) == [])
    #expect(await box.ids(on: "seen") == ["tmdb:564", "tmdb:361292", "tmdb:949", "local:1"])
  }

  @Test func `Enter does not accept a weak match`() async {
    await box.importing(rows)
    let output = await box.drive(
      """
      keys 'movies match --review; echo done$((1+1))' Enter; see 'it is right'
      keys Enter
      quit() { shows done2 || { keys q; false; }; }; await quit
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(await marked(in: box) == ["tmdb:361292", "tmdb:15849"])
  }

  @Test func `stopping a review keeps the answers so far`() async {
    await box.importing(rows)
    await box.run(["match", "--review"], columns: 80, answers: ["x", "q"])
    #expect(await marked(in: box) == ["tmdb:15849"])
    #expect(await box.ids(on: "seen").contains("local:2"))
  }

  @Test func `the browser accepts with one key, and corrects by a search`() async throws {
    await box.importing(rows)
    let driver = try await Driver(box, size: TerminalSize(columns: 80, rows: 24))
    try await driver.press(":check", Key.enter)
    #expect(driver.screen.contains("Suspiria (2017)"))
    try await driver.press("y")
    #expect(await marked(in: box) == ["tmdb:15849"])
    try await driver.press("n/The Mummy (1999)", Key.enter, Key.enter)
    #expect(await box.ids(on: "seen") == ["tmdb:564", "tmdb:361292", "tmdb:949", "local:1"])
    #expect(driver.screen.contains("There is nothing to check."))
  }

  @Test(arguments: [
    ("The Spirited Away,2001", "tmdb:129"), ("Spiderman,2002", "tmdb:557"), ("God Father,1972", "tmdb:238"),
  ])
  func `an article or a space too many does not lose the film`(row: String, id: String) async {
    await box.importing(["seen.csv": "Title,Year\n" + row])
    #expect(await box.ids(on: "seen") == [id])
  }

  @Test func `match offers nothing that is unlike the row`() async {
    box.tmdb.films.withLock { $0.append(FakeFilm(id: 9, title: "V/H/S/94", date: "2021-10-06")) }
    await box.importing(["seen.csv": "Title,Year\n9,2021"])
    #expect(await box.ok("match", "--json").object["unknown"] as? [String] == ["local:1"])
  }
}
