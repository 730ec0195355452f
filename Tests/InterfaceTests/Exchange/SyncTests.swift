import Foundation
import Platform
import Testing

@testable import AccountSync
@testable import MovieSwiftCore
@testable import TestSupport

/// One account on a fake TMDB, with the setting that drops a rated film from the watchlist.
final class FakeAccount: Sendable {
  struct State {
    var id = 1
    var sessions: Set<String> = []
    var sets: [String: [Int]] = [:]
    var ratings: [Int: Double] = [:]
    var lists: [String] = []
  }

  let tmdb = FakeTMDB()
  let state = Shared(State())
  /// Given each request, and a function that carries it out.
  let trouble = Shared<@Sendable (FakeTMDB.Request, () -> FakeTMDB.Reply?) -> FakeTMDB.Reply?>({ $1() })

  var writes: Int { tmdb.apiRequests.count { $0.method != "GET" } }

  init() {
    tmdb.intercept { [state, trouble, films = FakeFilm.shelf] request in
      trouble.value(request) { state.change { Self.answer(request, &$0, films) } }
    }
  }

  func user() async -> Sandbox {
    let box = Sandbox(tmdb: tmdb)
    await box.ok("sync", "link")
    return box
  }

  private static func answer(_ request: FakeTMDB.Request, _ state: inout State, _ films: [FakeFilm]) -> FakeTMDB.Reply?
  {
    let path = request.path.split(separator: "/").dropFirst().map(String.init)
    let body = (try? JSONSerialization.jsonObject(with: request.body)) as? [String: Any] ?? [:]
    let done = FakeTMDB.Reply.json(["status_code": 1, "success": true], status: 201)
    let rows = { [state] (ids: [Int]) in
      ids.map { id in films.first { $0.id == id }!.row([:]).merging(["rating": state.ratings[id] ?? 0]) { $1 } }
    }
    switch (request.method, path[0], path.last!) {
    case ("GET", "authentication", "new"): return .json(["request_token": "request"])
    case ("POST", "authentication", _):
      return .json(["session_id": state.sessions.insert("secret-\(UUID())").memberAfterInsert])
    case ("DELETE", "authentication", _): state.sessions.remove(body["session_id"] as! String)
    case (_, "movie", let last) where last != "rating" && last != "account_states": return nil
    case (_, let first, _) where !["account", "list", "movie"].contains(first): return nil
    case _ where !state.sessions.contains(request.query["session_id"] ?? ""): return FakeTMDB.refusal(401, 3)
    case ("GET", "account", "account"): return .json(["id": state.id, "username": "reader"])
    case ("GET", "account", "lists"):
      return FakeTMDB.page(state.lists.enumerated().map { ["id": $0, "name": $1] }, request.query)
    case ("GET", "account", _):
      return FakeTMDB.page(
        rows(path[2] == "rated" ? state.ratings.keys.sorted() : state.sets[path[2]] ?? []), request.query)
    case ("GET", "movie", _):
      let film = Int(path[1])!
      return .json([
        "watchlist": state.sets["watchlist", default: []].contains(film),
        "favorite": state.sets["favorite", default: []].contains(film),
        "rated": state.ratings[film].map { ["value": $0] as Any } ?? false,
      ])
    case ("GET", "list", "item_status"):
      return .json(["item_present": state.sets[path[1], default: []].contains(Int(request.query["movie_id"]!)!)])
    case ("GET", "list", let id):
      return FakeTMDB.page(
        rows(state.sets[id] ?? []) + [["id": 348, "name": "A series", "media_type": "tv"]], request.query, key: "items")
    case ("POST", "list", "list"):
      state.lists.append(body["name"] as! String)
      return .json(["status_code": 1, "list_id": state.lists.count - 1])
    case (_, "movie", _):
      state.ratings[Int(path[1])!] = body["value"] as? Double
      if request.method == "POST" { state.sets["watchlist"]?.removeAll { $0 == Int(path[1]) } }
    case (_, _, let change):
      let (set, film) = (path[0] == "list" ? path[1] : change, body["media_id"] as! Int)
      guard films.contains(where: { $0.id == film }) else { return FakeTMDB.refusal(404, 34) }
      if change == "add_item", state.sets[set]?.contains(film) == true { return FakeTMDB.refusal(403, 8) }
      state.sets[set] =
        (state.sets[set] ?? []).filter { $0 != film }
        + (change == "add_item" || body[change] as? Bool == true ? [film] : [])
    }
    return done
  }
}

struct SyncTests {
  let account = FakeAccount()

  @Test func `nothing is sent until the user links and syncs, and unlinking ends the login`() async throws {
    let box = Sandbox(tmdb: account.tmdb)
    await box.ok("rate", "Alien", "4")
    #expect(await box.run("sync").code == 2)
    let waits = Shared(2)
    account.trouble.change {
      $0 = { request, answer in
        request.method == "POST"
          && waits.change {
            $0 -= 1
            return $0 >= 0
          } ? FakeTMDB.refusal(401, 17) : answer()
      }
    }
    let link = await box.ok("sync", "link", "--verbose")
    #expect(link.lines == [account.tmdb.server.origin + "/authenticate/request"] && !link.err.contains("secret-"))
    #expect(await box.shell("stat -c %a .config/movies/login.json").out == "600\n")
    #expect(
      await box.ok("sync", "--dry-run").rows == [["tmdb:348", "Alien", "1979", "tmdb", "rate", "4"]]
        && account.state.value.ratings.isEmpty)
    await box.ok("sync", "unlink")
    #expect(account.state.value.sessions.isEmpty && !Files.exists(box.home + "/.config/movies/login.json"))
  }

  @Test func `the first sync only adds, later ones carry removals, and a second sends nothing`() async throws {
    let box = await account.user()
    await box.ok("list", "add", "wishlist", "Alien", "Brick")
    await box.ok("list", "add", "Noir", "Heat", "Home Movie", "--local")
    await box.ok("list", "add", "Noir", "tmdb:949")
    #expect(await box.ok("sync", "lists", "add", "Noir").err.contains("public"))
    account.state.change { ($0.sets["watchlist"], $0.ratings) = ([679], [194: 7.5]) }
    #expect(await box.ok("sync").err.contains("public"))
    #expect(Set(account.state.value.sets["watchlist"]!) == [679, 348, 9270] && account.state.value.sets["0"] == [949])

    await box.ok("list", "remove", "wishlist", "Alien")
    account.state.change { $0.sets["watchlist"]?.removeAll { $0 == 9270 } }
    await box.ok("sync")
    let writes = account.writes
    #expect(await box.ok("sync", "--json").object["changed"] as? Bool == false && account.writes == writes)
    #expect(try box.state().wishlist.movies == [aliens.id] && account.state.value.sets["watchlist"] == [679])
    #expect(try box.state().records[.tmdb(194)]?.rating?.stars == 4 && account.state.value.ratings == [194: 7.5])
    #expect(await box.ids(on: "Noir").count == 3)
  }

  @Test func `a conflict keeps the local rating, and a rating knocks nothing off the wishlist`() async throws {
    let box = await account.user()
    await box.ok("list", "add", "wishlist", "Alien", "Aliens")
    await box.ok("sync")
    await box.ok("rate", "Alien", "2")
    account.state.change { ($0.ratings, $0.sets["watchlist"]) = ([348: 9, 679: 6], []) }
    #expect(
      await box.ok("sync", "--json").object.conflicts == ["the rating is 2 stars here and 9 of 10 at TMDB; yours stays"]
    )
    #expect(
      try box.state().wishlist.entries.count == 2 && account.state.value.sets["watchlist"]?.count == 2
        && account.state.value.ratings == [348: 4, 679: 6])
  }

  @Test(arguments: ["undo", "restore", "another account"])
  func `going back, or over to another account, removes nothing on either side`(way: String) async throws {
    let box = await account.user()
    await box.ok("list", "add", "wishlist", "Alien")
    await box.ok("sync")
    await box.ok("backup", box.home + "/b.json")
    await box.ok("list", "add", "wishlist", "Heat")
    account.state.change { $0.sets["watchlist"]?.append(679) }
    await box.ok("sync")
    switch way {
    case "undo": for _ in 1...2 { await box.ok("undo") }
    case "restore": await box.ok("restore", box.home + "/b.json")
    default: account.state.change { ($0.id, $0.sets) = (2, [:]) }
    }
    #expect(try way == "another account" || box.state().wishlist.movies == [alien.id])
    #expect(try way != "restore" || box.state().syncState.base == nil)
    await box.ok("sync")
    #expect(
      try Set(account.state.value.sets["watchlist"]!) == [348, 679, 949] && box.state().wishlist.entries.count == 3)
  }

  @Test func `a partial read is no removal, nor is a film that TMDB dropped, and many removals need a yes`()
    async throws
  {
    let box = await account.user()
    await box.run(["list", "add", "wishlist"] + FakeFilm.shelf.map { "tmdb:\($0.id)" })
    await box.ok("sync")
    for reply in [FakeTMDB.Reply.json(["results": [], "total_results": 24, "total_pages": 2]), .hangUp, .json([:])] {
      account.trouble.change { $0 = { $0.query["page"] == "2" ? reply : $1() } }
      await box.run("sync", "--yes")
      #expect(try box.state().wishlist.entries.count == 24)
    }
    account.trouble.change { $0 = { $1() } }
    account.state.change { $0.sets = [:] }
    account.tmdb.films.withLock { _ = $0.removeFirst() }
    #expect(await box.run("sync").code == 2)
    await box.run(["sync"], columns: 80, answers: ["y"])
    #expect(try box.state().wishlist.movies == [alien.id])
  }

  @Test func `a sync cut off at any request is finished by the next`() async throws {
    for cut in 0... {
      let account = FakeAccount()
      let box = await account.user()
      await box.ok("list", "add", "Noir", "tmdb:949", "--offline")
      await box.ok("list", "add", "wishlist", "tmdb:348", "--offline")
      await box.ok("rate", "tmdb:348", "4", "--offline")
      await box.ok("sync", "lists", "add", "Noir")
      account.state.change { $0.sets["favorite"] = [679] }
      // The last request to get through is carried out, but its answer is lost.
      let count = Shared(0)
      account.trouble.change {
        $0 = { _, answer in
          let number = count.change {
            $0 += 1
            return $0
          }
          let reply = number <= cut + 1 ? answer() : nil
          return number <= cut ? reply : .hangUp
        }
      }
      let first = await box.run("sync")
      account.trouble.change { $0 = { $1() } }
      await box.ok("sync")
      let remote = account.state.value
      #expect(
        remote.lists == ["Noir"] && remote.sets == ["0": [949], "watchlist": [348], "favorite": [679]]
          && remote.ratings == [348: 8], "cut at \(cut)")
      #expect(try box.state().liked.movies == [aliens.id] && box.state().wishlist.movies == [alien.id])
      if first.code == 0 { return #expect(cut > 8) }
    }
  }

  @Test func `a list whose making went unanswered is made once`() async {
    let box = await account.user()
    await box.ok("list", "add", "Noir", "Heat")
    await box.ok("sync", "lists", "add", "Noir")
    account.trouble.change { $0 = { request, answer in request.path == "/3/list" ? (answer(), .hangUp).1 : answer() } }
    await box.ok("sync", "--yes")
    #expect(account.state.value.lists == ["Noir"] && account.state.value.sets["0"] == [949])
  }

  /// Edits two libraries at random, syncs them in any order with faults, and then expects them to agree.
  func converge(_ boxes: [Sandbox], seed: Int, setFaults: (Bool) async -> Void) async throws {
    var random = Seeded(seed)
    for box in boxes {
      await box.ok("list", "create", "Shared \(seed)")
      await box.ok("sync", "lists", "add", "Shared \(seed)")
    }
    for _ in 0..<40 {
      let (box, film, list) = (
        random.pick(boxes), "tmdb:\(random.pick([348, 679, 949, 694]))",
        random.pick(["wishlist", "liked", "Shared \(seed)"])
      )
      let edits = [
        ["list", "add", list, film], ["list", "remove", list, film],
        ["rate", film, random.pick(["none", "1", "3.5", "5"])], ["watch", film], ["forget", film], ["undo"],
      ]
      guard random.chance(3) else {
        let canUndo = try Library(path: box.libraryPath).history.entries().count { !$0.isUndone } > 2
        await box.run(random.pick(edits.dropLast(canUndo ? 0 : 1)) + ["--offline"])
        continue
      }
      await setFaults(random.chance(2))
      await box.run("sync", "--yes")
      await setFaults(false)
    }
    await boxes[0].ok("list", "add", "liked", "tmdb:194", "--offline")
    for box in boxes + boxes { await box.ok("sync", "--yes") }
    let sides = try boxes.map { try $0.state() }.map { state in
      [state.wishlist, state.liked, state.syncedLists[0].contents].map { Set($0.movies) }
    }
    #expect(
      try sides[0] == sides[1] && boxes[0].state().syncSide.ratings == boxes[1].state().syncSide.ratings
        && boxes[1].state().liked.contains(.tmdb(194)))
    for box in boxes { #expect(await box.ok("sync").out == "") }
  }

  @Test(arguments: 1...6 * effort)
  func `two libraries synced through one account come to agree`(seed: Int) async throws {
    let random = Shared(Seeded(seed))
    try await converge([account.user(), account.user()], seed: seed) { isFaulty in
      // Half of the failures come after the work is done.
      account.trouble.change {
        $0 = { _, answer in
          !isFaulty || random.change { $0.chance(2) }
            ? answer() : (random.change { $0.chance(2) } ? answer() : nil, .hangUp).1
        }
      }
    }
    #expect(account.state.value.lists.count == 1)
  }

  @Test(.needsReferenceData) func `the same holds against the stand-in, with its faults`() async throws {
    let server = await Reference.startStandIn()
    defer { server.stop() }
    let boxes = [Reference.sandbox(url: server.url), Reference.sandbox(url: server.url)]
    let call =
      "python3 -c 'import sys, urllib.request as u; u.build_opener(u.ProxyHandler({})).open(sys.argv[1], *map(str.encode, sys.argv[2:]))'"
    for box in boxes { await box.shell("movies sync link | { read address; \(call) $address; cat; }") }
    try await converge(boxes, seed: 1) { isFaulty in
      let faults = isFaulty ? #""500", "html502", "reset", "truncate", "garbage", "bare-gzip""# : ""
      await boxes[0].shell("\(call) \(server.url.dropLast(2))/_control '{\"every\": 2, \"faults\": [\(faults)]}'")
    }
  }

  func userWithRemovalsToSend() async -> Sandbox {
    let box = await account.user()
    await box.ok("list", "add", "wishlist", "Alien")
    await box.ok("rate", "Aliens", "4")
    await box.ok("sync")
    await box.ok("list", "remove", "wishlist", "Alien")
    await box.ok("rate", "Aliens", "none")
    return box
  }

  @Test func `after an undo, a removal that was sent is not sent again`() async throws {
    let box = await userWithRemovalsToSend()
    await box.ok("sync")
    await box.ok("undo")
    account.state.change { ($0.sets["watchlist"], $0.ratings) = ([348], [679: 6]) }
    await box.ok("sync")
    #expect(account.state.value.sets["watchlist"] == [348] && account.state.value.ratings == [679: 6])
    #expect(try box.state().wishlist.movies == [alien.id])
  }

  @Test func `what is put back after a cut-off sync removed it goes back to TMDB`() async throws {
    let box = await userWithRemovalsToSend()
    account.trouble.change { $0 = { request, answer in request.method == "POST" ? (answer(), .hangUp).1 : answer() } }
    #expect(await box.run("sync").code == 4)
    #expect(account.state.value.sets["watchlist"] == [] && account.state.value.ratings.isEmpty)
    account.trouble.change { $0 = { $1() } }
    for _ in 1...2 { await box.ok("undo") }
    await box.ok("sync")
    #expect(account.state.value.sets["watchlist"] == [348] && account.state.value.ratings == [679: 8])
  }
}
