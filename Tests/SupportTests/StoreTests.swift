import Redux
import Testing

@testable import TestSupport

struct StoreTests {
  struct State: Equatable {
    var count = 0
    var names: [Int: String] = [:]
  }
  enum Action {
    case add(Int)
    case name(Int, String)
    case refuse
  }
  struct Refused: Error {}

  static let reducer: Reducer<State, Action> = .combine(
    Reducer<Int, Action> { action in
      switch action {
      case .add(let amount): [.whole { $0 += amount }]
      case .refuse: [.whole { $0 += 1 }, .whole { _ in throw Refused() }]
      default: []
      }
    }.scoped(to: \.count),
    Reducer<[Int: String], Action> { action in
      guard case .name(let key, let name) = action else { return [] }
      return [.row(key) { $0 = name }]
    }.scoped(to: \.names))

  let store = Store(state: State(), reducer: reducer.callAsFunction)

  @Test func `dispatches from many tasks all count, and a watcher sees them in order`() async throws {
    let seen = Shared<[Int]>([])
    _ = store.watch(\.count) { count in seen.change { $0.append(count) } }
    try await withThrowingTaskGroup { group in
      for _ in 0..<500 { group.addTask { try store.dispatch(.add(1)) } }
      try await group.waitForAll()
    }
    #expect(seen.value == Array(0...500))
  }

  @Test func `a watcher gets the present value, skips repeats and can leave`() throws {
    try store.dispatch(.add(5))
    let seen = Shared<[Int]>([])
    let subscription = store.watch(\.count) { count in seen.change { $0.append(count) } }
    for action in [Action.name(1, "a"), .add(0), .add(2)] { try store.dispatch(action) }
    subscription.cancel()
    try store.dispatch(.add(1))
    #expect(seen.value == [5, 7])
  }

  @Test func `a watcher may dispatch`() throws {
    _ = store.watch(\.count) { if $0 == 1 { _ = try? store.dispatch(.add(10)) } }
    try store.dispatch(.add(1))
    #expect(store.state.count == 11)
  }

  @Test func `a refused action changes nothing`() {
    #expect(throws: Refused.self) { try store.dispatch(.refuse) }
    #expect(store.state == State())
  }

  @Test func `middleware nests in the order given`() throws {
    let log = Shared<[String]>([])
    let layers = ["a", "b"].map { name in
      Middleware<State, Action> { state, action, next in
        log.change { $0.append(name) }
        defer { log.change { $0.append("/" + name) } }
        return try next(state, action)
      }
    }
    try Store(state: State(), reducer: Self.reducer.callAsFunction, middleware: layers).dispatch(.add(1))
    #expect(log.value == ["a", "b", "/b", "/a"])
  }

  @Test func `a newer effect cancels the older, whose answer never arrives`() async throws {
    let (gate, open) = AsyncStream.makeStream(of: Void.self)
    let slow = Effect<Int, Action>(id: "search") { amount, dispatch in
      for await _ in gate {}
      try dispatch(.add(amount))
    }
    let older = store.run(slow, using: 100)
    try await store.run(Effect(id: "search") { amount, dispatch in try dispatch(.add(amount)) }, using: 1).value
    open.finish()
    await #expect(throws: CancellationError.self) { try await older.value }
    #expect(store.state.count == 1)
  }

  @Test func `an effect can be cancelled by its id`() async {
    let task = store.run(Effect<Int, Action>(id: "slow") { _, _ in try await Task.sleep(for: .seconds(600)) }, using: 0)
    store.cancelEffect(id: "slow")
    await #expect(throws: CancellationError.self) { try await task.value }
  }

  @Test func `an action's reach is what its reducers were scoped to`() {
    let reach = Self.reducer.reach(of: .name(3, "c"))
    guard case .rows([3]) = reach[\.names], case .nothing = reach[\.count],
      case .everything = Self.reducer.reach(of: .add(1))[\.count]
    else { return #expect(Bool(false), "\(reach)") }
  }
}
