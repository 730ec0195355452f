import MovieSwiftCore
import MoviesServices
import MoviesSite
import Platform
import ServerKit
import Synchronization

/// The web app as one function from a request to a response. It knows of no socket.
final class WebApp: Sendable {
  static let routes: [Route] =
    Route.files + Route.pairing + Route.home + Route.searching + Route.films + Route.diary + Route.lists + Route.queue
    + Route.history + Route.api

  /// Styles in attributes carry only numbers, such as a bar's width. No script runs but the app's own file.
  private static let contentPolicy: String = """
    default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; \
    connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'
    """

  let services: Services
  let devices: Devices
  let gate: Gate
  let guessLimit: Mutex<GuessLimit> = Mutex(GuessLimit())
  /// This is called after each request that may have changed the collection.
  private let onChange: @Sendable () -> Void

  init(services: Services, gate: Gate, onChange: @escaping @Sendable () -> Void = {}) {
    self.services = services
    self.gate = gate
    self.onChange = onChange
    devices = Devices(of: services)
  }

  func respond(to request: WebRequest) async -> WebResponse { Self.secured(await route(request)) }

  static func secured(_ response: WebResponse) -> WebResponse {
    var secured = response
    let usual = [
      "Content-Security-Policy": contentPolicy, "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY",
      // With no-referrer, a browser would post the app's own forms with no origin.
      "Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
    ]
    secured.headers.merge(usual) { own, _ in own }
    return secured
  }

  private func route(_ request: WebRequest) async -> WebResponse {
    if let objection = gate.objection(to: request) { return .error(403, objection) }
    let fitting = Self.routes.compactMap { route in route.match(request.path).map { (route: route, wildcard: $0) } }
    let chosen = fitting.first { $0.route.method == (request.method == "HEAD" ? "GET" : request.method) }
    // A stranger learns not even which addresses exist.
    let access = (chosen ?? fitting.first)?.route.access ?? (request.path.hasPrefix("/api/") ? .token : .browser)
    let wantsPage = access == .browser && request.headers["accept"]?.contains("text/html") == true
    let visit = Visit(
      request: request, wildcard: chosen?.wildcard ?? "", app: self,
      fields: request.method == "POST" ? request.form : request.query)
    do {
      if let refusal = try refusal(of: visit, needing: access, wantsPage: wantsPage) { return refusal }
      guard let chosen else {
        guard let methods = fitting.map(\.route.method).nonEmpty else {
          throw Problem(.notFound, "There is no such page.", "Start again from the home page.")
        }
        var response = WebResponse.error(405, "That address takes only \(methods.listed()).")
        response.headers["Allow"] = methods.joined(separator: ", ")
        return response
      }
      defer { if request.method == "POST", access != .anyone { onChange() } }
      return try await chosen.route.handle(visit)
    } catch {
      let problem = Problem(error)
      return wantsPage ? visit.page(for: problem) : .error(problem.status, problem.description)
    }
  }

  private func refusal(of visit: Visit, needing access: Route.Access, wantsPage: Bool) throws -> WebResponse? {
    let request = visit.request
    switch access {
    case .anyone: return nil
    case .browser:
      // A list that can't be read lets nobody in, and its path is not for a stranger to see.
      if let secret = request.cookies[devices.cookieName], (try? devices.device(withSecret: secret))?.kind == .browser {
        return nil
      }
      return wantsPage
        ? visit.pairingPage(status: 401) : .error(401, "This device is not paired. Run `movies serve pair`.")
    case .token, .subscriber:
      let words = request.headers["authorization"]?.split(separator: " ") ?? []
      let inHeader = words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
      let secret = inHeader ?? (access == .subscriber ? request.query["token"] : nil)
      let kind = secret.flatMap { try? devices.device(withSecret: $0) }?.kind
      if kind == .token, inHeader != nil { return nil }
      if kind == .readOnlyToken {
        return ["GET", "HEAD"].contains(request.method)
          ? nil : .error(403, "That token can only read. Make one without --read-only.")
      }
      let advice = access == .subscriber ? "`movies serve token NAME --read-only`" : "`movies serve token NAME`"
      var response = WebResponse.error(401, "That needs a good token. Make one with \(advice).")
      response.headers["WWW-Authenticate"] = "Bearer"
      return response
    }
  }
}

extension WebResponse {
  static func html(_ markup: HTML, status: Int = 200) -> WebResponse {
    WebResponse(status, type: "text/html; charset=utf-8", body: markup.bytes)
  }

  static func json(_ value: JSON, status: Int = 200) -> WebResponse {
    WebResponse(status, type: "application/json", body: Array((value.text + "\n").utf8))
  }

  static func error(_ status: Int, _ message: String) -> WebResponse {
    json(.object(["error": message]), status: status)
  }

  /// The browser follows with a GET, so that reloading posts nothing again.
  static func redirect(to address: Address) -> WebResponse {
    var response = WebResponse(303)
    response.headers["Location"] = address.text
    return response
  }
}

extension Problem {
  /// The HTTP status that stands for it.
  var status: Int {
    if detail == .writeConflict { return 409 }
    if detail == .busy { return 503 }
    return switch kind {
    case .badInput, .ambiguous: 422
    case .notFound: 404
    case .unavailable: 503
    case .failed: 500
    }
  }
}
