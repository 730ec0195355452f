import Foundation
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

/// Syncs in which TMDB refuses a list, or gives a read that is stale or short.
struct SyncDoubtTests {
  let account = FakeAccount()

  static let spam = FakeTMDB.Reply.json(
    ["status_code": 18, "status_message": "Validation failed.", "errors": ["Content is suspected to be spam"]],
    status: 400)

  func answer(_ reply: FakeTMDB.Reply, to isMeant: @escaping @Sendable (FakeTMDB.Request) -> Bool) {
    account.trouble.change { $0 = { request, answer in isMeant(request) ? reply : answer() } }
  }

  func stopTrouble() { account.trouble.change { $0 = { $1() } } }

  /// As a CDN does, it keeps the first answer for each key.
  func cacheReads(by key: @escaping @Sendable (FakeTMDB.Request) -> String?) {
    let served = Shared([String: FakeTMDB.Reply]())
    account.trouble.change {
      $0 = { request, answer in
        guard request.method == "GET", let key = key(request) else { return answer() }
        let reply = served.value[key] ?? answer()
        served.change { $0[key] = reply }
        return reply
      }
    }
  }

  func userSyncing(_ lists: String...) async -> Sandbox {
    let box = await account.user()
    for list in lists {
      await box.ok("list", "add", list, "Heat")
      await box.ok("sync", "lists", "add", list)
    }
    return box
  }

  @Test func `a list that TMDB won't make is skipped with its reason, and the rest syncs`() async {
    let box = await userSyncing("One", "Two", "Three")
    await box.ok("rate", "Alien", "4")
    answer(Self.spam) { String(decoding: $0.body, as: UTF8.self).contains("Two") }
    let output = await box.ok("sync", "--json")
    let skipped = output.object["skipped_lists"] as? [[String: String]]
    #expect(skipped?.map { $0["name"] } == ["Two"])
    #expect(output.object["new_lists"] as? [String] == ["One", "Three"])
    #expect(output.err.contains("suspected to be spam"))
    #expect(account.state.value.sets == ["0": [949], "1": [949]])
    #expect(account.state.value.ratings == [348: 8])
    #expect(await !box.ok("sync").err.contains("Already in step"))

    stopTrouble()
    await box.ok("sync")
    #expect(account.state.value.sets["2"] == [949])
  }

  @Test func `a list that TMDB won't change is skipped, and the next sync catches up`() async {
    let box = await userSyncing("Noir")
    await box.ok("sync")
    await box.ok("list", "remove", "Noir", "Heat")
    await box.ok("list", "add", "Noir", "Brick")
    account.state.change { $0.sets["favorite"] = [348] }
    answer(Self.spam) { $0.path.hasSuffix("_item") }
    #expect(await box.ok("sync").err.contains("“Noir” was skipped"))
    #expect(await box.ids(on: "liked") == ["tmdb:348"])

    stopTrouble()
    await box.ok("sync")
    #expect(account.state.value.sets["0"] == [9270])
  }

  @Test func `a refused login ends the sync, and is not blamed on a list`() async {
    let box = await userSyncing("Noir")
    answer(FakeTMDB.refusal(401, 3)) { $0.path == "/3/list" }
    #expect(await box.run("sync").code == 4)
  }

  @Test(arguments: [true, false])
  func `a stale list neither loses an addition nor undoes a removal`(cacheHeedsQuery: Bool) async {
    let box = await userSyncing("Noir")
    await box.ok("sync")
    cacheReads { request in
      guard request.path.hasPrefix("/3/list/") else { return nil }
      return cacheHeedsQuery ? request.target : request.path == "/3/list/0" ? request.path : nil
    }
    await box.ok("list", "add", "Noir", "Brick")
    await box.ok("list", "remove", "Noir", "Heat")
    for _ in 1...2 { await box.ok("sync") }
    #expect(await box.ids(on: "Noir") == ["tmdb:9270"])
    #expect(account.state.value.sets["0"] == [9270])
  }

  @Test func `a removal at TMDB gets past a cache of every address`() async {
    let box = await userSyncing("Noir")
    cacheReads { $0.path.hasPrefix("/3/list/") ? $0.target : nil }
    for _ in 1...2 { await box.ok("sync") }
    account.state.change { $0.sets["0"] = [] }
    await box.ok("sync")
    #expect(await box.ids(on: "Noir") == [])
  }

  @Test func `a list counts as deleted only once TMDB says so of the list itself`() async {
    let box = await userSyncing("Noir")
    await box.ok("sync")
    account.state.change { $0.lists = [] }
    await box.ok("sync")
    #expect(await box.ok("sync", "lists").lines == ["Noir"])

    answer(FakeTMDB.refusal(404, 34)) { $0.path == "/3/list/0" }
    await box.ok("sync")
    #expect(await box.ok("sync", "lists").lines == [])
  }

  func userWithMarks() async -> Sandbox {
    let box = await account.user()
    await box.ok("rate", "Heat", "4")
    for list in ["wishlist", "liked"] { await box.ok("list", "add", list, "Alien", "Brick") }
    await box.ok("sync")
    return box
  }

  @Test(arguments: [0, 1])
  func `of the films that a read lacks, only those that TMDB confirms are removed`(phantoms: Int) async throws {
    let box = await userWithMarks()
    account.state.change { $0.sets = ["watchlist": [348], "favorite": [9270]] }
    answer(.json(["results": [], "total_results": phantoms])) { $0.path.hasSuffix("/movies") }
    await box.ok("sync")
    #expect(await box.ids(on: "wishlist") == ["tmdb:348"])
    #expect(await box.ids(on: "liked") == ["tmdb:9270"])
    #expect(try box.state().records[.tmdb(949)]?.rating?.stars == 4)

    account.state.change { $0.ratings = [:] }
    await box.ok("sync")
    #expect(try box.state().records[.tmdb(949)]?.rating == nil)
  }

  @Test func `a removal here reaches a film that the read hides`() async {
    let box = await userWithMarks()
    await box.ok("list", "remove", "wishlist", "Alien")
    answer(.json(["results": [], "total_results": 0])) { $0.path.hasSuffix("/movies") }
    await box.ok("sync")
    #expect(account.state.value.sets["watchlist"] == [9270])
  }

  @Test(arguments: [
    FakeTMDB.Reply.hangUp, .json([:]), .json(["watchlist": false, "favorite": false, "rated": ["value": "high"]]),
  ])
  func `a removal that TMDB does not confirm changes nothing`(reply: FakeTMDB.Reply) async throws {
    let box = await userWithMarks()
    let before = try box.state()
    account.state.change { $0.sets = [:] }
    answer(reply) { $0.path.hasSuffix("/account_states") }
    #expect(await box.run("sync").code == 4)
    #expect(try box.state() == before)
  }

  @Test func `an approval that lapsed is said to have`() async {
    answer(FakeTMDB.refusal(401, 33)) { $0.method == "POST" }
    #expect(await Sandbox(tmdb: account.tmdb).run("sync", "link").err.contains("approval lapsed"))
  }
}
