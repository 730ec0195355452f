import Dispatch
import Synchronization

/// Runs work that may hang for ever, as any call on a dead network mount does, on a thread that can be left behind.
package final class Watchdog: Sendable {
  package struct RanOut: Error {}

  private let queue: DispatchQueue = DispatchQueue(label: "patience")
  private let isBusy: Atomic<Bool> = Atomic(false)
  private let steps: Atomic<Int> = Atomic(0)

  package init() {}

  /// Blocks until `work` ends, or has gone for `limit` without calling `step`. While earlier work still hangs, it
  /// gives up at once.
  package func run<Value: Sendable>(
    for limit: Duration, _ work: @escaping @Sendable (_ step: () -> Void) throws -> Value
  ) throws -> Value {
    guard !isBusy.exchange(true, ordering: .sequentiallyConsistent) else { throw RanOut() }
    let outcome = Outcome<Value>()
    queue.async {
      let result = Result { try work { self.steps.add(1, ordering: .relaxed) } }
      outcome.result.withLock { $0 = result }
      self.isBusy.store(false, ordering: .sequentiallyConsistent)
      outcome.ended.signal()
    }
    var known = steps.load(ordering: .relaxed)
    while outcome.ended.wait(timeout: .now() + limit / .seconds(1)) == .timedOut {
      let latest = steps.load(ordering: .relaxed)
      guard latest != known else { throw RanOut() }
      known = latest
    }
    return try outcome.result.withLock { $0 ?? .failure(RanOut()) }.get()
  }
}

private final class Outcome<Value: Sendable>: Sendable {
  let result: Mutex<Result<Value, any Error>?> = Mutex(nil)
  let ended: DispatchSemaphore = DispatchSemaphore(value: 0)
}
