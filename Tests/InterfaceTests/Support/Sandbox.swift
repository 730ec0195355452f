import FolderSync
import Foundation
import MovieSwiftCore
import MoviesCLI
import Platform
import Synchronization
import Testing

@testable import TerminalKit
@testable import TestSupport

/// A user's home in a temporary folder, with a fake TMDB of its own.
final class Sandbox: @unchecked Sendable {
  struct Output {
    var code: Int32 = 0
    var out = ""
    var err = ""

    var lines: [String] { out.split(separator: "\n").map(String.init) }
    var rows: [[String]] { lines.map { $0.components(separatedBy: "\t") } }
    var ids: [String] { rows.map { $0[0] } }
    var titles: [String] { rows.map { $0[1] } }
    var object: [String: Any] { (try? JSONSerialization.jsonObject(with: Data(out.utf8))) as? [String: Any] ?? [:] }
    var objects: [[String: Any]] { (try? JSONSerialization.jsonObject(with: Data(out.utf8))) as? [[String: Any]] ?? [] }
  }

  let home = NSTemporaryDirectory() + "movies-test-" + UUID().uuidString
  let tmdb: FakeTMDB
  var environment: [String: String]
  /// Noon, so that the day is the same in nearly every time zone.
  var now = Date(timeIntervalSince1970: 1_773_576_000)
  var timing = MovieSwiftCore.HTTPHost.Timing()
  var folderTiming = FolderService.Timing()

  var libraryPath: String { home + "/.local/share/movies/library.sqlite" }
  var postersPath: String { home + "/.cache/movies/posters" }

  init(token: String? = FakeTMDB.token, tmdb: FakeTMDB = FakeTMDB()) {
    signal(SIGPIPE, SIG_IGN)
    self.tmdb = tmdb
    environment = ["HOME": home, "MOVIES_TMDB_URL": tmdb.url, "MOVIES_TMDB_RATE": "0", "PAGER": "", "NO_COLOR": "1"]
    environment["MOVIES_TMDB_TOKEN"] = token
    environment["BROWSER"] = "false"
    environment["PATH"] = ProcessInfo.processInfo.environment["PATH"]
    // The tests run side by side, and a busy machine must not look like a silent server.
    (timing.firstTimeout, timing.budget, timing.firstBackOff) = (.seconds(300), .seconds(600), .milliseconds(1))
    (folderTiming.asked, folderTiming.unasked) = (.seconds(300), .seconds(300))
    try! FileManager.default.createDirectory(atPath: home, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: home) }

  /// Throws unless it is valid.
  func state() throws -> MoviesState {
    let state = try Library(path: libraryPath).loadState()
    try state.validate()
    return state.withoutCache
  }

  /// Runs the program in this process, in a pipe unless `columns` makes it a terminal.
  @discardableResult
  func run(_ arguments: [String], input: String = "", columns: Int? = nil, answers: [String] = []) async -> Output {
    let shared = Shared(Output())
    let answers = Shared(answers)
    let streams = Streams(
      write: { text in shared.change { $0.out += text } }, writeError: { text in shared.change { $0.err += text } },
      readAll: { _ in Array(input.utf8) }, ask: { _, _ in answers.change { $0.isEmpty ? nil : $0.removeFirst() } },
      readKey: { answers.change { $0.isEmpty ? nil : .character(Character($0.removeFirst())) } },
      inputIsTerminal: columns != nil, outputIsTerminal: columns != nil, errorIsTerminal: columns != nil,
      size: TerminalSize(columns: columns ?? 80, rows: 40))
    var world = ProgramEnvironment(environment: environment, streams: streams, http: CurlSession.shared.send)
    world.timing = timing
    world.folderTiming = folderTiming
    world.now = { [now] in now }
    let code = await MoviesProgram.run(arguments, in: world)
    shared.change { $0.code = code }
    return shared.value
  }

  @discardableResult
  func run(_ arguments: String...) async -> Output { await run(arguments) }

  /// Runs a command that must succeed.
  @discardableResult
  func ok(_ arguments: String..., sourceLocation: SourceLocation = #_sourceLocation) async -> Output {
    let output = await run(arguments)
    #expect(output.code == 0, "\(arguments): \(output.err)", sourceLocation: sourceLocation)
    return output
  }

  /// Runs a shell line in which `movies` is the built program.
  @discardableResult
  func shell(_ line: String) async -> Output {
    var environment = environment
    environment["PATH"] = Files.folder(of: builtProgram) + ":" + environment["PATH", default: ""]
    let name = home + "/output-" + UUID().uuidString
    let script = "cd '\(home)'; (\(line)\n) </dev/null >\(name).out 2>\(name).err"
    let code = await onThread { [environment] in Subprocess.run(["bash", "-c", script], environment: environment) }
    let text = { (ending: String) in
      String(decoding: FileManager.default.contents(atPath: name + ending) ?? Data(), as: UTF8.self)
    }
    return Output(code: code ?? -1, out: text(".out"), err: text(".err"))
  }

  /// Returns the file's path.
  @discardableResult
  func write(_ name: String, _ bytes: some Sequence<UInt8>) -> String {
    try! Files.makeFolder(Files.folder(of: "\(home)/\(name)"))
    try! Data(bytes).write(to: URL(filePath: "\(home)/\(name)"))
    return "\(home)/\(name)"
  }

  @discardableResult
  func write(_ name: String, _ text: String) -> String { write(name, text.utf8) }

  func read(_ name: String) throws -> String { try String(contentsOfFile: "\(home)/\(name)", encoding: .utf8) }
}

/// `MOVIES_PROGRAM` names another build to test, such as the release.
let builtProgram =
  ProcessInfo.processInfo.environment["MOVIES_PROGRAM"] ?? Files.folder(of: Files.resolvingLinks("/proc/self/exe"))
  + "/movies"

extension Reference {
  static func sandbox(url: String) -> Sandbox {
    let sandbox = Sandbox(token: "eyJ.stand.in")
    sandbox.environment["MOVIES_TMDB_URL"] = url
    return sandbox
  }
}
