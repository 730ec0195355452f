import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct FollowedFileTests {
  private let box = Sandbox()

  private func follow(_ name: String, _ text: String) async {
    await box.ok("source", "add", "file", box.write(name, text))
  }

  @Test(arguments: [
    ("notes.txt", "Alien (1979) 2026-03-01\nHeat (1995) - 2026-13-05 - 4/5\n", "line 2"),
    ("notes.md", "# Films\n\n- Alien (1979) 2026-03-01\n- Heat (1995) 2026-13-05\n", "line 4"),
    ("notes.csv", "Title,Year,Date,Rating\nAlien,1979,2026-03-01,4\nHeat,1995,2026-13-05,4\n", "line 3"),
  ])
  func `a line that can't be read is named, and is read once it is mended`(name: String, text: String, line: String)
    async throws
  {
    await follow(name, text)
    #expect(await box.ok("sync").err.contains(line))
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
    #expect(try box.read(name) == text)
    box.write(name, text.replacing("13-05", with: "03-05"))
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Alien 2026-03-01", "Heat 2026-03-05"])
  }

  @Test(arguments: ["Heat (1995) 2026-03-05 ★★★★", "Heat 2026-03-05 4/5 loved it", "Heat (1995) 4/5 2026-03-05"])
  func `a space is enough between a date and a rating`(line: String) async throws {
    await follow("notes.txt", line + "\n")
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Heat 2026-03-05"])
    #expect(try box.state().records[.tmdb(949)]?.rating == Rating(stars: 4))
  }

  @Test func `a line that is half written waits for its end`() async throws {
    await follow("notes.txt", "2026-03-01 Heat (1995)\n2026-03-05 Alien")
    #expect(await box.ok("sync").err.contains("cut short"))
    box.write("notes.txt", "2026-03-01 Heat (1995)\n2026-03-05 Aliens (1986)")
    await box.ok("sync")
    #expect(try box.loggedPlays() == ["Aliens 2026-03-05", "Heat 2026-03-01"])
  }

  @Test func `an emptied or missing file removes nothing`() async throws {
    await follow("notes.txt", "Alien (1979) 2026-03-01\n")
    await box.ok("sync")
    box.write("notes.txt", "")
    await box.ok("sync")
    try FileManager.default.removeItem(atPath: box.home + "/notes.txt")
    #expect(await box.run("sync").code == 3)
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
  }

  @Test func `a name that another source has is refused`() async throws {
    await follow("notes.txt", "")
    #expect(await box.run("source", "add", "file", box.write("other.txt", "")).code == 2)
  }

  @Test func `a feed's entry is logged once`() async throws {
    let feed = """
      <rss xmlns:letterboxd="l" xmlns:tmdb="t"><channel><link>https://letterboxd.com/ada/</link><item>
      <guid>letterboxd-watch-1</guid><letterboxd:watchedDate>2026-03-01</letterboxd:watchedDate>
      <letterboxd:filmTitle>Alien</letterboxd:filmTitle><tmdb:movieId>348</tmdb:movieId></item></channel></rss>
      """
    let server = LoopbackServer()
    defer { server.stop() }
    server.handle { _ in .body(Data(feed.utf8)) }
    await box.ok("source", "add", "feed", server.origin + "/ada/rss/")
    await box.ok("sync")
    server.handle { _ in .body(Data((feed + "\n").utf8)) }
    #expect(await box.ok("sync", "--json").object["changed"] as? Bool == false)
    #expect(try box.loggedPlays() == ["Alien 2026-03-01"])
  }
}
