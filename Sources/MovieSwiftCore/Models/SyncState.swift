import Platform

/// What the user chose to sync, and what the last sync saw. It is in the library, so that undo takes it back with
/// the films that it speaks of.
package struct SyncState: Codable, Equatable, Sendable {
  package struct Base: Codable, Equatable, Sendable {
    /// A rating here in half stars, and at TMDB from 0.5 to 10. They differ where TMDB's is finer.
    package struct Ratings: Codable, Equatable, Sendable {
      package var here: Int?
      package var there: Double?

      package init(here: Int? = nil, there: Double? = nil) {
        self.here = here
        self.there = there
      }
    }

    package let account: Int
    /// TMDB's ids, sorted, by the id of the list here.
    package var members: [String: [Int]]
    package var remoteLists: [String: Int]
    package var ratings: [Int: Ratings]
    /// Films that TMDB no longer has. They are neither sent nor missed.
    package var unknown: [Int]
    /// Removals that a sync set out to send and may have sent, by list as in `members`, or under `ratingsKey`.
    package var removing: [String: [Int]]?

    package static let ratingsKey: String = "ratings"

    package init(
      account: Int, members: [String: [Int]] = [:], remoteLists: [String: Int] = [:], ratings: [Int: Ratings] = [:],
      unknown: [Int] = [], removing: [String: [Int]]? = nil
    ) {
      self.account = account
      self.members = members
      self.remoteLists = remoteLists
      self.ratings = ratings
      self.unknown = unknown
      self.removing = removing
    }

    package mutating func noteRemovals(_ films: [String: [Int]]) {
      let noted = (removing ?? [:]).merging(films, uniquingKeysWith: +)
      removing = noted.mapValues { Set($0).sorted() }.nonEmpty
    }
  }

  /// The state holds one, under this key.
  package static let key: String = "tmdb"

  package var chosen: [CustomList.ID] = []
  package var base: Base?
}
