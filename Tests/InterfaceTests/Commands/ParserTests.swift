import CommandKit
import MovieSwiftCore
import Testing

@testable import MoviesCLI
@testable import TestSupport

struct ParserTests {
  let box = Sandbox(token: nil)

  @Test func `flags stand anywhere, and two dashes end them`() throws {
    let parsed = try MoviesProgram.program.parse([
      "--library", "list", "list", "--json", "add", "--color=never", "--", "--odd", "-",
    ])
    #expect(parsed.command?.name == "list add" && parsed.invocation.arguments == ["--odd", "-"])
    #expect(parsed.invocation[.library] == "list" && parsed.invocation.has(.json))
  }

  @Test(arguments: [
    ("serach alien", "`movies search`"), ("list ad x y", "`movies list add`"), ("search x --limt 3", "--limit"),
    ("list show x --sort relase", "release"), ("list add x", "needs FILM"), ("list show a b", "quotes"),
    ("search x --limit -1", "whole number"),
    ("auth", "login"), ("list --offline --online", "together"), ("search x --year", "needs a value"),
  ])
  func `wrong usage says what was meant`(line: String, advice: String) async {
    let output = await box.run(line.split(separator: " ").map(String.init))
    #expect(output.code == 2 && output.err.contains(advice) && output.out == "", "\(output.err)")
  }

  @Test func `help carries TMDB's notice, and every command has examples that parse`() async throws {
    #expect(await box.ok("--help").out.contains(About.tmdbNotice))
    for command in MoviesProgram.program.commands {
      #expect(
        await box.run(command.name.split(separator: " ").map(String.init) + ["--help"]).out.contains(
          try #require(command.examples.first)))
      for example in command.examples {
        let words = example.prefix { !"|<>".contains($0) }.matches(of: /"([^"]*)"|'([^']*)'|(?:[^\s"]|"[^"]*")+/).map {
          String($0.1 ?? $0.2 ?? $0.0)
        }
        #expect(throws: Never.self, "\(example)") { try MoviesProgram.program.parse(words) }
      }
    }
  }

  @Test func `whatever is typed, a command gets the arguments that it declares`() {
    var random = Seeded(3)
    let program = MoviesProgram.program
    let words =
      program.commands.flatMap { $0.name.split(separator: " ").map(String.init) + $0.options.map { "--" + $0.name } }
      + ["--", "-", "="]
    var accepted = 0
    for _ in 0..<1500 * effort {
      let typed = (0..<random.number(0...5)).map { _ in random.chance(4) ? random.text() : random.pick(words) }
      guard let parsed = try? program.parse(typed), let command = parsed.command, !parsed.invocation.has(.help) else {
        continue
      }
      #expect(parsed.invocation.arguments.count >= command.arguments.count(where: \.isRequired), "\(typed)")
      accepted += 1
    }
    #expect(accepted >= 5 * effort)
  }
}
