extension Store {
  /// Like `run(_:using:)`, but for an effect that may block, and so must stay off the cooperative pool.
  package func run<Clients: Sendable>(
    _ effect: Effect<Clients, Action>, using clients: Clients, on executor: any TaskExecutor
  ) {
    let onExecutor = Effect<Clients, Action>(id: effect.id) { clients, dispatch in
      try await withTaskExecutorPreference(executor) { try await effect.work(clients, dispatch) }
    }
    run(onExecutor, using: clients)
  }
}
