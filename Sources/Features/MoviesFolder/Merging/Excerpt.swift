import MovieSwiftCore
import Platform

/// A state that is being changed. It holds the lists, and reads records and the memory of imports only when asked.
final class Excerpt {
  /// All that has been read, as it was.
  private(set) var baseline: Baseline
  var state: MoviesState
  let handles: Handles
  private let library: Library
  private var loadedFilms: Set<MovieID> = []
  private var hasImports: Bool = false
  private var hasCopies: Bool = false

  init(of library: Library) throws {
    self.library = library
    baseline = try library.baseline(leavingOut: [
      \.records, \.importedFilms, \.importSources, \.sync, \.copies, \.copyFiles,
    ])
    state = baseline.state
    handles = Handles(library.identities, ids: baseline.revision.lastIDs)
  }

  func loadRecord(_ film: MovieID) throws {
    guard loadedFilms.insert(film).inserted, let record = try library.record(film) else { return }
    baseline.state.records[film] = record
    state.records[film] = record
  }

  /// The film that the library has the viewing under, with its record loaded.
  func storedFilm(ofViewing id: Viewing.ID) throws -> MovieID? {
    guard handles.given[id] == nil, let film = try library.identities.film(ofViewing: id) else { return nil }
    try loadRecord(film)
    return film
  }

  /// With the choice of what to sync, which like them names lists.
  func loadImports() throws {
    guard !hasImports else { return }
    hasImports = true
    let stored = try library.baseline(leavingOut: [\.records, \.copies, \.copyFiles]).state
    for keyPath in [\Excerpt.baseline.state, \Excerpt.state] as [ReferenceWritableKeyPath<Excerpt, MoviesState>] {
      self[keyPath: keyPath].importedFilms = stored.importedFilms
      self[keyPath: keyPath].importSources = stored.importSources
      self[keyPath: keyPath].sync = stored.sync
    }
  }

  func loadCopies() throws {
    guard !hasCopies else { return }
    hasCopies = true
    baseline.state.copies = try library.allCopies().map(\.copy).keyed(by: \.id)
    state.copies = baseline.state.copies
  }

  /// Nil for a film that has no record.
  func film(_ id: MovieID) throws -> Film? {
    try loadRecord(id)
    return (state.records[id] ?? baseline.state.records[id])?.film
  }
}
