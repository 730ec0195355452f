import MovieSwiftCore
import Platform

/// Checks the web address of a source. No message repeats the address, since a refused one may hold a secret.
enum SourceAddress {
  /// Returns a feed's own address, or the address that a server's paths are appended to.
  static func clean(_ typed: String, for kind: FollowedSource.Kind) throws(Problem) -> String {
    let example = kind.server?.exampleAddress ?? "https://letterboxd.com/NAME/rss/"
    guard var parts = URLComponents(string: String(typed.trimmed.unicodeScalars.prefix { $0 != "#" })),
      let scheme = parts.scheme?.lowercased(), scheme == "http" || scheme == "https",
      let host = parts.host?.lowercased().nonEmpty, (1...65_535).contains(parts.port ?? 1)
    else { throw Problem(.badInput, "That is no web address.", "Give it whole, as in \(example).") }
    guard parts.user == nil, parts.password == nil, parts.query == nil || kind == .feed else {
      throw Problem(
        .badInput, "The address has a login or a query in it, where a secret would be stored and shown.",
        "Give it bare, as in \(example). A user's name goes after --user, and the secret is asked for.")
    }
    parts.scheme = scheme

    var path = parts.percentEncodedPath.split(separator: "/")
    if let server = kind.server {
      // People copy the address from the server's own web pages, or from another program's settings.
      if let ending = server.pageEndings.first(where: { path.suffix($0.count).elementsEqual($0) }) {
        path.removeLast(ending.count)
      }
      parts.percentEncodedPath = path.map { "/" + $0 }.joined()
    } else if ["letterboxd.com", "www.letterboxd.com"].contains(host), let member = path.first {
      // Letterboxd redirects every other spelling to this one.
      return "https://letterboxd.com/\(member)/rss/"
    }
    return parts.string ?? ""
  }
}
