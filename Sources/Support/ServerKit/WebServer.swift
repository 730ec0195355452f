import CMicroHTTPD
import Dispatch
import Platform
import Synchronization

/// An HTTP server on libmicrohttpd. It gathers each request within its limits, and hands it to one function.
package final class WebServer: @unchecked Sendable {
  package struct Limits: Sendable {
    package var bodyBytes: Int = 1 << 20
    /// The request's line and its headers together.
    package var headerBytes: Int = 32 << 10
    package var connections: Int = 128
    package var idleSeconds: Int = 15

    package init() {}
  }

  package typealias Handler = @Sendable (WebRequest) async -> WebResponse

  /// The body of a request, as it arrives.
  private final class Upload {
    var bytes: [UInt8] = []
    var size: Int = 0
  }

  private let limits: Limits
  private let handler: Handler
  private let tooLarge: WebResponse
  private let table: Mutex<ConnectionTable>
  private var daemon: OpaquePointer?

  /// Starts serving, and returns nil if the library could not. `tooLarge` answers a body that is past the limit.
  package init?(on socket: ListeningSocket, limits: Limits, tooLarge: WebResponse, handler: @escaping Handler) {
    self.limits = limits
    self.handler = handler
    self.tooLarge = tooLarge
    table = Mutex(ConnectionTable(limit: limits.connections))
    daemon = mhd_start(
      socket.descriptor,
      { context, connection, path, method, _, piece, size, state in
        guard let path, let method, let size, let state else { return mhd_no }
        let request = WebRequest(String(cString: method), String(cString: path))
        return WebServer.from(context).receive(
          request, on: connection, piece: piece, size: &size.pointee, state: &state.pointee)
      },
      { _, _, state, _ in
        if let upload = state?.pointee.take() { Unmanaged<Upload>.fromOpaque(upload).release() }
      },
      { context, connection, _, event in WebServer.from(context).note(event, of: connection) },
      // The library's own limit leaves room for connections that were shut down, and are not yet closed.
      Unmanaged.passUnretained(self).toOpaque(), UInt32(limits.connections * 4), UInt32(limits.idleSeconds),
      limits.headerBytes)
    guard daemon != nil else { return nil }
  }

  deinit { stop() }

  /// Closes every connection, and waits for the handlers that are running.
  package func stop() {
    if let daemon = daemon.take() { MHD_stop_daemon(daemon) }
  }

  private static func from(_ context: UnsafeMutableRawPointer?) -> WebServer {
    guard let context else { preconditionFailure("The library hands back the context that it was given.") }
    return Unmanaged<WebServer>.fromOpaque(context).takeUnretainedValue()
  }

  private func note(_ event: MHD_ConnectionNotificationCode, of connection: OpaquePointer?) {
    let socket = mhd_socket_of(connection)
    table.withLock { table in
      guard event == mhd_opened else { return table.close(socket) }
      // The library reports a connection's end before it closes the socket, so this number is still the victim's.
      if let victim = table.open(socket, from: Self.peer(of: connection)) { shutdown(victim, Int32(SHUT_RDWR)) }
    }
  }

  /// The library calls this once with the headers, once for each piece of the body, and once more at the end.
  private func receive(
    _ start: WebRequest, on connection: OpaquePointer?, piece: UnsafePointer<CChar>?, size: inout Int,
    state: inout UnsafeMutableRawPointer?
  ) -> MHD_Result {
    guard let upload = state.map({ Unmanaged<Upload>.fromOpaque($0).takeUnretainedValue() }) else {
      state = Unmanaged.passRetained(Upload()).toOpaque()
      let declared = MHD_lookup_connection_value(connection, mhd_headers, "Content-Length").map(String.init(cString:))
      let isTooLarge = declared.map { $0.digits ?? .max > limits.bodyBytes } == true
      return isTooLarge ? send(tooLarge, on: connection) : mhd_yes
    }
    if size > 0 {
      upload.size += size
      if upload.size <= limits.bodyBytes { upload.bytes += UnsafeRawBufferPointer(start: piece, count: size) }
      size = 0
      // No answer can be sent in the middle of a body. One of unknown length is read a little further, and then cut off.
      return upload.size > limits.bodyBytes * 4 ? mhd_no : mhd_yes
    }
    guard upload.size <= limits.bodyBytes else { return send(tooLarge, on: connection) }

    var request = start
    request.query = Dictionary(Self.values(mhd_query, of: connection)) { _, later in later }
    request.headers = Dictionary(Self.values(mhd_headers, of: connection).map { ($0.lowercased(), $1) }) {
      $0 + ", " + $1
    }
    request.cookies = Dictionary(Self.values(mhd_cookies, of: connection)) { first, _ in first }
    request.body = upload.bytes
    request.peer = Self.peer(of: connection)
    let socket = mhd_socket_of(connection)
    table.withLock { $0.beginAnswer(on: socket) }
    defer { table.withLock { $0.endAnswer(on: socket) } }
    return send(answer(to: request), on: connection)
  }

  /// The handler may block on the disk, so it gets an executor of its own, and this connection's thread waits for it.
  private func answer(to request: WebRequest) -> WebResponse {
    let result = Mutex(WebResponse(500))
    let done = DispatchSemaphore(value: 0)
    Task(executorPreference: QueueExecutor(label: "request")) { [handler] in
      let response = await handler(request)
      result.withLock { $0 = response }
      done.signal()
    }
    done.wait()
    return result.withLock { $0 }
  }

  private func send(_ response: WebResponse, on connection: OpaquePointer?) -> MHD_Result {
    let made = response.body.withUnsafeBytes { bytes in
      MHD_create_response_from_buffer(bytes.count, UnsafeMutableRawPointer(mutating: bytes.baseAddress), mhd_copy)
    }
    defer { MHD_destroy_response(made) }
    // The library refuses a value with a line break in it.
    for (name, value) in response.headers where MHD_add_response_header(made, name, value) == mhd_no { return mhd_no }
    return MHD_queue_response(connection, UInt32(response.status), made)
  }

  private static func peer(of connection: OpaquePointer?) -> String {
    NetworkAddress.parts(of: mhd_peer_of(connection))?.host ?? ""
  }

  private static func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> [(String, String)] {
    var pairs: [(String, String)] = []
    withUnsafeMutablePointer(to: &pairs) { pairs in
      _ = MHD_get_connection_values(
        connection, kind,
        { pairs, _, name, value in
          let pair = (name.map(String.init(cString:)) ?? "", value.map(String.init(cString:)) ?? "")
          pairs?.assumingMemoryBound(to: [(String, String)].self).pointee.append(pair)
          return mhd_yes
        }, pairs)
    }
    return pairs
  }
}
