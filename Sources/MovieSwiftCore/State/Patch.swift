import Platform

/// The difference between two states of the user's data. Storage writes it, and undo applies it backwards.
package struct Patch: Codable, Equatable, Sendable {
  var records: [RowChange<MovieID, FilmRecord>]
  /// Without their contents, which are in `contents`.
  var customLists: [RowChange<CustomList.ID, CustomList>]
  var contents: [ListSplice]
  var fanClub: [RowChange<Int, Person>]
  var filters: [RowChange<String, DiscoverFilter>]
  var aliases: [RowChange<MovieID, MovieID>]
  var importedFilms: [RowChange<String, ImportedFilm>]
  var importSources: [RowChange<String, ImportSource>]
  /// Optional, as every part added after format 1 must be, since older steps lack it.
  var sync: [RowChange<String, SyncState>]?

  static let empty: Patch = Patch(from: MoviesState(), to: MoviesState())

  package var isEmpty: Bool { self == .empty }

  var syncChanges: [RowChange<String, SyncState>] { sync ?? [] }

  var reversed: Patch {
    Patch(
      records: records.map(\.reversed), customLists: customLists.map(\.reversed), contents: contents.map(\.reversed),
      fanClub: fanClub.map(\.reversed), filters: filters.map(\.reversed), aliases: aliases.map(\.reversed),
      importedFilms: importedFilms.map(\.reversed), importSources: importSources.map(\.reversed),
      sync: sync?.map(\.reversed))
  }

  /// The films whose record or place on a list it changes.
  package var films: [MovieID] { (records.map(\.key) + contents.flatMap(\.films)).uniqued() }
}

extension Patch {
  package init(from old: MoviesState, to new: MoviesState) {
    self.init(
      records: old.records.changes(to: new.records),
      customLists: old.customLists.mapValues(\.emptied).changes(to: new.customLists.mapValues(\.emptied)),
      contents: (old.listIDs + new.listIDs).uniqued().compactMap { ListSplice($0, from: old[$0], to: new[$0]) },
      fanClub: old.fanClub.changes(to: new.fanClub), filters: old.filters.changes(to: new.filters),
      aliases: old.aliases.changes(to: new.aliases), importedFilms: old.importedFilms.changes(to: new.importedFilms),
      importSources: old.importSources.changes(to: new.importSources), sync: old.sync.changes(to: new.sync).nonEmpty)
  }
}

let patchReducer: Reducer<MoviesState, Patch> = .combine(
  rows(\.records).scoped(to: \.records),
  Reducer<[CustomList.ID: CustomList], Patch> { patch in
    patch.customLists.map { change in
      .row(change.key) { list in
        let contents = list?.contents ?? ListContents()
        list = change.after
        list?.contents = contents
      }
    }
      + patch.contents.compactMap { splice in
        guard case .custom(let id) = splice.list else { return nil }
        return .row(id) { $0?.contents.apply(splice) }
      }
  }.scoped(to: \.customLists),
  splices(.wishlist), splices(.seen), splices(.liked),
  rows(\.fanClub).scoped(to: \.fanClub),
  rows(\.filters).scoped(to: \.filters),
  rows(\.aliases).scoped(to: \.aliases),
  rows(\.importedFilms).scoped(to: \.importedFilms),
  rows(\.importSources).scoped(to: \.importSources),
  rows(\.syncChanges).scoped(to: \.sync)
)

private func rows<Key, Value>(
  _ changes: any KeyPath<Patch, [RowChange<Key, Value>]> & Sendable
) -> Reducer<[Key: Value], Patch> {
  Reducer { $0[keyPath: changes].map { change in .row(change.key) { $0 = change.after } } }
}

private func splices(_ list: BuiltInList) -> Reducer<MoviesState, Patch> {
  Reducer<ListContents, Patch> { patch in
    patch.contents.filter { $0.list == .builtIn(list) }.map { splice in .whole { $0.apply(splice) } }
  }.scoped(to: list.keyPath)
}

extension CustomList {
  fileprivate var emptied: CustomList { CustomList(id: id, name: name, description: description, query: query) }
}
