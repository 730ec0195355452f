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

/// One side's films by TMDB id, in a form that the library and the account share.
struct SyncSide: Equatable, Sendable {
  /// Each set's films, in that side's order.
  var sets: [SyncedSet: [Int]] = [:]
  /// Each film's rating out of 10.
  var ratings: [Int: Double] = [:]
}

extension MoviesState {
  /// The lists chosen for syncing that still exist and are not smart lists.
  var syncedLists: [CustomList] { syncState.chosen.compactMap { customLists[$0] }.filter { $0.query == nil } }

  /// The library's side of a sync. Local films have no TMDB id, so they are left out.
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
