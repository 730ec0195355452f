import AccountSync
import FolderSync
import MovieSwiftCore
import MoviesSources
import Platform

/// What a front end knows before any library is open: the environment, the network, the clock and the user's choices.
/// It opens the library, and holds the use cases that need none.
package struct Setup: Sendable {
  package var environment: [String: String]
  package var http: HTTPClient
  package var timing: HTTPHost.Timing = HTTPHost.Timing()
  package var folderTiming: FolderService.Timing = FolderService.Timing()
  package var now: @Sendable () -> Date = { Date() }
  /// It is nil for the usual library.
  package var chosenLibrary: String?
  package var isOffline: Bool = false
  package var log: (@Sendable (String) -> Void)?

  package init(environment: [String: String], http: @escaping HTTPClient) {
    self.environment = environment
    self.http = http
  }

  package var locations: Locations { Locations(environment: environment) }

  package func libraryPath() throws -> String { try chosenLibrary ?? locations.library() }

  /// Opens the library. With `onBadSetting`, a setting or a token that can't be used is reported there and left out,
  /// so that it never keeps the user from their own data.
  package func open(onBadSetting: ((Problem) -> Void)? = nil) throws -> Services {
    func usable<Setting>(_ read: () throws -> Setting) throws -> Setting? {
      do {
        return try read()
      } catch {
        guard let onBadSetting else { throw error }
        onBadSetting(Problem(error))
        return nil
      }
    }
    let settings = try usable(self.settings) ?? Settings()
    let unpaced = HTTPHost(http: http, perSecond: 0, timing: timing)
    let api = try usable { try tmdb() } ?? TMDB(baseURL: TMDB.defaultURL, credential: nil, host: unpaced)
    let library = try Library(path: libraryPath())
    let clock = WallClock(now: now)
    var posters = PosterCache(folder: locations.posters, host: unpaced)
    posters.ownPoster = { path in try? library.ownPoster(at: path) }
    var services = Services(
      library: library, store: LibraryStore(library: library, clock: clock, log: log), api: api,
      posters: posters, settings: settings, clock: clock)
    services.folderTiming = folderTiming
    services.locations = locations
    services.sourceNetwork = isOffline ? nil : SourceNetwork(http: http, timeout: timing.budget * 2, log: log)
    try services.caching.dropExpired()
    return services
  }
}

/// Settings.
extension Setup {
  package func settings() throws -> Settings { try Settings(file: locations.settings) }

  /// Returns the settings as they are afterwards, and whether they are any different.
  @discardableResult
  package func set(_ values: [(key: Settings.Key, value: String)]) throws -> (settings: Settings, isChanged: Bool) {
    let old = try settings()
    var new = old
    for (key, value) in values { try new.set(key, to: value) }
    try new.save(to: locations.settings)
    return (new, new != old)
  }
}

/// The token.
extension Setup {
  /// The token in the environment overrides the stored one.
  package func credential() throws -> (value: Credential, source: String)? {
    if let text = environment["MOVIES_TMDB_TOKEN"]?.nonBlank { return (try Credential(text), "MOVIES_TMDB_TOKEN") }
    return try locations.token.read()?.nonBlank.map { text in (try Credential(text), locations.token.path ?? "") }
  }

  /// A client with the user's token, or with another that is to be tried.
  package func tmdb(with other: Credential? = nil) throws -> TMDB {
    let credential = try other ?? credential()?.value
    var base = environment["MOVIES_TMDB_URL"]?.trimmed.nonEmpty ?? TMDB.defaultURL
    while base.hasSuffix("/") { base.removeLast() }
    guard base.hasPrefix("https://") || base.hasPrefix("http://") else {
      throw Problem(.badInput, "MOVIES_TMDB_URL is no web address.", "Unset it, or set it as in \(TMDB.defaultURL).")
    }
    let typedRate = environment["MOVIES_TMDB_RATE"]?.trimmed.nonEmpty
    guard let rate = typedRate == nil ? TMDB.usualRate : typedRate.flatMap(Double.init),
      rate == 0 || (0.01...1e6).contains(rate)
    else {
      throw Problem(
        .badInput, "MOVIES_TMDB_RATE is no rate.", "Set it to a number of requests a second, such as 40; 0 is no limit."
      )
    }
    var tmdb = TMDB(baseURL: base, credential: credential, host: HTTPHost(http: http, perSecond: rate, timing: timing))
    tmdb.isOffline = isOffline
    if let log { tmdb.log = log }
    return tmdb
  }

  /// Stores the token, if TMDB accepts it.
  package func logIn(with typed: String) async throws -> Change {
    let credential = try Credential(typed.removingByteOrderMark)
    try await tmdb(with: credential).checkCredential()
    try locations.token.write(credential.secret + "\n")
    return Change(isChanged: true, summary: "TMDB accepts your \(credential), and it is now stored")
  }

  package func logOut() throws -> Change {
    let wasThere = try locations.token.remove()
    return Change(isChanged: wasThere, summary: wasThere ? "Removed the stored token" : "No token was stored")
  }
}

/// The TMDB account.
extension Setup {
  package func login() throws -> Login? { try Login.stored(in: locations.login) }

  /// Waits until the user has approved at the address that `show` is given, and ends any earlier login.
  package func linkAccount(showing show: (String) throws -> Void) async throws -> Login {
    let flow = LoginFlow(try tmdb())
    let earlier = try? login()
    let login = try await flow.link(show: show)
    try login.save(to: locations.login)
    if let earlier { try? await flow.unlink(earlier) }
    return login
  }

  /// Where TMDB can't end the login, it is kept, unless the user is content to have it forgotten here only.
  package func unlinkAccount(orOnlyForget mayOnlyForget: Bool) async throws -> Change {
    var summary = "No TMDB account was linked"
    if let login = try? login() {
      do {
        try await LoginFlow(tmdb()).unlink(login)
        summary = "Unlinked \(login.username), here and at TMDB"
      } catch is Problem where mayOnlyForget {
        summary = "Forgot the login here. End it at TMDB, among your account's settings"
      }
    }
    return Change(isChanged: try locations.login.remove(), summary: summary)
  }
}
