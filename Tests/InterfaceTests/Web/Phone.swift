import Foundation
import MovieSwiftCore
import MoviesServices
import Platform
import ServerKit
import Testing

@testable import MoviesWeb

/// A browser that talks to a sandbox's web app, with no socket between them.
struct Phone {
  let box: Sandbox
  let app: WebApp
  var headers = ["host": "localhost:1895", "accept": "text/html"]
  var cookies: [String: String] = [:]

  init(_ box: Sandbox = Sandbox(), gate: Gate = Gate(), isPaired: Bool = true) async throws {
    self.box = box
    var setup = Setup(environment: box.environment, http: CurlSession.shared.send)
    setup.timing = box.timing
    setup.now = { box.now }
    app = WebApp(services: try setup.open(), gate: gate)
    guard isPaired else { return }
    let cookie = try #require(await post("/pair", ["code": app.devices.offerPairing().linkCode]).headers["Set-Cookie"])
    cookies = [app.devices.cookieName: String(cookie.prefix { $0 != ";" }.split(separator: "=")[1])]
  }

  func send(
    _ method: String, _ path: String, query: [String: String] = [:], body: String = "",
    headers more: [String: String] = [:]
  ) async -> WebResponse {
    var request = WebRequest(method, path, query: query, headers: headers.merging(more) { $1 }, body: Array(body.utf8))
    request.cookies = cookies
    return await app.respond(to: request)
  }

  func get(_ path: String, _ query: [String: String] = [:]) async -> WebResponse {
    await send("GET", path, query: query)
  }

  @discardableResult
  func post(_ path: String, _ fields: [String: String], headers: [String: String] = [:]) async -> WebResponse {
    await send(
      "POST", path, body: fields.map { "\($0)=\($1.percentEncoded())" }.joined(separator: "&"), headers: headers)
  }

  func call(_ method: String, _ path: String, token: String, query: [String: String] = [:], body: String = "") async
    -> WebResponse
  {
    await send(method, path, query: query, body: body, headers: ["authorization": "Bearer " + token])
  }

  func token(readOnly: Bool = false) async -> String {
    await box.run(["serve", "token", UUID().uuidString] + (readOnly ? ["--read-only"] : [])).lines[0]
  }

  var viewings: [Viewing] { get throws { try box.state().records.values.flatMap(\.viewings).sorted(on: \.id) } }

  /// The fields of a viewing's form, as a browser would post them untouched.
  func form(ofViewing id: Int) throws -> [String: String] {
    let entry = try app.services.finder.diaryEntry(String(id))
    let form = ViewingForm(entry.viewing, isLiked: entry.film.isLiked)
    let fields = ViewingForm.Field.allCases.map { ($0.rawValue, form[$0].replacing("\n", with: "\r\n")) }
    return Dictionary(
      uniqueKeysWithValues: fields + [
        ("id", String(id)), ("film", entry.film.id.description), ("was", form.fingerprint),
      ])
  }
}

extension WebResponse {
  var text: String { String(decoding: body, as: UTF8.self) }
  var object: [String: Any] { (try? JSONSerialization.jsonObject(with: Data(body))) as? [String: Any] ?? [:] }
  var objects: [[String: Any]] { (try? JSONSerialization.jsonObject(with: Data(body))) as? [[String: Any]] ?? [] }
}
