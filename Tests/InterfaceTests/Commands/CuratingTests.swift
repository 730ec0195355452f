import Foundation
import MovieSwiftCore
import Platform
import Testing

@testable import MoviesCLI
@testable import TestSupport

struct CuratingTests {
  let box = Sandbox()

  init() async {
    box.environment["TMPDIR"] = box.home
    await box.ok("list", "add", "Top", "Alien", "Aliens", "Heat")
    await box.ok("watch", "Alien", "--tag", "Cinema,imax", "--rating", "4")
    await box.ok("watch", "Heat", "--tag", "cinema", "--on", "2020-01-01")
    await box.ok("watch", "Heat", "--tag", "cinema,home", "--on", "2019", "--note", "Twice")
  }

  private var top: [String] { get async { await box.ok("list", "show", "Top").titles } }
  private var tags: [String] { get async { await box.ok("tag").lines } }

  private func arrange(to text: String, _ flags: String...) async -> Sandbox.Output {
    box.environment["EDITOR"] = "cp " + box.write("edited", text)
    return await box.run(["list", "arrange", "Top"] + flags)
  }

  private func expectOneStep(_ change: () async -> Void) async throws {
    let before = try box.state()
    await change()
    #expect(try box.state() != before)
    await box.ok("undo")
    #expect(try box.state() == before)
  }

  @Test func `films are put at a position, and a terminal shows the numbers`() async throws {
    try await expectOneStep {
      #expect(await box.ok("list", "add", "Top", "Brick", "Alien", "--at", "2").err.contains("places 2 to 3"))
      #expect(await top == ["Aliens", "Brick", "Alien", "Heat"])
      #expect(await box.run(["list", "show", "Top"], columns: 80).out.contains(/\n *2  Brick/))
    }
    #expect(await box.run("list", "add", "Top", "Brick", "--at", "0").code == 2)
  }

  @Test func `an editor moves, deletes and adds films`() async throws {
    await box.ok("note", "Heat", "Keep", "--list", "Top")
    try await expectOneStep {
      #expect(await arrange(to: "tmdb:949 Heat\nBrick\ntmdb:348\n").code == 0)
      #expect(await top == ["Heat", "Brick", "Alien"])
      #expect(await box.ok("note", "Heat", "--list", "Top").out == "Keep\n")
    }
    box.environment["EDITOR"] = "true"
    #expect(await box.ok("list", "arrange", "Top", "--json").object["changed"] as? Bool == false)
  }

  @Test(arguments: ["tmdb:949\ntmdb:3x8 Alien\n", "tmdb:949\nno such film\n", "tmdb:949\nHeat\n", "# All gone\n"])
  func `an unreadable file changes nothing, and is kept`(text: String) async throws {
    let before = try box.state()
    let output = await arrange(to: text)
    #expect(output.code == 2)
    #expect(try box.state() == before)
    let path = String(try #require(output.err.firstMatch(of: /kept in (\S+)/)).1)
    #expect(try String(contentsOfFile: path, encoding: .utf8) == text)

    box.environment["EDITOR"] = "sed -i '$s/.*/Brick/'"
    await box.ok("list", "arrange", "Top", "--from", path)
    #expect(await top.last == "Brick")
  }

  @Test func `what another process does to the list meanwhile stays done`() async {
    box.write("editor", "movies list add Top Brick; movies list remove Top Aliens; tac $1 > $1.new; mv $1.new $1")
    #expect(await box.shell("EDITOR='sh editor' movies list arrange Top").code == 0)
    #expect(await top == ["Heat", "Alien", "Brick"])
  }

  @Test func `tags are counted, renamed, merged and removed, whatever their case`() async throws {
    #expect(await tags == ["cinema\t3", "home\t1", "imax\t1"])
    try await expectOneStep {
      #expect(await box.ok("tag", "rename", "CINEMA", "home").err.contains("Merged"))
      #expect(await tags == ["home\t3", "imax\t1"])
    }
    try await expectOneStep {
      await box.ok("tag", "remove", "cinema")
      #expect(await box.ok("tag", "--json").objects.map { $0["name"] as? String } == ["home", "imax"])
    }
    #expect(await box.run("tag", "remove", "cinma").err.contains("Did you mean “cinema”?"))
    #expect(await box.run("tag", "rename", "cinema", "a,b").code == 2)
    #expect(await box.run("tag", "rename", "cinema", " ").code == 2)
  }

  @Test func `the diary's own lines are edited or removed at once`() async throws {
    let lines = await box.ok("diary", "heat").out
    try await expectOneStep {
      await box.run(["diary", "edit", "-", "--add-tag", "mann", "--remove-tag", "CINEMA"], input: lines)
      #expect(await box.ok("diary").rows.map { $0[7] } == ["Cinema, imax", "mann", "home, mann"])
    }
    try await expectOneStep {
      await box.run(["diary", "remove", "-"], input: lines + "2\n")
      #expect(await box.ok("diary").titles == ["Alien"])
    }
    #expect(await box.run(["diary", "remove", "-"], input: "").code == 0)
  }

  @Test(arguments: ["1\nAlien\n", "tmdb:949\tHeat\t1995\t\t1\n", "tmdb:348\tAlien\t1979\tRidley Scott\t1\n"])
  func `a line that is not the diary's removes nothing`(input: String) async {
    #expect(await box.run(["diary", "remove", "-"], input: input).code == 2)
    #expect(await box.ok("diary").rows.count == 3)
  }

  @Test func `the viewing logged last moves to another film, with all that was said of it`() async throws {
    try await expectOneStep {
      #expect(await box.ok("diary", "edit", "last", "--film", "Brick").err.contains("Heat (1995) stays seen"))
      #expect(
        await box.ok("diary", "brick").lines == ["tmdb:9270\tBrick\t2006\t2019\t3\t\t\tcinema, home\tTwice\t\t\t"])
    }
    await box.ok("diary", "remove", "last")
    #expect(await box.ok("diary").rows.map { $0[4] } == ["1", "2"])
  }

  @Test func `a line of the diary gives its id, whatever its other columns hold`() {
    var random = Seeded(17)
    for id in 1...1000 * effort {
      let words = { random.text().filter { $0 != "\t" } }
      let fields = ["tmdb:348", words(), words(), id % 2 == 0 ? "" : "2019-05", String(id), words()]
      #expect(DiaryLine(fields.joined(separator: "\t"))?.id == id, "\(fields)")
    }
  }
}
