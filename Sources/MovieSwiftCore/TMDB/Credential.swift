import Platform

/// A read access token or a v3 API key. TMDB takes each only in its own place, so the shape decides.
package struct Credential: Equatable, Sendable, CustomStringConvertible {
  package let secret: String

  package init(_ pasted: String) throws(Problem) {
    let text = pasted.trimmed
    secret = text.removingPrefix("Bearer ")?.trimmed ?? text
    guard (1...4096).contains(secret.utf8.count), secret.utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7f }) else {
      throw Problem(
        .badInput, "That is no TMDB token: a token is one word, with no spaces or line breaks.",
        "Copy the API read access token from \(About.tokenPage).")
    }
  }

  package var isKey: Bool { secret.count == 32 && secret.allSatisfy(\.isHexDigit) }

  /// The description gives only the kind, so that printing a credential by mistake gives nothing away.
  package var description: String { isKey ? "API key" : "read access token" }
}
