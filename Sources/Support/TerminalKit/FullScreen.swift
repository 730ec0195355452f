import Platform

/// Takes over the whole terminal. It sleeps until something happens, so an idle program uses no processor time.
package final class FullScreen: Sendable {
  package enum Event {
    case key(Key)
    /// The window changed size or the program came back to the front, so everything must be redrawn.
    case exposed
    /// The terminal is gone, or a signal asks the program to end.
    case closed
  }

  /// How many seconds the program has to end after a signal, in case it is stuck on a terminal that takes no output.
  private static let timeToEnd: UInt32 = 10

  /// The pipe through which other threads and signal handlers end a wait. It is global so that handlers can reach it.
  nonisolated(unsafe) private static var wakePipe: (read: Int32, write: Int32) = (-1, -1)
  nonisolated(unsafe) private static var endingSignal: Int32 = 0

  /// Whether a signal has asked the program to end. After cleaning up, the program must call `releaseSignals`.
  package static var isAskedToEnd: Bool { endingSignal != 0 }

  package init() {
    var ends: [Int32] = [-1, -1]
    _ = pipe(&ends)
    for end in ends { _ = (fcntl(end, F_SETFL, O_NONBLOCK), fcntl(end, F_SETFD, FD_CLOEXEC)) }
    Self.wakePipe = (ends[0], ends[1])
    for number in [SIGWINCH, SIGCONT, SIGTSTP] { signal(number) { FullScreen.ring($0) } }
    for number in TerminalMode.requestsToEnd { signal(number) { FullScreen.askToEnd($0) } }
    TerminalMode.enter(.fullScreen)
  }

  /// Lets signals end the process again. If one has already come, the process dies of it now, as its parent expects.
  package static func releaseSignals() {
    for number in TerminalMode.requestsToEnd { signal(number, SIG_DFL) }
    guard isAskedToEnd else { return }
    kill(getpid(), endingSignal)
    while true { pause() }  // Another thread takes the signal.
  }

  package func close() {
    signal(SIGTSTP, SIG_DFL)
    TerminalMode.leave()
  }

  /// Ends `wait`, from any thread.
  package func wake() { Self.ring(0) }

  /// Gives the terminal back and stops the whole job, as Ctrl-Z does, until the shell continues it.
  package func suspend() {
    close()
    kill(0, SIGTSTP)
    usleep(100_000)  // The stop reaches this thread a moment after the call returns.
    usleep(20_000)  // A signal sent to the stopped job arrives a moment after the job continues.
    takeBack()
  }

  /// Gives the terminal to another program while `body` runs.
  package func lend<Value>(to body: () async -> Value) async -> Value {
    close()
    defer { takeBack() }
    return await body()
  }

  private func takeBack() {
    guard !Self.isAskedToEnd else { return }
    signal(SIGTSTP) { FullScreen.ring($0) }
    TerminalMode.enter(.fullScreen)
    Self.ring(SIGCONT)
  }

  /// Blocks until there are keys, a signal or a `wake`, or for at most `timeout` milliseconds.
  package func wait(decoding decoder: inout KeyDecoder, timeout: Int32 = -1) -> [Event] {
    var sources = [STDIN_FILENO, Self.wakePipe.read].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    guard poll(&sources, 2, decoder.timeout ?? timeout) != 0 else {
      return decoder.giveUpWaiting().map(Event.key)
    }
    var (events, bytes) = ([Event](), [UInt8](repeating: 0, count: 4096))
    if sources[1].revents != 0 {
      let signals = received(from: Self.wakePipe.read, into: &bytes)
      if signals.contains(UInt8(SIGTSTP)) { suspend() }
      if signals.contains(where: { $0 != 0 }) { events.append(.exposed) }
    }
    if sources[0].revents != 0 {
      let typed = received(from: STDIN_FILENO, into: &bytes)
      events += typed.isEmpty ? [.closed] : decoder.keys(from: typed).map(Event.key)
      // A lone Escape is decided now, or a key pressed while the next frame is drawn would look like Alt with it.
      if decoder.timeout == KeyDecoder.escapeTimeout, !Keyboard.hasInput(within: KeyDecoder.escapeTimeout) {
        events += decoder.giveUpWaiting().map(Event.key)
      }
    }
    return Self.isAskedToEnd ? events + [.closed] : events
  }

  private func received(from descriptor: Int32, into bytes: inout [UInt8]) -> [UInt8] {
    let count = read(descriptor, &bytes, bytes.count)
    return Array(bytes.prefix(max(count, 0)))
  }

  private static func askToEnd(_ number: Int32) {
    guard !isAskedToEnd else { return }
    endingSignal = number
    alarm(timeToEnd)
    ring(0)
  }

  /// Ends `wait` by writing a signal's number, or 0 for a plain wake-up, to the pipe.
  private static func ring(_ number: Int32) {
    var byte = UInt8(number)
    _ = write(wakePipe.write, &byte, 1)
  }
}
