import MovieSwiftCore
import MoviesExchange
import Platform

/// The state while a scan's findings are put into it.
struct Shelving {
  var state: MoviesState
  private(set) var report: ScanReport
  private var ids: IDSequence
  private var gone: [Copy.ID]
  private var away: [Copy.ID]
  private let day: CalendarDate
  private var byHiddenID: [String: Copy.ID]
  /// By a clue's name: what the user answered for it, or else the local film of that name.
  private var answers: [String: MovieID] = [:]
  private var localFilms: [String: MovieID] = [:]

  init(
    state: MoviesState, ids: IDSequence, gone: Set<Copy.ID>, away: Set<Copy.ID>, report: ScanReport, day: CalendarDate
  ) {
    self.state = state
    self.ids = ids
    self.gone = gone.sorted()
    self.away = away.sorted()
    self.report = report
    self.day = day
    byHiddenID = state.copies.values.keyed(by: \.uid).mapValues(\.id)
    // With no year, one name may be of many films, so each such file gets a local film of its own.
    let onDisk = Set(state.copyFiles.keys.compactMap { state.copies[$0]?.film })
    for film in state.records.values.map(\.film).sorted(on: \.id).reversed()
    where film.id.tmdbID == nil && (film.year != nil || !onDisk.contains(film.id)) {
      localFilms[FilmClue(title: film.title, year: film.year).nameKey] = film.id
    }
    for (_, row) in state.importedFilms.sorted(on: \.key) where row.link == .answered && row.clue.year != nil {
      if state.records[row.film] != nil { answers[row.clue.nameKey] = row.film }
    }
  }

  /// A file keeps its film, unless that was never told and its new name tells it.
  mutating func update(_ id: Copy.ID, to files: CopyFiles, isMoved: Bool, naming: Naming?) {
    let old = state.copyFiles.updateValue(files, forKey: id)
    guard var copy = state.copies[id] else { return }
    if copy.details.place == old.map(Self.place) { copy.details.place = Self.place(of: files) }
    state.copies[id] = copy
    if let naming, naming.film != nil {
      copy.film = film(for: naming).id
      state.copies[id] = copy
      remember(copy, as: naming)
    }
    if isMoved || old?.signature != files.signature { note(isMoved ? .moved : .replaced, copy, naming: naming) }
  }

  mutating func add(_ files: CopyFiles, _ naming: Naming) {
    let isNear = { [state] (id: Copy.ID) in state.copyFiles[id].map(files.standsWhere) == true }
    if let id = (gone + away.filter(isNear)).first(where: { isReplaced($0, by: naming) }), let copy = state.copies[id] {
      report.away -= away.contains(id) ? 1 : 0
      gone.removeAll { $0 == id }
      away.removeAll { $0 == id }
      state.copyFiles[id] = files
      return note(.replaced, copy)
    }
    // Another machine that sees this drive gives the same id, even after a renaming, so its copy is this one.
    var seed = "file|\(naming.film?.id.description ?? naming.clue.nameKey)|\(files.parts[0].size)"
    while let id = byHiddenID[String(hiddenIDFrom: seed)], state.copyFiles[id] != nil { seed += "+" }
    let uid = String(hiddenIDFrom: seed)
    if let id = byHiddenID[uid] {
      state.copyFiles[id] = files
      return
    }

    var details = Copy.Details()
    details.format = Copy.fileFormat
    details.edition = naming.edition
    details.place = Self.place(of: files)
    let copy = Copy(id: ids.nextCopy(), uid: uid, film: film(for: naming).id, added: day, details: details)
    state.copies[copy.id] = copy
    state.copyFiles[copy.id] = files
    byHiddenID[uid] = copy.id
    remember(copy, as: naming)
    note(.added, copy, naming: naming)
  }

  /// A copy of which the user has said anything stays, since its file may only have gone to a folder not yet scanned.
  mutating func removeGone(upTo agreed: Int) {
    let untouched = gone.compactMap { state.copies[$0] }.filter(isAsScanned)
    report.away += gone.count { state.copies[$0] != nil } - untouched.count
    for id in gone where state.copies[id] == nil { state.copyFiles[id] = nil }
    guard untouched.count <= agreed else {
      report.held = untouched.count
      return
    }
    for copy in untouched {
      note(.removed, copy)
      state.dropScannedCopy(copy.id)
    }
  }

  private func isAsScanned(_ copy: Copy) -> Bool {
    guard let row = state.importedFilms[MoviesState.scanKey(of: copy)], var scanned = row.copies?.first?.details else {
      return false
    }
    scanned.place = state.copyFiles[copy.id].map(Self.place)
    return row.link != .answered && scanned == copy.details
  }

  /// By a better file of the same film, or by one whose name reads the same.
  private func isReplaced(_ id: Copy.ID, by naming: Naming) -> Bool {
    guard let copy = state.copies[id] else { return false }
    return copy.film == naming.film?.id
      || state.importedFilms[MoviesState.scanKey(of: copy)]?.clue.nameKey == naming.clue.nameKey
  }

  private mutating func film(for naming: Naming) -> Film {
    let clue = naming.clue
    let known = answer(for: naming) ?? naming.film?.id ?? localFilms[clue.nameKey]
    let film =
      known.flatMap { state.records[$0]?.film } ?? naming.film
      ?? Film(id: ids.nextLocalFilm(), title: clue.title, year: clue.year, imdbID: clue.imdbID)
    if naming.film == nil { localFilms[clue.nameKey] = clue.year == nil ? nil : film.id }
    state.records[film.id] = state.records[film.id] ?? FilmRecord(film)
    return film
  }

  private func answer(for naming: Naming) -> MovieID? { naming.link == .byID ? nil : answers[naming.clue.nameKey] }

  private mutating func remember(_ copy: Copy, as naming: Naming) {
    let isAnswered = answer(for: naming) != nil
    var row = ImportedFilm(
      source: ScanPlan.source, clue: naming.clue, film: copy.film, link: isAnswered ? .answered : naming.link)
    row.doubt = isAnswered ? nil : naming.doubt
    let key = MoviesState.scanKey(of: copy)
    row.copies = state.importedFilms[key]?.copies ?? [ImportedCopy(uid: copy.uid, details: copy.details)]
    state.importedFilms[key] = row
  }

  private mutating func note(_ event: ScanReport.Entry.Event, _ copy: Copy, naming: Naming? = nil) {
    guard let film = state.records[copy.film]?.film, let path = state.copyFiles[copy.id]?.parts.first?.path else {
      return
    }
    let isUnconfirmed = naming != nil && state.importedFilms[MoviesState.scanKey(of: copy)]?.doubt != nil
    report.entries.append(ScanReport.Entry(event: event, film: film, path: path, isUnconfirmed: isUnconfirmed))
  }

  /// Other machines learn the folder's name, and no path.
  private static func place(of files: CopyFiles) -> String { Files.name(of: files.root) }
}

extension CopyFiles {
  /// In the same folder as `old` was, or in one beside that.
  fileprivate func standsWhere(_ old: CopyFiles) -> Bool {
    let (folder, oldFolder) = (Files.folder(of: parts[0].path), Files.folder(of: old.parts[0].path))
    return root == old.root && (folder == oldFolder || Files.folder(of: folder) == Files.folder(of: oldFolder))
  }
}
