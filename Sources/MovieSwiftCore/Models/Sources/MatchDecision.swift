import Platform

/// Which film a source's row was taken to be, how surely, and on whose word.
package struct MatchDecision: Codable, Equatable, Sendable {
  /// The raw values are stored.
  package enum Basis: String, Codable, Sendable {
    case byID, byTitle
    /// The user said so.
    case answered
    /// TMDB had no clear match. `match` may link the film if one turns up.
    case unmatched
    /// TMDB could not be asked. `match` may link the film once it can.
    case notAsked
    /// It is a local film that the user called their own. Nothing links it unasked.
    case usersOwn

    package var waitsForTMDB: Bool { self == .unmatched || self == .notAsked }
  }

  private enum CodingKeys: String, CodingKey {
    case source, clue, film, formerID, doubt
    case basis = "link"
  }

  /// The id of the row's source.
  package let source: String
  package var clue: FilmClue
  package var film: MovieID
  package var basis: Basis
  /// This is set while the match is unconfirmed. An index in `Schema` depends on the property's name.
  package var doubt: MatchDoubt?
  /// The local film that the row was until it was linked.
  package var formerID: MovieID?

  package init(source: String, clue: FilmClue, film: MovieID, basis: Basis, doubt: MatchDoubt? = nil) {
    self.source = source
    self.clue = clue
    self.film = film
    self.basis = basis
    self.doubt = doubt
  }
}

/// Names one row of one source. A row's match decision and its provenance are both stored under its key.
package enum RowKey {
  /// The source of the files on a machine's disks.
  package static let scanSource: String = "scan"
  /// The source of a film that the user typed in. It has a row once it waits for TMDB or has been linked.
  package static let typedSource: String = "by-hand"

  package static func key(_ name: String, in source: String) -> String { source + "|" + name }

  package static func scanned(copy uid: String) -> String { key(uid, in: scanSource) }

  /// `film` is a `MovieID` in a library, and a `FilmKey` in a shared folder.
  package static func typed(_ film: some CustomStringConvertible) -> String { key(film.description, in: typedSource) }

  /// Returns the film in a key that `typed` made, or nil for any other key.
  package static func typedFilm<Name: LosslessStringConvertible>(in key: String, as: Name.Type) -> Name? {
    key.removingPrefix(typedSource + "|").flatMap(Name.init)
  }
}
