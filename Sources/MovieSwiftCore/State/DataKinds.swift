import Platform

/// Each part of `MoviesState`, declared once. Loading, writing, diffing, undo, coding, backups, salvage and sharing all
/// walk these, and a test fails for a part of the state that is not here.
enum DataKinds {
  /// The user's own data, but for the lists.
  static let userRows: [any AnyDataKind] = [
    records, fanClub, filters, aliases, matchDecisions, provenance, importSources, sync, copies, copyFiles, scanFolders,
  ]
  /// What is remembered of each row of an import or a scan.
  static let sourceRows: [any AnyDataKind] = [matchDecisions, provenance]
  /// With the cache of films, which is saved but never undone.
  static let allRows: [any AnyDataKind] = userRows + [movies]

  static let records: DataKind<MovieID, FilmRecord> = DataKind(
    keyPath: \.records, name: "records", table: "record", sinceFormat: 1, whenRelinked: .movesClaimByClaim,
    whenShared: .travelsInPieces(FilmRecord.items))

  static let fanClub: DataKind<Int, Person> = DataKind(
    keyPath: \.fanClub, name: "fanClub", table: "fan", sinceFormat: 1, whenRelinked: .stays,
    whenShared: .travels { id, _ in .person(id) })

  static let filters: DataKind<String, DiscoverFilter> = DataKind(
    keyPath: \.filters, name: "filters", table: "filter", sinceFormat: 1, whenRelinked: .stays,
    whenShared: .travels { name, _ in .filter(name) })

  static let aliases: DataKind<MovieID, MovieID> = DataKind(
    keyPath: \.aliases, name: "aliases", table: "alias", sinceFormat: 1,
    whenRelinked: .follows { aliases, old, new in
      for (alias, film) in aliases where film == old { aliases[alias] = alias == new ? nil : new }
    },
    whenShared: .travels { film, identities in try identities.key(of: film).map(ItemKey.link) })

  static let matchDecisions: DataKind<String, MatchDecision> = DataKind(
    keyPath: \.matchDecisions, name: "matchDecisions", table: "match_decision", sinceFormat: 5,
    whenRelinked: .movesClaimByClaim, whenShared: .travels { key, identities in try identities.item(ofRow: key) },
    formerName: "importedFilms")

  static let provenance: DataKind<String, Provenance> = DataKind(
    keyPath: \.provenance, name: "provenance", table: "provenance", sinceFormat: 5, whenRelinked: .movesClaimByClaim,
    whenShared: .travels { key, identities in try identities.item(ofRow: key) }, formerName: "importedFilms")

  /// The orders of its lists are read through the aliases.
  static let importSources: DataKind<String, ImportSource> = DataKind(
    keyPath: \.importSources, name: "importSources", table: "import_source", sinceFormat: 1, whenRelinked: .stays,
    whenShared: .travels { id, _ in .importSource(id) })

  /// It says what TMDB had, so the next sync sends a relinking as a change.
  static let sync: DataKind<String, SyncState> = DataKind(
    keyPath: \.sync, name: "sync", table: "sync", sinceFormat: 2, whenRelinked: .stays, whenShared: .staysHere)

  static let movies: DataKind<MovieID, Movie> = DataKind(
    keyPath: \.movies, name: "movies", table: "movie", sinceFormat: 1, whenRelinked: .stays, whenShared: .staysHere)

  /// Lists are ordered and long, so they alone are not plain rows: the entries of every list, built-in or custom, are
  /// stored apart and change by splices. This part holds a custom list without them.
  static let customLists: DataKind<CustomList.ID, CustomList> = DataKind(
    keyPath: \.customLists, name: "customLists", table: "list", sinceFormat: 1, whenRelinked: .movesClaimByClaim,
    whenShared: .travels { id, _ in .list(.custom(id)) })
}
