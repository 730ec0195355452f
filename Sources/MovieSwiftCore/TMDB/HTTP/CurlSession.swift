import CCurl
import Dispatch
import Platform
import Synchronization

/// All requests share one libcurl multi handle, so connections are reused. It runs on a thread of its own,
/// which starts with the first request and lasts as long as the process.
package final class CurlSession: Sendable {
  private struct Inbox: @unchecked Sendable {
    var multi: UnsafeMutableRawPointer?
    var waiting: [CurlTransfer] = []
  }

  package static let shared: CurlSession = CurlSession()

  /// The limit on connections to one server, idle ones included. TMDB allows twenty from one address.
  private static let mostConnections: Int = 16

  private let inbox: Mutex<Inbox> = Mutex(Inbox())

  package func send(_ request: HTTPRequest) async throws -> HTTPResponse {
    let transfer = CurlTransfer(request)
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        transfer.continuation = continuation
        wake(adding: [transfer])
      }
    } onCancel: {
      transfer.isCancelled.store(true, ordering: .relaxed)
      wake(adding: [])
    }
  }

  private func wake(adding transfers: [CurlTransfer]) {
    inbox.withLock { inbox in
      if inbox.multi == nil {
        curl_global_init(Int(CURL_GLOBAL_SSL))
        inbox.multi = curl_multi_init()
        curl_multi_set_number(inbox.multi, CURLMOPT_MAX_HOST_CONNECTIONS, Self.mostConnections)
        DispatchQueue(label: "libcurl").async { self.run() }
      }
      inbox.waiting += transfers
      curl_multi_wakeup(inbox.multi)
    }
  }

  private func run() {
    let multi = inbox.withLock { $0 }.multi
    var active: [UnsafeMutableRawPointer: CurlTransfer] = [:]
    func end(_ handle: UnsafeMutableRawPointer, _ outcome: (CurlTransfer) throws -> HTTPResponse) {
      guard let transfer = active.removeValue(forKey: handle) else { return }
      let result = Result { try outcome(transfer) }
      curl_multi_remove_handle(multi, handle)
      transfer.finish(result)
    }
    while true {
      let arrived = inbox.withLock { inbox in
        defer { inbox.waiting = [] }
        return inbox.waiting
      }
      for transfer in arrived {
        guard let handle = transfer.start() else { continue }
        active[handle] = transfer
        curl_multi_add_handle(multi, handle)
      }
      var count: Int32 = 0
      curl_multi_perform(multi, &count)
      while let message = curl_multi_info_read(multi, &count)?.pointee {
        if let handle = message.easy_handle { end(handle) { try $0.response(after: message.data.result) } }
      }
      for (handle, transfer) in active {
        if let error = transfer.reasonToStop() { end(handle) { _ in throw error } }
      }
      curl_multi_poll(multi, nil, 0, active.isEmpty ? .max : 100, nil)
    }
  }
}
