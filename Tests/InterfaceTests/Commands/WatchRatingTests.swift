import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

/// A last word of `watch` that could be a rating.
struct WatchRatingTests {
  let box = Sandbox()

  init() {
    box.tmdb.films.withLock {
      $0 += [
        FakeFilm(id: 901, title: "Tin Harbour", date: "1995-01-01"),
        FakeFilm(id: 902, title: "Tin Harbour 3", date: "2010-01-01"),
        FakeFilm(id: 903, title: "Tin Harbour 4", date: "2021-01-01", votes: 2),
        FakeFilm(id: 904, title: "Pratfall 2.5", date: "2007-01-01"),
        FakeFilm(id: 905, title: "Precinct 9", date: "2009-01-01"),
        FakeFilm(id: 906, title: "Platform 4", date: "2011-01-01"),
      ]
    }
  }

  /// Each viewing's title and rating.
  private func diary() async -> [String] { await box.ok("diary").rows.map { "\($0[1])|\($0[5])" } }

  @Test(arguments: [
    (["Heat", "4.5"], "Heat|4.5"), (["Heat", "4"], "Heat|4"), (["Paths", "of", "Glory", "8/10"], "Paths of Glory|4"),
    (["Heat", "★★★½"], "Heat|3.5"), (["Heat", "0.5"], "Heat|0.5"), (["Suspiria", "1977", "3"], "Suspiria|3"),
    (["Suspiria (1977)", "3"], "Suspiria|3"), (["tmdb:949", "2"], "Heat|2"),
    (["Tin", "Harbour", "3", "4.5"], "Tin Harbour 3|4.5"), (["My", "Short", "4.5", "--local"], "My Short|4.5"),
  ])
  func `it is the rating where no title fits all the words`(words: [String], logged: String) async {
    await box.run(["watch"] + words)
    #expect(await diary() == [logged])
  }

  @Test(arguments: ["Tin Harbour 3", "Pratfall 2.5", "Precinct 9", "Platform 4", "8½"])
  func `it stays part of a title`(title: String) async {
    await box.run(["watch"] + title.components(separatedBy: " "))
    #expect(await diary() == [title + "|"])
  }

  @Test func `a title that could also be a film and its rating is pointed out`() async {
    #expect(await box.ok("watch", "Tin", "Harbour", "3").err.contains("--rating 3"))
    #expect(await !box.ok("watch", "Platform", "4").err.contains("--rating"))
  }

  @Test(arguments: [["Alien", "2"], ["Tin", "Harbour", "4"]])
  func `where both readings are likely, a script is told and Enter takes neither`(words: [String]) async {
    #expect(await box.run(["watch"] + words).err.contains("--rating"))
    await box.run(["watch"] + words, columns: 80, answers: [""])
    #expect(await diary() == [])
  }

  @Test(arguments: [("1", "Aliens|"), ("2", "Alien|2")])
  func `a terminal asks which reading is meant`(answer: String, logged: String) async {
    await box.run(["watch", "Alien", "2"], columns: 80, answers: [answer])
    #expect(await diary() == [logged])
  }

  @Test func `offline, a whole number may be a sequel that is not known here`() async {
    await box.ok("list", "add", "wishlist", "Heat")
    #expect(await box.run("watch", "Heat", "3", "--offline").code == 4)
    await box.ok("watch", "Heat", "3.5", "--offline")
    #expect(await diary() == ["Heat|3.5"])
  }

  @Test(arguments: [(["Our Trip 2.5"], "Our Trip 2.5|"), (["Our", "Trip", "2"], "Our Trip 2|")])
  func `a film of one's own keeps a quoted number, and a whole one`(words: [String], logged: String) async {
    await box.run(["watch", "--local"] + words)
    #expect(await diary() == [logged])
  }
}
