internal import CGLib

/// Starts other programs. Arguments reach them as they are, with no shell between.
package enum Subprocess {
  /// Returns the exit code, or nil if the program could not be started or was killed.
  package static func run(
    _ arguments: [String], environment: [String: String], input: [UInt8]? = nil, quietly: Bool = false
  ) -> Int32? {
    guard let input else { return spawn(arguments, environment: environment, quietly: quietly).flatMap(wait) }
    var ends: [Int32] = [-1, -1]
    guard pipe(&ends) == 0 else { return nil }
    let process = spawn(arguments, environment: environment, handing: (ends[0], as: STDIN_FILENO))
    // A pager that is quit early closes its end, which is no fault.
    if process != nil { try? Files.write(input, to: ends[1], named: arguments[0]) }
    close(ends[1])
    return process.flatMap(wait)
  }

  /// Ctrl-C and Ctrl-\ reach every process on the terminal, but are meant for the one that `work` starts.
  package static func leavingInterrupts<Value>(to work: () throws -> Value) rethrows -> Value {
    let handlers = [SIGINT, SIGQUIT].map { (number: $0, handler: signal($0, SIG_IGN)) }
    defer { for (number, handler) in handlers { signal(number, handler) } }
    return try work()
  }

  /// What it prints, whatever its exit code. Nil if it could not be started.
  package static func output(of arguments: [String], environment: [String: String]) -> [UInt8]? {
    guard let (ours, theirs) = System.socketPair() else { return nil }
    defer { close(ours) }
    let process = spawn(arguments, environment: environment, handing: (theirs, as: STDOUT_FILENO))
    guard let process else { return nil }
    let bytes = try? Files.read(ours, named: arguments[0], limit: 256 << 20)
    shutdown(ours, Int32(SHUT_RDWR))
    _ = wait(for: process)
    return bytes ?? []
  }

  /// Runs a program that is told the number of a socket, sends it some text, and passes on each line that it sends.
  /// Whatever `answer` returns is sent back. It does not wait for other programs that have inherited the socket.
  package static func converse(
    with arguments: (_ socket: Int32) -> [String], environment: [String: String], quietly: Bool, saying text: String,
    answering answer: (String) -> String?
  ) -> Int32? {
    guard let (ours, theirs) = System.socketPair() else { return nil }
    defer { close(ours) }
    let socket = max(ours, theirs) + 1
    let process = spawn(arguments(socket), environment: environment, quietly: quietly, handing: (theirs, as: socket))
    guard let process else { return nil }
    try? Files.write(Array(text.utf8), to: ours, named: "")
    var pending: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 14)
    var status: Int32 = 0
    var hasEnded = false
    var hasSpoken = false
    while true {
      guard isReadable(ours, withinMilliseconds: 100) else {
        guard !hasEnded, waitpid(process, &status, WNOHANG) == process else { continue }
        hasEnded = true
        // A launcher that succeeds before anything is said has left the real program running with the socket.
        // Otherwise the socket is shut, which still lets us read what was sent last.
        if hasSpoken || exitCode(in: status) != 0 { shutdown(ours, Int32(SHUT_RD)) }
        continue
      }
      let count = System.read(ours, into: &chunk)
      if count < 0, errno == EINTR { continue }
      guard count > 0 else { return hasEnded ? exitCode(in: status) : wait(for: process) }
      hasSpoken = true
      pending += chunk[..<count]
      guard let end = pending.lastIndex(of: UInt8(ascii: "\n")) else { continue }
      for line in pending[..<end].split(separator: UInt8(ascii: "\n")) {
        guard let reply = answer(String(decoding: line, as: UTF8.self)) else { continue }
        try? Files.write(Array(reply.utf8), to: ours, named: "")
      }
      pending.removeSubrange(...end)
    }
  }

  /// Splits a command line by a shell's rules of quoting, and expands nothing. Nil if it is empty or a quote is open.
  package static func words(in commandLine: String) -> [String]? {
    var count: Int32 = 0
    var words: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?
    guard g_shell_parse_argv(commandLine, &count, &words, nil) != 0, let words else { return nil }
    defer { g_strfreev(words) }
    return (0..<Int(count)).compactMap { index in words[index].map { String(cString: $0) } }
  }

  private static func isReadable(_ descriptor: Int32, withinMilliseconds limit: Int32) -> Bool {
    var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, limit) > 0
  }

  private static func wait(for process: pid_t) -> Int32? {
    var status: Int32 = 0
    while waitpid(process, &status, 0) < 0, errno == EINTR {}
    return exitCode(in: status)
  }

  /// Nil for a program that was killed.
  private static func exitCode(in status: Int32) -> Int32? { status & 0x7f == 0 ? status >> 8 & 0xff : nil }

  /// The child gets the `handed` descriptor under another number, and only it has that afterwards. It inherits no
  /// others but the standard three.
  private static func spawn(
    _ arguments: [String], environment: [String: String], quietly: Bool = false,
    handing handed: (Int32, as: Int32)? = nil
  ) -> pid_t? {
    let words = arguments.map { strdup($0) }
    let variables = environment.map { strdup("\($0.key)=\($0.value)") }
    defer {
      for text in words + variables { free(text) }
      if let handed { close(handed.0) }
    }
    let streams = quietly ? [G_SPAWN_STDOUT_TO_DEV_NULL, G_SPAWN_STDERR_TO_DEV_NULL] : [G_SPAWN_CHILD_INHERITS_STDIN]
    let flags = ([G_SPAWN_SEARCH_PATH, G_SPAWN_DO_NOT_REAP_CHILD] + streams).reduce(0) { $0 | $1.rawValue }
    var process: GPid = 0
    let isStarted = g_spawn_async_with_pipes_and_fds(
      nil, words.map { UnsafePointer($0) } + [nil], variables.map { UnsafePointer($0) } + [nil], GSpawnFlags(flags),
      { _ in resetSignals() }, nil, -1, -1, -1, [handed?.0 ?? -1], [handed?.as ?? -1], handed == nil ? 0 : 1, &process,
      nil,
      nil, nil, nil)
    return isStarted != 0 ? process : nil
  }
}

/// A child inherits ignored and blocked signals, and task threads block nearly all of them.
private func resetSignals() {
  var none = sigset_t()
  sigemptyset(&none)
  sigprocmask(SIG_SETMASK, &none, nil)
  signal(SIGINT, SIG_DFL)
  signal(SIGQUIT, SIG_DFL)
  signal(SIGPIPE, SIG_DFL)
  signal(SIGXFSZ, SIG_DFL)
}
