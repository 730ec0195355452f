import Platform

/// What a row says to identify a film.
package struct FilmClue: Codable, Hashable, Sendable {
  package var title: String
  package var year: Int?
  package var originalTitle: String?
  package var directors: [String]?
  package var imdbID: String?
  package var tmdbID: Int?
  /// The film's page at the source. Two addresses are two films.
  package var address: String?
  package var trust: Trust?

  package enum Trust: String, Codable, Sendable {
    /// The source may mean a series, and TMDB's answer for the id decides.
    case maybeTelevision
    /// No title match is safe: the source itself no longer knows the film, or it was a local one.
    case neverMatch
    /// The id is from this program's own export, and needs no checking.
    case ownID
  }

  package init(title: String, year: Int? = nil) {
    self.title = title
    self.year = year
  }
}
