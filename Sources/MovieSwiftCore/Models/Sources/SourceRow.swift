import Platform

/// What a source says of one film. It has this shape from the reader to the plan, whichever program wrote it.
package struct SourceRow: Sendable {
  /// Where in the input a row stood.
  package struct Place: Equatable, Sendable {
    package let file: String
    package let line: Int

    package init(file: String, line: Int) {
      self.file = file
      self.line = line
    }
  }

  /// Who wrote the row.
  package enum Author: Sendable {
    case others
    /// This program exported it, so it may only repeat what the collection holds or once held.
    case thisProgram
  }

  /// A reader gives one place. The rows about one film are then gathered into one row, which has all their places.
  package var places: [Place]
  package var service: String
  package var clue: FilmClue
  package var claims: [Claim]
  package var author: Author = .others
  /// This is set for a local film from this program's own export.
  package var localFilm: ExportedLocalFilm?
  /// Whether it is a film only if TMDB has one of just that title.
  package var mayBeEpisode: Bool = false
  /// How long all the sittings of its viewing took, where the source counts them.
  package var minutesWatched: Double?
  /// The ratings that the film's other rows give, besides the one among the claims.
  package var otherRatings: [Rating] = []
  /// For each of its texts that has markup, that text with the markup dropped, as earlier releases stored it.
  package var strippedTexts: [String: String] = [:]
  /// The key of the remembered row that this one continues, where its reader has found that already.
  package var continuedKey: String?
  /// The server's count of plays, if it is to be remembered.
  package var playCount: PlayCount?
  /// The earlier claims that the source takes back.
  package var withdrawn: [Claim.Slot] = []

  package init(at place: Place, service: String, clue: FilmClue, claims: [Claim] = []) {
    places = [place]
    self.service = service
    self.clue = clue
    self.claims = claims
  }

  /// Returns the text as earlier releases read it, without its markup.
  package func stripped(_ text: String) -> String {
    strippedTexts.sorted { ($0.key.utf8.count, $0.key) > ($1.key.utf8.count, $1.key) }.reduce(text) { text, pair in
      text.replacing(pair.key, with: pair.value)
    }
  }
}

/// What this program's own export says of a local film, beyond its name.
package struct ExportedLocalFilm: Sendable {
  package let hiddenID: String?
  /// Whether the user called it their own, so that it must not be linked to TMDB unasked.
  package let isUsersOwn: Bool

  package init(hiddenID: String?, isUsersOwn: Bool) {
    self.hiddenID = hiddenID.flatMap { $0.isHiddenID ? $0 : nil }
    self.isUsersOwn = isUsersOwn
  }
}
