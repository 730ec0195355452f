import Foundation
import MovieSwiftCore
import Testing

@testable import TestSupport

struct CopySearchTests {
  let box = Sandbox()

  init() async {
    box.tmdb.films.withLock {
      $0 += [FakeFilm(id: 901, title: "Samovar", date: "1950-01-01", director: "Sam Maker")]
    }
    await box.ok("own", "Heat", "--format", "4k", "--edition", "Criterion", "--barcode", "5 039036 012345")
    await box.ok("own", "Heat", "--format", "dvd", "--place", "Attic")
    await box.ok("own", "Samovar", "--format", "dvd", "--note", "Came with Alien")
    await box.ok("own", "Alien", "--place", "Attic")
    await box.ok("lend", "Heat", "--copy", "2", "--to", "Sam")
  }

  private func ids(_ words: String) async -> [Int] {
    await box.run(["copies"] + words.components(separatedBy: " ")).rows.compactMap { Int($0[3]) }
  }

  @Test(arguments: [
    ("Sam", [2]), ("criterion", [1]), ("crit", [1]), ("attic", [4, 2]), ("UHD", [1]), ("5039036012345", [1]),
    ("came", [3]), ("heat attic", [2]), ("Sam or criterion", [1, 2]), ("heat not is:lent", [1]), ("lent-to:sam", [2]),
    ("edition:criterion", [1]),
  ])
  func `what was typed into a copy finds that copy`(words: String, copies: [Int]) async {
    #expect(await ids(words) == copies)
  }

  @Test(arguments: [("alien", [4, 3]), ("sam maker", [3]), ("mann", [1, 2]), ("tmdb:348", [4])])
  func `titles and people still find their films' copies`(words: String, copies: [Int]) async {
    #expect(await ids(words) == copies)
  }

  @Test(arguments: [("--sort year", [3, 4, 1, 2]), ("--sort added --reverse -n 3", [4, 3, 2]), ("-n 2", [4, 1])])
  func `copies are sorted, and the limit counts copies`(flags: String, copies: [Int]) async {
    #expect(await ids(flags) == copies)
  }

  @Test func `a smart list in the query is still about films`() async {
    await box.ok("list", "create", "Out", "--query", "is:lent")
    #expect(await ids("list:Out") == [1, 2])
  }
}
