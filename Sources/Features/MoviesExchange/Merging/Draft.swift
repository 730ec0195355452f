import MovieSwiftCore
import Platform

/// The state while many changes are made to it. Its lists are indexed, so that each change takes constant time.
struct Draft {
  private struct Place {
    var entry: ListEntry
    let order: Order
  }

  /// Entries that were there come first, in their order; then new ones, in the export's.
  private enum Order: Comparable {
    case existing(Int)
    case new(Int)
  }

  var state: MoviesState
  var ids: IDSequence
  /// By hidden id, those that an export names and that are in the diary.
  var knownViewings: [String: (id: Viewing.ID, film: MovieID)] = [:]
  /// The same for those that the user removed here.
  var removedViewings: [String: Viewing.ID] = [:]
  private var lists: [ListID: [MovieID: Place]] = [:]

  init(_ state: MoviesState, ids: IDSequence) {
    self.state = state
    self.ids = ids
    for list in state.listIDs {
      let places = (state[list]?.entries ?? []).enumerated().map { Place(entry: $1, order: .existing($0)) }
      lists[list] = places.keyed(by: \.entry.movie)
    }
  }

  func entry(for film: MovieID, on list: ListID) -> ListEntry? { lists[list]?[film]?.entry }

  func lists(holding film: MovieID) -> [ListID] { state.listIDs.filter { lists[$0]?[film] != nil } }

  /// False for a list that the user deleted or made a smart one.
  func takesFilms(_ list: ListID) -> Bool {
    guard case .custom(let id) = list else { return true }
    return state.customLists[id].map { $0.query == nil } ?? false
  }

  /// Adds or changes an entry. A new one takes the place of the film `replacing`, if that is on the list.
  mutating func put(_ entry: ListEntry, on list: ListID, order: Int? = nil, replacing other: MovieID? = nil) {
    let kept = lists[list]?[entry.movie]?.order ?? other.flatMap { lists[list]?[$0]?.order }
    lists[list, default: [:]][entry.movie] = Place(entry: entry, order: kept ?? .new(order ?? .max))
  }

  mutating func remove(_ film: MovieID, from list: ListID) { lists[list]?[film] = nil }

  func finished() -> MoviesState {
    var state = state
    for (list, places) in lists {
      var contents = ListContents()
      contents.entries = places.values.sorted { ($0.order, $0.entry.movie) < ($1.order, $1.entry.movie) }.map(\.entry)
      contents.cover = state[list]?.cover.flatMap { places[$0] == nil ? nil : $0 }
      state[list] = contents
    }
    return state
  }
}
