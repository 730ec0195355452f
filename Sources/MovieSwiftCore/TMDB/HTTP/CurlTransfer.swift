import CCurl
import Platform
import Synchronization

/// One request and the libcurl handle that carries it. Once queued, only the session's thread touches it.
final class CurlTransfer: @unchecked Sendable {
  let isCancelled: Atomic<Bool> = Atomic(false)
  var continuation: CheckedContinuation<HTTPResponse, any Error>?

  private let request: HTTPRequest
  private var handle: UnsafeMutableRawPointer?
  private var headers: UnsafeMutablePointer<curl_slist>?
  private var body: [UInt8] = []
  private var timer: TransferTimer

  init(_ request: HTTPRequest) {
    self.request = request
    timer = TransferTimer(for: request, startingAt: .now)
  }

  /// libcurl verifies certificates and follows no redirect by default, so a token reaches only the host it is for.
  func start() -> UnsafeMutableRawPointer? {
    guard let handle = curl_easy_init() else {
      finish(.failure(HTTPFailure(reason: "libcurl could not start")))
      return nil
    }
    self.handle = handle
    for header in request.headers { headers = curl_slist_append(headers, header) }
    curl_set_text(handle, CURLOPT_URL, request.url)
    curl_set_text(handle, CURLOPT_PROTOCOLS_STR, "http,https")
    curl_set_text(handle, CURLOPT_ACCEPT_ENCODING, "gzip")
    curl_set_text(handle, CURLOPT_USERAGENT, "movies/\(About.version)")
    // A proxy would see all of a plain request, the token too.
    if !request.url.lowercased().hasPrefix("https:") { curl_set_text(handle, CURLOPT_PROXY, "") }
    curl_set_number(handle, CURLOPT_NOSIGNAL, 1)
    // Without this, a transfer that is given up while a name server stalls would hold up all the others.
    curl_set_number(handle, CURLOPT_QUICK_EXIT, 1)
    // When a reused connection dies unanswered, libcurl sends the request again by itself.
    if !request.isRepeatable { curl_set_number(handle, CURLOPT_FRESH_CONNECT, 1) }
    curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
    if let body = request.body { curl_set_text(handle, CURLOPT_COPYPOSTFIELDS, body) }
    if request.method != "GET" { curl_set_text(handle, CURLOPT_CUSTOMREQUEST, request.method) }
    curl_set_pointer(handle, CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
    curl_set_receiver(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
      guard let context else { return 0 }
      return Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue().receive(
        .init(start: bytes, count: count))
    }
    return handle
  }

  func reasonToStop() -> (any Error)? {
    if isCancelled.load(ordering: .relaxed) { return CancellationError() }
    if curl_is_past_lookup(handle) { timer.noteResolved(at: .now) }
    return timer.failure(at: .now)
  }

  func response(after code: CURLcode) throws(HTTPFailure) -> HTTPResponse {
    switch code {
    case CURLE_OK: break
    case CURLE_WRITE_ERROR: throw .tooLarge
    case CURLE_PARTIAL_FILE: throw .cutShort
    case CURLE_COULDNT_CONNECT: throw HTTPFailure(reason: "no connection")
    case CURLE_COULDNT_RESOLVE_HOST: throw HTTPFailure(reason: "no such host")
    case CURLE_PEER_FAILED_VERIFICATION: throw HTTPFailure(reason: "its certificate is not trusted", mayPass: false)
    default: throw HTTPFailure(reason: String(cString: curl_easy_strerror(code)).lowercased())
    }
    let wait = curl_retry_after(handle)
    return HTTPResponse(
      status: curl_response_status(handle), body: body,
      retryAfter: wait > 0 ? .seconds(min(wait, 86_400)) : nil)
  }

  func finish(_ result: Result<HTTPResponse, any Error>) {
    curl_easy_cleanup(handle)
    curl_slist_free_all(headers)
    handle = nil
    headers = nil
    continuation.take()?.resume(with: result)
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) -> Int {
    guard body.count + bytes.count <= HTTPResponse.sizeLimit else { return 0 }
    body += bytes
    timer.noteReceived(bytes.count, at: .now)
    return bytes.count
  }
}
