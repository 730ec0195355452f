import Foundation
import MovieSwiftCore
import Platform
import Testing

@testable import TestSupport

struct DiaryTests {
  let box = Sandbox()

  @Test func `viewings are dated to a day, a month, a year or not at all`() async {
    for date in ["2019", "unknown", "yesterday", "2019-05"] { await box.ok("watch", "Alien", "--on", date) }
    let diary = await box.ok("diary")
    #expect(diary.rows.map { $0[3] } == [CalendarDate(box.now).adding(days: -1).description, "2019-05", "2019", ""])
    #expect(diary.rows.map { $0[6] } == ["rewatch", "rewatch", "", ""])
    #expect(await box.ok("diary", "--year", "2019").rows.count == 2)
  }

  @Test func `a viewing keeps its note and tags, and an edit changes only what it names`() async {
    await box.ok(
      "watch", "Alien", "--note", "One\n\tTwo", "--tag", "cinema", "--tag", "70mm, Cinema", "--rating", "3,5", "--like")
    await box.ok("rate", "Alien", "10/10")
    await box.ok("diary", "edit", "1", "--on", "2020-02-29", "--rewatch")
    let entry = await box.ok("diary", "--json").objects[0]
    let film = entry["film"] as? [String: Any]
    #expect(
      entry["note"] as? String == "One\n\tTwo" && entry["tags"] as? [String] == ["cinema", "70mm"]
        && entry["rating"] as? Double == 3.5)
    #expect(
      entry["date"] as? String == "2020-02-29" && film?["rating"] as? Double == 5 && film?["liked"] as? Bool == true)
  }

  @Test func `a film with viewings stays seen until it is forgotten`() async throws {
    await box.ok("list", "add", "seen", "Alien")
    await box.ok("watch", "Alien")
    await box.ok("list", "add", "Space", "Alien")
    #expect(await box.run("list", "remove", "seen", "Alien").err.contains("movies forget tmdb:348"))
    await box.ok("diary", "remove", "1")
    #expect(await box.ok("list", "show", "seen").ids == ["tmdb:348"])
    await box.ok("forget", "Alien")
    #expect(try box.state().records.isEmpty && box.state().customList(named: "Space")?.contents.entries == [])
  }

  @Test func `the editor writes a note of several lines, and a failing one changes nothing`() async {
    box.environment["EDITOR"] = "printf 'One\\nTwo\\n' >>"
    await box.ok("note", "Alien", "Zero", "--edit")
    box.environment["EDITOR"] = "false"
    #expect(await box.run("note", "Alien", "--edit").code == 1)
    #expect(await box.ok("note", "Alien", "--json").object["note"] as? String == "Zero\nOne\nTwo")
  }

  @Test(arguments: [
    "watch Alien --on 2023-02-29", "watch Alien --on 01/02/2020", "watch Alien --on 2999", "watch Alien --rating 4.3",
    "rate Alien 0", "rate Alien 8",
    "rate Alien nan", "rate Alien 5/0", "discover --genre horor --save x", "discover --year 1990..1980 --save x",
    "discover --region Germany --save x",
    "config language xx", "config region ZZ", "config colour red", "config poster-cache lots", "browse genre noir",
  ])
  func `a bad value is refused with a valid form, and changes nothing`(line: String) async throws {
    let output = await box.run(line.components(separatedBy: " "))
    #expect(output.code == 2 && output.err.contains(/Give|Use|genres are/), "\(output.err)")
    #expect(try box.state() == MoviesState() && !Files.exists(box.home + "/.config/movies/config.json"))
  }

  @Test func `undo and redo say what they did, and a new change ends the redo`() async {
    await box.ok("list", "add", "Space", "Alien", "Aliens")
    await box.ok("list", "add", "Space", "Alien")
    await box.ok("list", "delete", "Space")
    #expect(await box.ok("undo", "--dry-run").err == "Would undo: Deleted “Space” with its 2 films.\n")
    await box.ok("undo")
    #expect(await box.ok("list", "show", "Space").titles == ["Alien", "Aliens"])
    #expect(await box.ok("history").rows.map { $0[3] } == ["undone", ""])
    await box.ok("watch", "Heat")
    #expect(await box.ok("redo", "--json").object["changed"] as? Bool == false)
    await box.ok("undo")
    #expect(await box.ok("watch", "Heat", "--json").object["entry"] as? Int == 2)
  }

  @Test(arguments: 1...4 * effort)
  func `undoing any run of commands restores the collection at each step, and redoing does too`(seed: Int) async throws
  {
    var (random, states) = (Seeded(seed), [try box.state()])
    for _ in 0..<60 {
      let (film, list) = (
        random.pick(["Alien", "Aliens", "Heat", "local:1"]), random.pick(["One", "Other", "wishlist", "seen", "liked"])
      )
      let number = String(random.number(1...4))
      await box.run(
        random.pick([
          ["list", "add", list, film], ["list", "add", list, "Heat", film], ["list", "add", list, "Home", "--local"],
          ["list", "remove", list, film],
          ["list", "move", list, film, number], ["list", "cover", list, film], ["list", "delete", list],
          ["list", "rename", "One", "Other"],
          ["list", "edit", list, "--description", number], ["watch", film, "--rating", number, "--on", "202" + number],
          ["rate", film, number],
          ["diary", "edit", number, "--tag", list, "--like"], ["diary", "remove", number], ["note", film, number],
          ["note", film, number, "--list", list],
          ["edit", "local:1", "--year", "200" + number], ["forget", film], ["follow", "kubrick"],
          ["unfollow", "kubrick"],
          ["discover", "--year", "200" + number, "--save", "mine"], ["cache", "clear"],
        ]))
      if try box.state() != states.last { states.append(try box.state()) }
    }
    #expect(states.count > 10)
    for state in states.dropLast().reversed() {
      await box.ok("undo")
      try #require(try box.state() == state)
    }
    for state in states.dropFirst() {
      await box.ok("redo")
      try #require(try box.state() == state)
    }
  }

  @Test func `a local film is named again without its year`() async {
    await box.ok("watch", "Our Wedding (2012)", "--local")
    #expect(await box.ok("watch", "our wedding", "--local").ids == ["local:1"])
    #expect(await box.ok("watch", "Our Wedding (2020)", "--local").ids == ["local:2"])
    #expect(await box.run("watch", "Our Wedding", "--local").code == Int32(Problem.Kind.ambiguous.rawValue))
    await box.ok("rate", "Heat", "4")
    #expect(await box.ok("watch", "Heat", "--local").err.contains("This is not Heat (1995), tmdb:949"))
  }

  @Test func `a slip in a title names the film that may be meant`() async {
    await box.ok("rate", "The Godfather", "5")
    for command in ["watch", "forget"] {
      #expect(await box.run(command, "The Godfater").err.contains("Did you mean The Godfather (1972)"))
    }
  }

  @Test func `several films are forgotten as one step`() async throws {
    await box.ok("list", "add", "seen", "Alien", "Heat", "Brick")
    let before = try box.state()
    #expect(await box.run(["forget", "-"], input: "Alien\nHeat\n").code == 0)
    #expect(await box.ok("find").titles == ["Brick"])
    await box.ok("undo")
    #expect(try box.state() == before)
  }

  @Test func `an empty library path is no way to the usual library`() async {
    #expect(await box.run("rate", "Heat", "4", "--library", "").code == 2)
    #expect(await box.ok("find").rows.isEmpty)
  }
}
