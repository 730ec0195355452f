import Platform

/// TMDB's API. It keeps to the rate limit and retries, and every failure leaves it as a `Problem` with no secret in it.
/// Copies share their connections and their rate limit.
public struct TMDB: Sendable {
  /// Where version 3 of the API is.
  public static let defaultURL: String = "https://api.themoviedb.org/3"
  /// TMDB serves no page after this one, whatever `total_pages` says.
  package static let lastPage: Int = 500
  /// The rate limit, in requests a second.
  package static let usualRate: Double = 40

  package let baseURL: String
  package let host: HTTPHost
  package var credential: Credential?
  package var isOffline: Bool = false
  package var log: @Sendable (String) -> Void = { _ in }

  package init(baseURL: String, credential: Credential?, host: HTTPHost) {
    self.baseURL = baseURL
    self.credential = credential
    self.host = host
  }

  /// `token` is a read access token or an API key. Throws a `Problem` for text that can be neither.
  public init(token: String, baseURL: String = TMDB.defaultURL) throws {
    let host = HTTPHost(http: CurlSession.shared.send, perSecond: Self.usualRate)
    self.init(baseURL: baseURL, credential: try Credential(token), host: host)
  }

  /// The reason why TMDB can't be asked at all, if there is one.
  package var unavailableReason: Problem? {
    if isOffline {
      return Problem(
        .unavailable, "TMDB is needed for this, and --offline is set.", "Run it without --offline.", detail: .offline)
    }
    guard credential == nil else { return nil }
    return Problem(
      .unavailable, "TMDB is needed for this, and you have no token.",
      About.tokenAdvice, detail: .offline)
  }

  package func get<Body: Decodable>(_ route: Route) async throws -> Body { try await send("GET", route) }

  /// `session` is a user's login. A request that must not happen twice is sent without `retrying`.
  package func send<Body: Decodable>(
    _ method: String, _ route: Route, body: JSON? = nil, session: String? = nil, retrying: Bool = true
  ) async throws -> Body {
    if let unavailableReason { throw unavailableReason }
    let key = credential?.isKey == true ? credential?.secret : nil
    var request = HTTPRequest(
      method: method, url: "\(baseURL)\(route.with("api_key", key).with("session_id", session))",
      headers: ["Accept: application/json"], body: body?.text)
    if key == nil, let credential { request.headers.append("Authorization: Bearer \(credential.secret)") }
    if body != nil { request.headers.append("Content-Type: application/json;charset=utf-8") }
    do {
      return try await host.send(request, retrying: retrying) { response in
        log("request \(method) \(route) \(response.status)")
        guard (200..<300).contains(response.status) else {
          throw refusal(response, hiding: [credential?.secret, session])
        }
        guard let body = try? Self.decode(Body.self, from: response.body) else {
          throw HTTPFailure.unreadable
        }
        return body
      }
    } catch let failure as HTTPFailure {
      log("request \(method) \(route) failed: \(failure.reason)")
      throw Problem.unreachable(failure.reason)
    }
  }

  package func checkCredential() async throws {
    let _: TMDBStatus = try await get(Route("/authentication"))
  }

  package static func decode<Body: Decodable>(_ type: Body.Type, from bytes: [UInt8]) throws -> Body {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try decoder.decode(type, from: Data(bytes))
  }

  private func refusal(_ response: HTTPResponse, hiding secrets: [String?]) -> any Error {
    // TMDB has been known to send gzip unlabelled, and then even a 401 or a 404 can't be told from another.
    if response.body.starts(with: [0x1f, 0x8b]) { return HTTPFailure.unreadable }
    // A refusal that is not in TMDB's words comes from something in between, such as a hotel's sign-in page.
    let status = try? Self.decode(TMDBStatus.self, from: response.body)
    guard let said = status?.reason ?? (response.status == 401 ? "401" : nil) else {
      return HTTPFailure(reason: "something else answered, with status \(response.status)", mayPass: false)
    }
    let message = secrets.compactMap { $0 }.reduce(said) { $0.replacing($1, with: "•••") }.prefix(200)
    let detail = Problem.Detail.refused(code: status?.statusCode)
    let kind = credential?.description ?? "token"
    switch (response.status, status?.statusCode) {
    case (404, _):
      return Problem(.notFound, "TMDB has no such thing.", "Check the id with `movies search`.", detail: detail)
    case (401, 3), (401, 17):
      return Problem(
        .unavailable, "TMDB refused your account's login.", "Run `movies sync link` again.", detail: detail)
    case (401, 10):
      return Problem(
        .unavailable, "TMDB has suspended your \(kind).", "See \(About.tokenPage), or ask TMDB's support why.",
        detail: detail)
    case (401, 33):
      return Problem(
        .unavailable, "The approval lapsed before the link was made.", "Run `movies sync link` again.", detail: detail)
    case (401, 7), (401, 35), (401, nil):
      return Problem(
        .unavailable, "TMDB refused your \(kind).",
        "Copy it again from \(About.tokenPage) and run `movies auth login`, or set MOVIES_TMDB_TOKEN.",
        detail: .refused(code: 7))
    default: return Problem(.unavailable, "TMDB refused the request: \(message)", "Try again later.", detail: detail)
    }
  }
}

extension Problem {
  package static func unreachable(_ reason: String? = nil) -> Problem {
    Problem(
      .unavailable, "TMDB can't be reached\(reason.map { " (\($0))" } ?? "").", "Check your connection and try again.",
      detail: .offline)
  }
}
