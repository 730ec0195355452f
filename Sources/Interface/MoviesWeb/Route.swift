import MovieSwiftCore
import MoviesServices
import Platform
import ServerKit

/// One thing that the app answers: a function from a request to a response, and who may ask.
struct Route: Sendable {
  enum Access {
    /// The answer holds nothing of the user's.
    case anyone
    /// A paired browser, by its cookie.
    case browser
    /// A token, in the Authorization header. A read-only one can only GET.
    case token
    /// A token as above, or a read-only one in the address, for a program that can send no header.
    case subscriber
  }

  typealias Handler = @Sendable (Visit) async throws -> WebResponse

  let method: String
  /// A star stands for any text, which the handler gets as `Visit.wildcard`.
  let pattern: String
  let access: Access
  let handle: Handler

  static func get(_ pattern: String, for access: Access = .browser, _ handle: @escaping Handler) -> Route {
    Route(method: "GET", pattern: pattern, access: access, handle: handle)
  }

  static func post(_ pattern: String, for access: Access = .browser, _ handle: @escaping Handler) -> Route {
    Route(method: "POST", pattern: pattern, access: access, handle: handle)
  }

  /// Returns the text that the star stands for, or nil if the path does not fit.
  func match(_ path: String) -> String? {
    guard let star = pattern.utf8.firstIndex(of: UInt8(ascii: "*")) else { return path == pattern ? "" : nil }
    let (start, end) = (pattern.utf8[..<star], pattern.utf8[star...].dropFirst())
    guard path.utf8.count > start.count + end.count, path.utf8.starts(with: start),
      path.utf8.suffix(end.count).elementsEqual(end)
    else { return nil }
    return String(decoding: path.utf8.dropFirst(start.count).dropLast(end.count), as: UTF8.self)
  }
}

/// A request that has been let in, with all that its handler can use.
struct Visit: Sendable {
  let request: WebRequest
  let wildcard: String
  let app: WebApp
  /// The fields of a posted form, or else those of the address.
  let fields: [String: String]

  var services: Services { app.services }
  var library: Library { app.services.library }

  /// A field's text, or nil if it is missing or blank.
  subscript(name: String) -> String? { fields[name]?.trimmed.nonEmpty }

  func required(_ name: String) throws(Problem) -> String {
    guard let value = self[name] else {
      throw Problem(.badInput, "The request has no \(name).", "Go back, and try again.")
    }
    return value
  }
}

/// The address of a page. Every page is at the top level and every link is relative, so a proxy can put the app under any path.
struct Address: Sendable {
  static let home: Address = Address("./")

  private let page: String
  private var query: [(name: String, value: String)] = []

  init(_ page: String, _ query: KeyValuePairs<String, String?> = [:]) {
    self.page = page
    for case (let name, let value?) in query { self.query.append((name, value)) }
  }

  /// The address that was asked for, without what it says of an earlier change.
  init(of request: WebRequest) {
    page = String(request.path.dropFirst()).nonEmpty ?? Self.home.page
    query = request.query.filter { !["done", "part"].contains($0.key) }.sorted(on: \.key).map { ($0.key, $0.value) }
  }

  /// Reads what `text` wrote. Anything else gives the home page, so that no form can send the browser to another site.
  init(returningTo text: String?) {
    let parts = (text ?? "").split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false)
    let isPlain = !parts[0].isEmpty && parts[0].allSatisfy { $0.isASCII && $0.isLowercase }
    page = isPlain ? String(parts[0]) : Self.home.page
    let fields = WebRequest("GET", "", body: Array((parts[safe: 1] ?? "").utf8)).form
    query = fields.sorted(on: \.key).map { ($0.key, $0.value) }
  }

  static func film(_ id: MovieID) -> Address { Address("film", ["id": id.description]) }
  static func log(_ id: MovieID) -> Address { Address("log", ["film": id.description]) }
  static func viewing(_ id: Viewing.ID) -> Address { Address("viewing", ["id": String(id)]) }
  static func list(_ name: String) -> Address { Address("list", ["name": name]) }

  func with(_ name: String, _ value: String?) -> Address {
    var address = self
    address.query.removeAll { $0.name == name }
    if let value { address.query.append((name, value)) }
    return address
  }

  var text: String {
    let pairs = query.map { $0.name.percentEncoded() + "=" + $0.value.percentEncoded(keeping: ":") }
    return page + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&"))
  }
}
