import Platform

/// The ids that an action may give out, reserved beforehand so that the reducer stays pure.
package struct FreshIDs: Sendable {
  var viewings: Range<Int>
  var films: Range<Int>

  /// For a trial run, which counts how many a real one needs.
  static let unlimited: FreshIDs = FreshIDs(viewings: 1 << 50..<1 << 51, films: 1 << 50..<1 << 51)

  /// Reserves as many as a trial run used.
  init(asUsedBy trial: FreshIDs, from library: Library) throws {
    viewings = try library.reserveIDs(trial.viewings.lowerBound - Self.unlimited.viewings.lowerBound, for: .viewing)
    films = try library.reserveIDs(trial.films.lowerBound - Self.unlimited.films.lowerBound, for: .localFilm)
  }

  init(viewings: Range<Int>, films: Range<Int>) {
    self.viewings = viewings
    self.films = films
  }

  mutating func next(_ kind: WritableKeyPath<FreshIDs, Range<Int>>) throws(Problem) -> Int {
    guard let id = self[keyPath: kind].popFirst() else { throw .overtaken }
    return id
  }
}

/// The state while many changes are made to it. Its lists are indexed, so that each change takes constant time.
struct Draft {
  private struct Place {
    var entry: ListEntry
    /// Entries that were there come first, in their order; then new ones, in the export's.
    let order: (Int, Int)
  }

  var state: MoviesState
  var ids: FreshIDs
  private var lists: [ListID: [MovieID: Place]] = [:]

  init(_ state: MoviesState, ids: FreshIDs) {
    self.state = state
    self.ids = ids
    for list in state.listIDs {
      lists[list] = Dictionary(
        (state[list]?.entries ?? []).enumerated().map { ($1.movie, Place(entry: $1, order: (0, $0))) }
      ) { $1 }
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
    lists[list, default: [:]][entry.movie] = Place(entry: entry, order: kept ?? (1, order ?? .max))
  }

  mutating func remove(_ film: MovieID, from list: ListID) { lists[list]?[film] = nil }

  func finished() -> MoviesState {
    var state = state
    for (list, places) in lists {
      var contents = ListContents()
      contents.entries = places.values.sorted {
        $0.order == $1.order ? $0.entry.movie < $1.entry.movie : $0.order < $1.order
      }.map(\.entry)
      contents.cover = state[list]?.cover.flatMap { places[$0] == nil ? nil : $0 }
      state[list] = contents
    }
    return state
  }
}

extension Problem {
  static let overtaken: Problem = Problem(
    .failed, "The collection changed meanwhile.", "Try again.", detail: .overtaken)
}
