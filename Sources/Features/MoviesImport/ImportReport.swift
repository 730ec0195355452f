import MovieSwiftCore
import MoviesReaders

/// Where each row of an export went.
package struct ImportReport: Sendable {
  package var matched: Int = 0
  package var unmatched: Int = 0
  /// How many of the unmatched rows TMDB could not be asked about.
  package var notAsked: Int = 0
  /// How many distinct films the rows name.
  package var films: Int = 0
  package var localFilms: Int = 0
  /// How many of the local films TMDB could not be asked about.
  package var filmsNotAsked: Int = 0
  /// How many films were matched on weak evidence.
  package var unconfirmed: Int = 0
  package var skipped: [SkippedRow] = []
  package var conflicts: [(film: Film, words: String)] = []
  /// The conflicts that went the export's way, since the user preferred that.
  package var settled: [(film: Film, words: String)] = []
  package var warnings: [String] = []
  /// What changed, as in "3 viewings added".
  package var changes: [String] = []
  /// How many removals wait for the user's approval.
  package var held: Int = 0
  /// The held removals in words, as in "334 ratings removed".
  package var heldChanges: [String] = []
  package var isChanged: Bool = false

  package var rows: Int { matched + unmatched + skipped.count }
}
