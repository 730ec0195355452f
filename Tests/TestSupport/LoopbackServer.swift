import Foundation
import Synchronization

/// A small HTTP/1.1 server on 127.0.0.1, so that tests go through the real libcurl.
final class LoopbackServer: Sendable {
  struct Request: Sendable {
    let method: String
    let target: String
    let headers: [String: String]
    let body: Data

    var path: String { String(target.prefix { $0 != "?" }) }
    var query: [String: String] {
      let items = URLComponents(string: target.replacing("+", with: "%20"))?.queryItems ?? []
      return Dictionary(items.map { ($0.name, $0.value ?? "") }) { $1 }
    }
  }

  enum Reply: Sendable {
    case body(Data, status: Int = 200, headers: [String: String] = [:])
    case half(Data)
    case hangUp
    case stall

    static func json(_ value: Any, status: Int = 200, headers: [String: String] = [:]) -> Reply {
      .body(try! JSONSerialization.data(withJSONObject: value, options: .sortedKeys), status: status, headers: headers)
    }
  }

  private struct State {
    var handler: @Sendable (Request) -> Reply = { _ in .hangUp }
    var requests: [Request] = []
    var open: Set<Int32> = []
    var connections = 0
    var mostOpen = 0
    var isStopped = false
  }

  let port: Int
  private let listener: Int32
  private let state = Mutex(State())

  var origin: String { "http://127.0.0.1:\(port)" }
  var requests: [Request] { state.withLock { $0.requests } }
  var connections: Int { state.withLock { $0.connections } }
  var mostOpen: Int { state.withLock { $0.mostOpen } }

  init() {
    listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = UInt32(0x7f00_0001).bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    withUnsafeMutablePointer(to: &address) { [listener] in
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        precondition(
          bind(listener, $0, size) == 0 && listen(listener, 128) == 0 && getsockname(listener, $0, &size) == 0)
      }
    }
    port = Int(address.sin_port.bigEndian)
    Thread.detachNewThread { [self] in
      while case let client = accept(listener, nil, nil), client >= 0 {
        _ = fcntl(client, F_SETFD, FD_CLOEXEC)
        state.withLock { state in
          state.connections += 1
          state.open.insert(client)
          state.mostOpen = max(state.mostOpen, state.open.count)
        }
        Thread.detachNewThread { self.serve(client) }
      }
      close(listener)
    }
  }

  func handle(_ handler: @escaping @Sendable (Request) -> Reply) { state.withLock { $0.handler = handler } }

  func forgetRequests() { state.withLock { $0.requests = [] } }

  func stop() {
    state.withLock { state in
      for socket in state.open.union(state.isStopped ? [] : [listener]) { shutdown(socket, Int32(SHUT_RDWR)) }
      state.isStopped = true
    }
  }

  private func serve(_ client: Int32) {
    defer {
      state.withLock { _ = $0.open.remove(client) }
      close(client)
    }
    var buffer = Data()
    func readMore() -> Bool {
      var chunk = [UInt8](repeating: 0, count: 8192)
      let count = read(client, &chunk, chunk.count)
      buffer += chunk.prefix(max(count, 0))
      return count > 0
    }
    while true {
      while buffer.firstRange(of: Data("\r\n\r\n".utf8)) == nil { guard readMore() else { return } }
      let end = buffer.firstRange(of: Data("\r\n\r\n".utf8))!
      let lines = String(decoding: buffer[..<end.lowerBound], as: UTF8.self).components(separatedBy: "\r\n")
      buffer = Data(buffer[end.upperBound...])
      let pairs = lines.dropFirst().map { $0.components(separatedBy: ": ") }
      let headers = Dictionary(pairs.map { ($0[0].lowercased(), $0.last!) }) { $1 }
      let length = Int(headers["content-length"] ?? "") ?? 0
      while buffer.count < length { guard readMore() else { return } }
      let words = lines[0].components(separatedBy: " ")
      let request = Request(method: words[0], target: words[1], headers: headers, body: buffer.prefix(length))
      buffer = Data(buffer.dropFirst(length))
      let handler = state.withLock {
        $0.requests.append(request)
        return $0.handler
      }
      func answer(_ status: Int, _ headers: [String: String], _ body: Data, length: Int) {
        let head = "HTTP/1.1 \(status) X\r\nContent-Length: \(length)\r\n" + headers.map { "\($0): \($1)\r\n" }.joined()
        let bytes = [UInt8](Data((head + "\r\n").utf8) + body)
        _ = send(client, bytes, bytes.count, Int32(MSG_NOSIGNAL))
      }
      switch handler(request) {
      case .body(let body, let status, let headers): answer(status, headers, body, length: body.count)
      case .half(let body): return answer(200, [:], body.prefix(body.count / 2), length: body.count)
      case .hangUp: return
      case .stall: while readMore() {}
      }
    }
  }
}
