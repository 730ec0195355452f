import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct PersonTests {
  let box = Sandbox()

  init() async {
    box.tmdb.intercept { request in
      guard request.path == "/3/person/7" else { return nil }
      func credit(_ id: Int, _ key: String, _ value: String) -> [String: Any] {
        FakeFilm.shelf.first { $0.id == id }!.row([:]).merging([key: value]) { $1 }
      }
      let crew = [credit(348, "job", "Director"), credit(679, "job", "Director"), credit(949, "job", "Gaffer")]
      let cast = [
        credit(348, "character", "Self"), credit(694, "character", "Himself"), credit(975, "character", "Director"),
      ]
      return .json([
        "id": 7, "name": "Ines Varga", "known_for_department": "Directing",
        "movie_credits": ["crew": crew, "cast": cast],
      ])
    }
    for film in ["Alien", "The Shining"] { await box.ok("watch", film) }
  }

  func count(_ flags: String...) async -> [Int?] {
    let page = await box.run(["person", "person:7", "--json"] + flags).object
    return [page["seen"] as? Int, page["count"] as? Int]
  }

  @Test func `appearing as oneself is listed, and does not count`() async {
    #expect(await box.ok("person", "person:7").titles.contains("The Shining"))
    #expect(await count() == [1, 4])
    #expect(await box.run(["person", "person:7"], columns: 80).out.contains("Not counting 1 appearance"))
  }

  @Test func `the films and the count follow the role`() async {
    #expect(await box.ok("person", "person:7", "--role", "Director").titles == ["Aliens", "Alien"])
    #expect(await count("--role", "director") == [1, 2])
    #expect(await box.ok("person", "person:7", "--role", "actress").titles == ["Paths of Glory"])
    #expect(await box.ok("person", "person:7", "--role", "gaffer").titles == ["Heat"])
    #expect(await count("--role", "self") == [2, 2])
    let roles = await box.ok("person", "person:7", "--json").object["roles"] as? [String]
    #expect(roles == ["director", "actor", "gaffer", "self"])
  }

  @Test func `unseen leaves what there is to watch, and the count as it was`() async {
    await box.ok("forget", "The Shining", "--yes")
    #expect(await box.ok("person", "person:7", "--unseen").titles == ["Heat", "Aliens", "Paths of Glory"])
    #expect(await count("--role", "director", "--unseen") == [1, 2])
  }

  @Test func `a role that they never had is empty, and a misspelt one is refused`() async {
    #expect(await box.ok("person", "person:7", "--role", "composer").err.contains("Try --role director, actor"))
    let refused = await box.run("person", "person:7", "--role", "directer")
    #expect(refused.code == 2)
    #expect(refused.err.contains("Did you mean director?"))
  }

  @Test func `a page from an earlier release is fetched again, and offline is said to be a guess`() async throws {
    await box.ok("person", "person:7")
    let library = try Library(path: box.libraryPath)
    let key = try #require(library.responses.keys(startingWith: "/person/7", limit: 1).first)
    var page = try #require(try library.responses.value(Biography.self, for: key)).value
    page.credits = page.credits.map { Biography.Credit(film: $0.film, roles: $0.roles) }
    try library.responses.put(CachedResponse(page, key: key, fetchedAt: box.now))

    #expect(await box.ok("person", "person:7", "--role", "actor", "--offline").err.contains("may be taken for parts"))
    #expect(await box.ok("person", "person:7", "--role", "actor").titles == ["Paths of Glory"])
  }

  @Test(.needsReferenceData) func `a real actor's parts are told from his interviews`() async throws {
    let name = "tmdb/recorded/person_62_append_movie_credits.2025-26.json"
    let body = try Data(contentsOf: URL(filePath: Reference.path(name)))
    box.tmdb.intercept { $0.path == "/3/person/62" ? .body(body) : nil }
    let parts = await box.ok("person", "person:62", "--role", "actor")
    #expect(parts.titles.contains("Die Hard"))
    #expect(!parts.rows.contains { $0[8].hasPrefix("Self - ") || $0[8].contains("archive footage") })
    #expect(await box.ok("person", "person:62", "--role", "self").rows.count > 10)
  }

  @Test func `a filmography is filtered and sorted, and keeps its remarks`() async throws {
    await box.ok("person", "person:7")
    let library = try Library(path: box.libraryPath)
    let warnings = Shared([String]())
    let finder = Finder(
      library: library, settings: Settings(), rankByTaste: { films, _ in films },
      onWarning: { text in warnings.change { $0.append(text) } })
    var rows = try [949, 348, 975, 679].compactMap { try library.row(.tmdb($0)) }
    rows.append(FilmRow(Movie(id: .tmdb(5), title: "Never Cached")))
    for index in rows.indices { rows[index].remark = "part \(index)" }

    #expect(try finder.arrange(rows, matching: .everything, Ordering()) == rows)
    #expect(try finder.arrange(rows, matching: Query("ali"), Ordering()).map(\.remark) == ["part 1", "part 3"])
    let unseen = try finder.arrange(rows, matching: Query("is:unseen"), Ordering(.year, limit: 2))
    #expect(unseen.map(\.title) == ["Paths of Glory", "Aliens"])
    #expect(warnings.value == [])
    #expect(try finder.arrange(rows, matching: Query("runtime:90.."), Ordering()).map(\.title) == ["Alien"])
    #expect(warnings.value.first?.contains("3 films") == true)
  }
}
