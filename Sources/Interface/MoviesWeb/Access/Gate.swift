import MovieSwiftCore
import Platform
import ServerKit

/// An http or https address that ends in a slash.
package struct BaseAddress: Equatable, Sendable, CustomStringConvertible {
  let isSecure: Bool
  /// The host with its port, unless that is the scheme's usual one.
  let authority: String
  private let path: String

  package init(_ typed: String) throws(Problem) {
    guard let url = URL(string: typed.trimmed), let scheme = url.scheme?.lowercased(),
      ["http", "https"].contains(scheme),
      let host = url.host()?.lowercased().nonEmpty, url.user() == nil, url.query() == nil, url.fragment() == nil
    else { throw Problem(.badInput, "“\(typed)” is no web address.", "Give one as in https://films.example.net/.") }
    self.init(isSecure: scheme == "https", host: host, port: url.port, path: url.path())
  }

  init(isSecure: Bool = false, host: String, port: Int?, path: String = "/") {
    self.isSecure = isSecure
    let shownPort = port.flatMap { $0 == (isSecure ? 443 : 80) ? nil : ":\($0)" } ?? ""
    authority = (host.contains(":") && !host.hasPrefix("[") ? "[\(host)]" : host) + shownPort
    self.path = path.hasSuffix("/") ? path : path + "/"
  }

  var origin: String { (isSecure ? "https://" : "http://") + authority }
  var host: String { Gate.host(in: authority) }
  package var description: String { origin + path }
}

/// Turns away a request that some other web page may have caused, whoever's cookie it carries.
struct Gate: Sendable {
  /// The names, besides localhost, by which the server may be asked for. A numeric address is always allowed, since
  /// nobody else can point one at this machine.
  var hostNames: Set<String> = []
  /// The address that a proxy gives the server.
  var proxy: BaseAddress?
  var servesPrivateNetworksOnly: Bool = false

  /// Returns why the request is refused, or nil if it may pass.
  func objection(to request: WebRequest) -> String? {
    if servesPrivateNetworksOnly, !NetworkAddress.isPrivate(request.peer) {
      return "This server is only for its own network."
    }
    let authority = request.headers["host"]?.lowercased() ?? ""
    let host = Self.host(in: authority)
    guard host == "localhost" || host == proxy?.host || hostNames.contains(host) || NetworkAddress.isNumeric(host)
    else {
      return "This server was not started for that name. Start it with --url and the address that you use."
    }
    guard !["GET", "HEAD"].contains(request.method) else { return nil }
    // Every browser names the origin of what it posts. A script names none.
    let isOwnOrigin = request.headers["origin"].map { origin in
      ["http://" + authority, "https://" + authority, proxy?.origin].contains(origin.lowercased())
    }
    let isOwnSite = request.headers["sec-fetch-site"].map { ["same-origin", "none"].contains($0) }
    return isOwnOrigin == false || isOwnSite == false ? "Only this app's own pages can change your films." : nil
  }

  /// Whether the browser reached the app by https, so that its cookie can be kept from plain http.
  func isSecure(_ request: WebRequest) -> Bool {
    request.headers["origin"].map { $0.hasPrefix("https://") } ?? (request.headers["x-forwarded-proto"] == "https")
  }

  static func host(in authority: String) -> String {
    guard let inner = authority.removingPrefix("[") else { return String(authority.prefix { $0 != ":" }) }
    return String(inner.prefix { $0 != "]" })
  }
}

/// Slows the guessing of a short pairing code.
struct GuessLimit: Sendable {
  static let guessesAMinute: Int = 5

  private var guesses: [Date] = []

  /// Counts a guess, or returns false if the last minute has had its share.
  mutating func allowsGuess(by clock: WallClock) -> Bool {
    guesses.removeAll { !clock.isRecent($0, within: 60) }
    guard guesses.count < Self.guessesAMinute else { return false }
    guesses.append(clock.now())
    return true
  }

  /// A right code was no guess.
  mutating func forgiveLast() { _ = guesses.popLast() }
}
