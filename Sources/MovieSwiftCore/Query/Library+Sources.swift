import Platform

/// Some of the match decisions and provenance, for a plan that is about a few rows. Each result is by `RowKey`.
extension Library {
  package func matchDecision(_ key: String) throws -> MatchDecision? {
    try database.table(DataKinds.matchDecisions).row(key)
  }

  package func provenance(_ key: String) throws -> Provenance? { try database.table(DataKinds.provenance).row(key) }

  package func allMatchDecisions() throws -> [String: MatchDecision] {
    try database.table(DataKinds.matchDecisions).all()
  }

  package func matchDecisions(ofRows keys: some Sequence<String>) throws -> [String: MatchDecision] {
    try database.table(DataKinds.matchDecisions).rows(where: Self.hasKey(among: keys))
  }

  /// The rows that were taken to be any of these films.
  package func matchDecisions(for films: some Sequence<MovieID>) throws -> [String: MatchDecision] {
    try database.table(DataKinds.matchDecisions).rows(
      where: "json_extract(body, '$.film') IN (SELECT +value FROM json_each(\(Array(films).json.text)))")
  }

  /// Returns the rows that give any of these titles, spelt exactly so.
  package func matchDecisions(titled titles: [String]) throws -> [String: MatchDecision] {
    try database.table(DataKinds.matchDecisions).rows(
      where: "body ->> '$.clue.title' IN (SELECT value FROM json_each(\(titles.json.text)))")
  }

  /// Adds to a state the decision and the provenance of each of the source's rows.
  package func loadRows(ofSource source: String, into state: inout MoviesState) throws {
    let prefix = RowKey.key("", in: source)
    let isOfSource: SQL = "id >= \(prefix) AND id < \(prefix) || char(1114111)"
    state.matchDecisions.merge(try database.table(DataKinds.matchDecisions).rows(where: isOfSource)) { old, _ in old }
    state.provenance.merge(try database.table(DataKinds.provenance).rows(where: isOfSource)) { old, _ in old }
  }

  /// The rows whose film the user has named.
  package func answeredDecisions() throws -> [String: MatchDecision] {
    let answered = MatchDecision.Basis.answered.rawValue
    return try database.table(DataKinds.matchDecisions).rows(
      where: "instr(body, \(answered)) AND body ->> '$.link' = \(answered)")
  }

  package func provenance(ofRows keys: some Sequence<String>) throws -> [String: Provenance] {
    try database.table(DataKinds.provenance).rows(where: Self.hasKey(among: keys))
  }

  /// Adds to a state the records of these films, with the decision and provenance of each of their rows and of the
  /// other `rows`. What the state has already is left as it is.
  package func load(films: some Sequence<MovieID>, rows: [String] = [], into state: inout MoviesState) throws {
    let films = Set(films)
    state.records.merge(try records(of: films.filter { state.records[$0] == nil })) { old, _ in old }
    let decisions = try matchDecisions(for: films).merging(matchDecisions(ofRows: rows)) { first, _ in first }
    state.matchDecisions.merge(decisions) { old, _ in old }
    state.provenance.merge(try provenance(ofRows: decisions.keys.filter { state.provenance[$0] == nil })) { old, _ in
      old
    }
  }

  /// The local films that the user called their own. Any other local film only waits for TMDB.
  package func usersOwnFilms(among films: some Sequence<MovieID>) throws -> Set<MovieID> {
    let local = films.filter { $0.tmdbID == nil }
    // A film waits for TMDB if a row says so, unless its rows created nothing, in which case the film was here first.
    let sql: SQL = """
      SELECT d.body ->> '$.film' AS film FROM match_decision d JOIN provenance p USING (id)
      WHERE json_extract(d.body, '$.film') IN (SELECT +value FROM json_each(\(local.json.text))) GROUP BY film
      HAVING max(d.body ->> '$.link' IN ('unmatched', 'notAsked'))
        AND max(instr(p.body, '"isOwned":true') OR instr(p.body, '"copies":') OR p.body = '{"facts":[]}')
      """
    return Set(local).subtracting(try database.rows(of: sql) { $0.text(0).flatMap(MovieID.init) }.compactMap { $0 })
  }

  /// The sources, and those of their rows that hold a text.
  package func sourceItemsWithTexts() throws -> [ItemKey] {
    let sql = #"SELECT id FROM provenance WHERE instr(body, '"text":') OR instr(body, '"note":') ORDER BY id"#
    return try database.rows(sql) { $0.text(0) ?? "" }.compactMap(identities.item(ofRow:))
      + database.rows("SELECT id FROM import_source") { .importSource($0.text(0) ?? "") }
  }

  /// The film that an import gave with this address, as its own or as that of one of its viewings.
  package func importedFilm(at address: LetterboxdAddress) throws -> MovieID? {
    let hasCode: SQL = "instr(body, \(address.code)) > 0"
    let isIt = { (text: String?) in text.flatMap(LetterboxdAddress.init) == address }
    let byFilm = try database.table(DataKinds.matchDecisions).rows(where: hasCode).filter {
      isIt($0.value.clue.address)
    }
    let byViewing = try database.table(DataKinds.provenance).rows(where: hasCode).filter { _, provenance in
      provenance.traces.contains { isIt($0.lastSeen.viewing?.key) }
    }
    let decisions = try matchDecisions(ofRows: Array(byFilm.keys) + byViewing.keys)
    let films = try decisions.sorted(on: \.key).map { try currentID(for: $0.value.film) }
    // Another source may have the same film still unmatched.
    return films.first { $0.tmdbID != nil } ?? films.first
  }

  private static func hasKey(among keys: some Sequence<String>) -> SQL {
    "id IN (SELECT value FROM json_each(\(Array(keys).json.text)))"
  }
}

extension Library {
  /// The traces of those viewings of the films that a followed source logged.
  package func followedViewings(of films: some Sequence<MovieID>) throws -> [Trace] {
    let followed = try importSources().filter { $0.value.followedSince != nil }
    guard !followed.isEmpty else { return [] }
    let rows = try matchDecisions(for: films).filter { followed[$0.value.source] != nil }
    let traces = try provenance(ofRows: rows.keys).sorted(on: \.key).flatMap(\.value.traces)
    return traces.filter { $0.lastSeen.isViewing && $0.wasCreatedBySource }
  }

  /// The texts that a service gave as this film's note, as it last gave them.
  package func notes(on film: MovieID, from service: String) throws -> [String] {
    let sources = database.table(DataKinds.importSources)
    let rows = try matchDecisions(for: [film]).filter { try sources.row($0.value.source)?.service == service }
    let traces = try provenance(ofRows: rows.keys).sorted(on: \.key).flatMap(\.value.traces)
    return traces.filter { $0.slot == .note }.compactMap(\.lastSeen.text)
  }
}
