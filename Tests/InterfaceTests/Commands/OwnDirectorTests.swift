import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct OwnDirectorTests {
  let box = Sandbox()

  func watchShort(by director: String) async {
    await box.ok("watch", "A Short (2020)", "--local")
    await box.ok("edit", "local:1", "--director", director)
  }

  @Test func `an own film stands among its director's films at TMDB, and counts`() async {
    await watchShort(by: "Ridley Scott")
    #expect(await box.ok("person", "Ridley Scott", "--role", "director").titles == ["A Short", "Alien"])
    #expect(await box.ok("person", "Ridley Scott", "--json").object["seen"] as? Int == 1)
  }

  @Test func `a director whom only own films know has a page, offline too`() async {
    await watchShort(by: "Inès Varga")
    #expect(await box.ok("person", "ines varga", "--offline").titles == ["A Short"])
    #expect(await box.ok("person", "Inès Varga").titles == ["A Short"])
  }

  @Test func `someone at TMDB whose name only starts the same is not taken for them`() async {
    await watchShort(by: "Michael Man")
    #expect(await box.ok("person", "Michael Man").titles == ["A Short"])
    #expect(await box.ok("person", "Michael Mann").titles == ["Heat"])
  }

  @Test func `a namesake who never directed is named, and not taken for them`() async {
    await watchShort(by: "Ann Actor")
    box.tmdb.intercept { request in
      let person: [String: Any] = ["id": 1, "name": "Ann Actor", "known_for_department": "Acting"]
      if request.path == "/3/search/person" { return FakeTMDB.page([person], request.query) }
      let cast = [FakeFilm.shelf[0].row([:])]
      return request.path == "/3/person/1" ? .json(person.merging(["movie_credits": ["cast": cast]]) { $1 }) : nil
    }
    let page = await box.ok("person", "Ann Actor")
    #expect(page.titles == ["A Short"])
    #expect(page.err.contains("person:1"))
    #expect(await box.ok("person", "person:1").titles == ["Alien"])
  }
}
