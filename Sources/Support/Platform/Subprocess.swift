/// Starts other programs. Arguments reach them as they are, with no shell between.
package enum Subprocess {
  /// Returns the exit code, or nil if the program could not be started or was killed.
  package static func run(
    _ arguments: [String], environment: [String: String], input: [UInt8]? = nil, quietly: Bool = false
  ) -> Int32? {
    var actions = System.blankSpawnActions()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    var ends: [Int32] = [-1, -1]
    if input != nil {
      guard pipe(&ends) == 0 else { return nil }
      posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO)
      for end in ends { posix_spawn_file_actions_addclose(&actions, end) }
    }
    for descriptor in quietly ? [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] : [] {
      posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0)
    }
    let process = spawn(arguments, environment: environment, actions: &actions)
    if let input {
      close(ends[0])
      // A pager that is quit early closes its end, which is no fault.
      if process != nil { try? Files.write(input, to: ends[1], named: arguments[0]) }
      close(ends[1])
    }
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
    let process = spawn(arguments, environment: environment, handing: theirs, as: STDOUT_FILENO, keeping: ours)
    guard let process else { return nil }
    let bytes = try? Files.read(ours, named: arguments[0], limit: 256 << 20)
    shutdown(ours, Int32(SHUT_RDWR))
    _ = wait(for: process)
    return bytes ?? []
  }

  /// Runs a program that is told the number of a socket, sends it some text, and passes on each line that it sends.
  package static func converse(
    with arguments: (_ socket: Int32) -> [String], environment: [String: String], saying text: String,
    onLine: (String) -> Void
  ) -> Int32? {
    guard let (ours, theirs) = System.socketPair() else { return nil }
    defer { close(ours) }
    let socket = max(ours, theirs) + 1
    guard let process = spawn(arguments(socket), environment: environment, handing: theirs, as: socket, keeping: ours)
    else { return nil }
    try? Files.write(Array(text.utf8), to: ours, named: "")
    var pending: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 14)
    while case let count = System.read(ours, into: &chunk), count > 0 || count < 0 && errno == EINTR {
      pending += chunk[..<max(0, count)]
      guard let end = pending.lastIndex(of: UInt8(ascii: "\n")) else { continue }
      for line in pending[..<end].split(separator: UInt8(ascii: "\n")) { onLine(String(decoding: line, as: UTF8.self)) }
      pending.removeSubrange(...end)
    }
    return wait(for: process)
  }

  /// The child gets one end of a pair under a number, and only it has that end afterwards.
  private static func spawn(
    _ arguments: [String], environment: [String: String], handing theirs: Int32, as number: Int32, keeping ours: Int32
  ) -> pid_t? {
    for end in [ours, theirs] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    defer { close(theirs) }
    var actions = System.blankSpawnActions()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_adddup2(&actions, theirs, number)
    return spawn(arguments, environment: environment, actions: &actions)
  }

  private static func wait(for process: pid_t) -> Int32? {
    var status: Int32 = 0
    while waitpid(process, &status, 0) < 0, errno == EINTR {}
    return status & 0x7f == 0 ? status >> 8 & 0xff : nil
  }

  private static func spawn(
    _ arguments: [String], environment: [String: String], actions: inout System.SpawnActions
  ) -> pid_t? {
    // A child inherits ignored and blocked signals, and task threads block nearly all of them.
    var attributes = System.blankSpawnAttributes()
    var none = sigset_t()
    var all = sigset_t()
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
    defer { posix_spawnattr_destroy(&attributes) }

    let words = arguments.map { strdup($0) }
    let variables = environment.map { strdup("\($0.key)=\($0.value)") }
    defer { for text in words + variables { free(text) } }
    var process: pid_t = 0
    let status = posix_spawnp(&process, arguments[0], &actions, &attributes, words + [nil], variables + [nil])
    return status == 0 ? process : nil
  }
}
