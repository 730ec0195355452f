import Platform

/// A film as one source last gave it, and the film here that it was taken to be.
package struct ImportedFilm: Codable, Equatable, Sendable {
  package enum Link: String, Codable, Sendable {
    case byID, byTitle
    /// The user said so.
    case answered
    case unmatched
    /// TMDB could not be asked.
    case notAsked
  }

  /// The source of a film that the user made by hand and then linked, so that the link can be corrected.
  package static let handMade: String = "by-hand"
  /// Its key is this and the film's id.
  package static let handMadePrefix: String = handMade + "|"

  package let source: String
  package var clue: FilmClue
  package var film: MovieID
  package var link: Link
  package var facts: [Fact] = []
  /// The local film that it was until it was linked.
  package var formerID: MovieID?
  /// Set while the match is unconfirmed. An index in `Schema` knows it by this name.
  package var doubt: MatchDoubt?
  /// Never empty.
  package var disputes: [Dispute]?
  /// Never empty.
  package var copies: [ImportedCopy]?

  package init(source: String, clue: FilmClue, film: MovieID, link: Link) {
    self.source = source
    self.clue = clue
    self.film = film
    self.link = link
  }
}

/// One account at one service, as its last export was.
package struct ImportSource: Codable, Equatable, Sendable {
  package struct List: Codable, Equatable, Sendable {
    package var id: CustomList.ID
    package var name: String
    package var description: String?
    package var order: [MovieID]

    package init(id: CustomList.ID, name: String, description: String?, order: [MovieID] = []) {
      self.id = id
      self.name = name
      self.description = description
      self.order = order
    }
  }

  package let service: String
  /// Of a plain file, which has nothing else to be known by.
  package var name: String?
  /// Where its exports tell one account from another.
  package var account: String?
  /// Of the newest export, where its name said when it was made.
  package var stamp: String?
  /// Of the last few exports, in the order of importing, so that importing one again does nothing.
  package var fingerprints: [String] = []
  /// The fingerprint of the newest export, if some of its removals were held back.
  package var held: String?
  /// By the source's key.
  package var lists: [String: List] = [:]

  package init(service: String, name: String?) {
    self.service = service
    self.name = name
  }
}
