import MovieSwiftCore
import Platform

/// Writes the values in some items' registers into the state.
struct IncomingItems {
  /// Items that were removed but that others need, such as the record or the seen mark of a film with a viewing.
  private(set) var revived: [ItemKey] = []
  private let changeLog: ChangeLog
  private let loaded: LazyState
  /// For each list that may have changed, the films whose entries may have.
  private var lists: [ListID: [FilmKey]] = [:]

  private var localIDs: LocalIDMap { loaded.localIDs }

  /// Each kind of item is applied after the kinds that it refers to.
  init(of items: [ItemKey], from changeLog: ChangeLog, into loaded: LazyState, with rows: ArrivingRows) throws {
    self.changeLog = changeLog
    self.loaded = loaded
    var removedFilms: [FilmKey] = []
    for case .film(let key) in items where try !applyFilm(key) { removedFilms.append(key) }
    for case .viewing(let uid) in items { try applyViewing(uid) }
    try applyCopies(items.compactMap { if case .copy(let uid) = $0 { uid } else { nil } })
    for case .row(let kind, let key) in items {
      let fields = try changeLog.fields(of: .row(kind: kind, key: key))
      let film = try fields.exists ? fields.filmKey(.film).map { key in try recordedFilm(key) } : nil
      try loaded.loadRow(key, ofKind: kind)
      loaded.state.setRow(key, ofKind: kind, to: fields, of: film)
    }
    for case .list(let list) in items { try applyList(list) }
    for case .entry(let list, let film) in items { lists[list, default: []].append(film) }
    for (list, films) in lists.sorted(on: \.key.description) { try applyEntries(of: films.uniqued(), on: list) }
    try remove(removedFilms)
    try applyWholeItems(among: items, with: rows)
  }

  /// Updates the film's record, and returns whether its register says that the film exists.
  private func applyFilm(_ key: FilmKey) throws -> Bool {
    let fields = try changeLog.fields(of: .film(key))
    let needsRecord = fields.exists || fields[.rating] != nil || fields[.note] != nil
    guard let id = try needsRecord ? localIDs.film(making: key) : localIDs.film(key) else { return false }
    try loaded.loadRecord(id)
    guard var record = loaded.state.records[id] ?? (needsRecord ? FilmRecord(fields.film(id: id)) : nil) else {
      return false
    }
    var film = fields.film(id: id)
    if id.tmdbID != nil {
      // What this machine has learned from TMDB is not sent by itself, so an incoming change must not erase it.
      if film.title == id.description { (film.title, film.year) = (record.film.title, record.film.year) }
      film.imdbID = film.imdbID ?? record.film.imdbID
    }
    record.film = film
    record.note = fields[.note]
    record.rate(fields.rating)
    loaded.state.records[id] = record
    return fields.exists
  }

  /// Returns the film's id on this machine, and brings back its record if that was removed.
  private mutating func recordedFilm(_ key: FilmKey) throws -> MovieID {
    let id = try localIDs.film(making: key)
    try loaded.loadRecord(id)
    if loaded.state.records[id] == nil {
      loaded.state.records[id] = FilmRecord(try changeLog.fields(of: .film(key)).film(id: id))
      revived.append(.film(key))
    }
    return id
  }

  private mutating func applyViewing(_ uid: String) throws {
    let fields = try changeLog.fields(of: .viewing(uid))
    if let id = try localIDs.viewing(uid), let film = try loaded.storedFilm(ofViewing: id) {
      loaded.state.records[film]?.drop(viewing: id)
    }
    guard fields.exists, let key = fields.filmKey(.film) else { return }
    let film = try recordedFilm(key)
    let viewing = fields.viewing(id: try localIDs.viewing(making: uid))
    loaded.state.records[film]?.put(viewing)
    if let causes = fields[.caused] { loaded.state.records[film]?.adopt(try? causes.decodedJSON(), of: viewing) }
    lists[.builtIn(.seen), default: []].append(key)
  }

  private mutating func applyCopies(_ uids: [String]) throws {
    for uid in uids {
      let id = try loaded.storedCopy(withHiddenID: uid)
      let fields = try changeLog.fields(of: .copy(uid))
      guard fields.exists, let key = fields.filmKey(.film) else {
        if let id { loaded.state.copies[id] = nil }
        continue
      }
      let copy = fields.copy(id: id ?? localIDs.nextCopy(), uid: uid, of: try recordedFilm(key))
      loaded.state.copies[copy.id] = copy
    }
  }

  private mutating func applyList(_ list: ListID) throws {
    lists[list] = lists[list] ?? []
    guard case .custom(let id) = list else { return }
    let fields = try changeLog.fields(of: .list(list))
    let old = loaded.state.customLists[id]
    // A checkpoint drops a deleted list's name. The machine that brings the list back sends the name again.
    let exists = fields.exists && fields[.name] != nil
    loaded.state.customLists[id] = exists ? fields.list(id: id) : nil
    if let old {
      loaded.state[list] = old.contents
    } else if exists {
      lists[list] = try changeLog.films(on: list)
    }
  }

  private mutating func applyEntries(of films: [FilmKey], on list: ListID) throws {
    guard var contents = loaded.state[list] else { return }
    var arriving: [(rank: EntryRank, entry: ListEntry)] = []
    var touched: Set<MovieID> = []
    for key in films {
      let fields = try changeLog.fields(of: .entry(list, key))
      if let film = try localIDs.film(key) { touched.insert(film) }
      if !fields.exists {
        guard list == .builtIn(.seen), try hasViewings(key) else { continue }
        revived.append(.entry(list, key))
      }
      arriving.append((EntryRank(place: fields.place, film: key), fields.entry(for: try recordedFilm(key))))
    }

    var staying = contents.entries.filter { !touched.contains($0.movie) }[...]
    contents.entries = []
    for (rank, entry) in arriving.sorted(on: \.rank) {
      let split = try staying.partitionPoint { other in try self.rank(of: other.movie, on: list) > rank }
      contents.entries += staying[..<split]
      contents.entries.append(entry)
      staying = staying[split...]
    }
    contents.entries += staying

    let fields = try changeLog.fields(of: .list(list))
    let cover = try fields.exists ? fields.filmKey(.cover).flatMap(localIDs.film) : nil
    contents.cover = cover.flatMap { film in contents.contains(film) ? film : nil }
    loaded.state[list] = contents
  }

  private func hasViewings(_ key: FilmKey) throws -> Bool {
    guard let film = try localIDs.film(key) else { return false }
    try loaded.loadRecord(film)
    return loaded.state.records[film]?.viewings.isEmpty == false
  }

  private func rank(of film: MovieID, on list: ListID) throws -> EntryRank {
    let key = try localIDs.key(of: film) ?? .tmdb(0)
    return EntryRank(place: try changeLog.fields(of: .entry(list, key)).place, film: key)
  }

  private mutating func remove(_ films: [FilmKey]) throws {
    guard !films.isEmpty else { return }
    try loaded.loadBelongings(of: films.compactMap(localIDs.film))
    let listed = Set(
      loaded.state.listIDs.flatMap { list in loaded.state[list]?.movies ?? [] } + loaded.state.filmsWithBelongings)
    for key in films {
      guard let id = try localIDs.film(key), let record = loaded.state.records[id] else { continue }
      if record.isBlank, !listed.contains(id) { loaded.state.records[id] = nil } else { revived.append(.film(key)) }
    }
  }

  private func applyWholeItems(among items: [ItemKey], with arriving: ArrivingRows) throws {
    var rows: [(key: String, fields: Fields)] = []
    for item in items {
      switch item {
      case .film, .viewing, .copy, .list, .entry, .row: continue
      case .link(let key):
        let fields = try changeLog.fields(of: item)
        let target = try fields.exists ? fields.filmKey(.film).map(localIDs.film(making:)) : nil
        guard let film = try target == nil ? localIDs.film(key) : localIDs.film(making: key) else { continue }
        loaded.state.aliases[film] = target == film ? nil : target
      case .sourceRow(let key): rows.append((try localIDs.rowKey(making: key), try changeLog.fields(of: item)))
      case .importSource(let id):
        try loaded.loadSources()
        let source = try changeLog.fields(of: item).whole(as: SharedSource.self)?.source(numberedBy: localIDs)
        loaded.state.importSources[id] = source
      }
    }
    try loaded.loadRows(rows.map(\.key))
    for (key, fields) in rows {
      let row = try arriving.row(key, in: fields)?.row(numberedBy: localIDs)
      loaded.state.matchDecisions[key] = row?.decision
      loaded.state.provenance[key] = row?.provenance
    }
  }
}

/// The order of a list's entries, which every machine agrees on.
private struct EntryRank: Comparable {
  let place: FractionalIndex?
  let film: FilmKey

  /// An entry with no place comes last.
  static func < (left: EntryRank, right: EntryRank) -> Bool {
    guard left.place != right.place else { return left.film < right.film }
    guard let place = left.place else { return false }
    return right.place.map { place < $0 } ?? true
  }
}
