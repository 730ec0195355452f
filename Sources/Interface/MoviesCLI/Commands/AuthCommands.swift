import CommandKit
import MovieSwiftCore
import Platform
import TerminalKit

extension MoviesCommand {
  static let authLogin: Self = Command(
    "auth login", "Check and store your TMDB token.",
    details:
      "Get a free read access token or API key at \(About.tokenPage). It is read from a hidden prompt, or from standard input. Then the films that are not matched yet are matched, as by `movies match`, but with no questions.",
    examples: ["auth login", "auth login < token.txt"]
  ) { _, session in
    let streams = session.world.streams
    if streams.inputIsTerminal { session.console.remark("Your token is at \(About.tokenPage).") }
    let typed =
      streams.inputIsTerminal
      ? streams.ask("Paste it here (it stays hidden): ", true)
      : String(decoding: try streams.readAll(1 << 16), as: UTF8.self)
    try await session.report(session.setup.logIn(with: typed ?? ""))
    session.remarkOnOverridingToken()
    if session.hasOverridingToken { session.pointToMatch() } else { await session.matchWaitingFilms() }
  }

  static let authStatus: Self = Command(
    "auth status", "Say whether you have a token that TMDB accepts.",
    details: "The exit code is 4 where you have none, or TMDB refuses it.",
    examples: ["auth status"]
  ) { call, session in
    guard let (credential, source) = try session.setup.credential() else {
      throw Problem(
        .unavailable, "You have no TMDB token.", About.tokenAdvice)
    }
    let isChecked = !call.has(.offline)
    if isChecked { try await session.setup.tmdb().checkCredential() }
    let sentence =
      isChecked ? "TMDB accepts the \(credential) in \(source)." : "The \(credential) in \(source) was not checked."
    try session.console.show(
      json: { JSON.object(["kind": credential.isKey ? "key" : "token", "source": source, "checked": isChecked]) },
      records: { [[credential.isKey ? "key" : "token", source, isChecked ? "accepted" : "unchecked"]] },
      page: { Layout.wrap(sentence, to: session.console.width) })
    session.pointToMatch()
  }

  static let authLogout: Self = Command("auth logout", "Remove the stored token.", examples: ["auth logout"]) {
    _, session in
    try session.report(session.setup.logOut())
    session.remarkOnOverridingToken()
  }
}

extension Session {
  fileprivate var hasOverridingToken: Bool { world.environment["MOVIES_TMDB_TOKEN"]?.nonBlank != nil }

  fileprivate func remarkOnOverridingToken() {
    if hasOverridingToken {
      console.remark("MOVIES_TMDB_TOKEN is set, and is used instead.")
    }
  }
}
