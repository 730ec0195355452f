import MovieSwiftCore
import Platform

/// Links local films and corrects wrong matches, losing nothing on either side. It is a pure function of the state.
///
/// Of the large kinds of data, the state need hold only the rows of the films that the links are about.
package struct Relinking {
  /// For each link in order, the film that its rows now belong to.
  package private(set) var targets: [MovieID] = []
  var working: WorkingState

  package var state: MoviesState { working.finished() }
  package var ids: IDSequence { working.ids }

  package init(_ links: [Relink], in state: MoviesState, ids: IDSequence) throws(Problem) {
    working = WorkingState(state, ids: ids)
    for link in links { targets.append(link.isConfirmation ? confirm(link) : try apply(link)) }
  }

  private mutating func confirm(_ link: Relink) -> MovieID {
    guard !link.isFollowing else { return link.from }
    for key in working.rows(of: link.from) {
      guard var decision = working.state.matchDecisions[key], decision.doubt != nil else { continue }
      guard link.rowName == nil || link.rowName == decision.clue.nameKey else { continue }
      decision.doubt = nil
      decision.basis = .answered
      working.decide(decision, forRow: key)
    }
    return link.from
  }

  private mutating func apply(_ link: Relink) throws(Problem) -> MovieID {
    guard let old = working.state.records[link.from]?.film else { throw .notInCollection(link.from.description) }
    let isLocal = old.id.tmdbID == nil
    // If the film has no rows but those of our own export, nothing was mismatched, so the whole film moves.
    let hasRows = working.decisions(for: old.id).contains { !$0.clue.isFromOwnExport }
    let movesAll = link.movesAll || isLocal || !hasRows && link.losingRow == nil
    if movesAll { rememberWhatWasTyped(about: old, besides: link.losingRow) }
    var keys = movesAll ? working.rows(of: old.id) : []
    if !movesAll, link.losingRow == nil { keys = mismatchedRows(of: old, link) }
    for key in keys {
      working.state.matchDecisions[key]?.basis = link.isAnswer ? .answered : .byTitle
      if !link.isFollowing { working.state.matchDecisions[key]?.doubt = link.doubt }
    }
    if isLocal, link.to == nil { return old.id }

    let target = link.to ?? localFilm(forRows: keys, insteadOf: old)
    for key in keys {
      guard var decision = working.state.matchDecisions[key] else { continue }
      decision.film = target.id
      if isLocal { decision.formerID = old.id }
      if let former = decision.formerID { working.state.aliases[former] = former == target.id ? nil : target.id }
      working.decide(decision, forRow: key)
    }
    move(rows: keys, from: old, to: target, all: movesAll, by: link)
    if link.doubt != nil { working.confirmByID(target.id) }
    if movesAll {
      if isLocal { working.state.aliases[old.id] = target.id }
      working.state.follow(old.id, to: target.id)
    }
    let isEmptied = working.state.records[old.id]?.isBlank == true && working.lists(holding: old.id).isEmpty
    if isEmptied, working.copies(of: old.id).isEmpty { working.state.records[old.id] = nil }
    return target.id
  }

  /// Returns a local film for rows that TMDB has no film for. One that was linked wrongly gets its old id back.
  private mutating func localFilm(forRows keys: [String], insteadOf old: Film) -> Film {
    let decisions = keys.compactMap { working.state.matchDecisions[$0] }
    let clue = decisions.first?.clue ?? FilmClue(title: old.title, year: old.year)
    let former = decisions.compactMap(\.formerID).first.flatMap { working.state.aliases[$0] == old.id ? $0 : nil }
    return Film(id: former ?? working.ids.nextLocalFilm(), title: clue.title, year: clue.year, imdbID: clue.imdbID)
  }

  /// The rows that a correction is about. Each test narrows them only if some row passes it.
  private func mismatchedRows(of film: Film, _ link: Relink) -> [String] {
    let tests: [(MatchDecision) -> Bool] = [
      { $0.clue.nameKey == link.rowName }, { $0.basis != .byID },
      { $0.clue.year != film.year && $0.clue.year == link.to?.year },
    ]
    return tests.reduce(working.rows(of: film.id)) { keys, test in
      keys.filter { working.state.matchDecisions[$0].map(test) == true }.nonEmpty ?? keys
    }
  }

  /// Records what no source accounts for as a row that the user typed, so that it follows if the link is corrected.
  private mutating func rememberWhatWasTyped(about film: Film, besides losingRow: Provenance?) {
    let rows = working.rows(of: film.id)
    let known = rows.flatMap(working.traces(ofRow:)) + (losingRow?.traces ?? [])
    let typed = working.everything(about: film.id).filter { trace in !known.contains(where: trace.vouches) }
    guard !typed.isEmpty || rows.isEmpty && losingRow == nil else { return }
    let key = RowKey.typed(film.id)
    let clue = FilmClue(title: film.title, year: film.year)
    var decision =
      working.state.matchDecisions[key]
      ?? MatchDecision(source: RowKey.typedSource, clue: clue, film: film.id, basis: .answered)
    decision.film = film.id
    working.decide(decision, forRow: key)
    let traces = (typed + working.traces(ofRow: key)).uniqued(by: \.slot)
    working.state.provenance[key]?.traces = traces.inStoredOrder
  }
}

extension WorkingState {
  /// Returns everything that is recorded about a film, as traces, as if one source had brought it all.
  func everything(about film: MovieID) -> [Trace] {
    let slots = lists(holding: film).map { Claim.listed(on: $0) } + [.rated(nil), .noted(nil)]
    let opinions = slots.compactMap { current(Trace($0), of: film) }.map { Trace($0, wasCreatedBySource: true) }
    let viewings = (state.records[film]?.viewings ?? []).map { viewing in
      Trace(.watched(ViewingClaim(viewing, key: "here:\(viewing.id)")), viewingID: viewing.id, wasCreatedBySource: true)
    }
    return opinions + viewings + copies(of: film).map { Trace(copy: CopyClaim(uid: $0.uid, details: $0.details)) }
  }
}
