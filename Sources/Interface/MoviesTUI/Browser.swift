import MovieSwiftCore
import Platform
import Synchronization
import TerminalKit

/// The full-screen browser: a store of its own for what is on show, whose effects read and change the collection
/// through the same `Clients` as the commands. So the input loop never waits for a disk.
package final class Browser: Sendable {
  /// How often to look for another process's changes.
  private static let lookAgain: UInt32 = 400_000
  /// How long the first frame waits for its films, so as not to flash "Loading".
  private static let firstFrameWait: Duration = .milliseconds(100)

  let store: Store<BrowserState, BrowserAction>
  private let clients: Clients
  private let painter: Painter
  private let isRunning: Atomic<Bool> = Atomic(true)

  package init(clients: Clients, painter: Painter, size: Size, environment: [String: String]) {
    var clients = clients
    clients.notify = { _ in }
    self.clients = clients
    self.painter = painter
    store = Store(
      state: BrowserState(
        size: size, region: clients.settings.region, drawsPictures: painter.method != .none,
        hasToken: clients.tmdb.credential != nil),
      reducer: browserReducer)
    watchRequests(environment: environment)
  }

  /// Returns when the user quits.
  package func run(colored: Bool) async throws {
    let version = try clients.library.dataVersion()
    startThread { self.watchLibrary(from: version) }
    defer { isRunning.store(false, ordering: .relaxed) }
    try await withCheckedThrowingContinuation { continuation in
      startThread { continuation.resume(with: Result { try self.loop(colored: colored) }) }
    }
    try clients.trimPosters()
  }

  private func watchRequests(environment: [String: String]) {
    start(on: \.attempt) { [clients] _, _ in
      for host in [clients.tmdb.host, clients.posters.host] { host.forgetOutage() }
      return nil
    }
    start(on: \.pageRequest) { request, state in
      let content = state.page.content
      return content.answered == request
        ? BrowserEffect(id: "page") { _, _ in }
        : .page(request, isRefresh: content.failure == nil && request.refreshes(content.answered))
    }
    start(on: \.revision) { _, _ in .sidebar }
    start(on: \.remoteRequest) { request, state in
      .remote(request, isRefresh: request?.refreshes(state.page.remote.answered) == true)
    }
    start(on: \.detailRequest) { request, _ in .detail(request) }
    start(on: \.pictureRequest) { [painter] request, state in
      .pictures(request.keys.filter { state.pictures.lines[$0] == nil }, painter: painter)
    }
    start(on: \.nextJob) { job, state in
      job.map { .perform($0, deck: state.pages[0].content.value?.deck, environment: environment) }
    }
  }

  /// Starts an effect for each new value at a key path.
  private func start<Value: Equatable & Sendable>(
    on keyPath: any KeyPath<BrowserState, Value> & Sendable,
    _ effect: @escaping @Sendable (Value, BrowserState) -> BrowserEffect?
  ) {
    _ = store.watch(keyPath) { [weak store, clients] value in
      if let store, let effect = effect(value, store.state) { store.run(effect, using: clients) }
    }
  }

  private func watchLibrary(from version: Int) {
    var known = version
    while isRunning.load(ordering: .relaxed) {
      usleep(Self.lookAgain)
      guard let version = try? clients.library.dataVersion(), version != known else { continue }
      known = version
      _ = try? store.dispatch(.collectionChanged)
    }
  }

  private func loop(colored: Bool) throws {
    let terminal = FullScreen()
    var (screen, decoder) = (Screen(colored: colored, pictures: painter.method), KeyDecoder())
    let subscription = store.watch(\.self) { _ in terminal.wake() }
    defer {
      subscription.cancel()
      try? Files.write(Array(screen.cleanupSequence.utf8), to: STDOUT_FILENO, named: "")
      terminal.close()
    }
    let began = ContinuousClock.now
    while true {
      let state = store.state
      // Keys that were pressed are carried out before the end.
      if state.exit == .quit, state.jobs.isEmpty { return }
      if state.exit == .suspend {
        terminal.suspend()
        try store.dispatch(.resumed)
      }
      let isEarly = state.pages[0].content.answered == nil && .now - began < Self.firstFrameWait
      if !isEarly {
        let frame = frame(of: state)
        try Files.write(
          Array(screen.update(to: frame.lines, size: state.size, floor: frame.floor).utf8), to: STDOUT_FILENO,
          named: "the terminal")
      }
      for event in terminal.wait(decoding: &decoder, timeout: isEarly ? 10 : -1) {
        switch event {
        case .key(.control("l")), .exposed:
          screen.forget()
          try store.dispatch(.resized(Window.current?.size ?? state.size))
        case .key(let key): try store.dispatch(.pressed(key))
        case .closed: return
        }
      }
    }
  }
}
