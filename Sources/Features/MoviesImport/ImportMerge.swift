import MovieSwiftCore
import MoviesMerge
import Platform

/// Merges a whole batch, one source at a time: first its rows' films, then its lists, then its claims. It is pure.
///
/// Of the large kinds of data, the state need hold only the rows of the batch's sources, of
/// `ImportBatch.filmsInvolved`, and of its new films' namesakes.
struct ImportMerge {
  private(set) var state: MoviesState = MoviesState()
  /// The films that one source's rows rate in two different ways.
  private var ratingClashes: [(film: Film, words: String)] = []
  /// How many claims of a repeated export are no longer here, since a newer export removed them.
  private(set) var removedByNewer: Int = 0
  private var merge: RowMerge
  private var localFilms: LocalFilms
  private var lists: ListMerge
  /// The sources' own orders of their lists, which can be followed only once all films are on them.
  private var orders: [(source: String, key: String, order: [MovieID])] = []

  var conflicts: [(film: Film, words: String)] { merge.conflicts + ratingClashes }
  var settlements: [Settlement] { merge.settlements }
  var spared: Int { merge.spared }

  init(_ batch: ImportBatch, into before: MoviesState, ids: IDSequence) throws(Problem) {
    merge = RowMerge(into: before, ids: ids)
    localFilms = LocalFilms(before)
    lists = ListMerge(before)
    merge.working.reserveRoom(forRows: batch.rows.count { !$0.isRemembered })
    for sourceImport in batch.sourceImports {
      let rows = batch.sourceImports.count == 1 ? batch.rows : batch.rows.filter { $0.source == sourceImport.id }
      try take(rows, from: sourceImport, lacking: batch.absentRows(of: sourceImport, in: before))
    }
    for film in Set(merge.working.state.matchDecisions.values.filter { $0.doubt != nil }.map(\.film)) {
      merge.working.confirmByID(film)
    }

    state = merge.working.finished()
    for (source, key, order) in orders { state.follow(order, ofList: key, from: source) }
    for (old, new) in lists.renamings { state.goals.followList(renamedFrom: old, to: new) }
    for person in batch.people where state.fanClub[person.id] == nil { state.fanClub[person.id] = person }
    for filter in batch.filters where state.filters[Folding.caseless(filter.name)] == nil {
      state.filters[Folding.caseless(filter.name)] = filter
    }
    batch.addOtherRows(to: &state)
    let changed = state.customLists.values.filter { list in
      before.customLists[list.id].map { $0.query != list.query || $0.name != list.name } ?? true
    }
    try state.customLists.requireNoCircle(throughAnyOf: changed.map(\.id).sorted())
  }

  private mutating func take(
    _ rows: [MatchedRow], from sourceImport: SourceImport, lacking absent: [(key: String, value: MatchDecision)]
  ) throws(Problem) {
    var permissions = sourceImport.permissions
    let films = rows.map { row in permissions.isRepeat ? nil : decideFilm(of: row, isOlder: permissions.isOlder) }
    for list in sourceImport.lists { lists.restoreMarkup(of: list, from: sourceImport.id) }
    let realLists =
      try permissions.isRepeat
      ? lists.knownLists(for: sourceImport.lists, from: sourceImport.id)
      : adoptLists(of: sourceImport, rows: rows, films: films)
    merge.working.take(lists.lists, from: lists.sources)
    permissions.source.coverage = permissions.source.coverage.moved(to: realLists)

    for (matched, film) in zip(rows, films) where !matched.isUnchanged {
      var row = matched.row
      if !realLists.isEmpty { row.claims = row.claims.map { $0.moved(to: realLists) } }
      if !row.strippedTexts.isEmpty, let id = film?.id ?? matched.filmID {
        merge.restoreMarkup(from: row, key: matched.key, about: id)
      }
      guard let film else {
        let pairs = Pairing(row.claims, with: merge.working.traces(ofRow: matched.key), by: permissions).pairs
        removedByNewer += pairs.count { $0.trace == nil && !$0.claim.isImplied }
        continue
      }
      merge.merge(row.claims, ofRow: matched.key, about: film, by: permissions, recognizing: matched.recognitions)
      if !row.withdrawn.isEmpty { merge.withdraw(row.withdrawn, ofRow: matched.key, about: film.id) }
      if let count = row.playCount { merge.working.state.provenance[matched.key]?.playCount = count }
      ratingClashes += row.otherRatings.map { (film, "another of its rows rates it \($0.words)") }
    }
    for (key, decision) in absent where !permissions.isRepeat && permissions.source.kind != .server {
      merge.merge([], ofRow: key, about: film(of: decision), by: permissions)
    }
    if permissions.winsConflicts { concedeConflicts(of: rows, and: absent, by: permissions) }
  }

  private mutating func concedeConflicts(
    of rows: [MatchedRow], and absent: [(key: String, value: MatchDecision)], by permissions: SourcePermissions
  ) {
    let all = rows.map { (key: $0.key, claims: $0.row.claims) } + absent.map { (key: $0.key, claims: []) }
    for (key, claims) in all.sorted(on: \.key) where merge.working.state.provenance[key]?.conflicts.isEmpty == false {
      guard let decision = merge.working.state.matchDecisions[key] else { continue }
      merge.concedeConflicts(ofRow: key, about: film(of: decision), saying: claims, by: permissions)
    }
  }

  /// Remembers the source, and returns the real list for each of its stand-ins.
  private mutating func adoptLists(of sourceImport: SourceImport, rows: [MatchedRow], films: [Film?]) throws(Problem)
    -> [ListID: ListID]
  {
    var members: [ListID: [(film: MovieID, order: Int)]] = [:]
    for case (let matched, let film?) in zip(rows, films) where !sourceImport.lists.isEmpty {
      for claim in matched.row.claims {
        if let list = claim.entry?.list, case .custom = list {
          members[list, default: []].append((film.id, claim.order ?? 0))
        }
      }
    }
    let filmsByList = members.mapValues { $0.sorted(on: \.order).map(\.film).uniqued() }
    let permissions = sourceImport.permissions
    for list in sourceImport.lists where list.isSourcesOwn && !permissions.isOlder {
      orders.append((sourceImport.id, list.key, filmsByList[.custom(list.id)] ?? []))
    }

    var source =
      lists.sources[sourceImport.id] ?? ImportSource(service: sourceImport.source.service, name: sourceImport.name)
    let otherFingerprints = source.fingerprints.filter { $0 != sourceImport.fingerprint }
    source.fingerprints = (otherFingerprints + [sourceImport.fingerprint]).suffix(20)
    source.account = sourceImport.source.account ?? source.account
    source.followedSince = source.followedSince ?? sourceImport.source.followedOn
    if !permissions.isOlder, sourceImport.source.stamp != nil || permissions.isNewer {
      source.stamp = sourceImport.source.stamp
    }
    if permissions.isNewer { source.held = permissions.isHeldBack ? sourceImport.fingerprint : nil }
    lists.sources[sourceImport.id] = source
    return try lists.adopt(sourceImport.lists, holding: filmsByList, from: sourceImport.id)
  }

  /// Makes or renews the row's match decision.
  private mutating func decideFilm(of matched: MatchedRow, isOlder: Bool) -> Film? {
    let clue = matched.row.clue
    var match: (film: Film, basis: MatchDecision.Basis)
    var doubt: MatchDoubt?
    switch matched.match {
    case .remembered(_, let isUnchanged):
      guard var known = merge.working.state.matchDecisions[matched.key] else { return nil }
      if !isOlder, !isUnchanged, clue.identity != nil || known.clue.identity == nil {
        follow(clue, in: &known)
        merge.working.decide(known, forRow: matched.key)
      }
      return film(of: known)
    case .film(let film, let basis, let matchDoubt):
      match = (film, basis.waitsForTMDB ? merge.working.basis(forJoining: film.id, waitingAs: basis) : basis)
      doubt = matchDoubt
    case .open, .local:
      let waiting: MatchDecision.Basis = if case .open = matched.match { .notAsked } else { .unmatched }
      let basis = matched.row.localFilm?.isUsersOwn == true ? .usersOwn : waiting
      match = localFilms.film(for: clue, waitingAs: basis, in: &merge.working)
    }
    let decision = MatchDecision(
      source: matched.source, clue: clue, film: match.film.id, basis: match.basis, doubt: doubt)
    merge.working.decide(decision, forRow: matched.key)
    return film(of: decision, matchedTo: match.film)
  }

  /// Updates a match decision with a clue that has changed at the source.
  private mutating func follow(_ clue: FilmClue, in decision: inout MatchDecision) {
    let mine = merge.working.state.records[decision.film]?.film
    let name = { (title: String, year: Int?) in FilmName.title(title, year: year) }
    // A local film follows a name that was put right at the source, unless the user has named it here.
    if decision.film.tmdbID == nil, let mine, !clue.isFromOwnExport,
      ThreeWay(
        lastSeen: name(decision.clue.title, decision.clue.year), seenNow: name(clue.title, clue.year),
        mine: name(mine.title, mine.year)) == .takeTheirs
    {
      merge.working.state.records[decision.film]?.film.title = clue.title
      merge.working.state.records[decision.film]?.film.year = clue.year
    }
    if clue.imdbID != nil, clue.imdbID != decision.clue.imdbID, clue.imdbID == mine?.imdbID { decision.doubt = nil }
    decision.clue = clue
  }

  private func film(of decision: MatchDecision, matchedTo match: Film? = nil) -> Film {
    let clue = decision.clue
    var film =
      merge.working.state.records[decision.film]?.film ?? match
      ?? Film(id: decision.film, title: clue.title, year: clue.year)
    film.imdbID = film.imdbID ?? clue.imdbID
    return film
  }
}

extension WorkingState {
  /// Takes over what a `ListMerge` has made of the lists and the sources. A cover that a claim has set stays.
  fileprivate mutating func take(_ lists: [CustomList.ID: CustomList], from sources: [String: ImportSource]) {
    for (id, var list) in lists {
      list.contents.cover = state.customLists[id]?.contents.cover
      state.customLists[id] = list
    }
    state.importSources = sources
  }
}
