import CHeap
import MovieSwiftCore
import MoviesCLI
import Platform
import TerminalKit

// A closed pipe and a file past its size limit are errors to handle, not reasons to die in the middle of a write.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)

use_one_heap()

Task.detached {
  let environment = ProcessInfo.processInfo.environment
  let world = ProgramEnvironment(
    environment: environment, streams: .standard(environment: environment), http: CurlSession.shared.send)
  exit(await MoviesProgram.run(Array(CommandLine.arguments.dropFirst()), in: world))
}

// Task threads block signals, so this one stays to take them.
while true { pause() }
