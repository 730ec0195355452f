import MovieSwiftCore
import MoviesCatalog
import MoviesImport
import MoviesReaders
import Platform

extension SourceService {
  package struct Options: Sendable {
    package var isDryRun: Bool = false
    /// Whether the user agrees to the removal of copies, however many have left a server.
    package var removesAnyNumber: Bool = false
    /// Whether the user did not ask for this sync. It then leaves an undone one alone, until its source has changes.
    package var isUnattended: Bool = false

    package init() {}
  }

  /// What a source gave when it was asked.
  private enum Answer: Sendable {
    case leftOut, unchanged
    case films([ServerFilm], [Exchange])
    case reading(Reading, [Exchange])
  }

  /// One source's part of a sync.
  private struct Part: Sendable {
    var outcome: SourcesReport.Outcome
    var status: SourceStatus
    var reading: Reading?
    var drifts: [String: CountDrift]?
    var warnings: [String] = []

    var source: FollowedSource { outcome.source }
  }

  /// Reads every source, and saves all that is new as one step for undo. One that fails gives nothing, and stops no
  /// other. Returns nil if no source is followed.
  package func sync(_ options: Options, progress: ProgressHandler) async throws -> SourcesReport? {
    guard let sources = try book().sources.nonEmpty else { return nil }
    var parts = try await read(sources, options)
    var report = SourcesReport()
    let changed = parts.indices.filter { parts[$0].reading?.rows.isEmpty == false }
    if !changed.isEmpty {
      let name = changed.map { parts[$0].source.name }.listed()
      let reading = Reading(joining: changed.compactMap { parts[$0].reading }, named: name, on: clock.today)
      do {
        let (imported, patch) = try await importing.follow(reading, dryRun: options.isDryRun, progress: progress)
        report.patch = patch
        report.changes = imported.changes
        report.conflicts = imported.conflicts
        report.warnings = patch.map { imported.warnings + $0.matchingAdvice } ?? []
      } catch {
        for index in changed { parts[index].outcome.problem = Problem(error) }
      }
    }
    report.outcomes = parts.map(\.outcome)
    report.warnings += parts.flatMap(\.warnings)
    if !options.isDryRun { try await save(parts, after: report.patch) }
    return report
  }

  private func read(_ sources: [FollowedSource], _ options: Options) async throws -> [Part] {
    let digest = try library.digestOfSources()
    var parts = try sources.map { Part(outcome: SourcesReport.Outcome(source: $0), status: try library.status(of: $0)) }
    let earlier = { @Sendable (part: Part) -> [Exchange] in
      guard let checkpoint = part.status.checkpoint, checkpoint.setup == part.source.setupDigest else { return [] }
      return checkpoint.library == digest || options.isUnattended ? checkpoint.exchanges : []
    }
    let answers = try await parts.concurrently { [network] part -> Answer in
      guard let network, part.source.kind != .file else { return .leftOut }
      return try await Self.ask(part.source, over: network, after: earlier(part))
    }
    for (index, answer) in answers.enumerated() {
      let source = sources[index]
      do {
        // Reading a file blocks, so it is not done among the requests.
        let answer = try source.kind == .file ? readFile(source, after: earlier(parts[index])) : answer.get()
        try take(answer, into: &parts[index], options)
      } catch {
        parts[index].outcome.problem = Problem(error)
      }
    }
    return parts
  }

  private func readFile(_ source: FollowedSource, after earlier: [Exchange]) throws -> Answer {
    let input = try input(of: source)
    let exchanges = [Exchange(request: SourceRequest(path: ""), digest: input.digest)]
    return exchanges == earlier ? .unchanged : .reading(try reading(of: input, from: source), exchanges)
  }

  private static func ask(_ source: FollowedSource, over network: SourceNetwork, after earlier: [Exchange]) async throws
    -> Answer
  {
    let connection = SourceConnection(to: source, over: network)
    if await connection.isUnchanged(since: earlier) { return .unchanged }
    guard let server = source.kind.server else { return .reading(try await connection.feed(), connection.exchanges) }
    return .films(try await server.films(over: connection), connection.exchanges)
  }

  private func take(_ answer: Answer, into part: inout Part, _ options: Options) throws {
    let source = part.source
    let checkpoint = { SourceStatus.Checkpoint(exchanges: $0, setup: source.setupDigest, library: 0) }
    switch answer {
    case .leftOut: part.outcome.isLeftOut = true
    case .unchanged: break
    case .reading(let reading, let exchanges):
      part.reading = reading
      part.outcome.heldBack = reading.skipped.filter(\.isUnreadable).sorted(on: \.line)
      part.status.checkpoint = part.outcome.heldBack.isEmpty ? checkpoint(exchanges) : nil
    case .films(let films, let exchanges):
      let memory = try library.memory(of: source)
      let changes = ServerChanges(
        of: films, from: source, after: memory, today: clock.today, removesAnyNumber: options.removesAnyNumber)
      var rowSource = RowSource(service: source.kind.rawValue)
      rowSource.kind = .server
      rowSource.account = source.account
      part.reading = Reading(rows: changes.rows, of: rowSource)
      part.drifts = changes.drifts == memory.drifts ? nil : changes.drifts
      part.warnings = changes.warnings(about: source, isEmpty: !films.contains(where: \.isOnServer))
      part.status.checkpoint = part.warnings.isEmpty ? checkpoint(exchanges) : nil
    }
  }

  /// This comes after the step is saved. If it never does, the next sync reads the same again, and finds nothing new.
  private func save(_ parts: [Part], after patch: Patch?) async throws {
    try await store.transaction(durable: false) { [clock] library, _ in
      let digest = try library.digestOfSources()
      for part in parts where !part.outcome.isLeftOut {
        var status = part.status
        if let problem = part.outcome.problem {
          status = try library.status(of: part.source)
          status.error = problem.description
        } else {
          status.error = nil
          status.lastRead = clock.now()
          if part.reading != nil { status.checkpoint?.library = digest }
          if let drifts = part.drifts { try library.machineValues.set(drifts.nonEmpty, named: part.source.driftsName) }
        }
        try library.machineValues.set(status, named: part.source.statusName)
      }
      let hasFirstReading = parts.contains { $0.status.lastRead == nil && $0.reading != nil }
      if let patch { try RatingQueue.note(patch, hasFirstReading: hasFirstReading, in: library, on: clock.today) }
    }
  }
}

extension ServerChanges {
  fileprivate func warnings(about source: FollowedSource, isEmpty: Bool) -> [String] {
    var warnings: [String] = []
    if heldCopies > 0 {
      let advice = isEmpty ? "" : " If the films are gone for good, run `movies sync --yes`."
      warnings.append(
        "“\(source.name)” no longer lists \(heldCopies.counted("film")). The copies stay, as it may be being rebuilt."
          + advice)
    }
    if futureFilms > 0 {
      warnings.append(
        "“\(source.name)” dates plays of \(futureFilms.counted("film")) in the future, so they were not logged. "
          + "Check its clock, and this machine's.")
    }
    return warnings
  }
}

extension Patch {
  fileprivate var matchingAdvice: [String] {
    let new = after.matchDecisions.filter { before.matchDecisions[$0.key] == nil }.values
    let toCheck = Set(new.filter { $0.doubt != nil }.map(\.film)).count
    let notAtTMDB = Set(new.filter { $0.basis == .unmatched }.map(\.film)).count
    let advice = [
      toCheck > 0
        ? "There \(toCheck == 1 ? "is" : "are") \(toCheck.counted("film")) to check with `movies match --review`."
        : nil,
      notAtTMDB > 0
        ? "\(notAtTMDB.counted("film")) had no sure match at TMDB. `movies match` offers any that come near." : nil,
    ]
    return advice.compactMap { $0 }
  }
}
