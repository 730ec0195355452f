import MovieSwiftCore
import MoviesServices
import MoviesSite
import Platform
import ServerKit

extension Route {
  /// A code is spent only by the form, since a camera or a chat may fetch a link to preview it.
  static let pairing: [Route] = [
    .get("/pair", for: .anyone) { visit in visit.pairingPage(status: 200) },
    .post("/pair", for: .anyone) { visit in
      let (app, code) = (visit.app, Secret.normalized(visit["code"] ?? ""))
      // A link's code is too long to guess, so someone else's guessing never keeps its owner from pairing.
      let isGuessable = code.count != Secret.linkLength
      if isGuessable, !app.guessLimit.withLock({ $0.allowsGuess(by: visit.services.clock) }) {
        var response = visit.pairingPage(
          status: 429, fault: "There were too many wrong codes. Wait a minute, or scan the QR code.")
        response.headers["Retry-After"] = "60"
        return response
      }
      guard let secret = try app.devices.pair(code: code, name: visit["name"] ?? "") else {
        return visit.pairingPage(
          status: 401, fault: "That code is wrong, used or too old. Run “movies serve pair” for a new one.")
      }
      if isGuessable { app.guessLimit.withLock { $0.forgiveLast() } }
      return visit.settingCookie(to: secret, in: .redirect(to: .home))
    },
  ]
}

extension Visit {
  /// Browsers keep a cookie for 400 days at most.
  private static let cookieSeconds: Int = 400 * 86_400

  func pairingPage(status: Int, fault: String? = nil) -> WebResponse {
    let body = templates["pair"]([
      "fault": fault, "code": request.path == "/pair" && fault == nil ? self["code"] : nil,
      "name": self["name"] ?? deviceName,
    ])
    return .html(templates["page"](["title": "Pair this device", "body": body]), status: status)
  }

  /// Safari loses a Strict cookie when the app is opened from the home screen, so this one is Lax.
  func settingCookie(to secret: String, in response: WebResponse) -> WebResponse {
    var response = response
    response.headers["Set-Cookie"] =
      "\(app.devices.cookieName)=\(secret); Max-Age=\(Self.cookieSeconds); Path=/; HttpOnly; SameSite=Lax"
      + (app.gate.isSecure(request) ? "; Secure" : "")
    return response
  }

  private var deviceName: String {
    let agent = request.headers["user-agent"] ?? ""
    return ["iPhone", "iPad", "Android", "Mac", "Windows", "Linux"].first { agent.contains($0) } ?? "Browser"
  }
}
