import MovieSwiftCore
import MoviesReaders
import Platform

/// What one sync of the followed sources brought or would bring, and which of them failed.
package struct SourcesReport: Sendable {
  package struct Outcome: Sendable {
    package let source: FollowedSource
    /// Why the source could not be read. Nothing of it was taken then.
    package internal(set) var problem: Problem?
    /// Whether it was left out, since it needs the network and that is not to be used.
    package internal(set) var isLeftOut: Bool = false
    /// The lines that wait until they are mended.
    package internal(set) var heldBack: [SkippedRow] = []
  }

  package internal(set) var outcomes: [Outcome] = []
  /// The one step for undo, or nil if nothing was new.
  package internal(set) var patch: Patch?
  /// What changed, as in "3 viewings added".
  package internal(set) var changes: [String] = []
  package internal(set) var conflicts: [(film: Film, words: String)] = []
  package internal(set) var warnings: [String] = []

  package var problems: [Problem] { outcomes.compactMap(\.problem) }
}
