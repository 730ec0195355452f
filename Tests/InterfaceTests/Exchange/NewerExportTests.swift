import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// How an export is told to be newer, older or another's, and what it may then change.
struct NewerExportTests {
  let box = Sandbox()
  let diary = ["Alien,1979", "Aliens,1986", "Brick,2005", "Heat,1995"].enumerated().map {
    ",\($1),https://boxd.it/e\($0),4,,fun,2020-01-0\($0 + 1)\n"
  }

  func viewings() async -> [String] { await box.ok("diary").rows.map { "\($0[1]) \($0[3]) \($0[5])" } }

  @Test func `an export that only lacks the newest viewing is an older one`() async {
    await box.importing(["diary.csv": diaryHeader + diary.joined()])
    #expect(await box.importing(["diary.csv": diaryHeader + diary.dropLast().joined()]).warnings.contains("stayed"))
    #expect(await viewings().count == 4)
  }

  @Test func `the time in an export's name says which is newer`() async {
    for (day, rows, count) in [
      ("02", diary, 4), ("03", diary.dropLast(), 3), ("01", Array(diary.dropFirst().dropLast()), 3),
    ] {
      let folder = Files.folder(
        of: box.write("letterboxd-me-2024-01-\(day)-10-00-utc/diary.csv", diaryHeader + rows.joined()))
      await box.ok("import", folder)
      #expect(await viewings().count == count)
    }
  }

  @Test func `the newer export puts back what an older one was taken to remove`() async {
    let rows = ["Alien,1979", "Aliens,1986", "Heat,1995"].enumerated().map { "2020-01-0\($0 + 1),\($1),\n" }
    for part in [rows, rows.dropLast(), rows] { await box.importing(["watchlist.csv": watchedHeader + part.joined()]) }
    #expect(await box.ids(on: "wishlist").count == 3)
  }

  @Test func `a rating made since shows an export to be newer, though it lacks the newest entries`() async throws {
    let ratings =
      "Date,Name,Year,Letterboxd URI,Rating\n"
      + ["Alien,1979", "Aliens,1986", "Brick,2005"].map { "2020-01-01,\($0),,3\n" }.joined()
    let wished = ["1917,2019", "Amélie,2001", "WALL·E,2008"].map { "2024-01-01,\($0),\n" }.joined()
    await box.importing(["ratings.csv": ratings + "2020-01-01,Heat,1995,,3", "watchlist.csv": watchedHeader + wished])
    await box.importing(["ratings.csv": ratings + "2024-01-01,Heat,1995,,5", "watchlist.csv": watchedHeader])
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 5 && box.state().wishlist.entries.isEmpty)
  }

  @Test func `another account's export is another source, however alike`() async {
    for (joined, rows) in [("2010-01-01", ",Alien,1979,\n,Heat,1995,"), ("2015-05-05", ",Alien,1979,")] {
      await box.importing(["profile.csv": "Date Joined,Username\n\(joined),x", "watchlist.csv": watchedHeader + rows])
    }
    #expect(await box.ids(on: "wishlist").count == 2)
  }

  @Test(arguments: [("Watched Date", "When"), ("Rating", "Mark"), ("Tags", "Labels"), (",4,", ",four,")])
  func `a value that can't be read erases none`(old: String, new: String) async throws {
    await box.importing(["diary.csv": diaryHeader + diary.joined()])
    let before = try box.state().records
    await box.importing(["diary.csv": (diaryHeader + diary.joined()).replacing(old, with: new)])
    #expect(try box.state().records == before)
  }

  @Test func `a name put right at the source revives nothing, and renames a local film`() async {
    await box.importing(["diary.csv": diaryHeader + diary.joined() + ",Nowher,2000,https://boxd.it/n,,,,2019-01-01"])
    await box.ok("forget", "Heat")
    await box.importing([
      "diary.csv": diaryHeader + diary.joined().replacing("1995", with: "1996")
        + ",Nowhere,2000,https://boxd.it/n,,,,2019-01-01"
    ])
    #expect(await box.ok("diary").titles == ["Brick", "Aliens", "Alien", "Nowhere"])
  }

  @Test func `what two sources gave leaves once both have dropped it`() async {
    let imdb = "Position,Const,Created,Title,Year\n1,,2020-01-01,Alien,1979\n"
    let letterboxd = watchedHeader + "2020-01-01,Alien,1979,\n"
    await box.importing(["watchlist.csv": letterboxd + "2020-01-01,Heat,1995,"])
    await box.importing(["watchlist.csv": imdb + "2,,2020-01-01,Heat,1995"])
    await box.importing(["watchlist.csv": letterboxd + "2021-01-01,Brick,2005,"])
    #expect(await box.ids(on: "wishlist").count == 3)
    await box.importing(["watchlist.csv": imdb + "2,,2021-01-01,Brick,2005"])
    #expect(await box.ids(on: "wishlist") == ["tmdb:348", "tmdb:9270"])
  }

  @Test func `an edited table moves a redated viewing, and another of its name moves none`() async {
    let head = "Title,Year,WatchedDate\n"
    await box.importing(["a.csv": head + "Alien,1979,2020-01-01\nHeat,1995,2020-01-01"])
    await box.importing(["a (1).csv": head + "Alien,1979,2020-01-01\nHeat,1995,2020-01-02"])
    await box.importing(["a.csv": head + "Heat,1995,2020-02-01"])
    #expect(await viewings() == ["Heat 2020-02-01 ", "Heat 2020-01-02 ", "Alien 2020-01-01 "])
  }

  @Test(arguments: ["Heat (1996)", "tmdb:949"])
  func `a correction moves only the rows of the other name or year`(name: String) async {
    box.tmdb.films.withLock { $0.append(FakeFilm(id: 5, title: "Warmth", date: "1996-01-01")) }
    await box.importing(["a.csv": "Title,Year,WatchedDate\nHeat,1995,2020-01-01\nHeat,1996,2021-01-01"])
    #expect(await box.ok("diary").ids == ["tmdb:949", "tmdb:949"])
    await box.ok("match", name, "--to", "tmdb:5")
    #expect(await box.ok("diary").ids == ["tmdb:5", "tmdb:949"])
  }
}
