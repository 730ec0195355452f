import Platform

/// Takes the terminal out of its usual mode, and puts it back however the process ends.
package enum TerminalMode {
  package enum Mode {
    /// Lines are read as usual but not shown.
    case hidden
    /// Each key is read as it is pressed, and pastes are marked.
    case keys
    /// Keys and the mouse are read on the alternate screen. `FullScreen` handles the `requestsToEnd` itself.
    case fullScreen
  }

  // These switch to the alternate screen, hide the cursor, stop line wrapping, and turn on mouse and paste reports.
  private static let startScreen: StaticString =
    "\u{1b}[?1049h\u{1b}[?25l\u{1b}[?7l\u{1b}[?1005l\u{1b}[?1000h\u{1b}[?1006h\u{1b}[?2004h"
  private static let endScreen: StaticString =
    "\u{1b}[?2026l\u{1b}[?2004l\u{1b}[?1006l\u{1b}[?1000l\u{1b}[?7h\u{1b}[0m\u{1b}[?25h\u{1b}[?1049l"
  private static let startKeys: StaticString = "\u{1b}[?2004h"
  private static let endKeys: StaticString = "\u{1b}[?2004l"
  private static let faults: [Int32] = [SIGABRT, SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE]
  static let requestsToEnd: [Int32] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]

  // A signal handler can take no lock and no argument, so what it needs is global.
  nonisolated(unsafe) private static var original: termios = termios()
  nonisolated(unsafe) private static var active: Mode?

  package static func enter(_ mode: Mode) {
    guard active == nil, tcgetattr(STDIN_FILENO, &original) == 0 else { return }
    for ending in mode == .fullScreen ? faults : faults + requestsToEnd {
      System.handle(signal: ending) { number in
        // `SA_RESETHAND` cannot replace this, as macOS ignores it for SIGILL and SIGTRAP, which Swift's traps raise.
        signal(number, SIG_DFL)
        TerminalMode.leave()
        raise(number)
      }
    }

    var changed = original
    changed.c_lflag &= ~tcflag_t(ECHO)
    if mode != .hidden {
      changed.c_lflag &= ~tcflag_t(ICANON | IEXTEN | ISIG)
      changed.c_iflag &= ~tcflag_t(IXON | ICRNL)
      withUnsafeMutableBytes(of: &changed.c_cc) { ($0[Int(VMIN)], $0[Int(VTIME)]) = (1, 0) }
    }
    active = mode
    tcsetattr(STDIN_FILENO, TCSANOW, &changed)
    if mode != .hidden { send(mode == .keys ? startKeys : startScreen) }
  }

  /// Restores the terminal. It is safe to call from a signal handler, and more than once.
  package static func leave() {
    guard let mode = active else { return }
    active = nil
    if mode != .hidden { send(mode == .keys ? endKeys : endScreen) }
    tcsetattr(STDIN_FILENO, TCSANOW, &original)
  }

  private static func send(_ sequence: StaticString) {
    _ = write(STDOUT_FILENO, sequence.utf8Start, sequence.utf8CodeUnitCount)
  }
}
