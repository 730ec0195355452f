/// Work around the reducer, such as saving or logging. If it throws, the store keeps the state that it had.
public struct Middleware<State, Action>: Sendable {
  /// The rest of the middleware, and then the reducer. Throws if any of them refuses the action.
  public typealias Next = (State, Action) throws -> State

  let handle: @Sendable (State, Action, Next) throws -> State

  /// `handle` passes the action on by calling `next`, and returns the new state. It must not dispatch.
  public init(_ handle: @escaping @Sendable (_ state: State, _ action: Action, _ next: Next) throws -> State) {
    self.handle = handle
  }
}
