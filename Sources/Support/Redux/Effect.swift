import Synchronization

/// Slow work. It gets the outside world as `Clients`, and dispatches what it found or why it failed.
public struct Effect<Clients, Action>: Sendable {
  /// Sends an action to the store. Throws if the action is refused or the effect has been cancelled.
  public typealias Dispatch = @Sendable (Action) throws -> Void

  let id: String?
  let work: @Sendable (Clients, @escaping Dispatch) async throws -> Void

  /// Starting an effect cancels the running one with the same `id`.
  public init(id: String? = nil, _ work: @escaping @Sendable (Clients, @escaping Dispatch) async throws -> Void) {
    self.id = id
    self.work = work
  }
}

extension Store {
  /// Starts an effect beside any others. Once it is cancelled, its dispatches throw instead of reaching the state.
  @discardableResult
  public func run<Clients: Sendable>(_ effect: Effect<Clients, Action>, using clients: Clients) -> Task<Void, any Error>
  {
    effects.start(id: effect.id) { [self] in
      try await effect.work(clients) { [self] action in
        try Task.checkCancellation()
        try dispatch(action)
      }
    }
  }

  /// Cancels the running effect with this `id`, if there is one.
  public func cancelEffect(id: String) { effects.cancel(id: id) }
}

/// The newest task for each effect id.
final class RunningEffects: Sendable {
  private let tasks: Mutex<[String: Task<Void, any Error>]> = Mutex([:])

  func start(id: String?, _ work: @escaping @Sendable () async throws -> Void) -> Task<Void, any Error> {
    guard let id else { return Task(operation: work) }
    return tasks.withLock { tasks in
      tasks[id]?.cancel()
      let task = Task(operation: work)
      tasks[id] = task
      return task
    }
  }

  func cancel(id: String) { tasks.withLock { $0.removeValue(forKey: id) }?.cancel() }
}
