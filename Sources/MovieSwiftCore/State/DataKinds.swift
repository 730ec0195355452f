import Platform

/// Each kind of data in `MoviesState`, declared once. A test fails for a dictionary of the state that is not here.
enum DataKinds {
  /// The user's own data, except for the lists.
  static let userRows: [any AnyDataKind] = [
    records, fanClub, filters, aliases, matchDecisions, provenance, importSources, sync, copies, copyFiles, scanFolders,
    ownFacts, friends, goals,
  ]
  /// What is remembered of each row of an import or a scan.
  static let sourceRows: [any AnyDataKind] = [matchDecisions, provenance]
  /// The user's own data and the cache of films, which is saved but never undone.
  static let allRows: [any AnyDataKind] = userRows + [movies]

  static let records: DataKind<MovieID, FilmRecord> = DataKind(
    keyPath: \.records, name: "records", table: "record", sinceFormat: 1, sharing: .asItems(FilmRecord.items),
    fault: { id, record in
      guard id.isValid else { return "a film's id is out of range" }
      guard id == record.film.id else { return "a record is filed under another film" }
      return record.viewings.allSatisfy { MovieID.numbers.contains($0.id) } ? nil : "a viewing's id is out of range"
    })

  static let fanClub: DataKind<Int, Person> = DataKind(
    keyPath: \.fanClub, name: "fanClub", table: "fan", sinceFormat: 1, sharing: .wholeRows(as: "person"))

  static let filters: DataKind<String, DiscoverFilter> = DataKind(
    keyPath: \.filters, name: "filters", table: "filter", sinceFormat: 1, sharing: .wholeRows(as: "filter"))

  static let aliases: DataKind<MovieID, MovieID> = DataKind(
    keyPath: \.aliases, name: "aliases", table: "alias", sinceFormat: 1,
    sharing: .asItems { film, _, _, ids in [try ids.key(of: film).map(ItemKey.link)] })

  static let matchDecisions: DataKind<String, MatchDecision> = DataKind(
    keyPath: \.matchDecisions, name: "matchDecisions", table: "match_decision", sinceFormat: 5,
    sharing: .asItems { key, _, _, ids in [try ids.item(ofRow: key)] }, formerName: "importedFilms")

  static let provenance: DataKind<String, Provenance> = DataKind(
    keyPath: \.provenance, name: "provenance", table: "provenance", sinceFormat: 5,
    sharing: .asItems { key, _, _, ids in [try ids.item(ofRow: key)] }, formerName: "importedFilms")

  /// This kind does not follow a relinked film, since the orders of its lists are read through the aliases.
  static let importSources: DataKind<String, ImportSource> = DataKind(
    keyPath: \.importSources, name: "importSources", table: "import_source", sinceFormat: 1,
    sharing: .asItems { id, _, _, _ in [.importSource(id)] })

  /// This kind says what TMDB had, and does not follow a relinked film, so the next sync sends the relinking.
  static let sync: DataKind<String, SyncState> = DataKind(
    keyPath: \.sync, name: "sync", table: "sync", sinceFormat: 2, sharing: .staysHere)

  static let copies: DataKind<Copy.ID, Copy> = DataKind(
    keyPath: \.copies, name: "copies", table: "copy", sinceFormat: 4,
    sharing: .asItems { _, old, new, _ in [old?.uid, new?.uid].map { uid in uid.map(ItemKey.copy) } },
    film: \Copy.film, isNumbered: true,
    fault: { id, copy in id == copy.id ? nil : "a copy is filed under another's id" })

  static let copyFiles: DataKind<Copy.ID, CopyFiles> = DataKind(
    keyPath: \.copyFiles, name: "copyFiles", table: "copy_files", sinceFormat: 4, sharing: .staysHere,
    fault: { _, files in files.parts.isEmpty ? "a copy's files are none" : nil })

  static let scanFolders: DataKind<String, CalendarDate> = DataKind(
    keyPath: \.scanFolders, name: "scanFolders", table: "scan_folder", sinceFormat: 4, sharing: .staysHere)

  static let movies: DataKind<MovieID, Movie> = DataKind(
    keyPath: \.movies, name: "movies", table: "movie", sinceFormat: 1, sharing: .staysHere,
    fault: { id, movie in id == movie.id ? nil : "a film is filed under another's id" })

  /// Lists are ordered and long, so they alone are not plain rows: the entries of every list, built-in or custom, are
  /// stored apart and change by splices. This kind holds a custom list without them.
  static let customLists: DataKind<CustomList.ID, CustomList> = DataKind(
    keyPath: \.customLists, name: "customLists", table: "list", sinceFormat: 1,
    sharing: .asItems { id, _, _, _ in [.list(.custom(id))] },
    fault: { id, list in
      guard id == list.id else { return "a list is filed under another's id" }
      return list.name.nonBlank == nil || BuiltInList(named: list.name) != nil ? "a list's name is not allowed" : nil
    })
}
