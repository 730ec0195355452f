import Platform

package struct HTTPRequest: Sendable {
  package var method: String = "GET"
  package var url: String
  package var headers: [String] = []
  package var body: String?
  /// Whether it does no harm for the server to get it twice.
  package var isRepeatable: Bool = true
  /// How long the server may send nothing.
  package var timeout: Duration = .seconds(5)
  /// How long the server's name may take to look up, before `timeout` starts to count.
  package var lookupTimeout: Duration = .seconds(9)
}

extension HTTPRequest {
  package init(posting body: String?, to url: String, headers: [String]) {
    self.init(method: body == nil ? "GET" : "POST", url: url, headers: headers, body: body)
  }
}

package struct HTTPResponse: Sendable {
  /// The most bytes that a body may have, once inflated.
  package static let sizeLimit: Int = 16 << 20

  package let status: Int
  package let body: [UInt8]
  package let retryAfter: Duration?
}

/// Why there was no response. It never holds the request's address, which may carry a key.
package struct HTTPFailure: Error, Equatable {
  package let reason: String
  /// Whether trying the same request again could succeed.
  package var mayPass: Bool = true

  package static let cutShort: HTTPFailure = HTTPFailure(reason: "its answer was cut off")
  package static let silence: HTTPFailure = HTTPFailure(reason: "it timed out")
  static let slowLookup: HTTPFailure = HTTPFailure(reason: "looking up its name timed out")
  static let unreadable: HTTPFailure = HTTPFailure(reason: "its answer was not the JSON expected")
  static let tooLarge: HTTPFailure = HTTPFailure(
    reason: "its answer was over \(HTTPResponse.sizeLimit >> 20) MB", mayPass: false)
}

/// Sends one request, once. Throws an `HTTPFailure`, or `CancellationError`.
package typealias HTTPClient = @Sendable (HTTPRequest) async throws -> HTTPResponse
