import MovieSwiftCore
import MoviesMatching
import MoviesMerge
import MoviesReaders
import Platform

/// Finds each row's film, and reads as much of the library as the merge needs: the lists, the rows of the sources that
/// the reading may continue, and only the films whose rows have changed.
struct ImportPlanner {
  private let reading: Reading
  private let library: Library
  private var baseline: PartialState
  private(set) var batch: ImportBatch

  /// The clues that only TMDB can settle.
  var questions: [FilmClue] { openRows.map { batch.rows[$0].row.clue } }

  private var openRows: [Int] {
    batch.rows.indices.filter { if case .open = batch.rows[$0].match { true } else { false } }
  }

  init(_ reading: Reading, library: Library) throws {
    self.reading = reading
    self.library = library
    baseline = try library.partialState(leavingOut: Library.largeKinds)
    let ownExport =
      reading.rows.contains { $0.author == .thisProgram } ? OwnExport(library: library, state: baseline.state) : nil
    try library.load(films: reading.rows.compactMap(\.clue.localID), into: &baseline.state)
    let lists = try ownExport?.recognizing(reading.lists) ?? reading.lists
    batch = try ImportBatch(reading, lists: lists, after: &baseline.state) { source, state in
      try library.loadRows(ofSource: source, into: &state)
    }
    if let ownExport { try batch.recognize(by: ownExport) }
    try batch.dropKnownRows(by: OwnExport(library: library, state: baseline.state))
    try settleFromAnswers()
  }

  func plan(with answers: MatchAnswers, agreed: Int = 0) throws -> ImportPlan {
    var batch = batch
    var report = ImportReport(skipped: reading.skipped, warnings: reading.warnings)
    if let reason = answers.whyNotAsked {
      report.warnings.append(
        "Some films were not looked up. \(reason) Run `movies match` and `movies refresh` once TMDB can be asked.")
    }
    let series = batch.settle(openRows, by: answers.verdicts)
    report.skipped += series.flatMap(\.places).map { SkippedRow(at: $0, leftOutAs: SkippedRow.television) }
    report.skipped.sort { ($0.file, $0.line) < ($1.file, $1.line) }
    batch.separateDuplicateMatches(besides: baseline.state.matchDecisions.values)

    var baseline = baseline
    let films = try batch.filmsInvolved(in: baseline.state).union(library.localFilms(titled: batch.unmatchedTitles))
    try library.load(films: films, into: &baseline.state)
    try library.load(films: filmsOfMovedViewings(in: batch, baseline.state), into: &baseline.state)
    if batch.rows.contains(where: { !$0.row.withdrawn.isEmpty || $0.row.claims.contains { $0.copy != nil } }) {
      baseline.state.copies = try library.allCopies().map(\.copy).keyed(by: \.id)
    }
    let unconfirmed = Set(try library.unconfirmedFilms())
    return try ImportPlan(
      batch, named: reading.name, into: baseline, report: report, unconfirmed: unconfirmed, agreed: agreed)
  }

  /// The films that the user has moved a changed row's viewings to.
  private func filmsOfMovedViewings(in batch: ImportBatch, _ state: MoviesState) throws -> [MovieID] {
    var named = batch.rows.flatMap { $0.recognitions.values.compactMap(\.viewing) }
    for row in batch.rows {
      guard case .remembered(let film, _) = row.match, state.records[film] != nil else { continue }
      named += state.provenance[row.key]?.traces.compactMap(\.viewingID) ?? []
    }
    guard !named.isEmpty else { return [] }
    let loaded = Set(state.records.values.flatMap { $0.viewings.map(\.id) })
    return try named.filter { !loaded.contains($0) }.compactMap(library.identities.film(ofViewing:))
  }

  private mutating func settleFromAnswers() throws {
    guard let open = openRows.nonEmpty else { return }
    let answers = Answers(among: try library.answeredDecisions().values)
    for index in open {
      let clue = batch.rows[index].row.clue
      if let film = try answers.film(for: clue).flatMap(library.record)?.film {
        batch.rows[index].match = .film(film, .answered)
      } else if clue.trust == .neverMatch {
        batch.rows[index].match = .local
      }
    }
  }
}

extension ImportBatch {
  /// Gives the open rows their verdicts. Rows that turn out to be television leave the batch, and are returned.
  fileprivate mutating func settle(_ open: [Int], by verdicts: [FilmClue: Verdict]) -> [SourceRow] {
    guard !verdicts.isEmpty else { return [] }
    var television: Set<Int> = []
    for index in open {
      switch verdicts[rows[index].row.clue] {
      case .film(let film, let byID, let doubt): rows[index].match = .film(film, byID ? .byID : .byTitle, doubt: doubt)
      case .television: television.insert(index)
      case .unsure: rows[index].match = .local
      case nil: break
      }
    }
    guard !television.isEmpty else { return [] }
    let series = television.map { rows[$0].row }
    rows = rows.indices.filter { !television.contains($0) }.map { rows[$0] }
    return series
  }

  /// Makes a row local if it was matched to the same film as another that its source holds to be different.
  fileprivate mutating func separateDuplicateMatches(besides earlier: some Collection<MatchDecision>) {
    var indices: [Int] = []
    var matches: [DuplicateMatches.Match] = []
    for (index, matched) in rows.enumerated() {
      guard case .film(let film, let basis, _) = matched.match else { continue }
      indices.append(index)
      matches.append(
        DuplicateMatches.Match(source: matched.source, clue: matched.row.clue, film: film, isFirm: basis != .byTitle))
    }
    guard matches.contains(where: { !$0.isFirm }) else { return }
    for loser in DuplicateMatches.losers(among: matches + earlier.map(DuplicateMatches.Match.init(settled:))) {
      rows[indices[loser]].match = .local
    }
  }
}
