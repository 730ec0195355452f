import Platform

/// Where each row of an export went.
package struct ImportReport: Sendable {
  package var matched: Int = 0
  package var unmatched: Int = 0
  /// Of the unmatched, those that TMDB could not be asked about.
  package var notAsked: Int = 0
  package var skipped: [SkippedRow] = []
  package var conflicts: [(film: Film, words: String)] = []
  package var warnings: [String] = []
  /// What changed, as in "3 viewings added".
  package var changes: [String] = []
  package var isChanged: Bool = false

  package var rows: Int { matched + unmatched + skipped.count }
}

package struct ImportEffects: Sendable {
  let clients: Clients

  /// Asks TMDB first and changes the collection last, in one step, so that stopping it at any moment is safe.
  package func run(_ export: Export, named name: String, dryRun: Bool, progress: Progress) async throws -> ImportReport
  {
    var report = ImportReport(skipped: export.skipped, warnings: export.warnings)
    var batch = try await identified(export, report: &report, progress: progress)
    return try clients.retryingIfOvertaken {
      var report = report
      batch.ids = .unlimited
      let used = try rehearse(batch, into: &report)
      guard !dryRun, report.isChanged else { return report }
      batch.ids = try FreshIDs(asUsedBy: used, from: clients.library)
      report.isChanged = try clients.commit([.own(.merge(batch))], "Imported \(name)").isChanged
      return report
    }
  }

  /// Merges into a copy, for the report and to count the ids needed.
  private func rehearse(_ batch: ImportBatch, into report: inout ImportReport) throws -> FreshIDs {
    let before = try clients.library.loadCollection()
    let merge = try ImportMerge(batch, into: before)
    for item in batch.items {
      let memory =
        merge.state.importedFilms[item.key]
        ?? ImportedFilm(source: item.source, clue: item.film.clue, film: .local(0), link: item.link)
      if memory.film.tmdbID == nil {
        report.unmatched += item.film.places.count
      } else {
        report.matched += item.film.places.count
      }
      if memory.film.tmdbID == nil, memory.link == .notAsked { report.notAsked += item.film.places.count }
    }
    if batch.sources.contains(where: \.isRepeat) {
      report.warnings.append("This very export was imported before, so it was not applied again.")
    }
    if merge.spared > 0 {
      report.warnings.append(
        "\(merge.spared.counted("thing")) that it lacks or has otherwise stayed, since it is not a service's whole, newer export."
      )
    }
    report.conflicts = merge.conflicts
    report.changes = merge.state.changes(since: before)
    report.isChanged = before != merge.state
    return merge.ids
  }

  private func identified(_ export: Export, report: inout ImportReport, progress: Progress) async throws -> ImportBatch
  {
    let state = try clients.library.loadCollection()
    var batch = ImportBatch(export, after: state)
    let asked = batch.settleFromMemory(of: state)
    let finder = MatchFinder(clients: clients)
    let verdicts = try await clients.fetchAll(
      asked.map { batch.items[$0].film.clue }, task: "Matching", progress: progress, finder.verdict)

    var television: Set<Int> = []
    for (index, result) in zip(asked, verdicts) {
      if let problem = result.problem, problem.kind == .failed || clients.insistsOnline { throw problem }
      switch try (try? result.get()) ?? finder.offlineMatch(for: batch.items[index].film.clue) {
      case .film(let film, let byID): batch.items[index].settle(on: film, byID ? .byID : .byTitle)
      case .television: television.insert(index)
      case .unsure: batch.items[index].settle(on: nil, .unmatched)
      case nil: break
      }
    }
    if let problem = verdicts.lazy.compactMap(\.problem).first {
      let reason =
        clients.tmdb.isOffline
        ? "--offline is set." : clients.tmdb.credential == nil ? "You have no token." : problem.cause
      report.warnings.append(
        "Some films were not looked up. \(reason) Run `movies match` and `movies refresh` once TMDB can be asked.")
    }
    report.skipped += television.flatMap {
      batch.items[$0].film.places.map { SkippedRow(file: $0.file, line: $0.line, reason: RowFault.television.reason) }
    }
    report.skipped.sort { ($0.file, $0.line) < ($1.file, $1.line) }
    batch.items = batch.items.indices.filter { !television.contains($0) }.map { batch.items[$0] }
    batch.partRivals(besides: state.firmClaims)
    return batch
  }
}

extension ImportBatch {
  /// Settles the new films that TMDB need not be asked about, and returns the rest.
  fileprivate mutating func settleFromMemory(of state: MoviesState) -> [Int] {
    let answers = Dictionary(grouping: state.importedFilms.values.filter { $0.link == .answered }, by: \.clue.nameKey)
    var open: [Int] = []
    for (index, item) in items.enumerated() where item.known == nil {
      let clue = item.film.clue
      // What the user answered for a name and year holds for another export's row too, unless that has an id.
      let answered = answers[clue.nameKey, default: []].filter { !$0.clue.contradicts(clue) }.map(\.film).uniqued()
      if clue.tmdbID == nil, clue.imdbID == nil, answered.count == 1, let film = state.records[answered[0]]?.film {
        items[index].settle(on: film, .answered)
      } else if clue.trust == .neverMatch {
        items[index].settle(on: nil, .unmatched)
      } else {
        open.append(index)
      }
    }
    return open
  }

  fileprivate mutating func partRivals(besides earlier: [Rivals.Claim]) {
    let matched = items.indices.filter { items[$0].match != nil }
    let claims = items.compactMap { item in
      item.match.map {
        Rivals.Claim(source: item.source, clue: item.film.clue, film: $0, isFirm: item.link != .byTitle)
      }
    }
    for loser in Rivals.losers(among: claims + earlier) { items[matched[loser]].settle(on: nil, .unmatched) }
  }
}

extension ImportBatch.Item {
  fileprivate mutating func settle(on film: Film?, _ link: ImportedFilm.Link) {
    match = film
    self.link = link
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

extension Clients {
  package var importing: ImportEffects { ImportEffects(clients: self) }

}
