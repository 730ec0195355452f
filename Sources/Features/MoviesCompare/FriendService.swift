import MovieSwiftCore
import MoviesCatalog
import MoviesMatching
import MoviesReaders
import Platform

/// How much is kept of one friend.
package struct FriendSummary: Equatable, Sendable {
  package let name: String
  package let renewed: CalendarDate
  package let films: Int
  package let seen: Int
  package let rated: Int
  package let wanted: Int
  /// How many of the films are known only by their titles.
  package let unmatched: Int

  init(_ friend: Friend) {
    name = friend.name
    renewed = friend.renewed
    films = friend.opinions.count
    seen = friend.opinions.count(where: \.hasSeen)
    rated = friend.opinions.count { $0.rating != nil }
    wanted = friend.opinions.count(where: \.isWished)
    unmatched = friend.opinions.count { $0.tmdbID == nil }
  }

  package var words: String { "\(seen.grouped) seen, \(rated.grouped) rated and \(wanted.grouped) wanted" }
}

extension FriendSummary: JSONConvertible {
  package var json: JSON {
    .object([
      "name": name, "renewed": renewed, "films": films, "seen": seen, "rated": rated, "wanted": wanted,
      "unmatched": unmatched,
    ])
  }
}

/// Keeps friends' exports under their names, apart from all that is the user's own.
package struct FriendService: Sendable {
  private let library: Library
  private let store: LibraryStore
  private let clock: WallClock
  private let matcher: ClueMatcher

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.library = library
    self.store = store
    clock = tmdb.clock
    matcher = ClueMatcher(tmdb: tmdb, library: library, details: details)
  }

  package func all() throws -> [FriendSummary] { try library.friends().map(FriendSummary.init) }

  /// Refuses a name that could be taken for a path where a command takes either.
  package static func check(name: String) throws(Problem) {
    guard name.nonBlank == nil || name.trimmed == "-" || name.contains("/") else { return }
    throw Problem(
      .badInput, "“\(name)” can't be a friend's name.", "Give the name first, as in `movies friend add Sam sam.zip`.")
  }

  /// Keeps what the export says, in the place of any earlier one of that friend.
  package func add(_ reading: Reading, named name: String, progress: ProgressHandler) async throws -> (
    change: Change, friend: FriendSummary, warnings: [String]
  ) {
    try Self.check(name: name)
    let old = try library.findFriend(named: name)
    let (opinions, warnings) = try await FriendReader(library: library, matcher: matcher)
      .opinions(in: reading, after: old?.opinions ?? [], progress: progress)
    guard !opinions.isEmpty else {
      let cause = "\(reading.name) has no film that is seen, rated, liked or wanted, so nothing was changed."
      throw Problem(
        .badInput, ([cause] + warnings).joined(separator: " "),
        "Give their whole export, or add --list seen or --list wishlist.")
    }
    let friend = Friend(name: old?.name ?? name.trimmed, renewed: clock.today, opinions: opinions)
    let summary = FriendSummary(friend)
    let words =
      old.map { "Renewed \(friend.name)'s films: \(summary.words). They were \(FriendSummary($0).words)" }
      ?? "Kept \(friend.name)'s films: \(summary.words)"
    let change = try await store.commit(
      [.keepFriend(friend)], words, unchanged: "\(friend.name)'s films are as they were: \(summary.words)")
    return (change, summary, warnings)
  }

  package func remove(named name: String) async throws -> Change {
    let friend = try library.friend(named: name)
    return try await store.commit([.removeFriend(named: friend.name)], "Removed \(friend.name)'s films")
  }
}
