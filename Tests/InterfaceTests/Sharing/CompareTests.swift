import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct CompareTests {
  let box = Sandbox()

  func fill(_ box: Sandbox) async -> String {
    await box.importing([
      "ratings.csv": "Title,Year,Rating\nAlien,1979,5\nHeat,1995,4\nBrick,2006,4.5\nHome Movie,2011,5"
    ])
    await box.importing(["watchlist.csv": "Title,Year\nAliens,1986\nAmélie,2001"])
    let rows = [
      "Alien,1979,a,1", "Heat,1995,b,4", "Amélie,2001,c,5", "The Shining,1980,d,4", "Home Movie,2011,e,3",
      "Nowhere,2000,f,5",
    ]
    let lines = rows.map { "2024-01-01," + $0.replacing(/,([a-f]),/) { ",https://boxd.it/\($0.1)," } }
    box.write("sam/ratings.csv", "Date,Name,Year,Letterboxd URI,Rating\n" + lines.joined(separator: "\n"))
    box.write("sam/watchlist.csv", watchedHeader + "2024-01-01,Aliens,1986,https://boxd.it/g")
    return box.home + "/sam"
  }

  @Test func `it shows where two collections meet, and leaves this one alone`() async throws {
    let path = await fill(box)
    let before = (try box.state(), await box.ok("history").out)
    let report = await box.ok("compare", path, "--json").object
    let parts = ["both_want", "they_recommend", "you_recommend", "disagree"].map { part in
      (report[part] as? [[String: Any]] ?? []).map { "\($0["title"]!) \($0["their_rating"] as? Double ?? 0)" }
    }
    #expect(
      parts == [["Aliens 0.0"], ["Amélie 5.0", "The Shining 4.0"], ["Brick 0.0"], ["Alien 1.0", "Home Movie 3.0"]])
    #expect((report["agreement"] as? [String: Any])?["films"] as? Int == 3)
    #expect(report["unmatched"] as? [String] == ["Nowhere (2000)"])
    #expect(await box.run(["compare", path], columns: 80).out.contains("Over the 3 films that you both rated"))
    #expect(try box.state() == before.0)
    #expect(await box.ok("history").out == before.1)
  }

  @Test func `its films can be piped into a list`() async {
    let films = await box.ok("compare", fill(box), "--only", "they-recommend").out
    #expect(await box.run(["list", "add", "From Sam", "-"], input: films).code == 0)
    #expect(await box.ids(on: "From Sam") == ["tmdb:194", "tmdb:694"])
  }

  @Test func `with no TMDB, films pair by title and year`() async {
    let box = Sandbox(token: nil)
    #expect(await box.ok("compare", fill(box), "--only", "disagree").titles == ["Alien", "Home Movie"])
  }

  @Test func `a friend's local number is not the user's`() async {
    let friend = Sandbox()
    await friend.ok("rate", "Their Wedding (2020)", "1", "--local")
    await friend.ok("export", "--format", "json", "--output", box.home + "/friend.json")
    await box.ok("rate", "Our Wedding (2020)", "5", "--local")
    #expect(
      await box.ok("compare", box.home + "/friend.json").rows.map { [$0[1], $0[8]] } == [
        ["Our Wedding", "you_recommend"]
      ])
  }
}
