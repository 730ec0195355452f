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

  var libraryPath: String {
    get throws {
      // As from a script's unset variable. Falling back would change the wrong library.
      guard flags[.library] != "" else { throw UsageError("--library is empty.", "Give it a file, or leave it out.") }
      return try flags[.library] ?? locations.library()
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

  var progress: ProgressHandler { { [console] in console.showProgress($0, done: $1, of: $2) } }

  /// The token in the environment overrides the stored one.
  func credential() throws -> (value: Credential, source: String)? {
    if let text = world.environment["MOVIES_TMDB_TOKEN"]?.nonBlank {
      return (try Credential(text), "MOVIES_TMDB_TOKEN")
    }
    return try locations.token.read()?.nonBlank.map { (try Credential($0), locations.token.path ?? "") }
  }

  func tmdb(credential: Credential?) throws -> TMDB {
    var base = world.environment["MOVIES_TMDB_URL"]?.trimmed.nonEmpty ?? TMDB.defaultURL
    while base.hasSuffix("/") { base.removeLast() }
    guard base.hasPrefix("https://") || base.hasPrefix("http://") else {
      throw Problem(.badInput, "MOVIES_TMDB_URL is no web address.", "Unset it, or set it as in \(TMDB.defaultURL).")
    }
    guard let rate = world.environment["MOVIES_TMDB_RATE"]?.trimmed.nonEmpty.map({ Double($0) }) ?? TMDB.usualRate,
      rate == 0 || (0.01...1e6).contains(rate)
    else {
      throw Problem(
        .badInput, "MOVIES_TMDB_RATE is no rate.", "Set it to a number of requests a second, such as 40; 0 is no limit."
      )
    }
    var tmdb = TMDB(
      baseURL: base, credential: credential, host: HTTPHost(http: world.http, perSecond: rate, timing: world.timing))
    tmdb.isOffline = flags.has(.offline)
    if let log { tmdb.log = log }
    return tmdb
  }

  /// The command's own work is done, so a failure here is not its failure.
  func tidyUp() async {
    guard let services = opened.withLock({ $0 }) else { return }
    await shareChanges()
    try? await services.caching.renewOverdue()
    do {
      try await services.snapshots.takeIfDue()
    } catch {
      let problem = Problem(error)
      let advice = problem.detail == .damaged ? problem.nextStep : "Free some disk space, or run `movies doctor`."
      let cause = problem.detail == .unwritable ? "The disk is full, or can't be written." : problem.cause
      console.remark("Your change is saved, but no snapshot could be taken. \(cause) \(advice)", .warning)
    }
  }

  /// What can't go now waits, and `sync folder` and `doctor` say so.
  func shareChanges() async {
    guard let services = opened.withLock({ $0 }), await services.store.hasChanged else { return }
    try? await services.sharing.sendChanges()
  }

  /// Whether this run has changed the collection or a setting.
  func hasChangedAnything() async -> Bool {
    if hasReportedChange.load(ordering: .relaxed) { return true }
    return await opened.withLock { $0 }?.store.changedFilms != nil
  }

  func close() { opened.withLock { $0.take()?.library.close() } }

  private var log: (@Sendable (String) -> Void)? {
    guard flags.has(.verbose) else { return nil }
    return { [console] in console.remark([Line("· " + $0, .dim)]) }
  }

  /// Nil, with a warning, where the command can do without it.
  private func usable<Setting>(_ read: () throws -> Setting) throws -> Setting? {
    do {
      return try read()
    } catch  where !needsSettings {
      console.remark("\(Problem(error).description) Going on without it.", .warning)
      return nil
    }
  }

  private func open() throws -> Services {
    let settings = try usable { try Settings(file: locations.settings) } ?? Settings()
    let unasked = {
      TMDB(baseURL: TMDB.defaultURL, credential: nil, host: HTTPHost(http: self.world.http, perSecond: 0))
    }
    let tmdb = try usable { try self.tmdb(credential: credential()?.value) } ?? unasked()
    let library = try Library(path: libraryPath)
    let clock = WallClock(now: world.now)
    var services = Services(
      library: library, store: LibraryStore(library: library, clock: clock, log: log), api: tmdb,
      posters: PosterCache(
        folder: locations.posters, host: HTTPHost(http: world.http, perSecond: 0, timing: world.timing)),
      settings: settings, clock: clock)
    services.folderTiming = world.folderTiming
    if flags.has(.online) { services.policy.source = .tmdbOnly }
    services.notify = { [console] in
      console.notify($0, offlineByChoice: tmdb.isOffline, hasToken: tmdb.credential != nil)
    }
    try services.caching.dropExpired()
    return services
  }
}
