import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct ListFetchTests {
  let box = Sandbox()
  let everyFilm = FakeFilm.shelf.map(\.id)

  /// Serves these films as list 28, with one series after them. `missing` rows are counted, and not sent.
  func serve(_ ids: [Int], missing: Int = 0) {
    box.tmdb.intercept { request in
      guard request.path == "/3/list/28" else { return nil }
      let films = ids.map { id in FakeFilm.shelf.first { $0.id == id }!.row([:]) }
      let rows = films + [["id": 348, "name": "A Series", "media_type": "tv"] as [String: Any]]
      let page = Array(rows.dropFirst((Int(request.query["page"] ?? "1")! - 1) * 20).prefix(20))
      return .json(["items": page, "item_count": rows.count + missing, "total_pages": (rows.count + 19) / 20])
    }
  }

  func numbers(on list: String = "Canon") async -> [Int] { await box.ids(on: list).compactMap { MovieID($0)?.tmdbID } }

  @Test func `it takes every page in order, without television, as one step`() async throws {
    serve(everyFilm)
    #expect(await box.ok("list", "fetch", "Canon", "28", "--json").object["television"] as? Int == 1)
    #expect(await numbers() == everyFilm)
    #expect(await box.ok("list", "fetch", "Canon", "--json").object["changed"] as? Bool == false)
    await box.ok("undo")
    #expect(try box.state().customLists.isEmpty)
  }

  @Test func `renewing follows TMDB, and keeps what the user added or noted`() async {
    serve([348, 679, 949, 694])
    await box.ok("list", "fetch", "Canon", "28")
    await box.ok("list", "add", "Canon", "Brick")
    await box.ok("note", "tmdb:694", "Mine", "--list", "Canon")
    serve([194, 949, 348])
    await box.ok("list", "fetch", "Canon", "28")
    #expect(await numbers() == [194, 949, 694, 9270, 348])
  }

  @Test func `it can go back to what TMDB had before`() async {
    for films in [[348, 679], [679, 949], [348, 679]] {
      serve(films)
      await box.ok("list", "fetch", "Canon", "28")
      #expect(await numbers() == films)
    }
  }

  @Test func `a short answer changes nothing`() async {
    serve([348, 679])
    await box.ok("list", "fetch", "Canon", "28")
    serve([348], missing: 1)
    #expect(await box.run("list", "fetch", "Canon").code == 4)
    #expect(await numbers() == [348, 679])
  }

  @Test func `a list that has lost most of its films loses them here only if the user agrees`() async {
    serve(everyFilm)
    await box.ok("list", "fetch", "Canon", "28")
    serve([348])
    await box.ok("list", "fetch", "Canon")
    #expect(await numbers() == everyFilm)
    await box.ok("list", "fetch", "Canon", "--yes")
    #expect(await numbers() == [348])
  }

  @Test func `it replaces neither a list of the user's nor one that follows another`() async {
    serve([348])
    await box.ok("list", "add", "Mine", "Heat")
    await box.ok("list", "fetch", "Canon", "28")
    #expect(await box.run("list", "fetch", "mine", "28").code == 2)
    #expect(await box.run("list", "fetch", "wishlist", "28").code == 2)
    #expect(await box.run("list", "fetch", "Canon", "29").code == 2)
  }

  @Test func `a renamed list is still renewed, and a deleted one is made anew`() async {
    serve([348])
    await box.ok("list", "fetch", "Canon", "28")
    await box.ok("list", "rename", "Canon", "Greats")
    serve([348, 679])
    await box.ok("list", "fetch", "Greats")
    #expect(await numbers(on: "Greats") == [348, 679])
    await box.ok("list", "delete", "Greats")
    await box.ok("list", "fetch", "Canon", "28")
    #expect(await numbers() == [348, 679])
  }
}
