import FolderSync
import MovieSwiftCore
import MoviesServices
import MoviesSources
import Platform
import ServerKit

/// Runs the web app on a socket, and does what follows its changes.
package final class AppServer: Sendable {
  package struct Options: Sendable {
    /// The port is the year of the first public screening.
    package static let usualPort: Int = 1895

    /// With no host it listens on loopback, or with `isForLAN` on every IPv4 address.
    package var host: String?
    package var port: Int = usualPort
    package var isForLAN: Bool = false
    package var proxy: BaseAddress?

    package init() {}
  }

  private static let sourcesPause: Duration = .seconds(180)
  private static let newsPause: Duration = .seconds(3_600)
  private static let folderPause: Duration = .seconds(5)
  /// A question is worked out anew with each look, under the write lock, so then it looks less often.
  private static let pauseAfterQuestion: Duration = .seconds(60)

  /// Where a device finds the app.
  package let address: BaseAddress
  /// Where the server itself listens. It differs from `address` behind a proxy.
  package let listening: BaseAddress
  /// Whether other machines can reach it directly, and so by plain http.
  package let isOpenToNetwork: Bool
  private let services: Services
  private let server: WebServer
  private let announcement: Int32
  private let changes: AsyncStream<Void>

  package init(services given: Services, options: Options) throws {
    let socket = try Self.socket(for: options)
    let isEverywhere = ["0.0.0.0", "::"].contains(socket.host)
    let lanHost = NetworkAddress.ofThisMachine.first(where: NetworkAddress.isPrivate)
    listening = BaseAddress(host: isEverywhere ? lanHost ?? "127.0.0.1" : socket.host, port: socket.port)
    address = options.proxy ?? listening
    isOpenToNetwork = !NetworkAddress.isLoopback(socket.host)

    var gate = Gate(proxy: options.proxy, servesPrivateNetworksOnly: options.isForLAN)
    let machine = NetworkAddress.hostName.lowercased()
    if isOpenToNetwork { gate.hostNames = [machine, machine + ".local"] }
    if let host = options.host { gate.hostNames.insert(host.lowercased()) }

    // Pages are read on a connection of their own, so that none waits while a write waits for another process.
    var services = given
    let reader = try Library(path: given.library.path)
    services.library = reader
    services.posters.ownPoster = { path in try? reader.ownPoster(at: path) }
    services.ask = { _ in nil }
    services.notify = { _ in }
    self.services = services

    let (changes, signal) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
    self.changes = changes
    let app = WebApp(services: services, gate: gate) { signal.yield() }
    announcement = try app.devices.announceServer(at: address.description)
    let limits = WebServer.Limits()
    let tooLarge = WebApp.secured(.error(413, "A request can be \(limits.bodyBytes >> 20) MB at most. Send less."))
    guard let server = WebServer(on: socket, limits: limits, tooLarge: tooLarge, handler: app.respond) else {
      throw Problem(.failed, "The web server could not start.", "Check that the system has threads and files to spare.")
    }
    self.server = server
  }

  /// Serves until `ending` returns, and then waits for the requests that are being answered. `warn` hears of what goes
  /// wrong in the background.
  package func run(until ending: () async -> Void, warn: @escaping @Sendable (String) -> Void) async {
    let chores = [
      Task(executorPreference: QueueExecutor(label: "after changes")) { await self.finishChanges(warn: warn) },
      Task(executorPreference: QueueExecutor(label: "shared folder")) { await self.followFolder(warn: warn) },
      Task(executorPreference: QueueExecutor(label: "sources")) { await self.followSources(warn: warn) },
      Task(executorPreference: QueueExecutor(label: "news")) { await self.followNews() },
    ]
    await ending()
    server.stop()
    close(announcement)
    for chore in chores { chore.cancel() }
    for chore in chores { await chore.value }
    services.library.close()
  }

  private static func socket(for options: Options) throws(Problem) -> ListeningSocket {
    if options.isForLAN, !NetworkAddress.ofThisMachine.contains(where: NetworkAddress.isPrivate) {
      throw Problem(.failed, "This machine is on no home network.", "Connect it to one, or leave out --lan.")
    }
    let host = options.host ?? (options.isForLAN ? "0.0.0.0" : "127.0.0.1")
    do {
      return try ListeningSocket(host: host, port: options.port)
    } catch {
      let advice =
        error.code == EADDRINUSE
        ? "If that is this app, `movies serve pair` adds a device. Otherwise choose another port with --listen."
        : "Give --listen one of this machine's addresses, and a port over 1023."
      throw Problem(.failed, "Could not listen on \(host):\(options.port): \(error.reason).", advice)
    }
  }

  /// This is done after the answer has gone, since the change is on the disk by then.
  private func finishChanges(warn: (String) -> Void) async {
    for await _ in changes {
      do {
        try await services.finishWork()
        try services.pictures.trim()
      } catch {
        if !Task.isCancelled {
          warn("Your change is saved, but the tidying after it failed. \(Problem(error).description)")
        }
      }
    }
  }

  /// Each fault is told once, until it has passed.
  private func followSources(warn: (String) -> Void) async {
    var lastFaults: [String] = []
    while !Task.isCancelled {
      // Another machine may have read the same plays already.
      _ = try? await services.sharing.sync(with: FolderService.Consent())
      let outcome = await Result.of { try await services.syncSourcesUnattended() }
      let update = try? outcome.get()
      let faults = (update?.report.problems ?? [outcome.problem].compactMap { $0 }).map(\.description)
      for fault in faults where !lastFaults.contains(fault) && !Task.isCancelled { warn(fault) }
      lastFaults = faults
      if update?.isChanged == true { try? await services.finishWork() }
      try? await Task.sleep(for: Self.sourcesPause)
    }
  }

  /// A check that fails is no news, and the next one makes up for it.
  private func followNews() async {
    while !Task.isCancelled {
      _ = try? await services.checkForNews { _, _, _ in }
      try? await Task.sleep(for: Self.newsPause)
    }
  }

  private func followFolder(warn: (String) -> Void) async {
    var lastCaution: String?
    while !Task.isCancelled {
      let outcome = await Result.of { try await services.sharing.sync(with: FolderService.Consent()) }
      let report = try? outcome.get()
      let caution = report?.caution ?? outcome.problem?.description
      if let caution, caution != lastCaution, !Task.isCancelled { warn(caution) }
      lastCaution = caution
      try? await Task.sleep(for: report?.question == nil ? Self.folderPause : Self.pauseAfterQuestion)
    }
  }
}
