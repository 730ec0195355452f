/// Says when a transfer has taken too long. Pure. libcurl's own low-speed limit averages over five seconds, which is
/// too coarse to fall back quickly.
struct TransferTimer {
  private let timeout: Duration
  private let lookupDeadline: ContinuousClock.Instant
  /// This is nil while the name is being looked up, which does not count as the server's silence.
  private var resolvedAt: ContinuousClock.Instant?
  private var lastHeard: ContinuousClock.Instant?
  private var byteCount: Int = 0

  init(for request: HTTPRequest, startingAt now: ContinuousClock.Instant) {
    timeout = request.timeout
    lookupDeadline = now + request.lookupTimeout
  }

  mutating func noteResolved(at now: ContinuousClock.Instant) { resolvedAt = resolvedAt ?? now }

  mutating func noteReceived(_ count: Int, at now: ContinuousClock.Instant) {
    noteResolved(at: now)
    lastHeard = now
    byteCount += count
  }

  func failure(at now: ContinuousClock.Instant) -> HTTPFailure? {
    guard let resolvedAt else { return now > lookupDeadline ? .slowLookup : nil }
    let isSilent = now - (lastHeard ?? resolvedAt) > timeout
    // A server could drip bytes for ever, so after the first seconds it must send 4 kB a second.
    let isTooSlow = now - resolvedAt > timeout + .seconds(1) + .milliseconds(byteCount / 4)
    return isSilent || isTooSlow ? .silence : nil
  }
}
