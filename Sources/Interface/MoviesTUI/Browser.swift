import MovieSwiftCore
import MoviesServices
import Platform
import TerminalKit

/// The full-screen browser. It has its own store for what is shown, whose effects read and change the collection
/// through the same services as the commands, so the input loop never waits for the disk.
///
/// It reads on its own connection and thread, so it stays responsive while a write waits for another process.
package final class Browser: Sendable {
  /// Opens a text in the user's editor, and returns the edited text.
  package typealias Editor = @Sendable (String) async throws -> String
  /// Plays a film outside the full screen, and returns the resulting change.
  package typealias Player = @Sendable (Film) async throws -> Change

  /// How long the first frame waits for its films, so as not to flash "Loading".
  private static let firstFrameWait: Duration = .milliseconds(100)
  /// How long typing must pause before the text is copied to the draft file.
  private static let draftPause: Duration = .milliseconds(300)
  /// How long queued jobs may still run once the terminal is gone or a signal has arrived.
  private static let lastJobsWait: Duration = .seconds(1)

  let store: Store<BrowserState, BrowserAction>
  private let services: Services
  /// The connection that `services.store` writes on.
  private let writingLibrary: Library
  private let painter: Painter
  private let draftFile: DraftFile
  private let reads: QueueExecutor = QueueExecutor(label: "browser reads")
  private let drawing: QueueExecutor = QueueExecutor(label: "browser pictures")

  package init(services: Services, painter: Painter, size: TerminalSize, environment: [String: String]) throws {
    writingLibrary = services.library
    draftFile = DraftFile(
      folders: [Files.folder(of: writingLibrary.path), environment["TMPDIR"]?.nonEmpty ?? "/tmp"],
      today: services.clock.today)
    var services = services
    services.library = try Library(path: services.library.path)
    services.notify = { _ in }
    self.services = services
    self.painter = painter
    store = Store(
      state: BrowserState(
        size: size, today: services.clock.today, settings: services.settings, drawsPictures: painter.method != .none,
        hasToken: services.api.credential != nil, canAskTMDB: services.api.unavailableReason == nil),
      reducer: browserReducer)
    watchRequests(environment: environment)
  }

  /// Returns when the user quits or the terminal is gone. After a signal to end, it ends the process.
  package func run(colored: Bool, editor: @escaping Editor, player: @escaping Player) async throws {
    let changes = try await services.store.changesByOthers()
    let watching = Task { [store] in
      for await _ in changes { try store.dispatch(.collectionChanged) }
    }
    store.run(.folderChanges, using: services, on: QueueExecutor(label: "browser sharing"))
    defer {
      watching.cancel()
      store.cancelEffect(id: BrowserEffect.folderID)
      services.library.close()
    }
    if let reminder = draftFile.reminder { try store.dispatch(.told(BrowserState.Status(text: reminder))) }
    watchUnsavedForms()
    // The loop blocks on the keyboard, so it needs a thread of its own.
    let input = Task(executorPreference: QueueExecutor(label: "browser input")) {
      try await self.loop(colored: colored, editor: editor, player: player)
    }
    let outcome = await input.result
    store.cancelEffect(id: BrowserEffect.newsID)
    await shutDown()
    try outcome.get()
    try services.pictures.trim()
  }

  /// Copies unsaved text to a file as it is typed, since a crash or SIGKILL leaves no time to do so.
  private func watchUnsavedForms() {
    start(on: \.unsavedForms, executor: QueueExecutor(label: "browser drafts")) { [draftFile] forms, _ in
      BrowserEffect(id: "drafts") { _, _ in
        if !forms.isEmpty { try await Task.sleep(for: Self.draftPause) }
        try Task.checkCancellation()
        draftFile.update(to: forms)
      }
    }
  }

  private func shutDown() async {
    let deadline = ContinuousClock.now + Self.lastJobsWait
    while !store.state.jobs.isEmpty, .now < deadline { try? await Task.sleep(for: .milliseconds(10)) }
    let state = store.state
    let notice = draftFile.close(with: state.unsavedForms)
    // The notice is not wrapped, so that the path in it can be copied.
    try? Files.write(Array(notice.rendered(styled: false).utf8), to: STDERR_FILENO, named: "")

    // Closing the last connection folds SQLite's log into the file. A connection that still waits for another process
    // cannot be closed.
    if FullScreen.isAskedToEnd, state.jobs.isEmpty {
      services.library.close()
      writingLibrary.close()
    }
    // A terminal that is gone may still send SIGHUP, which must not cut the closing short.
    if FullScreen.isAskedToEnd || state.exit == .quit { FullScreen.releaseSignals() }
  }

  private func watchRequests(environment: [String: String]) {
    start(on: \.attempt) { [services] _, _ in
      for host in [services.api.host, services.posters.host] { host.forgetOutage() }
      return nil
    }
    start(on: \.pageRequest) { request, state in
      let content = state.page.content
      return content.answered == request
        ? BrowserEffect(id: "page") { _, _ in }
        : .page(request, isRefresh: content.failure == nil && request.refreshes(content.answered))
    }
    start(on: \.revision) { _, _ in .sidebar }
    start(on: \.revision, executor: QueueExecutor(label: "browser matches")) { _, _ in .matchCount }
    start(on: \.remoteRequest) { request, state in
      .remote(request, isRefresh: request?.refreshes(state.page.remote.answered) == true)
    }
    start(on: \.detailRequest) { request, _ in .detail(request) }
    start(on: \.formRequest) { request, _ in .formFacts(request) }
    start(on: \.pictureRequest, executor: drawing) { [painter] request, state in
      .pictures(request.keys.filter { state.pictures.lines[$0] == nil }, painter: painter)
    }
    start(on: \.nextJob) { job, state in
      job.map { .perform($0, deck: state.pages[0].content.value?.deck, environment: environment) }
    }
  }

  /// Starts an effect for each new value at a key path.
  private func start<Value: Equatable & Sendable>(
    on keyPath: any KeyPath<BrowserState, Value> & Sendable, executor: QueueExecutor? = nil,
    _ effect: @escaping @Sendable (Value, BrowserState) -> BrowserEffect?
  ) {
    let executor = executor ?? reads
    _ = store.watch(keyPath) { [weak store, services] value in
      if let store, let effect = effect(value, store.state) { store.run(effect, using: services, on: executor) }
    }
  }

  private func loop(colored: Bool, editor: Editor, player: Player) async throws {
    let terminal = FullScreen()
    var screen = Screen(colored: colored, pictures: painter.method)
    var decoder = KeyDecoder()
    let subscription = store.watch(\.self) { _ in terminal.wake() }
    defer {
      subscription.cancel()
      try? Files.write(Array(screen.cleanupSequence.utf8), to: STDOUT_FILENO, named: "")
      terminal.close()
    }
    let began = ContinuousClock.now
    var isCheckingNews = false
    while true {
      let state = store.state
      // Queued jobs finish before the browser quits.
      if state.exit == .quit, state.jobs.isEmpty { return }
      if state.exit == .suspend {
        terminal.suspend()
        if FullScreen.isAskedToEnd { return }
        try store.dispatch(.resumed)
      }
      if services.clock.today != state.today { try store.dispatch(.dayBegan(services.clock.today)) }
      let awaitsFirstPage = state.pages[0].content.answered == nil && .now - began < Self.firstFrameWait
      if !awaitsFirstPage {
        let frame = frame(of: state)
        try Files.write(
          Array(screen.update(to: frame.lines, size: state.size, floor: frame.floor).utf8), to: STDOUT_FILENO,
          named: "the terminal")
        // The checks start only now, so that they can't delay the first frame.
        if !isCheckingNews { store.run(.newsChecks, using: services, on: QueueExecutor(label: "browser news")) }
        isCheckingNews = true
      }
      for event in terminal.wait(decoding: &decoder, timeout: awaitsFirstPage ? 10 : -1) {
        switch event {
        case .key(.control("l")), .exposed:
          screen.forget()
          try store.dispatch(.resized(Window.current?.size ?? state.size))
        case .key(let key):
          try store.dispatch(.pressed(key))
          if store.state.exit == .editor { try await editNote(in: editor, on: terminal, wiping: screen) }
          if store.state.exit == .player { try await play(with: player, on: terminal, wiping: screen) }
        case .closed: return
        }
      }
    }
  }

  private func play(with player: Player, on terminal: FullScreen, wiping screen: Screen) async throws {
    guard let film = store.state.page.film else {
      try store.dispatch(.resumed)
      return
    }
    try Files.write(Array(screen.cleanupSequence.utf8), to: STDOUT_FILENO, named: "the terminal")
    try store.dispatch(.playerClosed(await terminal.lend { await Result.of { try await player(film) } }))
  }

  private func editNote(in editor: Editor, on terminal: FullScreen, wiping screen: Screen) async throws {
    let note = store.state.overlay?.form?.note.text ?? ""
    try Files.write(Array(screen.cleanupSequence.utf8), to: STDOUT_FILENO, named: "the terminal")
    let result = await terminal.lend { await Result.of { try await editor(note) } }
    try store.dispatch(.editorClosed(result))
  }
}
