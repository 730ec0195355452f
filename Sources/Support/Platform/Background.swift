import Dispatch
import Synchronization

/// A computation that runs on another core while the caller goes on with its own work.
package final class Background<Value: Sendable>: Sendable {
  private let result: Mutex<Result<Value, any Error>?> = Mutex(nil)
  private let group: DispatchGroup = DispatchGroup()

  /// Work of a small `size` is done at once, since that is quicker than starting a thread.
  package init(size: Int, _ work: @escaping @Sendable () throws -> Value) {
    let run: @Sendable () -> Void = {
      let outcome = Result(catching: work)
      self.result.withLock { $0 = outcome }
    }
    if size < 500 { run() } else { DispatchQueue.global().async(group: group, execute: run) }
  }

  /// Waits until the work is done.
  package func value() throws -> Value {
    group.wait()
    guard let outcome = result.withLock({ $0 }) else { preconditionFailure("The work has ended.") }
    return try outcome.get()
  }
}
