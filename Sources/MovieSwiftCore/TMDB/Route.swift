import Platform

/// A path of the API and its parameters, without any secret. It is also a cached response's key.
package struct Route: Equatable, Sendable, CustomStringConvertible {
  package let path: String
  package var query: [String: String]

  package init(_ path: String, _ query: [String: String?] = [:]) {
    self.path = path
    self.query = query.compactMapValues { $0 }
  }

  package func with(_ name: String, _ value: String?) -> Route {
    var route = self
    route.query[name] = value
    return route
  }

  /// English needs no parameter, since it is TMDB's default.
  package func localized(in language: String) -> Route { with("language", language == "en" ? nil : language) }

  package var description: String {
    let pairs = query.sorted(on: \.key).map { "\($0.key)=\($0.value.percentEncoded(keeping: ",/"))" }
    return path + (pairs.isEmpty ? "" : "?" + pairs.joined(separator: "&"))
  }
}
