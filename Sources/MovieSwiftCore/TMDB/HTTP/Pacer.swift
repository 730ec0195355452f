import Synchronization

/// Spaces requests so that no second holds more than the limit, with room for the network's jitter.
package final class Pacer: Sendable {
  private let interval: Duration
  /// A few requests may go at once, so that a short command does not wait.
  private let headStart: Duration
  private let due: Mutex<ContinuousClock.Instant?> = Mutex(nil)

  /// A rate of zero means no limit.
  package init(perSecond rate: Double) {
    interval = rate > 0 ? .seconds(1 / (rate * 0.92)) : .zero
    headStart = interval * max(0, Int(rate / 13) - 1)
  }

  /// Books the next free moment.
  package func slot(askedAt now: ContinuousClock.Instant) -> ContinuousClock.Instant {
    due.withLock { due in
      let turn = max(due ?? now, now)
      due = turn + interval
      return max(turn - headStart, now)
    }
  }

  func wait() async throws {
    let now = ContinuousClock.now
    let slot = slot(askedAt: now)
    if slot > now { try await Task.sleep(until: slot, tolerance: .zero) }
  }
}
