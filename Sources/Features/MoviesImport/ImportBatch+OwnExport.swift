import MovieSwiftCore
import MoviesMerge
import Platform

extension ImportBatch {
  /// Gives each row of this program's own export the film that it was exported from, and notes what is out of date.
  mutating func recognize(by export: OwnExport) throws {
    people = try people.filter { try !export.wasRemoved(.person($0.id)) }
    filters = try filters.filter { try !export.wasRemoved(.filter(Folding.caseless($0.name))) }
    guard try export.library.hasRecords() else { return }

    var standIns: [ListID: ListID] = [:]
    for sourceImport in sourceImports {
      let knownLists = ListMerge(export.state).knownLists(for: sourceImport.lists, from: sourceImport.id)
      standIns.merge(knownLists) { first, _ in first }
      for list in sourceImport.lists { if let id = list.ownID { standIns[.custom(list.id)] = .custom(id) } }
    }
    // The export's local films are all different films, so each film here can be matched to only one of them.
    var taken: Set<MovieID> = []
    for index in rows.indices where rows[index].row.author == .thisProgram && !rows[index].isUnchanged {
      let row = rows[index].row
      let candidates = try export.candidates(for: row).filter { candidate in
        if let known = rows[index].filmID { return candidate.record.film.id == known }
        return row.localFilm == nil || !taken.contains(candidate.formerID)
      }
      let claims = row.claims.map { $0.moved(to: standIns) }
      let comparisons = try candidates.map {
        (candidate: $0, familiarity: try export.familiarity(of: claims, with: $0))
      }
      func rank(_ entry: (candidate: OwnExport.Candidate, familiarity: OwnExport.Familiarity)) -> (Int, Int) {
        (entry.candidate.formerID == row.clue.localID ? 1 : 0, entry.familiarity.familiarSlots.count)
      }
      guard let best = comparisons.max(by: { rank($0) < rank($1) }) else { continue }
      let film = best.candidate.record.film
      // A correction moved data from the row's id to another film. A row with none of that data still means the id.
      if row.clue.tmdbID != nil, film.id != best.candidate.formerID, best.familiarity.familiarSlots.isEmpty { continue }

      taken.insert(best.candidate.formerID)
      rows[index].recognitions = best.familiarity.recognitions
      // An export for Letterboxd can't tell local namesakes apart, so a claim may be about another of them.
      let others = row.localFilm == nil ? comparisons.flatMap(\.familiarity.familiarSlots) : []
      let elsewhere = Set(others).subtracting(best.familiarity.familiarSlots)
      rows[index].row.claims = zip(row.claims, best.familiarity.claims).compactMap { given, recognized in
        guard !elsewhere.contains(recognized.slot) else { return nil }
        var claim = recognized
        claim.changeEntry { $0.list = given.entry?.list ?? $0.list }
        return claim
      }
      if comparisons.count > 1 { rows[index].row.otherRatings = [] }
      // A film that is here by the row's own id is still looked up, which fetches its details.
      guard !rows[index].isRemembered, film.id.tmdbID == nil || film.id.tmdbID != row.clue.tmdbID else { continue }
      rows[index].match = .film(film, film.id.tmdbID == nil ? .unmatched : .byID)
    }
  }

  /// Drops the rows of other kinds that the library has, or once had. A forgotten film's rows come back with the film.
  mutating func dropKnownRows(by export: OwnExport) throws {
    let returning = Set(rows.filter { $0.filmID == nil }.compactMap(\.row.clue.localID))
    otherRows = try otherRows.filter { row in
      guard case .row(let kind, let key) = row.item, try export.library.fields(ofRow: key, kind: kind) == nil else {
        return false
      }
      if row.film.map(returning.contains) == true { return true }
      return try !export.wasRemoved(row.item)
    }
  }

  /// Adds the rows of other kinds, each to the film that its own film's row has become.
  func addOtherRows(to state: inout MoviesState) {
    guard !otherRows.isEmpty else { return }
    var films: [MovieID: MovieID] = [:]
    for matched in rows {
      guard let id = matched.row.clue.localID ?? matched.row.clue.tmdbID.map(MovieID.tmdb) else { continue }
      films[id] = state.matchDecisions[matched.key].flatMap { state.records[$0.film]?.film.id }
    }
    for row in otherRows { state.add(row, of: row.film.flatMap { films[$0] }) }
  }

  /// Returns the hidden ids that our own export gives to newly created viewings and local films, keyed by number.
  func hiddenIDs(ofWhatIsNewIn state: MoviesState, after baseline: PartialState) -> [Int: String] {
    var numbers: [String: Int] = [:]
    for matched in rows where matched.row.author == .thisProgram {
      if let uid = matched.row.localFilm?.hiddenID, let film = state.matchDecisions[matched.key]?.film,
        film.tmdbID == nil
      {
        numbers[uid] = film.number
      }
      for trace in state.provenance[matched.key]?.traces ?? [] {
        if let uid = trace.lastSeen.viewing?.hiddenID { numbers[uid] = trace.viewingID }
      }
    }
    let new = numbers.filter { _, number in baseline.revision.lastIDs.isYetToCome(number) }
    return Dictionary(new.map { uid, number in (number, uid) }, uniquingKeysWith: min)
  }
}
