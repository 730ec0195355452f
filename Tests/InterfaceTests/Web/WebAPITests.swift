import Foundation
import Platform
import ServerKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesWeb

struct WebAPITests {
  let phone: Phone

  init() async throws { phone = try await Phone() }

  @Test func `films are those of find`() async throws {
    await phone.box.ok("list", "add", "wishlist", "Alien", "Heat")
    let response = await phone.call(
      "GET", "/api/films", token: phone.token(readOnly: true), query: ["q": "year:..1990"])
    #expect(await response.text == phone.box.ok("find", "year:..1990", "--json").out)
    #expect(response.objects.count == 1)
  }

  @Test func `a viewing is logged once, however often its id is sent`() async throws {
    let body =
      #"{"id": "\#(UUID())", "film": "Alien", "date": "2024-03-01", "rating": 4.5, "tags": ["a"], "with": ["Sam"]}"#
    let token = await phone.token()
    let first = await phone.call("POST", "/api/viewings", token: token, body: body)
    let second = await phone.call("POST", "/api/viewings", token: token, body: body)
    #expect(first.status == 201)
    #expect(second.status == 200)
    #expect(first.text == second.text)
    #expect(await phone.box.ok("diary", "--json").out == "[\(first.text.trimmed)]\n")
  }

  @Test(arguments: [
    (#"{"film": "Suspiria"}"#, 422), (#"{"film": "No Such Film"}"#, 422), (#"{"film": "Alien", "rating": 7}"#, 422),
    (#"{"film": "Alien", "date": "2999-01-01"}"#, 422), (#"{"film": "Alien", "id": "7"}"#, 422), ("{}", 422),
    ("[", 400), (#"{"film": "Alien", "review": "Tense"}"#, 400), (#"{"film": "Alien", "like": "yes"}"#, 400),
  ])
  func `what watch would refuse is refused, with its cause`(body: String, status: Int) async throws {
    let response = await phone.call("POST", "/api/viewings", token: phone.token(), body: body)
    #expect(response.status == status)
    #expect(Array(response.object.keys) == ["error"])
    #expect(try phone.viewings == [])
  }

  @Test func `each kind of secret opens only its own doors`() async throws {
    let (full, readOnly) = (await phone.token(), await phone.token(readOnly: true))
    #expect(await phone.call("POST", "/api/viewings", token: readOnly, body: #"{"film": "Alien"}"#).status == 403)
    #expect(await phone.get("/api/films").status == 401)
    #expect(await phone.get("/api/films", ["token": readOnly]).status == 401)
    #expect(await phone.get("/lists/wishlist/radarr.json", ["token": full]).status == 401)
    var script = phone
    script.cookies = [phone.app.devices.cookieName: readOnly]
    #expect(await script.get("/").status == 401)
  }

  @Test func `a list for Radarr has TMDB's ids, and a fault is never a short list`() async throws {
    await phone.box.ok("list", "add", "AC/DC", "Alien")
    await phone.box.ok("list", "add", "AC/DC", "Home Movie (2011)", "--local")
    await phone.box.ok("list", "create", "Smart", "--query", "list:AC/DC")
    let token = ["token": await phone.token(readOnly: true)]
    #expect(await phone.get("/lists/AC/DC/radarr.json", token).text == #"[{"id":348,"title":"Alien"}]"# + "\n")
    await phone.box.ok("list", "delete", "AC/DC")
    #expect(await phone.get("/lists/AC/DC/radarr.json", token).status == 404)
    #expect(await phone.get("/lists/Smart/radarr.json", token).status == 500)
  }

  @Test func `the calendar can be subscribed to, and the home page tells news until it is read`() async throws {
    await phone.box.ok("own", "Alien")
    await phone.box.ok("lend", "Alien", "--to", "Sam", "--due", "2026-03-20")
    let calendar = await phone.get("/calendar.ics", ["token": phone.token(readOnly: true)])
    #expect(await calendar.text == phone.box.ok("calendar", "--ics").out)
    #expect(calendar.text.contains("DTSTART;VALUE=DATE:20260320"))

    phone.box.now += .days(10)
    try await phone.app.services.checkForNews { _, _, _ in }
    let item = try #require(phone.app.services.unreadNews().first)
    #expect(await phone.get("/").text.contains("<h2>News</h2>"))
    await phone.post("/read", ["items": String(item.id)])
    #expect(await !phone.get("/").text.contains("<h2>News</h2>"))
  }

  @Test func `a running server pairs, shares its changes through the folder, and ends cleanly`() async throws {
    let (box, other) = (phone.box, Sandbox())
    #expect(await box.run("serve", "pair").code == 1)
    await box.join()
    await other.ok("sync", "folder", box.folder)
    let (services, ending) = (phone.app.services, AsyncStream.makeStream(of: Void.self))
    var options = AppServer.Options()
    options.port = 0
    let server = try AppServer(services: services, options: options)
    async let running: Void = server.run(
      until: { for await _ in ending.stream { break } }, warn: { Issue.record("\($0)") })
    #expect(await box.ok("serve", "pair", "--json").object["url"] as? String == server.address.description)

    var request = HTTPRequest(url: "\(server.address)api/viewings")
    request.method = "POST"
    request.headers = ["Authorization: Bearer " + (await phone.token())]
    request.body = #"{"film": "Alien"}"#
    #expect(try await CurlSession.shared.send(request).status == 201)
    for _ in 0..<600 where try other.state().records.isEmpty {
      await other.ok("sync")
      try await Task.sleep(for: .milliseconds(100))
    }
    #expect(try other.state().records.keys.sorted() == [.tmdb(348)])
    ending.continuation.yield()
    await running
    #expect(await box.run("serve", "pair").code == 1)
  }
}
