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
    guard let process else { return nil }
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
