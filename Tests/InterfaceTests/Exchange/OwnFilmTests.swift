import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// A film that the user called their own is never taken for another unasked.
struct OwnFilmTests {
  let box = Sandbox()

  @Test(arguments: [["watch", "Brick (2006)"], ["list", "add", "Ours", "Brick (2007)"], ["own", "Brick (2006)"]])
  func `match leaves it alone`(command: [String]) async throws {
    try #require(await box.run(command + ["--local"]).code == 0)
    await box.ok("match")
    #expect(try box.state().records.keys.sorted() == [.local(1)])
    await box.ok("match", "local:1", "--to", "tmdb:9270")
    #expect(try box.state().records.keys.sorted() == [.tmdb(9270)])
  }

  @Test func `one that only waits for TMDB is linked`() async throws {
    await box.ok("watch", "Brick (2006)", "--local", "--offline")
    await box.ok("match")
    #expect(try box.state().records.keys.sorted() == [.tmdb(9270)])
  }

  @Test(arguments: ["csv", "json"])
  func `it stays the user's own in another library`(format: String) async throws {
    await box.ok("watch", "Brick (2006)", "--local")
    let other = Sandbox()
    await other.ok("import", other.write("own." + format, await box.ok("export", "--format", format).out))
    await other.ok("match")
    #expect(try other.state().records.keys.sorted() == [.local(1)])
  }

  @Test func `a namesake that was imported is a question`() async throws {
    await box.importing(["ratings.csv": "Title,Year,Rating\nOur Wedding,2011,4"])
    let before = try box.state()
    let output = await box.run("watch", "Our Wedding", "--local", "--rating", "1.5")
    #expect(output.code == 5)
    #expect(output.err.contains("local:1"))
    #expect(try box.state() == before)

    await box.run(["watch", "Our Wedding", "--local", "--rating", "1.5"], columns: 80, answers: ["2"])
    #expect(try box.state().records.values.compactMap(\.rating?.stars).sorted() == [1.5, 4])
  }
}
