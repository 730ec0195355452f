import Platform
import Synchronization

/// One server, asked with patience. Requests are paced, and retried with back-off for as long as others succeed.
/// When nothing succeeds the host counts as down for a while, so a command waits for one failure, not for each.
package final class Host: Sendable {
  /// The waits, which tests shorten.
  package struct Timing: Sendable {
    package var firstPatience: Duration = .seconds(4)
    /// How long to keep trying while nothing at all succeeds.
    package var budget: Duration = .seconds(9)
    package var firstBackOff: Duration = .milliseconds(100)
    package var downTime: Duration = .seconds(20)

    package init() {}
  }

  private struct Health {
    var lastAnswer: ContinuousClock.Instant?
    var down: (until: ContinuousClock.Instant, failure: HTTPFailure)?
  }

  private static let mostTries: Int = 12
  private static let mostTriesInSilence: Int = 4

  private let http: HTTPClient
  private let pacer: Pacer
  private let timing: Timing
  private let health: Mutex<Health> = Mutex(Health())

  package init(http: @escaping HTTPClient, perSecond rate: Double, timing: Timing = Timing()) {
    self.http = http
    self.timing = timing
    pacer = Pacer(perSecond: rate)
  }

  package var isDown: Bool { outage != nil }
  var hasAnswered: Bool { health.withLock { $0.lastAnswer != nil } }

  /// Lets the next request through, as when the user asks to try again.
  package func forgetOutage() { health.withLock { $0.down = nil } }

  /// `read` gets every response but a 429 or a 5xx. It throws an `HTTPFailure` to have the request tried again.
  func send<Value>(_ request: HTTPRequest, retrying: Bool = true, read: (HTTPResponse) throws -> Value) async throws
    -> Value
  {
    var request = request
    request.isRepeatable = retrying
    var (tries, triesInSilence) = (0, 0)
    var quietSince: ContinuousClock.Instant?
    while true {
      if let outage { throw outage }
      try await pacer.wait()
      let since = quietSince ?? .now
      request.patience =
        tries == 0 ? timing.firstPatience : max(timing.firstPatience / 4, timing.budget - (.now - since))
      request.patience = min(request.patience, timing.firstPatience * 1.5)
      var busyFor: Duration?
      do {
        let response = try await http(request)
        let backOff = timing.firstBackOff * (5 << min(tries, 3))
        if response.status == 429 { busyFor = response.retryAfter ?? backOff }
        if response.status == 429 { throw HTTPFailure(reason: "it is turning away requests as too many") }
        if response.status >= 500 { throw HTTPFailure(reason: "it answered with error \(response.status)") }
        let result = Result { try read(response) }
        if case .failure(let failure as HTTPFailure) = result { throw failure }
        health.withLock { $0 = Health(lastAnswer: .now) }
        return try result.get()
      } catch let failure as HTTPFailure {
        let lastAnswer = health.withLock { $0.lastAnswer }.flatMap { $0 > since ? $0 : nil }
        quietSince = lastAnswer ?? since
        tries += 1
        triesInSilence = lastAnswer != nil ? 0 : triesInSilence + (busyFor == nil ? 1 : 0)
        let wait = busyFor ?? timing.firstBackOff * (1 << min(tries - 1, 4)) * Double.random(in: 1...1.5)
        let isHopeless =
          triesInSilence >= Self.mostTriesInSilence || .now + wait - (lastAnswer ?? since) > timing.budget
        if isHopeless { health.withLock { $0.down = (.now + timing.downTime, failure) } }
        guard retrying, failure.mayPass, !isHopeless, tries < Self.mostTries else { throw failure }
        try await Task.sleep(for: wait)
      }
    }
  }

  private var outage: HTTPFailure? { health.withLock { $0.down.flatMap { $0.until > .now ? $0.failure : nil } } }
}
