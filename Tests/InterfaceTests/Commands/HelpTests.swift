import CommandKit
import MovieSwiftCore
import Testing

@testable import MoviesCLI

struct HelpTests {
  let box = Sandbox()

  @Test func `the first page fits 40 lines`() async {
    #expect(await box.run(["--help"], columns: 80).out.count { $0 == "\n" } <= 40)
  }

  @Test func `the first page leads with four commands`() async {
    let names = await box.ok("--help").lines.compactMap {
      $0.prefixMatch(of: /\s\s(\w+(?: \w+)?)\s\s/).map { String($0.1) }
    }
    #expect(names.prefix(4) == ["watch", "import", "search", "list add"])
  }

  @Test func `help all lists every command`() async {
    let page = await box.ok("help", "all").out
    #expect(MoviesProgram.program.commands.map(\.name).filter { !page.contains("\n  \($0)  ") } == [])
  }

  @Test(arguments: [
    ("log", "watch FILM"), ("review", "watch FILM --review TEXT"), ("like", "list add liked FILM"),
    ("watchlist", "list show wishlist"), ("version", "--version"), ("login", "auth login"), ("web", "serve"),
  ])
  func `a likely word suggests the command that was meant`(word: String, meant: String) async {
    #expect(await box.run(word, "Alien").err.contains("Did you mean `movies \(meant)`"))
  }

  @Test func `every suggestion is a command, and hides none`() {
    let program = MoviesProgram.program
    for (word, lines) in MoviesProgram.synonyms {
      #expect(!program.commands.contains { $0.name == word }, "\(word)")
      for line in lines {
        let words = line.split(separator: " ").map(String.init)
        #expect(throws: Never.self, "\(line)") { try program.parse(words + ["--help"]) }
      }
    }
  }

  @Test(arguments: [(["watch"], "--note"), (["note"], "--list"), (["help", "all"], "browse")])
  func `an older name is not in the help`(words: [String], older: String) async {
    #expect(await !box.run(words + ["--help"]).out.contains(older))
  }

  @Test(arguments: [
    ("movies bro", "browse\n"), ("movies browse top", "top-rated\n"), ("movies watch Alien --not", "--note\n"),
    ("movies watch Alien --rev", "--review\n"), ("movies b", "blurb\nbackup\n"),
  ])
  func `completion offers an older name where no present one fits`(line: String, reply: String) async {
    #expect(await box.run("__complete", "fish", line).out == reply)
  }

  @Test(arguments: ["--review", "--note"])
  func `a review is written under either name`(flag: String) async throws {
    await box.ok("watch", "Brick", flag, "Sharp")
    #expect(try box.state().records.values.flatMap(\.viewings).map(\.note) == ["Sharp"])
  }

  @Test func `a blurb is what note with a list reads`() async {
    await box.ok("list", "add", "Noir", "Brick")
    await box.ok("blurb", "Noir", "Brick", "Start here")
    #expect(await box.ok("note", "Brick", "--list", "Noir").out == "Start here\n")
    #expect(await box.ok("note", "Brick").out == "")
  }

  @Test func `the flag of match takes no value, even before the command`() throws {
    #expect(try MoviesProgram.program.parse(["--review", "match"]).command?.name == "match")
  }
}
