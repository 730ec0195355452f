import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ListCommandTests {
  let box = Sandbox()

  @Test(arguments: [FakeTMDB.token, nil])
  func `the main job works with a token or none`(token: String?) async {
    let box = Sandbox(token: token)
    let search = await box.ok("search", "alien")
    #expect(search.ids.starts(with: ["tmdb:348"]) && search.ids.contains("tmdb:679"))
    #expect(search.err.contains("auth login") == (token == nil))
    #expect(
      await box.ok("list", "add", "Space horror", "tmdb:679", "Alien (1979)").err.contains("Created “Space horror”"))
    #expect(await box.ok("list", "show", "space horror", "--sort", "release").titles == ["Alien", "Aliens"])
    await box.ok("list", "remove", "Space horror", "Aliens")
    #expect(await box.ok("list", "show", "SPACE HORROR").titles == ["Alien"])
    #expect(box.tmdb.server.requests.isEmpty == (token == nil))
  }

  @Test func `what was fetched can be searched and added with TMDB gone`() async {
    await box.ok("search", "cats")
    box.tmdb.intercept { _ in .hangUp }
    let search = await box.ok("search", "dog", "ca")
    #expect(search.ids == ["tmdb:10992"] && search.err.contains("can't be reached"))
    #expect(
      await box.ok("list", "add", "Pets", "cats and dogs").err.components(separatedBy: "can't be reached").count == 2)
    #expect(await box.run("list", "add", "Pets", "Brick").code == 4)
  }

  @Test(arguments: [
    "alien", "tt9000348", "https://www.themoviedb.org/movie/348-alien", "https://www.imdb.com/title/tt9000348/",
  ])
  func `every name for Alien adds Alien, with its details and poster`(name: String) async {
    #expect(
      await box.ok("list", "add", "Space", name).rows.map { $0.prefix(5) } == [
        ["tmdb:348", "Alien", "1979", "Ridley Scott", "117"]
      ])
    #expect(Files.names(in: box.postersPath) == ["p348.jpg"])
  }

  @Test func `a search takes no director from a film of the starter shelf`() async {
    await box.ok("list", "add", "wishlist", "Alien", "--offline")
    await box.ok("search", "alien")
    #expect(await box.ok("find", "director:scott").ids == ["tmdb:348"])
    #expect(await box.ok("pick").out == box.ok("show", "tmdb:348", "--offline").out)
    #expect(await box.run("list", "add", "wishlist", "Brick", "--offline").code == 4)
  }

  @Test func `numbers, accents and original titles name films`() async {
    #expect(
      await box.ok("list", "add", "x", "1917", "amelie", "千と千尋の神隠し").ids == ["tmdb:530915", "tmdb:194", "tmdb:129"])
  }

  @Test func `an ambiguous name gives a script the candidates and a person the picker`() async {
    let refused = await box.run("list", "add", "Giallo", "Alien", "Suspiria", "--json")
    let candidates = (refused.object["error"] as? [String: Any])?["candidates"] as? [[String: Any]]
    #expect(refused.code == 5 && candidates?.map { $0["year"] as? Int } == [1977, 2018])
    #expect(await box.run("list", "show", "Giallo").code == 3)

    let picked = await box.run(["list", "add", "Giallo", "Suspiria"], columns: 80, answers: ["9", "2"])
    #expect(picked.err.contains("Dario Argento") && picked.out.contains("Suspiria (2018)"))
    #expect(await box.ok("list", "remove", "Giallo", "Suspiria").ids == ["tmdb:361292"])
  }

  @Test func `a namesake in the collection stops the famous film from winning`() async {
    await box.ok("list", "add", "Odd", "Alien (2017)")
    #expect(await box.run("list", "add", "Space", "Alien").code == 5)
  }

  @Test func `a change needs a whole title, and does all or nothing`() async throws {
    let output = await box.run("list", "add", "Space", "Alien", "Spirited")
    #expect(output.code == 3 && output.err.contains("Spirited Away (2001)"))
    #expect(try box.state().customLists.isEmpty)
  }

  @Test func `a slip in a list's name makes no second list`() async {
    await box.ok("list", "add", "Space horror", "Alien")
    #expect(await box.run("list", "add", "Space horor", "Aliens").code == 3)
    await box.run(["list", "add", "Space horor", "Aliens"], columns: 80, answers: ["1"])
    await box.ok("list", "add", "Space horor", "Heat", "--yes")
    #expect(
      await box.ok("list").rows.suffix(2).map { $0.prefix(2) } == [["Space horor", "1"], ["Space horror", "2"]])
  }

  @Test func `a local film is made once, and asks nobody`() async {
    #expect(await box.ok("list", "add", "Home", "Our Wedding (2011)", "--local").ids == ["local:1"])
    #expect(await box.ok("list", "add", "wishlist", "our wedding (2011)", "--local").ids == ["local:1"])
    #expect(await box.ok("list", "add", "Home", "local:1", "--json").object["changed"] as? Bool == false)
    #expect(box.tmdb.server.requests.isEmpty)
  }

  @Test func `lists are moved, covered, renamed and deleted, but built-in ones stay`() async throws {
    await box.ok("list", "create", "Space", "--description", "Cold")
    await box.ok("list", "add", "Space", "Alien", "Aliens", "Heat")
    await box.ok("list", "move", "Space", "Heat", "1")
    await box.ok("list", "cover", "Space", "Aliens")
    await box.ok("list", "rename", "space", "Void")
    #expect(await box.ok("list", "show", "Void").titles == ["Heat", "Alien", "Aliens"])
    #expect(try box.state().customList(named: "Void")?.contents.cover == aliens.id)
    await box.ok("list", "delete", "Void")
    #expect(await box.run("list", "delete", "watchlist").code == 2)
    #expect(await box.ok("list").ids == ["wishlist", "seen", "liked"])
  }

  @Test func `unknown values sort last in both directions`() async {
    await box.ok("list", "add", "x", "Alien Orchard", "Aliens", "Alien")
    #expect(await box.ok("list", "show", "x", "--sort", "runtime").titles == ["Alien", "Aliens", "Alien Orchard"])
    #expect(
      await box.ok("list", "show", "x", "--sort", "score", "--reverse").titles == ["Alien", "Aliens", "Alien Orchard"])
    #expect(await box.ok("list", "show", "x", "--reverse", "--limit", "1").rows[0][8] == "3")
  }

  @Test func `a search pipes into a list, and a closed pipe is no error`() async {
    await box.shell("movies search alien | head -3 | movies list add x -")
    #expect(await box.ok("list", "show", "x").ids == ["tmdb:348", "tmdb:679", "tmdb:900001"])
    let closed = await box.shell("exec 3> >(:); wait $!; movies list show x >&3")
    #expect(closed.code == 0 && closed.err == "")
  }

  @Test func `a token is checked before it is stored, for its owner alone`() async throws {
    let box = Sandbox(token: nil)
    #expect(await box.run(["auth", "login"], input: "eyJ.wrong.one").code == 4)
    #expect(await box.run(["auth", "login"], input: "a\r\nX-Evil: 1").code == 2)
    #expect(await box.run("auth", "status").code == 4)
    #expect(await box.run(["auth", "login"], input: FakeTMDB.token + "\n").code == 0)
    #expect(await box.shell("stat -c %a .config/movies/token").out == "600\n")
    #expect(await !box.ok("auth", "status", "--verbose").out.contains(FakeTMDB.token))
    await box.ok("auth", "logout")
    #expect(await box.run("search", "heat", "--online").code == 4)
  }
}
