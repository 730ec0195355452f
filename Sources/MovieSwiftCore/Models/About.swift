/// The program's version, and the notices that it must show.
package enum About {
  package static let version: String = "1.2.0"
  /// TMDB's terms ask for these exact words.
  package static let tmdbNotice: String =
    "This product uses TMDB and the TMDB APIs but is not endorsed, certified, or otherwise approved by TMDB."
  /// Whoever shows where a film streams must name the source.
  package static let streamingCredit: String = "Streaming data by JustWatch."
  package static let logoPage: String = "https://www.themoviedb.org/about/logos-attribution"
  package static let tokenPage: String = "https://www.themoviedb.org/settings/api"
  package static let tokenAdvice: String = "Get a free one at \(tokenPage) and run `movies auth login`."
}
