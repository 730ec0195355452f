import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesServices
@testable import MoviesTUI
@testable import TestSupport

/// The browser with its real effects and a real library, but no terminal.
final class Driver {
  let browser: Browser

  var state: BrowserState { browser.store.state }
  var screen: String { frame(of: state).lines.map(\.trimmed.text).joined(separator: "\n") + "\n" }

  /// It goes from Home to the wishlist, where most tests begin, unless it `staysOnHome`.
  init(
    _ box: Sandbox, size: TerminalSize = TerminalSize(columns: 120, rows: 30), staysOnHome: Bool = false,
    settings: Settings = Settings()
  )
    async throws
  {
    let host = { MovieSwiftCore.HTTPHost(http: CurlSession.shared.send, perSecond: 0, timing: box.timing) }
    let tmdb = TMDB(
      baseURL: box.tmdb.url, credential: try box.environment["MOVIES_TMDB_TOKEN"].map { try Credential($0) },
      host: host())
    let library = try Library(path: box.libraryPath)
    let clock = WallClock { [now = box.now] in now }
    var services = Services(
      library: library, store: LibraryStore(library: library, clock: clock), api: tmdb,
      posters: PosterCache(folder: nil, host: host()), settings: settings, clock: clock)
    services.random = { 0 }
    browser = try Browser(
      services: services, painter: Painter(environment: [:], colored: true), size: size, environment: box.environment)
    await wait { !$0.sidebar.counts.isEmpty }
    await settle()
    if !staysOnHome { try await press(":wishlist", Key.enter) }
  }

  /// Text is typed a character at a time.
  func press(_ keys: Any...) async throws {
    for key in keys {
      for key in (key as? String)?.map(Key.character) ?? [key as! Key] { try browser.store.dispatch(.pressed(key)) }
      await settle()
    }
  }

  func settle() async {
    await wait { state in
      state.jobs.isEmpty && state.page.content.answered == state.pageRequest
        && state.detail.phase(of: state.detailRequest) != .loading
        && state.formFacts.phase(of: state.formRequest) != .loading
        && state.page.remote.phase(of: state.remoteRequest) != .loading
    }
  }

  func wait(until holds: @escaping @Sendable (BrowserState) -> Bool) async {
    let (states, continuation) = AsyncStream.makeStream(of: BrowserState.self)
    let subscription = browser.store.watch(\.self) { continuation.yield($0) }
    for await state in states where holds(state) { break }
    subscription.cancel()
  }
}

extension BrowserState {
  /// The wishlist, before anything has loaded.
  static let blank = BrowserState(
    size: TerminalSize(columns: 80, rows: 24), today: CalendarDate("2026-03-15")!,
    pages: [Page(.list(ListInfo(.wishlist)))])
}
