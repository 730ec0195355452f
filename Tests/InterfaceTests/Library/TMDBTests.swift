import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct TMDBTests {
  let box = Sandbox()

  @Test func `a token goes in a header and a key in the address, and neither to the picture host`() async {
    await box.ok("poster", "Alien", "--path")
    #expect(!box.tmdb.apiRequests.isEmpty)
    #expect(box.tmdb.apiRequests.allSatisfy { $0.headers["authorization"] != nil && !$0.target.contains("eyJ") })
    box.environment["MOVIES_TMDB_TOKEN"] = FakeTMDB.key
    await box.ok("poster", "Heat", "--path")
    #expect(
      box.tmdb.apiRequests.last?.query["api_key"] == FakeTMDB.key
        && box.tmdb.apiRequests.last?.headers["authorization"] == nil)
    #expect(box.tmdb.pictureRequests.map { $0.query.isEmpty && $0.headers["authorization"] == nil } == [true, true])
  }

  @Test func `after a time-out the key is in no message, log or file`() async throws {
    box.environment["MOVIES_TMDB_TOKEN"] = FakeTMDB.key
    await box.ok("list", "add", "Space", "Alien")
    box.timing.firstTimeout = .milliseconds(50)
    box.timing.budget = .milliseconds(100)
    box.tmdb.intercept { _ in .stall }
    let output = await box.run("search", "heat", "--online", "--verbose", "--json")
    #expect(output.code == 4 && output.err.contains("timed out"))
    #expect(!(output.out + output.err).contains(FakeTMDB.key))
    #expect(await box.shell("grep -rl \(FakeTMDB.key) .").out == "")
  }

  @Test func `a refusal that repeats the token does not show it`() async {
    box.tmdb.intercept { _ in .json(["status_code": 5, "status_message": "Bad \(FakeTMDB.token)"], status: 422) }
    let output = await box.run("search", "heat")
    #expect(output.code == 4 && output.err.contains("Bad •••"))
  }

  @Test(arguments: [(7, "Copy it again"), (10, "suspended"), (33, "approval lapsed"), (39, "Refused.")])
  func `a 401 is explained by TMDB's own code`(code: Int, words: String) async {
    box.tmdb.intercept { _ in FakeTMDB.refusal(401, code) }
    let output = await box.run("auth", "status")
    #expect(output.code == 4)
    #expect(output.err.contains(words))
  }

  @Test func `a redirect is not followed`() async {
    let elsewhere = FakeTMDB()
    box.tmdb.intercept { .body(Data(), status: 302, headers: ["Location": elsewhere.server.origin + $0.target]) }
    #expect(await box.run("search", "heat", "--online").code == 4)
    #expect(elsewhere.server.requests.isEmpty)
  }

  @Test func `a certificate that nobody vouches for is refused`() async {
    box.write(
      "tls.py",
      """
      import http.server, ssl
      server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
      context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
      context.load_cert_chain("cert", "key")
      server.socket = context.wrap_socket(server.socket, server_side=True)
      print(server.server_port, flush=True)
      server.timeout = 60
      server.handle_request()
      """)
    let output = await box.shell(
      """
      openssl req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=127.0.0.1 2>/dev/null
      python3 tls.py | { read port; MOVIES_TMDB_URL=https://127.0.0.1:$port/3 movies search heat --online; }
      """)
    #expect(output.code == 4 && output.err.contains("certificate"), "\(output.err)")
  }

  func gzippedResults() async throws -> Data {
    await box.shell(#"echo '{"results":[{"id":5,"title":"Zipped"}]}' | gzip > body"#)
    return try Data(contentsOf: URL(filePath: box.home + "/body"))
  }

  @Test func `gzip is asked for, and inflated`() async throws {
    let body = try await gzippedResults()
    box.tmdb.intercept { _ in .body(body, headers: ["Content-Encoding": "gzip"]) }
    #expect(await box.ok("search", "zipped", "--online").titles == ["Zipped"])
    #expect(box.tmdb.apiRequests[0].headers["accept-encoding"] == "gzip")
  }

  @Test(arguments: [200, 400, 401, 404])
  func `gzip that is not labelled is a failed request, retried and then reported`(status: Int) async throws {
    let body = try await gzippedResults()
    box.tmdb.intercept { _ in .body(body, status: status) }
    let output = await box.run("search", "zipped", "--online")
    #expect(output.code == 4)
    #expect(output.err.contains("not the JSON expected"))
    #expect(box.tmdb.apiRequests.count > 1)
  }

  @Test func `a body that inflates past the limit is refused`() async throws {
    await box.shell("head -c 40000000 /dev/zero | gzip -1 > body")
    let body = try Data(contentsOf: URL(filePath: box.home + "/body"))
    box.tmdb.intercept { _ in .body(body, headers: ["Content-Encoding": "gzip"]) }
    #expect(await box.run("search", "x", "--online").err.contains("over 16 MB"))
  }

  static let faults: [LoopbackServer.Reply] = [
    FakeTMDB.refusal(500, 11), .body(Data("<h1>502</h1>".utf8), status: 502), FakeTMDB.refusal(429, 25), .hangUp,
    .half(Data(#"{"results":[]}"#.utf8)), .body(Data("<html>Sign in</html>".utf8)), .body(Data("{}".utf8)),
    .body(Data([0x1f, 0x8b, 1])),
  ]

  @Test(arguments: faults)
  func `a passing fault is retried, and a lasting one is given up`(fault: LoopbackServer.Reply) async {
    let left = Shared(2)
    box.tmdb.intercept { _ in
      left.change {
        $0 -= 1
        return $0 >= 0
      } ? fault : nil
    }
    #expect(await box.ok("search", "heat", "--online").ids == ["tmdb:949"])

    box.tmdb.intercept { _ in fault }
    #expect(await box.run("search", "heat", "--online").code == 4)
    #expect(box.tmdb.apiRequests.count <= 16)
    let fallback = await box.ok("search", "heat")
    #expect(fallback.ids == ["tmdb:949"] && fallback.err.count { $0 == "\n" } == 1)
  }

  @Test func `a wait that TMDB asks for is not cut short`() async {
    box.tmdb.intercept { _ in .body(Data(), status: 429, headers: ["Retry-After": "3600"]) }
    #expect(await box.run("search", "heat", "--online").code == 4)
    #expect(box.tmdb.apiRequests.count == 1)
  }

  @Test func `one connection serves a whole command`() async {
    await box.shell("movies list add Space Alien")
    #expect(box.tmdb.server.requests.count == 4 && box.tmdb.server.connections == 1)
  }

  @Test func `many posters come over at most sixteen connections`() async {
    box.tmdb.films.withLock { $0 = (1...60).map { FakeFilm(id: $0, title: "Film \($0)", date: "2000-01-01") } }
    await box.importing(["seen.csv": "Title,tmdbID\n" + (1...60).map { "Film,\($0)\n" }.joined()], "--offline")
    await box.shell("movies refresh --posters")
    #expect(box.tmdb.pictureRequests.count == 60)
    #expect(box.tmdb.server.mostOpen <= 16)
  }

  @Test(arguments: [("Cats & Dogs", "tmdb:10992"), ("C++ #1? Yes", "tmdb:900003"), ("千尋", "tmdb:129")])
  func `a search is sent as it was typed`(text: String, id: String) async {
    #expect(await box.ok("search", text).ids == [id])
    #expect(box.tmdb.apiRequests[0].query["query"] == text)
  }

  @Test func `a poster is fetched once, by however many processes`() async throws {
    await box.ok("search", "alien")
    let output = await box.shell("for i in 1 2 3 4; do movies poster tmdb:348 --path & done; wait")
    #expect(output.lines == Array(repeating: box.postersPath + "/p348.jpg", count: 4))
    #expect(box.tmdb.pictureRequests.count == 1)
    #expect(Files.names(in: box.postersPath) == ["p348.jpg"])
  }

  @Test(arguments: [
    LoopbackServer.Reply.half(samplePoster), .body(samplePoster.prefix(300)), .body(Data("<html>".utf8)),
    .body(Data(), status: 404),
  ])
  func `a poster that fails is not cached and does not fail the change`(reply: LoopbackServer.Reply) async {
    box.tmdb.intercept { $0.path.hasPrefix("/t/") ? reply : nil }
    #expect(await box.ok("list", "add", "Space", "Alien").ids == ["tmdb:348"])
    #expect(Files.names(in: box.postersPath).isEmpty)
  }

  @Test(arguments: ["/../../escape.jpg", "/a/b.jpg", "/..", "@elsewhere/x.jpg", "/x.jpg?y"])
  func `a poster's path can't leave the cache`(path: String) async {
    box.tmdb.intercept { $0.path == "/3/movie/5" ? .json(["id": 5, "title": "Sly", "poster_path": path]) : nil }
    #expect(await box.run("poster", "tmdb:5", "--path").code == 4)
    #expect(box.tmdb.pictureRequests.isEmpty)
  }
}
