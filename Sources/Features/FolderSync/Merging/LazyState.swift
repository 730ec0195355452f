import MovieSwiftCore
import Platform

/// A state that is being changed. It holds the lists, and loads rows of the large kinds of data only when asked.
final class LazyState {
  /// Everything that has been loaded, as it was before any change.
  private(set) var baseline: PartialState
  var state: MoviesState
  let localIDs: LocalIDMap
  private let library: Library
  private var loadedFilms: Set<MovieID> = []
  private var hasSources: Bool = false
  private var loadedRows: Set<String> = []
  private var loadedCopies: Set<Copy.ID> = []

  init(of library: Library) throws {
    self.library = library
    baseline = try library.partialState(leavingOut: Library.largeKinds.union([\.importSources]))
    state = baseline.state
    localIDs = try LocalIDMap(library.identities, ids: baseline.revision.lastIDs)
  }

  func loadRecord(_ film: MovieID) throws {
    guard film.tmdbID != nil || localIDs.given[film.number] == nil else { return }
    guard loadedFilms.insert(film).inserted, let record = try library.record(film) else { return }
    baseline.state.records[film] = record
    state.records[film] = record
  }

  /// Returns the film that the viewing is stored under, and loads that film's record.
  func storedFilm(ofViewing id: Viewing.ID) throws -> MovieID? {
    guard localIDs.given[id] == nil, let film = try library.identities.film(ofViewing: id) else { return nil }
    try loadRecord(film)
    return film
  }

  func loadSources() throws {
    guard !hasSources else { return }
    hasSources = true
    baseline.state.importSources = try library.importSources()
    state.importSources = baseline.state.importSources
  }

  /// Loads the match decision and the provenance of each of these rows.
  func loadRows(_ keys: some Sequence<String>) throws {
    let new = keys.filter { loadedRows.insert($0).inserted }
    for (key, decision) in try library.matchDecisions(ofRows: new) {
      baseline.state.matchDecisions[key] = decision
      state.matchDecisions[key] = decision
    }
    for (key, provenance) in try library.provenance(ofRows: new) {
      baseline.state.provenance[key] = provenance
      state.provenance[key] = provenance
    }
  }

  func loadRows(of films: [MovieID]) throws {
    try loadRows(Array(library.matchDecisions(for: films).keys) + films.filter { $0.tmdbID == nil }.map(RowKey.typed))
  }

  func loadRows(titled titles: [String]) throws {
    if !titles.isEmpty { try loadRows(library.matchDecisions(titled: titles).keys) }
  }

  func loadAnsweredRows() throws { try loadRows(library.answeredDecisions().keys) }

  func loadAllRows() throws { try loadRows(library.allMatchDecisions().keys) }

  /// Loads the films' copies, and all else that belongs to them.
  func loadBelongings(of films: [MovieID]) throws {
    for copy in try library.copies(ofAny: films).values { load(copy) }
    try loadLargeRows { loaded in try library.loadBelongings(of: films, into: &loaded) }
  }

  /// Loads a row of a kind that travels whole.
  func loadRow(_ key: String, ofKind kind: String) throws {
    try loadLargeRows { loaded in try library.loadRow(key, ofKind: kind, into: &loaded) }
  }

  /// A row that was loaded before may have been changed or removed since, so only new ones reach the state.
  private func loadLargeRows(_ load: (inout MoviesState) throws -> Void) rethrows {
    var loaded = MoviesState()
    try load(&loaded)
    let known = baseline.state
    state.addLargeRows(of: loaded, besides: known)
    baseline.state.addLargeRows(of: loaded, besides: known)
  }

  /// Returns the copy's number in this library, and loads the copy.
  func storedCopy(withHiddenID uid: String) throws -> Copy.ID? {
    guard let copy = try library.copy(withHiddenID: uid) else { return nil }
    load(copy)
    return copy.id
  }

  private func load(_ copy: Copy) {
    guard loadedCopies.insert(copy.id).inserted else { return }
    baseline.state.copies[copy.id] = copy
    state.copies[copy.id] = copy
  }

  /// Returns nil for a film that has no record.
  func film(_ id: MovieID) throws -> Film? {
    try loadRecord(id)
    return (state.records[id] ?? baseline.state.records[id])?.film
  }
}
