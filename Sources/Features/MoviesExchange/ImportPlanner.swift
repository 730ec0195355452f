import MovieSwiftCore
import Platform

/// Reads as much of the library as an import needs: the memory of imports, the lists, and only the records that the
/// file has news of.
struct ImportPlanner {
  private let file: ImportFile
  private let library: Library
  private let baseline: Baseline
  private(set) var batch: ImportBatch
  /// The items that only TMDB can settle.
  private var open: [Int] = []

  var questions: [FilmClue] { open.map { batch.items[$0].film.clue } }

  init(_ file: ImportFile, library: Library) throws {
    self.file = file
    self.library = library
    baseline = try library.baseline(leavingOut: [\.records, \.copyFiles])
    batch = ImportBatch(file, after: baseline.state)
    batch.identities = try ExportedIdentities(of: file, in: library)
    batch.unconfirmed = Set(try library.unconfirmedFilms())
    try settleFromMemory()
  }

  func plan(with answers: MatchAnswers, agreed: Int = 0) throws -> ImportPlan {
    var batch = batch
    var report = ImportReport(skipped: file.skipped, warnings: file.warnings)
    if let reason = answers.whyNotAsked {
      report.warnings.append(
        "Some films were not looked up. \(reason) Run `movies match` and `movies refresh` once TMDB can be asked.")
    }
    let television = batch.settle(open, by: answers.verdicts)
    report.skipped += television.flatMap(\.places).map {
      SkippedRow(file: $0.file, line: $0.line, reason: RowFault.television.reason)
    }
    report.skipped.sort { ($0.file, $0.line) < ($1.file, $1.line) }
    batch.partRivals(besides: baseline.state.firmClaims)

    var baseline = baseline
    let namesakes = try library.localFilms(titled: batch.unmatchedTitles)
    baseline.state.records = try library.records(of: batch.filmsInvolved(in: baseline.state).union(namesakes))
    var plan = try ImportPlan(batch, named: file.name, into: baseline, report: report, agreed: agreed)
    if file.isFullFeed { plan.warnIfNoneIsKnown(of: batch) }
    return plan
  }

  /// What the user answered for a name and year holds for another export's row too, unless that has an id.
  private mutating func settleFromMemory() throws {
    let answered = baseline.state.importedFilms.values.filter { $0.link == .answered }
    let byName = Dictionary(grouping: answered, by: \.clue.nameKey)
    for index in batch.items.indices where batch.items[index].known == nil {
      let clue = batch.items[index].film.clue
      let namesakes = answered.isEmpty ? [] : byName[clue.nameKey] ?? []
      let films = namesakes.filter { !$0.clue.contradicts(clue) }.map(\.film).uniqued()
      if let film = clue.address.flatMap({ batch.identities.films[$0] }) {
        batch.items[index].settle(on: film, film.id.tmdbID == nil ? .unmatched : .byID)
      } else if clue.tmdbID == nil, clue.imdbID == nil, films.count == 1, let film = try library.record(films[0])?.film
      {
        batch.items[index].settle(on: film, .answered)
      } else if clue.trust == .neverMatch {
        batch.items[index].settle(on: nil, .unmatched)
      } else {
        open.append(index)
      }
    }
  }
}

extension ImportBatch {
  /// Returns those that turn out to be television, which leave the batch.
  fileprivate mutating func settle(_ open: [Int], by verdicts: [FilmClue: Verdict]) -> [SourceFilm] {
    var television: Set<Int> = []
    for index in open {
      switch verdicts[items[index].film.clue] {
      case .film(let film, let byID, let doubt): items[index].settle(on: film, byID ? .byID : .byTitle, doubt: doubt)
      case .television: television.insert(index)
      case .unsure: items[index].settle(on: nil, .unmatched)
      case nil: break
      }
    }
    guard !television.isEmpty else { return [] }
    let series = television.map { items[$0].film }
    items = items.indices.filter { !television.contains($0) }.map { items[$0] }
    return series
  }

  fileprivate mutating func partRivals(besides earlier: [Rivals.Claim]) {
    let matched = items.indices.filter { items[$0].match != nil }
    let claims = items.compactMap { item in
      item.match.map {
        Rivals.Claim(source: item.source, clue: item.film.clue, film: $0, isFirm: item.link != .byTitle)
      }
    }
    guard claims.contains(where: { !$0.isFirm }) else { return }
    for loser in Rivals.losers(among: claims + earlier) { items[matched[loser]].settle(on: nil, .unmatched) }
  }
}

extension ImportBatch.Item {
  fileprivate mutating func settle(on film: Film?, _ link: ImportedFilm.Link, doubt: MatchDoubt? = nil) {
    match = film
    self.link = link
    self.doubt = doubt
  }
}

extension MoviesState {
  /// The TMDB films that earlier imports took their rows to be.
  var firmClaims: [Rivals.Claim] {
    importedFilms.values.filter { $0.film.tmdbID != nil }.map {
      Rivals.Claim(source: $0.source, clue: $0.clue, film: Film(id: $0.film, title: ""), isFirm: true)
    }
  }
}
