import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct NetworkRuleTests {
  let start = ContinuousClock.now

  /// What a host with the usual timing sends, to a server that fails so many times first.
  func requests(failures: Int) async throws -> [HTTPRequest] {
    let sent = Shared([HTTPRequest]())
    let http: HTTPClient = { request in
      sent.change { $0.append(request) }
      return HTTPResponse(status: sent.value.count > failures ? 200 : 500, body: [], retryAfter: nil)
    }
    var timing = HTTPHost.Timing()
    timing.firstBackOff = .zero
    timing.budget = .seconds(600)
    try await HTTPHost(http: http, perSecond: 0, timing: timing).send(HTTPRequest(url: "")) { _ in }
    return sent.value
  }

  var timer: TransferTimer {
    TransferTimer(for: HTTPRequest(url: "", timeout: .seconds(4), lookupTimeout: .seconds(9)), startingAt: start)
  }

  @Test func `every try may spend what is left of the budget on looking up the name`() async throws {
    let allowances = try await requests(failures: 2).map(\.lookupTimeout)
    #expect(allowances.map { $0 > .seconds(60) } == [true, true, true])
  }

  @Test func `a slow lookup is not the server's silence`() {
    var timer = timer
    #expect(timer.failure(at: start + .seconds(5)) == nil)
    timer.noteResolved(at: start + .seconds(5))
    #expect(timer.failure(at: start + .seconds(8)) == nil)
    timer.noteResolved(at: start + .seconds(8))
    #expect(timer.failure(at: start + .seconds(9.5)) == .silence)
  }

  @Test func `a lookup that never ends is given up, and named`() {
    #expect(timer.failure(at: start + .seconds(9.5)) == .slowLookup)
  }

  @Test(arguments: [(10, HTTPFailure.silence), (40_000, nil)])
  func `an answer may take long only if it keeps coming`(bytes: Int, failure: HTTPFailure?) {
    var timer = timer
    for second in 0...20 { timer.noteReceived(bytes, at: start + .seconds(second)) }
    #expect(timer.failure(at: start + .seconds(21)) == failure)
  }

  @Test func `a request that is cancelled while it waits its turn leaves no place taken`() async throws {
    let places = AsyncSemaphore(1)
    try await places.wait()
    let waiting = Task { try await places.wait() }
    waiting.cancel()
    await #expect(throws: CancellationError.self) { try await waiting.value }
    places.signal()
    try await places.wait()
  }
}
