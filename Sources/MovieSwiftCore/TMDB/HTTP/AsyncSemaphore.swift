import Synchronization

/// Lets a limited number of tasks through at once, and the rest in the order in which they came.
final class AsyncSemaphore: Sendable {
  private struct Waiter {
    let ticket: Int
    let continuation: CheckedContinuation<Void, any Error>
  }

  private struct State {
    var free: Int
    var waiters: [Waiter] = []
  }

  private let state: Mutex<State>
  private let tickets: Atomic<Int> = Atomic(0)

  init(_ count: Int) { state = Mutex(State(free: count)) }

  /// Call `signal()` afterwards, unless this throws, as it does for a task that is cancelled.
  func wait() async throws {
    let ticket = tickets.add(1, ordering: .relaxed).newValue
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { admit(Waiter(ticket: ticket, continuation: $0)) }
    } onCancel: {
      let waiter = state.withLock { state in
        state.waiters.firstIndex { $0.ticket == ticket }.map { state.waiters.remove(at: $0) }
      }
      waiter?.continuation.resume(throwing: CancellationError())
    }
  }

  func signal() {
    let next: Waiter? = state.withLock { state in
      guard state.waiters.isEmpty else { return state.waiters.removeFirst() }
      state.free += 1
      return nil
    }
    next?.continuation.resume()
  }

  private func admit(_ waiter: Waiter) {
    let outcome: Result<Void, any Error>? = state.withLock { state in
      // The check is under the lock, so that a cancellation finds the waiter either here or in the queue.
      if Task.isCancelled { return .failure(CancellationError()) }
      guard state.free > 0 else {
        state.waiters.append(waiter)
        return nil
      }
      state.free -= 1
      return .success(())
    }
    if let outcome { waiter.continuation.resume(with: outcome) }
  }
}
