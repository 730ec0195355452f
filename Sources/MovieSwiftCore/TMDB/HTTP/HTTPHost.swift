import Platform
import Synchronization

/// One server. Requests are paced, and retried with back-off for as long as others succeed.
/// When nothing succeeds the host counts as down for a while, so a command waits for one failure, not for each.
package final class HTTPHost: Sendable {
  /// The waits, which tests shorten.
  package struct Timing: Sendable {
    package var firstTimeout: Duration = .seconds(4)
    /// How long to keep trying while nothing at all succeeds.
    package var budget: Duration = .seconds(9)
    package var firstBackOff: Duration = .milliseconds(100)
    package var downTime: Duration = .seconds(20)

    package init() {}
  }

  private struct Outage {
    let until: ContinuousClock.Instant
    let failure: HTTPFailure
  }

  private struct Health {
    var lastAnswer: ContinuousClock.Instant?
    var outage: Outage?
  }

  /// The failed tries of one request.
  private struct Failures {
    var count: Int = 0
    /// The failures since any request was last answered. Being told to wait does not count as silence.
    var countInSilence: Int = 0
    /// When the first try began, or when another request was last answered, whichever is later.
    var quietSince: ContinuousClock.Instant

    mutating func add(wasToldToWait: Bool, lastAnswer: ContinuousClock.Instant?) {
      count += 1
      if let lastAnswer, lastAnswer > quietSince {
        quietSince = lastAnswer
        countInSilence = 0
      } else if !wasToldToWait {
        countInSilence += 1
      }
    }
  }

  /// This is below the limit on connections, so a request waits here, where no time-out runs and an outage ends the
  /// wait.
  private static let mostAtOnce: Int = 14
  private static let mostTries: Int = 12
  private static let mostTriesInSilence: Int = 4

  private let http: HTTPClient
  private let pacer: Pacer
  private let slots: AsyncSemaphore = AsyncSemaphore(mostAtOnce)
  private let timing: Timing
  private let health: Mutex<Health> = Mutex(Health())

  package init(http: @escaping HTTPClient, perSecond rate: Double, timing: Timing = Timing()) {
    self.http = http
    self.timing = timing
    pacer = Pacer(perSecond: rate)
  }

  package var isDown: Bool { currentOutage != nil }
  package var hasAnswered: Bool { health.withLock { $0.lastAnswer != nil } }

  /// Lets the next request through, as when the user asks to try again.
  package func forgetOutage() { health.withLock { $0.outage = nil } }

  /// `read` gets every response but a 429 or a 5xx. It throws an `HTTPFailure` to have the request tried again.
  func send<Value>(_ request: HTTPRequest, retrying: Bool = true, read: (HTTPResponse) throws -> Value) async throws
    -> Value
  {
    var request = request
    request.isRepeatable = retrying
    try await slots.wait()
    defer { slots.signal() }
    try await waitForTurn()
    var failures = Failures(quietSince: .now)
    while true {
      request.timeout = timeout(after: failures)
      // A dead first name server costs five seconds on every try, so a lookup that is cut short never ends.
      request.lookupTimeout = max(budgetLeft(after: failures), request.timeout)
      var askedWait: Duration?
      do {
        let response = try await http(request)
        askedWait = wait(askedBy: response, after: failures)
        return try accept(response, read: read)
      } catch let failure as HTTPFailure {
        failures.add(wasToldToWait: askedWait != nil, lastAnswer: health.withLock { $0.lastAnswer })
        let wait = askedWait ?? backOff(after: failures)
        if isHopeless(failures, waiting: wait) {
          health.withLock { $0.outage = Outage(until: .now + timing.downTime, failure: failure) }
          throw failure
        }
        guard retrying, failure.mayPass, failures.count < Self.mostTries else { throw failure }
        try await Task.sleep(for: wait)
        try await waitForTurn()
      }
    }
  }

  private var currentOutage: Outage? {
    guard let outage = health.withLock({ $0.outage }), outage.until > .now else { return nil }
    return outage
  }

  private func waitForTurn() async throws {
    if let outage = currentOutage { throw outage.failure }
    try await pacer.wait()
  }

  /// A later try gets what is left of the budget, within bounds.
  private func timeout(after failures: Failures) -> Duration {
    guard failures.count > 0 else { return timing.firstTimeout }
    return budgetLeft(after: failures).clamped(to: timing.firstTimeout / 4...timing.firstTimeout * 1.5)
  }

  private func budgetLeft(after failures: Failures) -> Duration { timing.budget - (.now - failures.quietSince) }

  /// Returns how long to wait, or nil unless the server says that it is busy.
  private func wait(askedBy response: HTTPResponse, after failures: Failures) -> Duration? {
    guard response.status == 429 else { return nil }
    return response.retryAfter ?? timing.firstBackOff * (5 << min(failures.count, 3))
  }

  private func accept<Value>(_ response: HTTPResponse, read: (HTTPResponse) throws -> Value) throws -> Value {
    if response.status == 429 { throw HTTPFailure(reason: "it is turning away requests as too many") }
    if response.status >= 500 { throw HTTPFailure(reason: "it answered with error \(response.status)") }
    let result = Result { try read(response) }
    if case .failure(let failure as HTTPFailure) = result { throw failure }
    // Any other error is the server's own refusal, which shows that it is up.
    health.withLock { $0 = Health(lastAnswer: .now) }
    return try result.get()
  }

  /// The wait doubles with each failure. Jitter keeps requests that failed together from coming back together.
  private func backOff(after failures: Failures) -> Duration {
    let doublings = min(failures.count - 1, 4)
    return timing.firstBackOff * (1 << doublings) * Double.random(in: 1...1.5)
  }

  private func isHopeless(_ failures: Failures, waiting wait: Duration) -> Bool {
    let quietTime = .now + wait - failures.quietSince
    return failures.countInSilence >= Self.mostTriesInSilence || quietTime > timing.budget
  }
}
