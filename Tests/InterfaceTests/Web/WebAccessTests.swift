import Foundation
import Platform
import ServerKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesWeb

struct WebAccessTests {
  @Test func `a device that is not paired gets nothing from any route`() async throws {
    let stranger = try await Phone(isPaired: false)
    await stranger.box.ok("watch", "Alien")
    let open = WebApp.routes.filter { $0.access == .anyone }.map(\.pattern).uniqued()
    #expect(open == ["/app.css", "/app.js", "/worker.js", "/app.webmanifest", "/icon.png", "/pair"])
    for route in WebApp.routes where route.access != .anyone {
      let response = await stranger.send(
        route.method, route.pattern.replacing("*", with: "p348.jpg"), query: ["id": "tmdb:348"])
      #expect(response.status == 401, "\(route.pattern)")
      #expect(!response.text.contains("Alien"), "\(route.pattern)")
    }
  }

  @Test func `no GET changes the collection`() async throws {
    let phone = try await Phone()
    await phone.box.ok("watch", "Alien")
    let before = try phone.box.state()
    let fields = ["id": "1", "film": "tmdb:949", "list": "wishlist", "name": "wishlist", "step": "1", "q": "heat"]
    for route in WebApp.routes { _ = await phone.get(route.pattern, fields) }
    #expect(try phone.box.state() == before)
  }

  @Test func `a code works once, typed loosely, and only by POST`() async throws {
    let phone = try await Phone(isPaired: false)
    let offer = try phone.app.devices.offerPairing()
    #expect(await phone.get("/pair", ["code": offer.linkCode]).headers["Set-Cookie"] == nil)
    let paired = await phone.post("/pair", ["code": " " + offer.typedCode.lowercased().replacing("0", with: "o")])
    #expect(paired.headers["Set-Cookie"]?.hasSuffix("; Path=/; HttpOnly; SameSite=Lax") == true)
    #expect(await phone.post("/pair", ["code": offer.linkCode]).status == 401)
  }

  @Test func `a code lapses`() async throws {
    let phone = try await Phone(isPaired: false)
    let offer = try phone.app.devices.offerPairing()
    phone.box.now += 601
    #expect(await phone.post("/pair", ["code": offer.linkCode]).status == 401)
  }

  @Test func `guessing is slowed, and does not keep out a scanned code`() async throws {
    let phone = try await Phone(isPaired: false)
    let (typed, scanned) = (try phone.app.devices.offerPairing(), try phone.app.devices.offerPairing())
    for _ in 1...GuessLimit.guessesAMinute { #expect(await phone.post("/pair", ["code": "AAAA-AAAA"]).status == 401) }
    #expect(await phone.post("/pair", ["code": typed.typedCode]).status == 429)
    #expect(await phone.post("/pair", ["code": scanned.linkCode]).status == 303)
    phone.box.now += 61
    #expect(await phone.post("/pair", ["code": typed.typedCode]).status == 303)
  }

  @Test func `revoking works at once`() async throws {
    let phone = try await Phone()
    #expect(await phone.get("/").status == 200)
    await phone.box.ok("serve", "revoke", "browser")
    #expect(await phone.get("/").status == 401)
  }

  @Test func `a secret is in no file, and its hash in no backup or shared folder`() async throws {
    let phone = try await Phone()
    let token = await phone.token()
    await phone.box.join()
    await phone.box.ok("watch", "Alien")
    await phone.box.ok("backup", phone.box.home + "/backup.json")
    for secret in [token] + phone.cookies.values {
      #expect(await phone.box.shell("grep -rl \(secret) . \(phone.box.folder)").lines == [])
      let holders = await phone.box.shell("grep -rl \(Secret.digest(of: secret)) . \(phone.box.folder) | xargs dirname")
      #expect(holders.lines == ["./.config/movies/devices"])
    }
  }

  @Test(arguments: [
    ("localhost", 200), ("127.0.0.1:1", 200), ("[::1]:1895", 200), ("192.168.1.9:1895", 200), ("FILMS.example", 200),
    ("rebound.example:1895", 403), ("localhost.example", 403), ("", 403),
  ])
  func `only the server's own names are answered`(host: String, status: Int) async throws {
    let phone = try await Phone(gate: Gate(proxy: BaseAddress("https://films.example/diary")))
    #expect(await phone.send("GET", "/", headers: ["host": host]).status == status)
  }

  @Test(arguments: [
    ("http://localhost:1895", 303), ("https://films.example", 303), ("http://localhost:8000", 403), ("null", 403),
    ("https://other.example", 403),
  ])
  func `only the app's own pages can post`(origin: String, status: Int) async throws {
    let phone = try await Phone(gate: Gate(proxy: BaseAddress("https://films.example/diary")))
    #expect(await phone.post("/lists", ["name": "New"], headers: ["origin": origin]).status == status)
    #expect(try phone.box.state().customLists.count == (status == 303 ? 1 : 0))
  }

  @Test func `on the home network, a peer from outside is refused`() {
    var request = WebRequest("GET", "/", headers: ["host": "192.168.1.2"])
    request.peer = "203.0.113.9"
    #expect(Gate(servesPrivateNetworksOnly: true).objection(to: request) != nil)
  }

  @Test func `a cookie that was given over https is kept from plain http`() async throws {
    let phone = try await Phone(gate: Gate(proxy: BaseAddress("https://films.example")), isPaired: false)
    let code = try phone.app.devices.offerPairing().linkCode
    let response = await phone.post(
      "/pair", ["code": code], headers: ["host": "films.example", "origin": "https://films.example"])
    #expect(response.headers["Set-Cookie"]?.hasSuffix("; Secure") == true)
  }

  @Test(arguments: [
    "//other.example", "https://other.example/", "javascript:alert(1)", "/\\other.example", "x\r\nSet-Cookie: a",
  ])
  func `a form leads back only to a page of the app`(back: String) { #expect(Address(returningTo: back).text == "./") }

  @Test func `a poster's name reaches no other file`() async throws {
    let phone = try await Phone()
    phone.box.write(".cache/movies/secret.jpg", "Secret")
    #expect(await phone.get("/poster/p348.jpg").headers["Content-Type"] == "image/jpeg")
    #expect(await phone.get("/poster/../secret.jpg").status != 200)
  }
}
