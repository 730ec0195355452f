import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct FriendTests {
  let box = Sandbox()
  var export: String { box.home + "/export" }

  init() async {
    await box.ok("list", "add", "wishlist", "Aliens", "Heat")
    box.write(
      "export/ratings.csv",
      """
      Date,Name,Year,Letterboxd URI,Rating
      2024-01-01,Heat,1995,https://boxd.it/a,1
      2024-01-01,Brick,2006,https://boxd.it/b,5
      2024-01-01,Paths of Glory,1957,https://boxd.it/c,4
      """)
    box.write("export/watchlist.csv", watchedHeader + "2024-01-01,Aliens,1986,https://boxd.it/d")
  }

  @Test func `nothing of a friend's becomes the user's`() async throws {
    let before = try box.state()
    await box.ok("friend", "add", "Sam", export)
    var after = try box.state()
    #expect(after.friends["sam"]?.opinions.count == 4)
    after.friends = [:]
    #expect(after == before)
  }

  @Test func `a friend's texts are not kept`() async throws {
    let other = Sandbox()
    await other.ok("watch", "Heat", "--rating", "4", "--note", "A confession", "--tag", "confession")
    await other.ok("export", "--format", "json", "--output", box.home + "/sam.json")
    await box.ok("friend", "add", "Sam", box.home + "/sam.json")
    #expect(try !String(json: box.state().friends).contains("confession"))
  }

  @Test func `a kept export compares as its file does`() async {
    await box.ok("friend", "add", "Sam", export)
    #expect(await box.ok("compare", "sam").out == box.ok("compare", export).out)
    #expect(await box.ok("compare", export, "genre:war").titles == ["Paths of Glory"])
  }

  @Test func `it works offline with no cache, and a renewal then keeps its matches`() async throws {
    await box.ok("friend", "add", "Sam", export)
    let before = try box.state().friends
    await box.ok("cache", "clear", "--yes")
    await box.ok("friend", "add", "sam", export, "--offline")
    #expect(try box.state().friends == before)
    #expect(await box.ok("compare", "Sam", "year:2006", "--offline").ids == ["tmdb:9270"])
    #expect(await box.ok("pick", "--with", "Sam", "-n", "5", "--offline").titles == ["Aliens"])
  }

  @Test func `an offline renewal keeps a film that only TMDB could tell from an episode`() async throws {
    box.tmdb.films.withLock { $0.append(FakeFilm(id: 1369, title: "Rambo: First Blood Part II", date: "1985-05-21")) }
    let history = box.write(
      "history.csv", "Title,Date\n\"Heat\",\"3/25/20\"\n\"Rambo: First Blood Part II\",\"3/2/20\"")
    await box.ok("friend", "add", "Sam", history)
    await box.ok("cache", "clear", "--yes")
    await box.ok("friend", "add", "Sam", history, "--offline")
    #expect(try box.state().friends["sam"]?.opinions.compactMap(\.tmdbID).sorted() == [949, 1369])
  }

  @Test func `a file with no opinion does not replace what is kept`() async throws {
    await box.ok("friend", "add", "Sam", export)
    let list = box.write("films.txt", "Heat (1995)")
    #expect(await box.run("friend", "add", "Sam", list, "--list", "Noir").code == 2)
    #expect(try box.state().friends["sam"]?.opinions.count == 4)
  }

  @Test func `pick gives one object unless it is asked for a number`() async {
    await box.ok("friend", "add", "Sam", export)
    #expect(await box.ok("pick", "--with", "Sam", "--json").object["reason"] as? String == "you both want to see it")
    #expect(await box.ok("pick", "--json").object["title"] is String)
    #expect(await box.ok("pick", "-n", "5").titles.sorted() == ["Aliens", "Heat"])
    #expect(await box.ok("pick", "-n", "1", "--json").objects.count == 1)
  }
}
