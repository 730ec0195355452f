import MovieSwiftCore
import MoviesMerge
import Platform

/// Merges a scan's findings into the collection. Each file is a row of its own, which claims one copy.
struct ScanMerge {
  private(set) var report: ScanReport
  private var merge: RowMerge
  private var localFilms: LocalFilms
  private let answers: Answers
  private let day: CalendarDate
  private let gone: Set<Copy.ID>
  private let leftOut: [Copy.ID: LeftOut.Reason]
  /// The copies whose files are missing, by their film and by their file's name. A new file may take the place of one.
  private var missing: [String: [Copy.ID]] = [:]
  private var replaced: Set<Copy.ID> = []
  /// The copies that others have been joined to.
  private var wholes: Set<Copy.ID> = []

  /// These permissions only follow changes on the disk. Deleted files are handled by `removeGone`, not by the merge.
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
    leftOut = findings.leftOut
    self.day = day
    for id in findings.gone.sorted() + findings.away.sorted() {
      guard let copy = state.copies[id] else { continue }
      let name = state.matchDecisions[RowKey.scanned(copy: copy.uid)]?.clue.nameKey
      for key in [copy.film.description, name].compactMap({ $0 }) { missing[key, default: []].append(id) }
    }
  }

  /// Updates a known copy's files. The copy keeps its film, unless `match` has found one from the file's new name or its .nfo file.
  mutating func update(_ id: Copy.ID, to files: CopyFiles, isMoved: Bool, match: FileMatch?) {
    let old = merge.working.state.copyFiles.updateValue(files, forKey: id)
    guard var copy = merge.working.state.copies[id] else { return }
    if ThreeWay(lastSeen: old?.place, seenNow: files.place, mine: copy.details.place) == .takeTheirs {
      copy.details.place = files.place
    }
    let oldFilm = copy.film
    if let match, improves(match, on: copy) {
      let film = decideFilm(ofCopy: copy.uid, by: match)
      merge.working.startRecord(of: film)
      copy.film = film.id
    }
    merge.working.put(copy)
    if isMoved || old?.signature != files.signature && !wholes.contains(id) {
      addToReport(isMoved ? .moved : .replaced, copy, isNewlyNamed: match != nil)
    } else if copy.film != oldFilm {
      addToReport(.rematched, copy, isNewlyNamed: true)
    }
  }

  /// Whether a second look at a known copy's film should replace the first.
  private func improves(_ match: FileMatch, on copy: Copy) -> Bool {
    let decision = merge.working.state.matchDecisions[RowKey.scanned(copy: copy.uid)]
    guard decision?.isUsersChoice != true else { return false }
    if let film = match.film {
      if film.id == copy.film { return decision?.doubt != nil && match.doubt == nil }
      return copy.film.tmdbID == nil || match.doubt == nil || decision?.doubt != nil
        || decision?.clue.isStockName == true
    }
    // A film that only a stock name found is wrong, so a local film with a better name is to be preferred.
    let wasStock = decision?.clue.isStockName == true && !match.clue.isStockName
    if wasStock, copy.film.tmdbID != nil { return true }
    // An .nfo file or a folder may give a better name to a local film that the user has left as it was.
    guard match.isFromNFO || wasStock, copy.film.tmdbID == nil, let record = merge.working.state.records[copy.film]
    else {
      return false
    }
    return record.isBlank && record.film.title == decision?.clue.title && decision?.clue != match.clue
  }

  /// Removes a copy whose files are further parts of another, and gives that one all that the user wrote on it.
  mutating func join(_ id: Copy.ID, to wholeID: Copy.ID) {
    defer { merge.working.state.copyFiles[id] = nil }
    wholes.insert(wholeID)
    guard let part = merge.working.state.copies[id], var whole = merge.working.state.copies[wholeID] else { return }
    let key = RowKey.scanned(copy: part.uid)
    var scanned = merge.working.traces(ofRow: key).first?.lastSeen.copy?.details ?? Copy.Details()
    scanned.place = merge.working.state.copyFiles[id]?.place
    whole.details.absorb(part.details, except: scanned)
    whole.added = [whole.added, part.added].compactMap { $0 }.min()
    if var decision = merge.working.state.matchDecisions[key], decision.isUsersChoice {
      let wholeKey = RowKey.scanned(copy: whole.uid)
      decision.clue = merge.working.state.matchDecisions[wholeKey]?.clue ?? decision.clue
      merge.working.decide(decision, forRow: wholeKey)
      whole.film = part.film
    }
    merge.working.put(whole)
    addToReport(.joined, part)
    merge.working.state.copies[id] = nil
    merge.working.state.provenance[key] = nil
    merge.working.decide(nil, forRow: key)
  }

  mutating func add(_ files: CopyFiles, _ match: FileMatch) {
    if let copy = copy(replacedBy: files, match) {
      if !gone.contains(copy.id) { report.away -= 1 }
      replaced.insert(copy.id)
      merge.working.state.copyFiles[copy.id] = files
      return addToReport(.replaced, copy)
    }
    // Another machine that sees this drive derives the same id, even after a renaming, so both share one copy.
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
    // A row with this key may be left from a copy that was removed and forgotten. It must not affect this one.
    merge.working.decide(nil, forRow: RowKey.scanned(copy: uid))
    let film = decideFilm(ofCopy: uid, by: match)
    let claim = Claim.owned(CopyClaim(uid: uid, added: day, details: details))
    merge.merge([claim], ofRow: RowKey.scanned(copy: uid), about: film, by: Self.permissions)
    guard let copy = merge.working.copy(withHiddenID: uid) else { return }
    merge.working.state.copyFiles[copy.id] = files
    addToReport(.added, copy, isNewlyNamed: true)
  }

  /// Removes the copies whose files are gone or left out, unless there are more than `agreed`. A copy that the user has
  /// edited stays, since its file may only have moved to a folder that was not scanned yet, or be a film after all.
  mutating func removeGone(upTo agreed: Int) {
    let ids = gone.subtracting(replaced).sorted()
    let copies = (ids + leftOut.keys.sorted()).compactMap { merge.working.state.copies[$0] }
    var untouched: [(copy: Copy, trace: Trace)] = []
    for copy in copies {
      if let trace = untouchedTrace(of: copy) {
        untouched.append((copy, trace))
      } else if let reason = leftOut[copy.id], let path = merge.working.state.copyFiles[copy.id]?.parts.first?.path {
        report.warnings.append(
          "\(path) would be left out (\(reason.rawValue)), but you have edited its copy, so that stays. "
            + "`movies copies remove \(copy.id)` takes it off your shelf.")
      } else {
        report.away += 1
      }
    }
    for id in ids where merge.working.state.copies[id] == nil { merge.working.state.copyFiles[id] = nil }
    guard untouched.count <= agreed else {
      report.held = untouched.count
      return
    }
    for (copy, trace) in untouched {
      addToReport(.removed, copy)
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
    // The place that was last seen is specific to this machine, so it comes from the files, not the shared trace.
    claim.details.place = merge.working.state.copyFiles[copy.id]?.place
    return merge.working.isUntouched(Trace(copy: claim), of: copy.film) ? Trace(copy: claim) : nil
  }

  /// Finds the missing copy that a new file replaces: one of the same film, or whose name reads the same. If its drive
  /// may only be away, the new file must also be near where the old one was.
  private func copy(replacedBy files: CopyFiles, _ match: FileMatch) -> Copy? {
    guard !missing.isEmpty else { return nil }
    let candidates = [match.film?.id.description, match.clue.nameKey].compactMap { $0 }.flatMap { missing[$0] ?? [] }
    let free = candidates.filter { !replaced.contains($0) }
    let near = free.filter { merge.working.state.copyFiles[$0].map(files.isNear) == true }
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

  private mutating func addToReport(_ event: ScanReport.Entry.Event, _ copy: Copy, isNewlyNamed: Bool = false) {
    guard let film = merge.working.state.records[copy.film]?.film,
      let path = merge.working.state.copyFiles[copy.id]?.parts.first?.path
    else { return }
    let decision = merge.working.state.matchDecisions[RowKey.scanned(copy: copy.uid)]
    report.entries.append(
      ScanReport.Entry(
        event: event, film: film, path: path, isUnconfirmed: isNewlyNamed && decision?.doubt != nil,
        isNotAsked: film.id.tmdbID == nil && decision?.basis == .notAsked))
  }
}

extension MatchDecision {
  /// Whether the user named the film, or called it their own.
  var isUsersChoice: Bool { basis == .answered || basis == .usersOwn }
}

extension CopyFiles {
  /// The name of the scanned folder. Other machines learn this, and never a path.
  fileprivate var place: String { String(root.split(separator: "/").last ?? "/") }

  /// Whether the files are in the same folder as `old` was, or in one beside it.
  fileprivate func isNear(_ old: CopyFiles) -> Bool {
    let (folder, oldFolder) = (Files.folder(of: parts[0].path), Files.folder(of: old.parts[0].path))
    return root == old.root && (folder == oldFolder || Files.folder(of: folder) == Files.folder(of: oldFolder))
  }
}
