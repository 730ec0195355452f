import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Absence is weak evidence.
struct RemovalTests {
  let box = Sandbox(token: nil)

  /// A viewing on each of the first days of 2020, and as many more as are named in 2024.
  func diary(_ old: Range<Int>, new: Range<Int> = 0..<0) -> String {
    let row = { (number: Int, year: Int) in
      let day = CalendarDate(year: year, month: 1, day: 1)!.adding(days: number)
      return ",Film \(year) \(number),2000,https://boxd.it/\(year)e\(number),4,,,\(day)\n"
    }
    return diaryHeader + old.map { row($0, 2020) }.joined() + new.map { row($0, 2024) }.joined()
  }

  func imdb(_ numbers: Range<Int>) -> String {
    "Const,Your Rating,Date Rated,Title,Year\n"
      + numbers.map { "tt\(1_000_000 + $0),7,\(someDay.adding(days: -$0)),Film \($0),2000\n" }.joined()
  }

  var viewings: Int { get throws { try box.state().records.values.flatMap(\.viewings).count } }
  var ratings: Int { get throws { try box.state().records.values.count { $0.rating != nil } } }

  @Test(arguments: [0..<35, 5..<40, 0..<5])
  func `a part of an export takes nothing from the whole, before or after it`(part: Range<Int>) async throws {
    for numbers in [0..<40, part, 0..<40] {
      await box.importing(["ratings.csv": imdb(numbers)], "--yes")
      #expect(try ratings == 40)
    }
  }

  @Test func `what release 1.0.0 took for removed comes back with the whole export`() async throws {
    await box.importing(["ratings.csv": imdb(0..<40)])
    await box.importing(["ratings.csv": imdb(0..<30)])
    var state = try box.state()
    for (key, imported) in state.matchDecisions where imported.clue.title.dropFirst(5).digits! >= 30 {
      state.provenance[key]?.traces = []
      state.records[imported.film]?.rating = nil
    }
    try Library(path: box.libraryPath).makeStore().dispatch(.overwrite(state))
    await box.importing(["ratings.csv": imdb(0..<40)])
    #expect(try ratings == 40)
  }

  @Test(arguments: [0..<0, 0..<1])
  func `a diary takes nothing that another file brought, even if it is newer`(new: Range<Int>) async throws {
    let orphan = diaryHeader + ",Dropped,1999,https://boxd.it/o,3,,,2019-01-01\n"
    let review =
      "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n,Reviewed,1998,,3,,Fine,,2018-01-01"
    await box.importing(["diary.csv": diary(0..<8), "orphaned/diary.csv": orphan, "reviews.csv": review])
    await box.importing(["diary.csv": diary(0..<8, new: new)], "--yes")
    #expect(try viewings == 10 + new.count)
    #expect(try ratings == 10 + new.count)
  }

  @Test(arguments: [(10, 0), (11, 11), (35, 35)])
  func `a newer export removes up to ten, and holds back more until --yes`(lacking: Int, held: Int) async throws {
    await box.importing(["diary.csv": diary(0..<40)])
    let newer: KeyValuePairs = ["diary.csv": diary(lacking..<40, new: 0..<2)]
    for _ in 0..<2 {
      let report = await box.importing(newer)
      #expect(report["held"] as? Int == held)
      #expect(report.warnings.contains("held back") == (held > 0))
      #expect(try viewings == 42 - lacking + held)
      #expect(try ratings == 42 - lacking + held)
    }
    #expect(await box.importing(newer, "--yes")["held"] as? Int == 0)
    #expect(try viewings == 42 - lacking)
    #expect(await box.importing(newer)["changed"] as? Bool == false)
  }

  @Test(arguments: [("y", 22), ("", 42)])
  func `on a terminal it asks, and the rest goes ahead either way`(answer: String, count: Int) async throws {
    await box.importing(["diary.csv": diary(0..<40)])
    let path = box.write("diary.csv", diary(20..<40, new: 0..<2))
    let output = await box.run(["import", path], columns: 200, answers: [answer])
    #expect(output.err.contains("20 viewings removed"))
    #expect(try viewings == count)
  }

  @Test func `reviews that a newer export lacks are held back too, while the wishlist follows it`() async throws {
    let header = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
    let reviews = diary(0..<12).dropFirst(diaryHeader.count).replacing(",4,,,", with: ",4,,Mine,,")
    let wished = watchedHeader + "2020-01-01,Wanted,2001,https://boxd.it/w"
    await box.importing(["diary.csv": diary(0..<40), "reviews.csv": header + reviews, "watchlist.csv": wished])
    let report = await box.importing([
      "diary.csv": diary(0..<40, new: 0..<1), "reviews.csv": header, "watchlist.csv": watchedHeader,
    ])
    #expect(report["held"] as? Int == 12)
    #expect(await box.ok("diary", "mine").lines.count == 12)
    #expect(await box.ids(on: "wishlist") == [])
  }

  @Test func `an export can't remove what is dated after it was made`() async throws {
    await box.ok("import", Files.folder(of: box.write("me-2020-01-20-10-00-utc/diary.csv", diary(0..<8, new: 0..<1))))
    await box.ok("import", Files.folder(of: box.write("me-2020-02-20-10-00-utc/diary.csv", diary(1..<8))))
    #expect(await box.ok("diary", "--year", "2024").lines.count == 1)
    #expect(try viewings == 8)
  }

  @Test func `a friend's later ratings of the same films change and remove nothing`() async throws {
    await box.importing(["ratings.csv": imdb(0..<40)])
    let before = try box.state().records
    let friend = imdb(0..<30).replacing(",7,2026", with: ",2,2027")
    #expect(await box.importing(["ratings.csv": friend], "--yes").conflicts.count == 30)
    #expect(try box.state().records == before)
  }

  @Test(arguments: [
    ("Heat,1995,2024-01-01,4,first\nHeat,1995,2024-01-01,2,second", "Heat,1995,2024-01-01,2,second"),
    ("Heat,1995,2020-01-01,,", "Heat,1995,2025-06-01,,"),
  ])
  func `a table that drops a row keeps its viewing`(earlier: String, later: String) async throws {
    let top = "Title,Year,WatchedDate,Rating,Review\nAlien,1979,2019-01-01,,\nJaws,1975,2019-01-02,,\n"
    await box.importing(["log.csv": top + earlier])
    let before = try #require(try box.state().records[.tmdb(949)]?.viewings)
    for _ in 0..<2 { await box.importing(["log.csv": top + later]) }
    let after = try #require(try box.state().records[.tmdb(949)]?.viewings)
    #expect(after.starts(with: before))
    #expect(after.count == 2)
  }

  @Test func `another table of the same name overwrites nothing`() async throws {
    await box.importing(["films.csv": "Title,Year,Rating\nHeat,1995,4\nAlien,1979,4\nJaws,1975,4"])
    await box.importing(["films.csv": "Title,Year,Rating\nHeat,1995,1\nOther,2000,4"])
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 4)
  }

  @Test func `--list is refused where no file has a use for it`() async throws {
    let folder = Files.folder(of: box.write("friend/diary.csv", diary(0..<3)))
    let output = await box.run("import", folder, "--list", "Friend")
    #expect(output.code == 2)
    #expect(output.err.contains("--list can't apply"))
    #expect(try viewings == 0)
  }

  @Test(arguments: [["--date-order", "dmy"], ["--rating-scale", "10"]])
  func `any other flag that changes nothing is pointed out`(flag: [String]) async {
    let path = box.write("watchlist.csv", watchedHeader + "2020-01-01,Wanted,2001,")
    #expect(await box.run(["import", path] + flag).err.contains("\(flag[0]) was not used"))
  }

  @Test(.needsReferenceData) func `a real export keeps all that its own diary lacks`() async throws {
    await box.ok("import", Reference.path("exports/letterboxd-a.zip"))
    let before = try box.state().records
    await box.ok("import", Reference.path("exports/letterboxd-a/diary.csv"), "--yes")
    #expect(try box.state().records == before)
  }
}
