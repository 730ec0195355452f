import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct NetflixTests {
  let box = Sandbox()

  init() {
    box.tmdb.films.withLock { $0.append(FakeFilm(id: 1369, title: "Rambo: First Blood Part II", date: "1985-05-21")) }
  }

  static let short = """
    Title,Date
    "Heat","3/25/20"
    "Rambo\u{a0}: First Blood Part II","3/2/20"
    "Heat: Butterfly","3/1/20"
    "Dark: Season 1: Secrets","3/1/20"
    " ","3/1/20"
    """

  @Test func `the short history gives tagged viewings of films alone`() async throws {
    let report = await box.importing(["a.csv": Self.short])
    let films = ["Heat, seen, on 2020-03-25 #netflix", "Rambo: First Blood Part II, seen, on 2020-03-02 #netflix"]
    #expect(try box.films() == films && report.counts == [5, 2, 0, 0])
    #expect(await box.importing(["b.csv": Self.short])["changed"] as? Bool == false)

    _ = await box.importing(["c.csv": "Title,Date\n\"Heat\",\"4/28/20\""])
    #expect(try box.films() == [films[0] + ", on 2020-04-28 #netflix", films[1]])
  }

  @Test func `without TMDB a doubtful title waits for another import`() async throws {
    #expect(await box.importing(["a.csv": Self.short], "--offline").warnings.contains("2 titles could not be told"))
    #expect(try box.films().count == 1)
    _ = await box.importing(["a.csv": Self.short])
    #expect(try box.films().count == 2)
  }

  @Test func `the full history adds up one profile's sittings, and leaves out what was only begun`() async throws {
    let path = box.write(
      "ViewingActivity.csv",
      """
      Duration,Start Time,Profile Name,Title,Supplemental Video Type
      00:55:00,2020-06-01 12:00:00,Me,Heat,
      01:05:00,2020-03-03 12:00:00,Me,Heat,
      00:50:00,2020-03-01 12:00:00,Me,Heat,
      00:00:20,2020-02-28 12:00:00,Me,Heat,
      00:01:00,2020-03-01 12:00:00,Me,Brick,
      01:40:00,2020-03-01 12:00:00,Me,Aliens,TRAILER
      01:40:00,2020-03-01 12:00:00,Me,Aliens_hook_01,
      01:40:00,2020-03-01 12:00:00,Me,Dark: Geister (Folge 3),
      01:40:00,2020-03-01 12:00:00,Kids,Amélie,
      """)
    for flags in [[], ["--profile", "You"]] {
      let refusal = await box.run(["import", path] + flags)
      #expect(refusal.code == 2 && refusal.err.contains("“Me” and “Kids”") && refusal.err.contains("--profile"))
    }
    let report = await box.ok("import", path, "--profile", "me", "--json").object
    #expect(try box.films() == ["Heat, seen, on 2020-03-01 #netflix"] && report.counts == [9, 3, 0, 0])
  }
}

struct FeedTests {
  let box = Sandbox()

  static func entry(
    _ number: Int, _ title: String, on day: String, rating: String = "4.0", review: String? = nil, more: String = ""
  )
    -> String
  {
    """
    <item><guid>letterboxd-\(review == nil ? "watch" : "review")-\(number)</guid>
    <pubDate>Mon, 2 Mar 2026 10:\((number % 60).padded(to: 2)):00 +1300</pubDate><l:watchedDate>\(day)</l:watchedDate>
    <l:filmTitle>\(title)</l:filmTitle><l:memberRating>\(rating)</l:memberRating>\(more)
    <description><![CDATA[ <p><img src="x"/></p> \(review ?? "<p>Watched on Sunday March 1, 2026.</p>") ]]></description></item>
    """
  }

  @discardableResult
  func importing(_ entries: String...) async -> [String: Any] { await importing(entries) }

  func importing(_ entries: [String]) async -> [String: Any] {
    let head = #"<?xml version="1.0"?><rss xmlns:l="l"><channel><link>https://letterboxd.com/me/</link>"#
    return await box.importing(["feed": head + entries.joined(separator: "\n") + "</channel></rss>"])
  }

  @Test func `a feed adds and updates, and never removes`() async throws {
    let heat = Self.entry(
      1, "Heat", on: "2026-03-01", more: "<l:movieId>949</l:movieId><l:memberLike>Yes</l:memberLike>")
    let brick = Self.entry(2, "Brick", on: "2026-03-02")
    let report = await importing(
      brick, heat, Self.entry(3, "Alien", on: "2026-03-01", more: "<l:tvId>348</l:tvId>"),
      "<item><guid>letterboxd-list-9</guid></item>")
    #expect(report.counts == [4, 2, 0, 0] && report.warnings.isEmpty)

    let review = "<p><em>This review may contain spoilers.</em></p> <p>Sharp &amp; cold.</p><p>Twice.</p>"
    await importing(
      Self.entry(4, "Aliens", on: "2026-03-03"), Self.entry(2, "Brick", on: "2026-02-27", rating: "5.0", review: review)
    )
    let films = [
      "Aliens, seen, 4, on 2026-03-03", "Brick, seen, 5, on 2026-02-27 Sharp & cold.\n\nTwice.",
      "Heat, seen, liked, 4, on 2026-03-01",
    ]
    #expect(try box.films() == films)
    await importing(brick, heat)
    #expect(try box.films() == films)
  }

  @Test(arguments: [true, false])
  func `it pairs with a full export, whichever comes first`(feedFirst: Bool) async throws {
    let entry = Self.entry(1, "Brick", on: "2026-03-01", review: "<p>One.</p> <p><i>Two</i>.</p>")
    if feedFirst { await importing(entry) }
    let header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    _ = await box.importing([
      "reviews.csv": header + ",Brick,2006,https://boxd.it/a,4,,\"One.\n\n<i>Two</i>.\",,2026-03-01"
    ])
    await importing(entry)
    #expect(try box.films() == ["Brick, seen, 4, on 2026-03-01 One.\n\n*Two*."])
  }

  @Test func `it warns when none of fifty entries is known`() async {
    let entries = (1...110).map {
      Self.entry($0, "Brick", on: CalendarDate("2025-01-01")!.adding(days: $0).description)
    }
    #expect(await importing(Array(entries[..<50])).warnings.contains("may have been missed"))
    #expect(await !importing(Array(entries[5..<55])).warnings.contains("may have been missed"))
    #expect(await importing(Array(entries[60...])).warnings.contains("may have been missed"))
  }

  @Test(arguments: [("<!DOCTYPE html><html></html>", "try again later"), ("<rss><channel><item>", "cut short")])
  func `what came in its place is refused`(text: String, words: String) async {
    let output = await box.run("import", box.write("feed.xml", text))
    #expect(output.code == 1 && output.err.contains(words))
  }

  @Test(.needsReferenceData) func `two real feeds of one member give each entry once`() async {
    for name in ["earlier", "later", "earlier"] {
      await box.ok("import", Reference.path("histories/letterboxd-2026-\(name).xml"), "--offline")
    }
    #expect(await box.ok("diary").rows.count == 59)
  }
}
