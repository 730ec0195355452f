/// A pure function from an action to the updates that it causes. An update refuses the action by throwing.
public struct Reducer<State, Action>: Sendable {
  private let updates: @Sendable (Action) -> [Update<State>]

  /// Creates a reducer. Return no updates for an action that it does not handle.
  public init(_ updates: @escaping @Sendable (Action) -> [Update<State>]) {
    self.updates = updates
  }

  /// Returns the state after the action. If any update refuses, it throws and nothing changes.
  public func callAsFunction(_ state: State, _ action: Action) throws -> State {
    var next = state
    for update in updates(action) { try update.apply(&next) }
    return next
  }

  /// Offers every action to each of `reducers`, in order.
  public static func combine(_ reducers: Reducer...) -> Reducer { combine(reducers) }

  package static func combine(_ reducers: [Reducer]) -> Reducer {
    Reducer { action in reducers.flatMap { $0.updates(action) } }
  }

  /// Puts this reducer in charge of one part of a larger state.
  public func scoped<Whole>(to part: any WritableKeyPath<Whole, State> & Sendable) -> Reducer<Whole, Action> {
    Reducer<Whole, Action> { action in
      updates(action).map { update in
        Update(part: part, key: update.part == nil ? update.key : nil) { try update.apply(&$0[keyPath: part]) }
      }
    }
  }

  /// Lets a module with actions of its own take part in a larger program, whose action may hold any number of them.
  public func handling<Outer>(_ unwrap: @escaping @Sendable (Outer) -> [Action]) -> Reducer<State, Outer> {
    Reducer<State, Outer> { unwrap($0).flatMap(updates) }
  }

  package func reach(of action: Action) -> Reach<State> { Reach(updates(action)) }
}
