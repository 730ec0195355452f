import Foundation
import Testing

@testable import TestSupport

/// The sandbox's day is 15 March 2026. Heat streams on MUBI in the US, and Alien on Netflix.
struct NewsTests {
  let box = Sandbox()

  init() async {
    await box.ok("config", "services", "Netflix,MUBI")
    await box.ok("list", "add", "wishlist", "tmdb:949", "tmdb:348")
    pass(days: 0.001)
    await box.ok("news")
    pass(days: 0.001)
  }

  func pass(days: Double) { box.now = box.now.addingTimeInterval(days * 86_400) }

  func change(_ id: Int, _ change: (inout FakeFilm) -> Void) {
    var films = box.tmdb.films.withLock { $0 }
    for index in films.indices where films[index].id == id { change(&films[index]) }
    box.tmdb.films.withLock { [films] in $0 = films }
  }

  func bringHeatToNetflix() { change(949) { $0.offers = ["US": ["MUBI", "Netflix"]] } }

  /// Runs `news`, and returns the title and kind of each item.
  func news(_ flags: String...) async -> [String] {
    let output = await box.run(["news"] + flags)
    #expect(output.code == 0, "\(output.err)")
    pass(days: 0.001)
    return output.rows.map { "\($0[1]) \($0[3])" }
  }

  @Test func `with nothing new, it asks nothing and prints nothing`() async {
    let asked = box.tmdb.apiRequests.count
    let output = await box.ok("news")
    #expect(output.out + output.err == "")
    #expect(box.tmdb.apiRequests.count == asked)
  }

  @Test func `an arrival is told once, and a dry run leaves it unread`() async {
    bringHeatToNetflix()
    #expect(await news("--online", "--dry-run") == ["Heat streaming"])
    #expect(await news() == ["Heat streaming"])
    #expect(await news("--online") == [])
    #expect(await news("--all") == ["Heat streaming"])
  }

  @Test func `the JSON names the film and the service, and JustWatch is credited`() async throws {
    bringHeatToNetflix()
    let output = await box.ok("news", "--online", "--json")
    let item = try #require(output.objects.first)
    #expect(item["service"] as? String == "Netflix")
    #expect((item["film"] as? [String: Any])?["id"] as? String == "tmdb:949")
    #expect(output.err.contains("JustWatch"))
  }

  @Test func `an old film's arrival is found within a week`() async {
    bringHeatToNetflix()
    pass(days: 7)
    #expect(await news() == ["Heat streaming"])
  }

  @Test func `even a second refresh in a day makes the news fresh`() async {
    await box.ok("refresh")
    pass(days: 0.001)
    bringHeatToNetflix()
    await box.ok("refresh")
    #expect(await news() == ["Heat streaming"])
  }

  @Test func `two runs at once tell it once between them`() async {
    bringHeatToNetflix()
    await box.ok("news", "--online", "--dry-run")
    async let first = box.run("news")
    async let second = box.run("news")
    let lines = await first.lines + second.lines
    #expect(lines.count == 1)
  }

  @Test func `news that can't be written stays unread`() async {
    // The built program goes by the real clock.
    box.now = Date()
    bringHeatToNetflix()
    await box.ok("news", "--online", "--dry-run")
    #expect(await box.shell("movies news --offline > /dev/full").code == 1)
    #expect(await news("--offline") == ["Heat streaming"])
  }

  @Test(arguments: [["cache", "clear"], ["config", "region", "GB"], ["config", "services", "Hulu"]])
  func `a cleared cache or another setting is no news`(command: [String]) async {
    change(949) { $0.offers = ["US": ["MUBI", "Hulu"], "GB": ["Netflix"]] }
    #expect(await news("--online") == [])
    #expect(await box.run(command).code == 0)
    #expect(await news("--online") == [])
  }

  @Test func `what was last seen outlives the cache`() async {
    await box.ok("cache", "clear")
    change(949) { $0.offers = [:] }
    #expect(await news("--online") == ["Heat left"])
  }

  @Test func `a failed fetch is silent, and is made up for`() async {
    bringHeatToNetflix()
    pass(days: 7)
    box.tmdb.intercept { _ in FakeTMDB.refusal(500, 11) }
    let output = await box.ok("news")
    #expect(output.out + output.err == "")
    box.tmdb.intercept { _ in nil }
    #expect(await news() == ["Heat streaming"])
  }

  @Test func `a refused token is reported even in a pipe`() async {
    pass(days: 7)
    box.environment["MOVIES_TMDB_TOKEN"] = "eyJ.not.ours"
    #expect(await box.ok("news").err.contains("refused"))
  }

  @Test func `an answer without its providers is no departure`() async {
    box.tmdb.intercept { request in
      request.path == "/3/movie/949" ? .json(["id": 949, "title": "Heat"] as [String: Any]) : nil
    }
    #expect(await news("--online") == [])
    box.tmdb.intercept { _ in nil }
    #expect(await news("--online") == [])
  }

  @Test(arguments: [true, false])
  func `a film that is put back on the wishlist starts afresh`(withRunBetween: Bool) async {
    await box.ok("list", "remove", "wishlist", "tmdb:949")
    if withRunBetween { await box.ok("news") }
    bringHeatToNetflix()
    await box.ok("list", "add", "wishlist", "tmdb:949")
    #expect(await news("--online") == [])
  }

  @Test func `a date goes on the calendar, and its arrival needs no fetch`() async {
    change(949) { $0.releases = ["US": [3: "1995-12-15", 5: "2026-03-20"], "GB": [4: "2026-03-18"]] }
    #expect(await news("--online") == ["Heat dated"])
    await box.ok("cache", "clear")
    #expect(await box.ok("calendar", "--offline").rows.map { Array($0[3...4]) } == [["disc", "2026-03-20"]])
    pass(days: 5)
    #expect(await news("--offline") == ["Heat released"])
  }

  @Test func `a followed person's coming film is news, and an old credit is not`() async {
    await box.ok("follow", "Michael Mann")
    #expect(await news() == [])
    let added = [
      FakeFilm(id: 900_010, title: "Frost", date: "2026-11-06", votes: 0, director: "Michael Mann"),
      FakeFilm(id: 900_011, title: "Early Short", date: "1971-01-01", votes: 0, director: "Michael Mann"),
    ]
    box.tmdb.films.withLock { $0 += added }
    pass(days: 1)
    #expect(await news() == ["Frost announced"])
    #expect(await box.ok("calendar").titles == ["Frost"])
  }

  @Test func `a loan is told once each time that it runs over, with no token`() async {
    await box.ok("own", "tmdb:348")
    box.environment["MOVIES_TMDB_TOKEN"] = nil
    await box.ok("lend", "tmdb:348", "--to", "Sam", "--due", "2026-03-16")
    pass(days: 1)
    #expect(await news() == [])
    pass(days: 1)
    #expect(await news() == ["Alien overdue"])
    await box.ok("return", "tmdb:348")
    #expect(await news() == [])
    await box.ok("undo")
    #expect(await news() == [])
    await box.ok("return", "tmdb:348")
    await box.ok("lend", "tmdb:348", "--to", "Sam", "--due", "2026-03-20")
    pass(days: 5)
    #expect(await news() == ["Alien overdue"])
  }

  @Test func `reading the news is no step for undo`() async {
    let steps = await box.ok("history").lines
    bringHeatToNetflix()
    #expect(await news("--online") == ["Heat streaming"])
    #expect(await box.ok("history").lines == steps)
  }
}
