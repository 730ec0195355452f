import MovieSwiftCore
import MoviesReaders

/// Where each row of an export went.
package struct ImportReport: Sendable {
  package var matched: Int = 0
  package var unmatched: Int = 0
  /// Of the unmatched, those that TMDB could not be asked about.
  package var notAsked: Int = 0
  /// The films that the rows come to, and how many of them are local ones.
  package var films: Int = 0
  package var localFilms: Int = 0
  /// The films that rows were matched to on weak evidence.
  package var unconfirmed: Int = 0
  package var skipped: [SkippedRow] = []
  package var conflicts: [(film: Film, words: String)] = []
  /// The conflicts that went the export's way, since the user preferred that.
  package var settled: [(film: Film, words: String)] = []
  package var warnings: [String] = []
  /// What changed, as in "3 viewings added".
  package var changes: [String] = []
  /// How many removals wait for the user's word.
  package var held: Int = 0
  /// What those come to, as in "334 ratings removed".
  package var heldChanges: [String] = []
  package var isChanged: Bool = false

  package var rows: Int { matched + unmatched + skipped.count }
}
