import Platform

/// A film as one source last gave it, and the film here that it was taken to be.
package struct ImportedFilm: Codable, Equatable, Sendable {
  enum Link: String, Codable {
    case byID, byTitle
    /// The user said so.
    case answered
    case unmatched
    /// TMDB could not be asked.
    case notAsked
  }

  /// The source of a film that the user made by hand and then linked, so that the link can be corrected.
  static let handMade: String = "by-hand"

  let source: String
  var clue: FilmClue
  var film: MovieID
  var link: Link
  var facts: [Fact] = []
  /// The local film that it was until it was linked.
  var formerID: MovieID?
}

/// One account at one service, as its last export was.
package struct ImportSource: Codable, Equatable, Sendable {
  struct List: Codable, Equatable {
    let id: CustomList.ID
    var name: String
    var description: String?
    var order: [MovieID] = []
  }

  let service: String
  /// Of a plain file, which has nothing else to be known by.
  var name: String?
  /// Where its exports tell one account from another.
  var account: String?
  /// Of the newest export, where its name said when it was made.
  var stamp: String?
  /// Of the last few exports, in the order of importing, so that importing one again does nothing.
  var fingerprints: [String] = []
  /// By the source's key.
  var lists: [String: List] = [:]
}

extension ImportedFilm {
  func says(_ fact: Fact) -> Bool {
    facts.contains(where: fact.isSame)
  }
}
