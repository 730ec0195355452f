import MovieSwiftCore
import Testing

@testable import TestSupport

/// What someone meets who has no token and no films yet.
struct FirstMinutesTests {
  let box = Sandbox(token: nil)

  @discardableResult
  private func logIn() async -> Sandbox.Output { await box.run(["auth", "login"], input: FakeTMDB.token) }

  @discardableResult
  private func keep(_ title: String) async -> Sandbox.Output {
    await box.run(["watch", title], columns: 200, answers: [""])
  }

  @Test(arguments: [
    ["watch", "Brick"], ["own", "Brick"], ["rate", "Brick", "4"], ["list", "add", "wishlist", "Brick"],
  ])
  func `a film that Enter kept by its title is matched by logging in`(command: [String]) async {
    await box.run(command, columns: 80, answers: [""])
    #expect(await box.ok("find").ids == ["local:1"])
    #expect(await logIn().err.contains("1 film: 1 matched."))
    #expect(await box.ok("find").ids == ["tmdb:9270"])
  }

  @Test(arguments: [["n"], []])
  func `a no, or the end of input, keeps nothing`(answers: [String]) async {
    #expect(await box.run(["watch", "Brick"], columns: 80, answers: answers).code == 4)
    #expect(await box.ok("find").ids == [])
  }

  @Test func `a title that was kept with a year after it is matched by that year`() async {
    await keep("Suspiria 1977")
    await logIn()
    #expect(await box.ok("diary").ids == ["tmdb:11906"])
  }

  @Test func `a number that may be a rating is asked about before the title is kept`() async throws {
    await box.run(["watch", "Brick", "4"], columns: 80, answers: ["2", ""])
    #expect(try box.state().records.values.map(\.film.title) == ["Brick"])
  }

  @Test func `a script is told the flag`() async {
    #expect(await box.run("watch", "Brick").err.contains("--local"))
  }

  @Test func `a title in two spellings is kept once`() async {
    await box.run(["list", "add", "wishlist", "Brick", "brick"], columns: 80, answers: ["", ""])
    #expect(await box.ok("find").titles == ["Brick"])
  }

  @Test func `a film that was kept while TMDB was out of reach is matched later`() async {
    await logIn()
    box.tmdb.intercept { _ in .hangUp }
    await keep("Brick")
    box.tmdb.intercept { _ in nil }
    await box.ok("match")
    #expect(await box.ok("diary").ids == ["tmdb:9270"])
  }

  @Test func `logging in leaves your own film alone`() async {
    await logIn()
    await box.ok("watch", "Heat (1995)", "--local")
    await box.ok("auth", "logout")
    await keep("Brick")
    await logIn()
    #expect(Set(await box.ok("diary").ids) == ["local:1", "tmdb:9270"])
  }

  @Test func `logging in does not choose between namesakes`() async {
    await keep("Suspiria")
    #expect(await logIn().err.contains("1 film: 1 to check."))
  }

  @Test func `a token from the environment points to match, until that has nothing to do`() async {
    await keep("Zzyzx Qq")
    box.environment["MOVIES_TMDB_TOKEN"] = FakeTMDB.token
    #expect(await box.run(["diary"], columns: 200).err.contains("run `movies match`"))
    #expect(await box.ok("auth", "status").err.contains("1 film is not matched yet"))
    #expect(await box.ok("match").err.contains("1 film: 1 not at TMDB."))
    #expect(await !box.run(["diary"], columns: 200).err.contains("movies match"))
  }

  @Test(arguments: [["find"], ["diary"], ["list"], ["list", "show", "wishlist"], ["pick"], ["stats"]])
  func `an empty library leads with importing`(command: [String]) async {
    let output = await box.run(command, columns: 200)
    #expect((output.out + output.err).firstMatch(of: /`movies (\w+)/)?.1 == "import")
  }

  @Test(arguments: ["pick", "find", "diary"])
  func `a query that lacks details blames the films that are not matched yet`(command: String) async {
    await box.ok("list", "add", "wishlist", "Brick", "Heat", "--local")
    let advice = await box.ok(command, "runtime:..120").err
    #expect(advice.contains("2 films are not matched yet"))
    #expect(advice.contains("`movies auth login`"))
    #expect(!advice.contains("refresh"))
  }

  @Test func `an import counts films by how they stand`() async {
    let file = box.write("seen.csv", "Title,Year\nBrick,2006\nThe Mummy,1933\nZzyzx Qq,2001")
    let dryRun = ["import", file, "--list", "seen", "--dry-run"]
    #expect(await box.run(dryRun, columns: 80).out.contains("3 films: 3 not matched yet."))
    await logIn()
    #expect(await box.run(dryRun, columns: 80).out.contains("3 films: 1 matched, 1 to check, 1 not at TMDB."))
  }

  @Test func `a scan counts two copies of a film as one film`() async {
    box.write("Films/Brick (2006).mkv", "")
    box.write("Films/More/Brick (2006).avi", "x")
    #expect(await box.ok("scan", box.home + "/Films", "--names-only").err.contains("1 film: 1 not matched yet."))
  }
}
