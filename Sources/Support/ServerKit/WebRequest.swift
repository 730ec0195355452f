import CMicroHTTPD
import Platform

/// One request, whole and decoded.
package struct WebRequest: Sendable {
  package var method: String
  /// The path, with its percent escapes decoded.
  package var path: String
  package var query: [String: String]
  /// The headers, by their names in lower case.
  package var headers: [String: String]
  package var cookies: [String: String] = [:]
  package var body: [UInt8]
  /// The numeric address of the other end. Behind a proxy, it is the proxy's.
  package var peer: String = "127.0.0.1"

  package init(
    _ method: String, _ path: String, query: [String: String] = [:], headers: [String: String] = [:], body: [UInt8] = []
  ) {
    self.method = method
    self.path = path
    self.query = query
    self.headers = headers
    self.body = body
  }

  /// The fields of a form that was posted. Of two with one name, the later counts.
  package var form: [String: String] {
    var fields: [String: String] = [:]
    for pair in body.split(separator: UInt8(ascii: "&")) {
      let parts = pair.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
      fields[Self.unescaped(parts[0])] = parts[safe: 1].map(Self.unescaped) ?? ""
    }
    return fields
  }

  private static func unescaped(_ bytes: ArraySlice<UInt8>) -> String {
    var text = bytes.map { CChar(bitPattern: $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0) } + [0]
    let length = MHD_http_unescape(&text)
    return String(decoding: text.prefix(length).map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}

package struct WebResponse: Sendable {
  package var status: Int
  package var headers: [String: String]
  package var body: [UInt8]

  package init(_ status: Int, type: String? = nil, body: [UInt8] = []) {
    self.status = status
    self.body = body
    headers = type.map { ["Content-Type": $0] } ?? [:]
  }
}
