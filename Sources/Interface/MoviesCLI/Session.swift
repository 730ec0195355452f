import CommandKit
import FolderSync
import MovieSwiftCore
import MoviesCatalog
import MoviesServices
import Platform
import Synchronization
import TerminalKit

/// The outside world of one run of the program.
package struct ProgramEnvironment: Sendable {
  package var environment: [String: String]
  package var streams: Streams
  package var http: HTTPClient
  package var timing: HTTPHost.Timing = HTTPHost.Timing()
  package var folderTiming: FolderService.Timing = FolderService.Timing()
  package var now: @Sendable () -> Date = { Date() }

  package init(environment: [String: String], streams: Streams, http: @escaping HTTPClient) {
    self.environment = environment
    self.streams = streams
    self.http = http
  }
}

/// What a command works with. The library is opened only if the command asks for it.
final class Session: Sendable {
  let world: ProgramEnvironment
  let console: Console
  let flags: Invocation
  /// Whether the command has said, or tried to say, that it changed something.
  let hasReportedChange: Atomic<Bool> = Atomic(false)
  /// Whether the command has said how to match the films that are not matched yet.
  let hasAdvisedMatching: Atomic<Bool> = Atomic(false)
  private let needsSettings: Bool
  private let opened: Mutex<Services?> = Mutex(nil)

  /// A command that does not need its settings goes on without any that can't be used.
  init(world: ProgramEnvironment, flags: Invocation, json: Bool, needsSettings: Bool) {
    self.needsSettings = needsSettings
    self.world = world
    self.flags = flags
    console = Console(streams: world.streams, environment: world.environment, json: json, color: flags[.color])
  }

  var locations: Locations { Locations(environment: world.environment) }

  var setup: Setup {
    get throws {
      // A script's unset variable gives this. Falling back to the usual library would change the wrong one.
      guard flags[.library] != "" else { throw UsageError("--library is empty.", "Give it a file, or leave it out.") }
      var setup = Setup(environment: world.environment, http: world.http)
      (setup.timing, setup.folderTiming, setup.now) = (world.timing, world.folderTiming, world.now)
      setup.chosenLibrary = flags[.library]
      setup.isOffline = flags.has(.offline)
      if flags.has(.verbose) { setup.log = { [console] text in console.remark([Line("· " + text, .dim)]) } }
      return setup
    }
  }

  var library: Library { get throws { try services.library } }

  var services: Services {
    get throws {
      try opened.withLock { opened in
        let services = try opened ?? open()
        opened = services
        return services
      }
    }
  }

  var hasToken: Bool { get throws { try services.api.credential != nil } }

  var progress: ProgressHandler { { [console] in console.showProgress($0, done: $1, of: $2) } }

  /// The command's own work is done, so a failure here is not its failure.
  func tidyUp() async {
    guard let services = opened.withLock({ $0 }) else { return }
    do {
      try await services.finishWork()
    } catch {
      let problem = Problem(error)
      let advice = problem.detail == .damaged ? problem.nextStep : "Free some disk space, or run `movies doctor`."
      let cause = problem.detail == .unwritable ? "The disk is full, or can't be written." : problem.cause
      console.remark("Your change is saved, but no snapshot could be taken. \(cause) \(advice)", .warning)
    }
  }

  /// A command that failed may have saved some changes first.
  func shareChanges() async { await opened.withLock { $0 }?.shareChanges() }

  /// Whether this run has changed the collection or a setting.
  func hasChangedAnything() async -> Bool {
    if hasReportedChange.load(ordering: .relaxed) { return true }
    return await opened.withLock { $0 }?.store.changedFilms != nil
  }

  func close() { opened.withLock { $0.take()?.library.close() } }

  private func open() throws -> Services {
    let warn = { (problem: Problem) in self.console.remark("\(problem.description) Going on without it.", .warning) }
    var services = try setup.open(onBadSetting: needsSettings ? nil : warn)
    if flags.has(.online) { services.policy.source = .tmdbOnly }
    services.ask = TerminalQuestions(console: console, flags: flags).answer
    services.notify = { [console, api = services.api] notice in
      console.notify(notice, offlineByChoice: api.isOffline, hasToken: api.credential != nil)
    }
    return services
  }
}
