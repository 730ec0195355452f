import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// In German, where one foreign film has a translated title and Spirited Away has none.
struct LanguageTests {
  let box = Sandbox()

  init() async {
    let translated = FakeFilm(
      id: 346, title: "Seven Samurai", date: "1954-04-26", original: "七人の侍", german: "Die Sieben")
    box.tmdb.films.withLock { $0.append(translated) }
    await box.ok("config", "language", "de")
  }

  @Test(arguments: [("Spirited Away", "Spirited Away"), ("千と千尋の神隠し", "Spirited Away"), ("Seven Samurai", "Die Sieben")])
  func `a film is named and found by its English title, which shows where it has no German one`(
    typed: String, shown: String
  ) async {
    #expect(await box.ok("watch", typed).out.contains(shown))
    #expect(await box.ok("find", typed).titles == [shown])
    #expect(await box.ok("show", typed, "--offline", "--json").object["title"] as? String == shown)
  }

  @Test(arguments: ["search spirited", "browse genre animation", "person miyazaki", "similar Alien"])
  func `a listing shows the English title of an untranslated film`(line: String) async {
    #expect(await box.run(line.components(separatedBy: " ")).titles.contains("Spirited Away"))
  }

  @Test func `a person is known for the English title of an untranslated film`() async {
    let film = FakeFilm.shelf.first { $0.id == 129 }!
    box.tmdb.intercept { .json(["results": [["id": 1, "name": "Hayao Miyazaki", "known_for": [film.row($0.query)]]]]) }
    #expect(await box.ok("browse", "people", "--json").objects[0]["known_for"] as? [String] == ["Spirited Away"])
  }

  @Test func `a film that the English listing lacks still gets its English title`() async {
    box.tmdb.intercept { $0.path == "/3/search/movie" && $0.query["language"] == nil ? .json(["results": []]) : nil }
    #expect(await box.ok("search", "千尋").titles == ["Spirited Away"])
  }

  @Test func `an import takes two requests a title, and its films are found in English`() async {
    await box.importing(["seen.csv": "Title,Year\nSeven Samurai,1954\nSpirited Away,2001"])
    #expect(box.tmdb.apiRequests.count == 4)
    #expect(await box.ok("find", "samurai").ids == ["tmdb:346"])
  }

  @Test(arguments: [["show", "tmdb:129"], ["search", "spirited"]])
  func `a film that was cached with no English title gains it`(command: [String]) async throws {
    var movie = Movie(id: .tmdb(129), title: "千と千尋の神隠し")
    movie.originalTitle = movie.title
    movie.fetchedAt = box.now
    movie.details = MovieDetails()
    movie.details?.textLanguage = "de"
    try Library(path: box.libraryPath).makeStore().dispatch(.setMovies([movie]))
    await box.run(command)
    #expect(try Library(path: box.libraryPath).movie(movie.id)?.title == "Spirited Away")
  }

  @Test(arguments: [("tmdb:348", ["reader"]), ("tmdb:346", ["Leser", "reader"])])
  func `the English reviews follow any German ones, offline too`(film: String, authors: [String]) async {
    #expect(await box.ok("show", film, "--reviews").ids == authors)
    #expect(await box.ok("show", film, "--reviews", "--offline").ids == authors)
  }

  @Test func `English reviews that were never fetched are said to be left out`() async {
    await box.ok("show", "tmdb:348")
    #expect(await box.ok("show", "tmdb:348", "--reviews", "--offline").err.contains("English reviews are left out"))
  }
}
