import Synchronization

/// Holds the state, and changes it only by reducing the actions dispatched to it. Safe to use from any task.
public final class Store<State: Sendable, Action>: Sendable {
  private struct Watchers {
    var byID: [Int: @Sendable (State) -> Void] = [:]
    var lastID: Int = 0
    /// Calls that are due, in the order of the states that they carry.
    var pending: [(watcher: Int, state: State)] = []
    var isDelivering: Bool = false
  }

  private let current: Mutex<State>
  private let watchers: Mutex<Watchers> = Mutex(Watchers())
  private let reduce: @Sendable (State, Action) throws -> State
  let effects: RunningEffects = RunningEffects()

  /// Creates a store. The first middleware is the outermost.
  public init(
    state: State, reducer: @escaping @Sendable (State, Action) throws -> State,
    middleware: [Middleware<State, Action>] = []
  ) {
    current = Mutex(state)
    reduce = middleware.reversed().reduce(reducer) { next, layer in { try layer.handle($0, $1, next) } }
  }

  /// The present state. Reading it waits for a dispatch that is under way.
  public var state: State { current.withLock { $0 } }

  /// Reduces one action at a time, and returns the state after this one. Throws if the action was refused.
  @discardableResult
  public func dispatch(_ action: Action) throws -> State {
    defer { deliver() }
    return try current.withLock { state in
      let next = try reduce(state, action)
      state = next
      watchers.withLock { $0.pending += $0.byID.keys.sorted().map { ($0, next) } }
      return next
    }
  }

  /// Calls `onChange` with the present value, then with each different one, in order. `onChange` may dispatch.
  public func watch<Value: Equatable & Sendable>(
    _ keyPath: any KeyPath<State, Value> & Sendable, onChange: @escaping @Sendable (Value) -> Void
  ) -> Subscription {
    let last = Mutex<Value?>(nil)
    let watcher: @Sendable (State) -> Void = { state in
      let value = state[keyPath: keyPath]
      let isNew = last.withLock { last in
        defer { last = value }
        return last != .some(value)
      }
      if isNew { onChange(value) }
    }
    let id = current.withLock { state in
      watchers.withLock { [state] in
        $0.lastID += 1
        $0.byID[$0.lastID] = watcher
        $0.pending.append(($0.lastID, state))
        return $0.lastID
      }
    }
    deliver()
    return Subscription { [weak self] in self?.watchers.withLock { $0.byID[id] = nil } }
  }

  /// Calls the pending watchers. One caller at a time does so, outside every lock, so they never overlap or deadlock.
  private func deliver() {
    let isOurTurn = watchers.withLock { watchers in
      defer { watchers.isDelivering = true }
      return !watchers.isDelivering
    }
    guard isOurTurn else { return }
    while let due = nextDue() { watchers.withLock { $0.byID[due.watcher] }?(due.state) }
  }

  private func nextDue() -> (watcher: Int, state: State)? {
    watchers.withLock {
      $0.isDelivering = !$0.pending.isEmpty
      return $0.isDelivering ? $0.pending.removeFirst() : nil
    }
  }
}

/// A watcher's handle. The watcher lasts until `cancel` is called or the store is gone.
public struct Subscription: Sendable {
  fileprivate let end: @Sendable () -> Void

  /// Ends the watching. A call that another task has already begun may still finish.
  public func cancel() { end() }
}
