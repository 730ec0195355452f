import MovieSwiftCore
import MoviesMerge
import MoviesReaders
import Platform

/// A row of an import, with the key that it is remembered under and the film that it is taken to be.
struct MatchedRow: Sendable {
  enum Match: Sendable {
    /// The row's film is yet to be looked for, or TMDB could not be asked.
    case open
    /// The row was imported before, and already has a match decision.
    case remembered(MovieID, isUnchanged: Bool)
    case film(Film, MatchDecision.Basis, doubt: MatchDoubt? = nil)
    /// TMDB has no film that is known to be the row's.
    case local
  }

  let source: String
  let key: String
  var row: SourceRow
  var match: Match = .open
  /// What the library knows of each claim, keyed by its slot here. Only rows of this program's own export have any.
  var recognitions: [Claim.Slot: Recognition] = [:]

  /// The row's film, or nil if the row is to become a local film or to join one.
  var filmID: MovieID? {
    switch match {
    case .remembered(let id, _): id
    case .film(let film, _, _): film.id
    case .open, .local: nil
    }
  }

  var isRemembered: Bool { if case .remembered = match { true } else { false } }
  /// Whether the row says just what it said before, so that there is nothing to merge.
  var isUnchanged: Bool { if case .remembered(_, true) = match { true } else { false } }
}

/// A reading, with its sources and its films identified: all that is needed to merge it.
struct ImportBatch: Sendable {
  var sourceImports: [SourceImport] = []
  var rows: [MatchedRow] = []
  var people: [Person] = []
  var filters: [DiscoverFilter] = []
  var otherRows: [ExportedRow] = []

  /// `loadRows` adds a source's remembered rows to the state, where it does not have them yet.
  init(
    _ reading: Reading, lists: [SourceList], after state: inout MoviesState,
    loadRows: (_ source: String, inout MoviesState) throws -> Void
  ) rethrows {
    people = reading.people
    filters = reading.filters
    otherRows = reading.otherRows
    let listsHere = ListMerge(state)
    let rowsByService = Dictionary(grouping: reading.rowsByFilm, by: \.service)
    for (service, source) in reading.sources.sorted(on: \.key) {
      var given = rowsByService[service] ?? []
      let lists = lists.filter { $0.service == service }
      var sourceImport = SourceImport(of: source, rows: given, lists: lists, in: reading, to: listsHere)
      for index in given.indices { given[index].claims = SameViewing.joiningRepeatedPlays(in: given[index].claims) }

      let candidates = sourceImport.candidates(among: state.importSources)
      for id in candidates + [sourceImport.id] { try loadRows(id, &state) }
      let similarities = candidates.compactMap { id in
        SourceSimilarity(
          of: given, covering: source, to: id, in: state, lists: listsHere.knownLists(for: lists, from: id))
      }
      let previous = sourceImport.carryOn(fromOneOf: similarities, isReadAnotherWay: reading.options.changesReading)
      sourceImports.append(sourceImport)
      add(given, after: previous, from: sourceImport.id, in: &state)
    }
  }

  /// The films whose records and rows the merge may read or change, besides the namesakes of `unmatchedTitles`.
  func filmsInvolved(in state: MoviesState) -> Set<MovieID> {
    let applied = Set(sourceImports.filter { !$0.permissions.isRepeat }.map(\.id))
    var films: Set<MovieID> = []
    for row in rows where !row.isUnchanged && (applied.contains(row.source) || !row.row.strippedTexts.isEmpty) {
      if let film = row.filmID { films.insert(film) }
    }
    for sourceImport in sourceImports where sourceImport.permissions.removesSomething {
      films.formUnion(absentRows(of: sourceImport, in: state).map(\.value.film))
    }
    guard sourceImports.contains(where: \.permissions.winsConflicts) else { return films }
    let inConflict = state.provenance.filter { !$0.value.conflicts.isEmpty }
    return films.union(inConflict.keys.compactMap { state.matchDecisions[$0]?.film })
  }

  /// The source's remembered rows that it no longer has, in the order of their keys.
  func absentRows(of sourceImport: SourceImport, in state: MoviesState) -> [(key: String, value: MatchDecision)] {
    guard state.importSources[sourceImport.id] != nil else { return [] }
    let present = Set(rows.map(\.key))
    let absent = state.matchDecisions.filter { $0.value.source == sourceImport.id && !present.contains($0.key) }
    return absent.sorted(on: \.key)
  }

  /// The titles of the rows that are to be local films.
  var unmatchedTitles: [String] { rows.filter { $0.filmID == nil }.map(\.row.clue.title) }

  /// Returns the same batch without the removals that need the user's approval.
  func holdingBack() -> ImportBatch {
    var batch = self
    for index in sourceImports.indices {
      batch.sourceImports[index].permissions = sourceImports[index].permissions.holdingBack()
    }
    return batch
  }

  private mutating func add(
    _ given: [SourceRow], after previous: SourceSimilarity?, from source: String, in state: inout MoviesState
  ) {
    let hasLocalIDs = given.contains { $0.clue.localID != nil }
    let importedHere = hasLocalIDs ? Set(state.matchDecisions.values.map(\.film)) : []
    var taken = Set(previous?.keys.compactMap { $0 } ?? [])
    rows.reserveCapacity(rows.count + given.count)
    for (index, row) in given.enumerated() {
      if let previous, let key = previous.keys[index], let decision = state.matchDecisions[key] {
        state.provenance[key]?.restoreWithheldTexts(from: row)
        let traces = state.provenance[key]?.traces ?? []
        if row.carriesOn(from: decision, with: traces, importedHere: importedHere) {
          let isUnchanged = row.clue == decision.clue && row.repeats(traces, lists: previous.realLists)
          rows.append(
            MatchedRow(source: source, key: key, row: row, match: .remembered(decision.film, isUnchanged: isUnchanged)))
          continue
        }
      }
      var key = RowKey.key(row.clue.identity ?? row.clue.nameKey, in: source)
      while state.matchDecisions[key] != nil || !taken.insert(key).inserted { key += "+" }
      rows.append(MatchedRow(source: source, key: key, row: row))
    }
  }
}

extension SourceRow {
  /// Whether this row continues the remembered one. Our own export names a film by its id. If the user has moved the
  /// remembered claims to another film, a row with none of them was written after the move, and is a new row.
  fileprivate func carriesOn(from decision: MatchDecision, with traces: [Trace], importedHere: Set<MovieID>) -> Bool {
    // A correction has since made the row's film a local one, and only its name is unchanged.
    if let id = clue.localID, decision.clue.tmdbID != nil, importedHere.contains(id) { return false }
    guard clue.trust == .ownID, decision.film.tmdbID != clue.tmdbID else { return true }
    let earlier = traces.map(\.lastSeen)
    let distinctive = earlier.filter { $0.isViewing || $0.slot == .note }.nonEmpty ?? earlier
    return distinctive.contains { old in claims.contains { $0.slot == old.slot && $0.saysTheSame(as: old) } }
  }

  fileprivate func repeats(_ traces: [Trace], lists: [ListID: ListID]) -> Bool {
    let copies = claims.compactMap(\.copy?.details)
    let rememberedCopies = traces.compactMap(\.lastSeen.copy?.details)
    guard otherRatings.isEmpty, playCount == nil, withdrawn.isEmpty,
      claims.count - copies.count == traces.count - rememberedCopies.count,
      copies.isEmpty || copies == rememberedCopies
    else { return false }
    let remembered = traces.keyed(by: \.slot)
    return claims.allSatisfy { given in
      guard given.copy == nil else { return true }
      var claim = given.moved(to: lists)
      guard let trace = remembered[claim.slot] else { return false }
      // Earlier releases did not store a viewing's possible days, so a difference in those alone is no change.
      claim.changeViewing { $0.possibleDays = trace.lastSeen.viewing?.possibleDays }
      return trace.seeing(claim) == trace
    }
  }
}

extension Provenance {
  /// Replaces stand-ins with the row's own texts. A shared folder withholds the texts that the user has removed.
  fileprivate mutating func restoreWithheldTexts(from row: SourceRow) {
    guard (traces + conflicts.map(\.trace)).contains(where: { WithheldText.isStandIn($0.lastSeen.prose) }) else {
      return
    }
    let texts = row.claims.compactMap(\.prose).flatMap { [$0, row.stripped($0)] }.keyed(by: WithheldText.standIn)
    changeEachTrace { trace in
      if let text = trace.lastSeen.prose.flatMap({ texts[$0] }) { trace.changeLastSeen { $0.prose = text } }
    }
  }
}
