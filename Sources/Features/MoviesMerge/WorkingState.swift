import MovieSwiftCore
import Platform

/// The state while many changes are made to it. It is indexed, so that each change takes constant time.
///
/// Of the large kinds of data, the state need hold only the rows of the films that are changed.
package struct WorkingState {
  private struct OrderedEntry {
    var entry: ListEntry
    let order: Order
  }

  /// Existing entries come first, in their own order. New entries follow, in the source's order.
  private enum Order: Comparable {
    case existing(Int)
    case new(Int)
  }

  /// The list entries in this state are out of date. `finished()` returns a state that has the current ones.
  package var state: MoviesState
  package var ids: IDSequence
  private var places: [ListID: [MovieID: OrderedEntry]] = [:]
  private var changedLists: Set<ListID> = []
  private var customLists: [MovieID: Set<CustomList.ID>] = [:]
  private var rowKeys: [MovieID: [String]] = [:]
  private var copyIDs: [MovieID: [Copy.ID]] = [:]
  private var copyIDsByHiddenID: [String: Copy.ID] = [:]

  package init(_ state: MoviesState, ids: IDSequence) {
    self.state = state
    self.ids = ids
    for list in state.listIDs {
      let entries = state[list]?.entries ?? []
      places[list] = entries.enumerated().map { OrderedEntry(entry: $1, order: .existing($0)) }.keyed(by: \.entry.movie)
      guard case .custom(let id) = list else { continue }
      for entry in entries { customLists[entry.movie, default: []].insert(id) }
    }
    for (key, decision) in state.matchDecisions { rowKeys[decision.film, default: []].append(key) }
    rowKeys = rowKeys.mapValues { keys in keys.count > 1 ? keys.sorted() : keys }
    for copy in state.copies.values.sorted(on: \.id) { index(copy) }
  }

  package mutating func reserveRoom(forRows count: Int) {
    state.records.reserveCapacity(state.records.count + count)
    state.matchDecisions.reserveCapacity(state.matchDecisions.count + count)
    state.provenance.reserveCapacity(state.provenance.count + count)
    rowKeys.reserveCapacity(rowKeys.count + count)
  }

  package func finished() -> MoviesState {
    var state = state
    for list in changedLists {
      let places = places[list] ?? [:]
      var contents = ListContents()
      contents.entries = places.values.sorted { first, second in
        first.order == second.order ? first.entry.movie < second.entry.movie : first.order < second.order
      }.map(\.entry)
      contents.cover = state[list]?.cover.flatMap { places[$0] == nil ? nil : $0 }
      state[list] = contents
    }
    return state
  }
}

/// Reads and changes the entries of lists.
extension WorkingState {
  func entry(for film: MovieID, on list: ListID) -> ListEntry? { places[list]?[film]?.entry }

  func lists(holding film: MovieID) -> [ListID] {
    let builtIn = BuiltInList.allCases.map(ListID.builtIn).filter { entry(for: film, on: $0) != nil }
    return builtIn + customLists[film, default: []].sorted().map(ListID.custom)
  }

  /// Whether films can be added to the list. They can't if the user deleted it or made it a smart list.
  func takesFilms(_ list: ListID) -> Bool {
    guard case .custom(let id) = list else { return true }
    return state.customLists[id].map { $0.query == nil } ?? false
  }

  /// Adds or changes an entry. A new one takes the place of the film `replacing`, if that is on the list.
  mutating func put(_ entry: ListEntry, on list: ListID, order: Int? = nil, replacing other: MovieID? = nil) {
    let old = places[list]?[entry.movie]
    guard old?.entry != entry else { return }
    let kept = old?.order ?? other.flatMap { places[list]?[$0]?.order }
    places[list, default: [:]][entry.movie] = OrderedEntry(entry: entry, order: kept ?? .new(order ?? .max))
    changedLists.insert(list)
    if case .custom(let id) = list { customLists[entry.movie, default: []].insert(id) }
  }

  mutating func remove(_ film: MovieID, from list: ListID) {
    places[list]?[film] = nil
    changedLists.insert(list)
    if case .custom(let id) = list { customLists[film]?.remove(id) }
  }

  mutating func markSeen(_ film: MovieID) {
    if entry(for: film, on: .builtIn(.seen)) == nil { put(ListEntry(movie: film), on: .builtIn(.seen)) }
  }
}

/// Reads and changes what is remembered about the rows of sources.
extension WorkingState {
  /// The keys of the rows that were taken to be the film.
  package func rows(of film: MovieID) -> [String] { rowKeys[film] ?? [] }

  package func decisions(for film: MovieID) -> [MatchDecision] {
    rows(of: film).compactMap { state.matchDecisions[$0] }
  }

  package func traces(ofRow key: String) -> [Trace] { state.provenance[key]?.traces ?? [] }

  /// Stores a row's match decision. Passing nil forgets the row and its provenance.
  package mutating func decide(_ decision: MatchDecision?, forRow key: String) {
    let old = state.matchDecisions[key]
    state.matchDecisions[key] = decision
    if decision == nil || old == nil { state.provenance[key] = decision.map { _ in Provenance() } }
    guard old?.film != decision?.film else { return }
    if let old { rowKeys[old.film]?.removeAll { $0 == key } }
    if let decision { rowKeys[decision.film, default: []].append(key) }
  }

  /// Clears the doubts on the film's rows if any of those rows names it by an id. This program's own export only
  /// repeats what it was told, so its ids do not count.
  package mutating func confirmByID(_ film: MovieID) {
    let decisions = decisions(for: film)
    guard decisions.contains(where: { $0.doubt != nil }) else { return }
    let isNamedByID = decisions.contains { decision in
      let hasItsID = decision.basis == .byID || decision.clue.tmdbID.map(MovieID.tmdb) == film
      return hasItsID && !decision.clue.isFromOwnExport
    }
    guard isNamedByID else { return }
    for key in rows(of: film) { state.matchDecisions[key]?.doubt = nil }
  }
}

/// Reads and changes the copies that the user owns.
extension WorkingState {
  package func copy(withHiddenID uid: String?) -> Copy? {
    uid.flatMap { copyIDsByHiddenID[$0] }.flatMap { state.copies[$0] }
  }

  /// Returns the film's copies, oldest first.
  package func copies(of film: MovieID) -> [Copy] {
    copyIDs[film, default: []].compactMap { state.copies[$0] }.filter { $0.film == film }.uniqued(by: \.id)
  }

  /// Adds a copy, or replaces the one with its id.
  package mutating func put(_ copy: Copy) {
    if state.copies.updateValue(copy, forKey: copy.id)?.film != copy.film { index(copy) }
  }

  private mutating func index(_ copy: Copy) {
    copyIDs[copy.film, default: []].append(copy.id)
    copyIDsByHiddenID[copy.uid] = copy.id
  }
}
