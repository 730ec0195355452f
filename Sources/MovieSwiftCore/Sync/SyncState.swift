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

/// What the user chose to sync, and what the last sync saw. It is in the library, so that undo takes it back with
/// the films that it speaks of.
package struct SyncState: Codable, Equatable, Sendable {
  struct Base: Codable, Equatable {
    /// Here in half stars, and there from 0.5 to 10. They differ where TMDB's is finer.
    struct Ratings: Codable, Equatable {
      var here: Int?
      var there: Double?
    }

    let account: Int
    /// TMDB's ids, sorted, by the id of the list here.
    var members: [String: [Int]] = [:]
    var remoteLists: [String: Int] = [:]
    var ratings: [Int: Ratings] = [:]
    /// Films that TMDB no longer has. They are neither sent nor missed.
    var unknown: [Int] = []
    /// Removals that a sync set out to send and may have sent, by list as in `members`, or under `ratingsKey`.
    var removing: [String: [Int]]?

    static let ratingsKey: String = "ratings"
  }

  /// The state holds one, under this key.
  static let key: String = "tmdb"

  var chosen: [CustomList.ID] = []
  var base: Base?
}

/// One side's films, in the terms that both share.
struct SyncSide: Equatable, Sendable {
  /// In their order on that side.
  var sets: [SyncedSet: [Int]] = [:]
  /// Of 10.
  var ratings: [Int: Double] = [:]
  /// What was read but does not add up, so that a film's absence from it proves nothing.
  var partialSets: Set<SyncedSet> = []
  var hasPartialRatings: Bool = false
}

extension MoviesState {
  /// Nothing is stored until there is something to store.
  var syncState: SyncState {
    get { sync[SyncState.key] ?? SyncState() }
    set { sync[SyncState.key] = newValue == SyncState() ? nil : newValue }
  }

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

extension SyncState.Base {
  mutating func noteRemovals(among edits: [SyncMerge.Edit]) {
    var noted = removing ?? [:]
    for edit in edits where edit.isRemoval {
      let key = if case .remove(_, let set) = edit { set.listID.description } else { Self.ratingsKey }
      noted[key, default: []].append(edit.film)
    }
    removing = noted.mapValues { Set($0).sorted() }.nonEmpty
  }
}

extension MoviesState {
  /// After an undo has brought back an earlier base. What was removed at TMDB since then must not be removed twice,
  /// for by now it may have been added again there.
  mutating func forgetRemovals(sentBy later: SyncState.Base) {
    guard var base = syncState.base, base.account == later.account else { return }
    for (list, films) in base.members {
      guard let stayed = later.members[list], let here = ListID(list).flatMap({ self[$0] }) else { continue }
      base.members[list] = films.filter(Set(stayed + here.movies.compactMap(\.tmdbID)).contains)
    }
    base.ratings = base.ratings.filter { later.ratings[$0.key] != nil || records[.tmdb($0.key)]?.rating != nil }
    syncState.base = base
  }
}

let syncReducer: Reducer<[String: SyncState], MoviesAction> = Reducer { action in
  switch action.ownKind {
  case .chooseForSync(let list, let isChosen):
    return [
      .row(SyncState.key) { row in
        var state = row ?? SyncState()
        state.chosen = isChosen ? (state.chosen + [list]).uniqued() : state.chosen.filter { $0 != list }
        // Chosen again later, it starts over with a sync that only adds.
        if !isChosen { state.base?.members[list.uuidString] = nil }
        row = state == SyncState() ? nil : state
      }
    ]
  case .setSyncState(let state): return [.row(SyncState.key) { $0 = state }]
  case .noteRemovals(let edits): return [.row(SyncState.key) { $0?.base?.noteRemovals(among: edits) }]
  default: return []
  }
}

/// What a sync's plan was made from. If the library no longer is so, the plan's account of it would be false.
package struct SyncCheck: Sendable {
  let side: SyncSide
  let state: SyncState

  func require(of now: MoviesState) throws(Problem) {
    guard now.syncSide == side, now.syncState == state else {
      throw Problem(
        .failed, "The collection changed during the sync, so its part here was not made.",
        "Run `movies sync` again to finish it.")
    }
  }
}
