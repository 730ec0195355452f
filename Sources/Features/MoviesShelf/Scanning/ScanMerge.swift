import MovieSwiftCore
import MoviesMerge
import Platform

/// Takes a scan's findings through the merge. Each file is a row of its own, which claims one copy. Pure.
struct ScanMerge {
  private(set) var report: ScanReport
  private var merge: RowMerge
  private var localFilms: LocalFilms
  private let answers: Answers
  private let day: CalendarDate
  private let gone: Set<Copy.ID>
  /// The copies whose files are missing, by their film and by their file's name. A new file may take the place of one.
  private var missing: [String: [Copy.ID]] = [:]
  private var replaced: Set<Copy.ID> = []

  /// A scan only follows what has changed on the disk. What is gone there, it retracts by itself.
  private static let permissions: SourcePermissions = {
    var disk = RowSource(service: RowKey.scanSource)
    disk.kind = .disk
    return SourcePermissions(of: disk, standing: .edited)
  }()

  var state: MoviesState { merge.working.finished() }

  init(_ findings: ScanFindings, into baseline: PartialState, on day: CalendarDate) {
    let state = baseline.state
    merge = RowMerge(into: state, ids: baseline.revision.lastIDs)
    localFilms = LocalFilms(state)
    answers = Answers(
      among: state.matchDecisions.values.filter { $0.clue.year != nil && state.records[$0.film] != nil })
    report = findings.report
    gone = findings.gone
    self.day = day
    for id in findings.gone.sorted() + findings.away.sorted() {
      guard let copy = state.copies[id] else { continue }
      let name = state.matchDecisions[RowKey.scanned(copy: copy.uid)]?.clue.nameKey
      for key in [copy.film.description, name].compactMap({ $0 }) { missing[key, default: []].append(id) }
    }
  }

  /// A file keeps its film, unless that was never told and its new name tells it.
  mutating func update(_ id: Copy.ID, to files: CopyFiles, isMoved: Bool, match: FileMatch?) {
    let old = merge.working.state.copyFiles.updateValue(files, forKey: id)
    guard var copy = merge.working.state.copies[id] else { return }
    if ThreeWay(lastSeen: old?.place, seenNow: files.place, mine: copy.details.place) == .takeTheirs {
      copy.details.place = files.place
    }
    if let match, match.film != nil {
      let film = decideFilm(ofCopy: copy.uid, by: match)
      merge.working.startRecord(of: film)
      copy.film = film.id
    }
    merge.working.put(copy)
    if isMoved || old?.signature != files.signature {
      note(isMoved ? .moved : .replaced, copy, isNewlyNamed: match != nil)
    }
  }

  mutating func add(_ files: CopyFiles, _ match: FileMatch) {
    if let copy = copy(replacedBy: files, match) {
      if !gone.contains(copy.id) { report.away -= 1 }
      replaced.insert(copy.id)
      merge.working.state.copyFiles[copy.id] = files
      return note(.replaced, copy)
    }
    // Another machine that sees this drive gives the same id, even after a renaming, so its copy is this one.
    var seed = "file|\(match.film?.id.description ?? match.clue.nameKey)|\(files.parts[0].size)"
    while let twin = merge.working.copy(withHiddenID: String(hiddenIDFrom: seed)), hasFiles(twin) { seed += "+" }
    let uid = String(hiddenIDFrom: seed)
    if let shared = merge.working.copy(withHiddenID: uid) {
      merge.working.state.copyFiles[shared.id] = files
      return
    }

    var details = Copy.Details()
    details.format = Copy.fileFormat
    details.edition = match.edition
    details.place = files.place
    // The row of a copy that was removed and forgotten since has nothing to say of this one.
    merge.working.decide(nil, forRow: RowKey.scanned(copy: uid))
    let film = decideFilm(ofCopy: uid, by: match)
    let claim = Claim.owned(CopyClaim(uid: uid, added: day, details: details))
    merge.merge([claim], ofRow: RowKey.scanned(copy: uid), about: film, by: Self.permissions)
    guard let copy = merge.working.copy(withHiddenID: uid) else { return }
    merge.working.state.copyFiles[copy.id] = files
    note(.added, copy, isNewlyNamed: true)
  }

  /// A copy of which the user has said anything stays, since its file may only have gone to a folder not yet scanned.
  mutating func removeGone(upTo agreed: Int) {
    let ids = gone.subtracting(replaced).sorted()
    let copies = ids.compactMap { merge.working.state.copies[$0] }
    let untouched = copies.compactMap { copy in untouchedTrace(of: copy).map { (copy: copy, trace: $0) } }
    report.away += copies.count - untouched.count
    for id in ids where merge.working.state.copies[id] == nil { merge.working.state.copyFiles[id] = nil }
    guard untouched.count <= agreed else {
      report.held = untouched.count
      return
    }
    for (copy, trace) in untouched {
      note(.removed, copy)
      merge.retract(trace, ofRow: RowKey.scanned(copy: copy.uid), about: copy.film)
      merge.working.decide(nil, forRow: RowKey.scanned(copy: copy.uid))
      merge.working.state.copyFiles[copy.id] = nil
    }
  }

  /// The copy's trace, unless the user has edited the copy or named its film.
  private func untouchedTrace(of copy: Copy) -> Trace? {
    let key = RowKey.scanned(copy: copy.uid)
    guard merge.working.state.matchDecisions[key]?.basis != .answered,
      var claim = merge.working.traces(ofRow: key).first?.lastSeen.copy
    else { return nil }
    // The place that was last seen is this machine's own, so its files have it, and not the shared trace.
    claim.details.place = merge.working.state.copyFiles[copy.id]?.place
    return merge.working.isUntouched(Trace(copy: claim), of: copy.film) ? Trace(copy: claim) : nil
  }

  /// A missing copy is replaced by a better file of the same film, or by one whose name reads the same. If its drive
  /// may only be away, the new file must also stand where it stood.
  private func copy(replacedBy files: CopyFiles, _ match: FileMatch) -> Copy? {
    guard !missing.isEmpty else { return nil }
    let candidates = [match.film?.id.description, match.clue.nameKey].compactMap { $0 }.flatMap { missing[$0] ?? [] }
    let free = candidates.filter { !replaced.contains($0) }
    let near = free.filter { merge.working.state.copyFiles[$0].map(files.standsWhere) == true }
    return (free.filter(gone.contains).min() ?? near.min()).flatMap { merge.working.state.copies[$0] }
  }

  private func hasFiles(_ copy: Copy) -> Bool { merge.working.state.copyFiles[copy.id] != nil }

  private mutating func decideFilm(ofCopy uid: String, by match: FileMatch) -> Film {
    let (film, basis) = film(for: match)
    let doubt = basis == .answered ? nil : match.doubt
    let decision = MatchDecision(
      source: RowKey.scanSource, clue: match.clue, film: film.id, basis: basis, doubt: doubt)
    merge.working.decide(decision, forRow: RowKey.scanned(copy: uid))
    return film
  }

  /// An id in the file's name comes first, then the user's earlier answer for that name, then the matcher's choice.
  private mutating func film(for match: FileMatch) -> (film: Film, basis: MatchDecision.Basis) {
    let clue = match.clue
    let answered = answers.film(for: clue).flatMap { id in merge.working.state.records[id]?.film }
    if let answered, match.basis != .byID { return (answered, .answered) }
    if let film = match.film { return (film, match.basis) }
    // With no year, one name may be of many films, so each such file gets a local film of its own.
    let namesakes = clue.year == nil ? localFilms.namesakes(of: clue) : []
    let onDisk = namesakes.filter { film in merge.working.copies(of: film).contains(where: hasFiles) }
    return localFilms.film(for: clue, waitingAs: match.basis, in: &merge.working, besides: Set(onDisk))
  }

  private mutating func note(_ event: ScanReport.Entry.Event, _ copy: Copy, isNewlyNamed: Bool = false) {
    guard let film = merge.working.state.records[copy.film]?.film,
      let path = merge.working.state.copyFiles[copy.id]?.parts.first?.path
    else { return }
    let isUnconfirmed = isNewlyNamed && merge.working.state.matchDecisions[RowKey.scanned(copy: copy.uid)]?.doubt != nil
    report.entries.append(ScanReport.Entry(event: event, film: film, path: path, isUnconfirmed: isUnconfirmed))
  }
}

extension CopyFiles {
  /// Other machines learn the scanned folder's name, and no path.
  fileprivate var place: String { String(root.split(separator: "/").last ?? "/") }

  /// Whether it is in the same folder as `old` was, or in one beside that.
  fileprivate func standsWhere(_ old: CopyFiles) -> Bool {
    let (folder, oldFolder) = (Files.folder(of: parts[0].path), Files.folder(of: old.parts[0].path))
    return root == old.root && (folder == oldFolder || Files.folder(of: folder) == Files.folder(of: oldFolder))
  }
}
