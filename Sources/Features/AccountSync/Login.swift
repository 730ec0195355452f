import MovieSwiftCore
import Platform

/// A user's login at TMDB. It is a secret, so it lives beside the token and never in the library.
package struct Login: Codable, Sendable {
  let session: String
  package let username: String

  package static func stored(in file: ConfigFile) throws -> Login? {
    guard let text = try file.read() else { return nil }
    guard let login = try? JSONDecoder().decode(Login.self, from: Data(text.utf8)) else {
      throw Problem(.failed, "The login in \(file.path ?? "") can't be read.", "Run `movies sync link` again.")
    }
    return login
  }

  package func save(to file: ConfigFile) throws { try file.write(String(json: self) + "\n") }
}

/// Links and unlinks an account, through TMDB's flow in which the user approves in a browser.
package struct LoginFlow: Sendable {
  private struct Token: Decodable { let requestToken: String }
  private struct Session: Decodable { let sessionId: String }

  private static let timeout: Duration = .seconds(600)

  private let tmdb: TMDB

  package init(_ tmdb: TMDB) { self.tmdb = tmdb }

  /// Passes `show` the address of the approval page, then polls until the user has approved.
  package func link(show: (String) throws -> Void) async throws -> Login {
    let token = (try await tmdb.get(Route("/authentication/token/new")) as Token).requestToken
    // A server that stands in for TMDB has its approval page at its own root.
    let root = String(tmdb.baseURL[..<(tmdb.baseURL.lastIndex(of: "/") ?? tmdb.baseURL.endIndex)])
    let site = tmdb.baseURL == TMDB.defaultURL ? "https://www.themoviedb.org" : root
    try show("\(site)/authenticate/\(token.percentEncoded())")
    let began = ContinuousClock.now
    while .now - began < Self.timeout {
      do {
        let session: Session = try await tmdb.send(
          "POST", Route("/authentication/session/new"), body: .object(["request_token": token]))
        return Login(session: session.sessionId, username: try await Account(tmdb, session: session.sessionId).username)
      } catch let problem as Problem where problem.detail == .refused(code: 17) || problem.detail == .refused(code: 41)
      {
        // These codes mean that the user has not approved yet.
        try await Task.sleep(for: min(.seconds(2), .milliseconds(200) + (.now - began) / 5))
      }
    }
    throw Problem(.unavailable, "The link was not approved within ten minutes.", "Run `movies sync link` again.")
  }

  /// Ends the login at TMDB. It is not an error if TMDB has already ended it.
  package func unlink(_ login: Login) async throws {
    do {
      let _: TMDBStatus = try await tmdb.send(
        "DELETE", Route("/authentication/session"), body: .object(["session_id": login.session]), session: login.session
      )
    } catch let problem as Problem where problem.kind == .notFound || problem.detail == .refused(code: 3) {}
  }
}
