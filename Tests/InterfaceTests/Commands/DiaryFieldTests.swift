import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// The query fields about company, friends, directors and copies, and lengths in hours.
struct DiaryFieldTests {
  let box = Sandbox()

  init() async throws {
    await box.ok("watch", "Heat", "--on", "2020-01-01", "--with", "Sam Lee", "--private")
    await box.ok("watch", "Heat", "--on", "2021-01-01")
    await box.ok("own", "Alien", "--edition", "Director's Cut")
    await box.ok("lend", "Alien", "--to", "Kim")
    await box.ok("watch", "Tides (2025)", "--local")
    await box.ok("edit", "Tides", "--director-gender", "female", "--runtime", "14", "--language", "Kurdish")
    let opinions = [
      Friend.Opinion(tmdbID: 949, title: "Heat", year: 1995, rating: nil, lists: [.seen]),
      Friend.Opinion(tmdbID: nil, title: "Tides", year: 2025, rating: nil, lists: [.wishlist]),
    ]
    let store = try Library(path: box.libraryPath).makeStore()
    try store.dispatch(.keepFriend(Friend(name: "Lou", renewed: someDay, opinions: opinions)))
  }

  @Test(arguments: [
    ("with:\"sam lee\"", ["Heat"]), ("with:sa", []), ("with:none", ["Alien", "Tides"]), ("is:private", ["Heat"]),
    ("seen-by:lou", ["Heat"]), ("wanted-by:Lou", ["Tides"]), ("seen-by:none", ["Alien", "Tides"]),
    ("director-gender:female", ["Tides"]), ("director-gender:male", []), ("edition:directors", ["Alien"]),
    ("lent-to:kim", ["Alien"]), ("lent-to:sam", []), ("runtime:2h..", ["Heat"]), ("runtime:..1h30", ["Tides"]),
    ("runtime:1h57", ["Alien"]), ("runtime:1.5h..2h", ["Alien"]), ("language:kurdish", ["Tides"]),
  ])
  func `a field finds its films`(query: String, titles: [String]) async {
    #expect(await box.ok("find", "--query", query, "--sort", "title").titles == titles)
  }

  @Test(arguments: ["with:\"Sam Lee\"", "is:private"])
  func `in the diary it is about the viewing itself`(query: String) async {
    #expect(await box.ok("diary", "--query", query).rows.map { $0[3] } == ["2020-01-01"])
  }

  @Test(arguments: ["seen-by:nobody", "director-gender:other", "runtime:2x", "runtime:1h75"])
  func `a value that means nothing is refused`(query: String) async {
    #expect(await box.run("find", query).code != 0)
  }
}
