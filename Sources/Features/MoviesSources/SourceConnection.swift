import MovieSwiftCore
import MoviesCatalog
import Platform

/// How sources are reached.
package struct SourceNetwork: Sendable {
  package var http: HTTPClient
  /// How long a source may send nothing. A small machine takes seconds to list a large library.
  package var timeout: Duration
  package var log: (@Sendable (String) -> Void)?

  package init(http: @escaping HTTPClient, timeout: Duration, log: (@Sendable (String) -> Void)? = nil) {
    self.http = http
    self.timeout = timeout
    self.log = log
  }
}

/// A request without its secret, so that it may be logged and stored.
struct SourceRequest: Codable, Hashable, Sendable {
  /// This is appended to the source's address.
  var path: String
  var headers: [String] = []
  var body: String?
}

/// A request, and a digest of the answer that it got.
struct Exchange: Codable, Equatable, Sendable {
  let request: SourceRequest
  let digest: UInt64

}

extension Exchange {
  init(_ request: SourceRequest, _ response: HTTPResponse) {
    self.init(request: request, digest: response.body.stableHash &+ UInt64(response.status))
  }
}

/// One reading's requests to one source. They go only to its address, and no redirect is followed. No message quotes an
/// answer, which could repeat the secret.
final class SourceConnection {
  let source: FollowedSource
  /// The requests that `response(to:)` has answered, in order.
  private(set) var exchanges: [Exchange] = []
  private let network: SourceNetwork
  /// The outcomes of the requests that `isUnchanged(since:)` sent, so that none is sent twice.
  private var fetchedAhead: [SourceRequest: Result<HTTPResponse, Problem>] = [:]

  init(to source: FollowedSource, over network: SourceNetwork) {
    self.source = source
    self.network = network
  }

  /// Sends an earlier reading's requests again, and compares the answers' bytes. Most syncs find nothing new, and
  /// decoding a large library would take several times as long as fetching it.
  func isUnchanged(since earlier: [Exchange]) async -> Bool {
    for exchange in earlier {
      let outcome = await Result.of { try await send(exchange.request, as: source.access) }
      fetchedAhead[exchange.request] = outcome
      guard let response = try? outcome.get(), Exchange(exchange.request, response) == exchange else { return false }
    }
    return !earlier.isEmpty
  }

  func response(to request: SourceRequest) async throws -> HTTPResponse {
    let response =
      if let outcome = fetchedAhead.removeValue(forKey: request) { try outcome.get() } else {
        try await send(request, as: source.access)
      }
    exchanges.append(Exchange(request, response))
    return response
  }

  /// Sends a request with the given access and keeps no record of it, as a login needs.
  func send(_ request: SourceRequest, as access: ServerAccess?) async throws -> HTTPResponse {
    let login = access.flatMap { source.kind.server?.headers(for: $0, user: source.user) } ?? []
    let type = request.body == nil ? [] : ["Content-Type: application/json"]
    var sent = HTTPRequest(
      posting: request.body, to: source.address + request.path, headers: login + type + request.headers)
    sent.timeout = network.timeout
    do {
      let response = try await network.http(sent)
      network.log?("\(sent.method) \(sent.url) \(response.status)")
      return response
    } catch let failure as HTTPFailure {
      throw Problem(
        .unavailable, "\(source.label) could not be read: \(failure.reason).",
        "Check that it is running and that the address is right, and try again.")
    }
  }

  /// Returns the body of a successful answer, and throws for any other.
  func body(of response: HTTPResponse) throws(Problem) -> [UInt8] {
    switch response.status {
    case 200: return response.body
    case 401, 403: throw refusal
    case 300..<400:
      throw Problem(
        .unavailable, "\(source.label) redirects elsewhere, as to a login page, and no redirect is followed.",
        "Add the source by the address that answers directly. That may begin with https.")
    case 429, 500...:
      throw Problem(
        .unavailable, "\(source.label) answered with error \(response.status).", "Try again later, or look at its log.")
    default:
      throw Problem(
        .unavailable, "\(source.label) answered with error \(response.status), as no \(expectedKind) would.",
        "Check the address, with its port and its path.")
    }
  }

  func decode<Answer: Decodable>(_ response: HTTPResponse) throws(Problem) -> Answer {
    let bytes = try body(of: response)
    guard let answer = try? JSONDecoder().decode(Answer.self, from: Data(bytes)) else { throw unreadable(bytes) }
    return answer
  }

  var refusal: Problem {
    guard let secretName = source.kind.secretName else {
      return Problem(.unavailable, "\(source.label) refused to be read.", "Check the address, or try again later.")
    }
    return Problem(
      .unavailable, "\(source.label) refused the \(secretName).",
      "Run `movies source add` with the right \(secretName) and --user. A script pipes it to --secret-stdin.")
  }

  /// Says why the body of a successful answer could not be read.
  func unreadable(_ bytes: [UInt8]) -> Problem {
    let start = String(decoding: bytes.prefix(1_000), as: UTF8.self).lowercased()
    if ["<!doctype html", "<html", "<body", "<form"].contains(where: start.contains) {
      return Problem(
        .unavailable, "\(source.label) answered with a web page, such as a login page.",
        "Give the address of the \(expectedKind) itself, with no sign-in page before it.")
    }
    return Problem(
      .unavailable, "The answer of \(source.label) is cut off, or is not that of a \(expectedKind).",
      "Try again. If it stays so, check the address.")
  }

  private var expectedKind: String {
    source.kind == .feed ? "Letterboxd feed" : source.kind.rawValue.startingUpper + " server"
  }
}
