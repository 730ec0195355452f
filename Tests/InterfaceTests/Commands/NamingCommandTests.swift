import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct NamingCommandTests {
  let box = Sandbox()

  init() {
    box.tmdb.films.withLock {
      $0 += [
        FakeFilm(id: 901, title: "Harbour Lights", date: "1984-01-01"),
        FakeFilm(id: 902, title: "Harbour Lights 1984", date: "2020-01-01"),
        FakeFilm(id: 903, title: "Harbour Lights: Part Three", date: "2023-01-01"),
        FakeFilm(id: 904, title: "Bricks", date: "2019-01-01", votes: 3),
        FakeFilm(id: 905, title: "Kaleidoscope", date: "1966-01-01"),
      ]
    }
  }

  private func run(_ line: String, answers: [String]? = nil) async -> Sandbox.Output {
    await box.run(line.components(separatedBy: " "), columns: answers == nil ? nil : 80, answers: answers ?? [])
  }

  @Test(arguments: [
    ("watch Paths of Glory --like", 975), ("rate Paths of Glory 4", 975), ("show Paths of Glory", 975),
    ("watch Suspiria 1977", 11906), ("watch Harbour Lights 1984", 902), ("watch harbour lights 3", 903),
    ("watch godfather 2 --offline", 240), ("show alien 2", 679),
  ])
  func `a film is named in one try`(line: String, id: Int) async {
    #expect(await run(line).ids == ["tmdb:\(id)"])
  }

  @Test func `a removal and a move take the same names`() async {
    await box.ok("list", "add", "Top", "Heat", "Paths of Glory", "tmdb:903")
    #expect(await run("list move Top Paths of Glory 1").code == 0)
    #expect(await run("forget Heat 1995").code == 0)
    #expect(await run("forget harbour lights 3").code == 0)
    #expect(await box.ok("list", "show", "Top").ids == ["tmdb:975"])
  }

  @Test func `a local film keeps the words as typed, and a note's film needs its quotes`() async {
    #expect(await run("watch Our Wedding 2011 --local").titles == ["Our Wedding 2011"])
    #expect(await run("note Paths of Glory").code == 2)
  }

  @Test(arguments: [
    ("barry", 3175), ("kaleidascope", 905), ("pahts of glory", 975), ("alien two", 679), ("Heat 1996", 949),
  ])
  func `a guess is a question that Enter answers, and an error for a script`(words: String, id: Int) async throws {
    let script = await run("watch \(words) --yes")
    #expect(script.code == 3)
    #expect(script.err.contains("tmdb:\(id)?"))
    #expect(await run("watch \(words)", answers: ["n"]).code == 3)
    #expect(await run("watch \(words)", answers: []).code == 3)
    #expect(try box.state().records.isEmpty)

    #expect(await run("watch \(words)", answers: [""]).err.contains("tmdb:\(id)"))
    #expect(await box.ok("diary").ids == ["tmdb:\(id)"])
  }

  @Test func `a slip is put right offline too`() async {
    #expect(await run("watch openheimer --offline").code == 4)
    #expect(await run("watch openheimer --offline", answers: [""]).out.contains("Logged Oppenheimer"))
  }

  @Test func `an obscure title beside a film of the collection is a question, and a warning for a script`() async {
    await box.ok("list", "add", "wishlist", "Brick")
    #expect(await run("rate bricks 4", answers: [""]).out.contains("Brick (2006)"))
    #expect(await run("rate bricks 4", answers: ["2"]).out.contains("Bricks (2019)"))
    await box.ok("undo")
    let script = await run("rate bricks 4")
    #expect(script.ids == ["tmdb:904"])
    #expect(script.err.contains("This is not Brick (2006)"))
  }

  @Test func `a well-known title is no question, whatever is near it`() async {
    await box.ok("list", "add", "wishlist", "Aliens")
    #expect(await run("watch alien", answers: []).out.contains("Logged Alien (1979)"))
  }

  @Test func `a search that finds nothing shows a terminal the nearest`() async {
    #expect(await run("search kaleidascope", answers: []).out.contains("Kaleidoscope"))
    #expect(await run("search kaleidascope").out == "")
    #expect(await run("search zzzzqqq", answers: []).out == "")
  }

  @Test func `an imported Letterboxd address names its film`() async {
    let header = "Date,Name,Year,Letterboxd URI"
    box.write(
      "export/watched.csv",
      "\(header)\n2020-01-01,Heat,1995,https://boxd.it/aB1\n2020-01-01,Alien,1979,https://letterboxd.com/film/alien/\n")
    box.write(
      "export/diary.csv",
      "\(header),Rating,Rewatch,Tags,Watched Date\n2020-01-01,Heat,1995,https://boxd.it/entry,,,,2020-01-01\n")
    await box.ok("import", box.home + "/export")
    #expect(await run("show https://boxd.it/aB1").ids == ["tmdb:949"])
    #expect(await run("show boxd.it/entry").ids == ["tmdb:949"])
    #expect(await run("show boxd.it/ab1").code == 3)
    #expect(await run("forget letterboxd.com/film/alien").err.contains("Forgot Alien"))
  }

  @Test func `a film that was marked seen before today is offered as a rewatch`() async {
    await box.ok("list", "add", "seen", "Alien", "Aliens", "Heat", "Brick")
    #expect(await run("watch Brick", answers: [""]).out.contains("Logged Brick"))
    box.now += 86_400
    #expect(await run("watch Alien", answers: [""]).out.contains("a rewatch of"))
    #expect(await run("watch Aliens", answers: ["n"]).out.contains("Logged Aliens"))
    #expect(await run("watch Heat").err.contains("`movies diary edit 4 --rewatch`"))
    #expect(await box.ok("diary").rows.map { $0[6] } == ["", "", "rewatch", ""])
  }

  @Test func `a rating that replaces another says so`() async {
    #expect(await !run("rate Heat 3").err.contains("replaces"))
    #expect(await run("rate Heat 4").err.contains("replaces your rating of 3 stars"))
    #expect(await run("watch Heat --rating 5").err.contains("replaces your rating of 4 stars"))
    #expect(await !run("watch Heat --rating 2 --on 2019").err.contains("replaces"))
  }
}
