import MovieSwiftCore
import Platform

/// A set of films that both sides hold.
package enum SyncedSet: Hashable, Sendable {
  case watchlist, favourites
  case list(CustomList.ID)

  var listID: ListID {
    switch self {
    case .watchlist: .builtIn(.wishlist)
    case .favourites: .builtIn(.liked)
    case .list(let id): .custom(id)
    }
  }
}

/// One side's films, in the terms that both share.
struct SyncSide: Equatable, Sendable {
  /// In their order on that side.
  var sets: [SyncedSet: [Int]] = [:]
  /// Of 10.
  var ratings: [Int: Double] = [:]
}

extension MoviesState {
  /// The chosen lists that still exist and have films of their own.
  var syncedLists: [CustomList] { syncState.chosen.compactMap { customLists[$0] }.filter { $0.query == nil } }

  /// Local films have no id there, so they stay out.
  var syncSide: SyncSide {
    var side = SyncSide()
    for set in [.watchlist, .favourites] + syncedLists.map({ SyncedSet.list($0.id) }) {
      side.sets[set] = self[set.listID]?.movies.compactMap(\.tmdbID)
    }
    for (id, record) in records {
      if let number = id.tmdbID { side.ratings[number] = record.rating.map { Double($0.halves) } }
    }
    return side
  }
}
