import MovieSwiftCore
import MoviesCatalog
import MoviesMatching
import MoviesReaders
import Platform

/// Imports a reading into the collection: it matches the films, plans the merge, and saves the plan.
package struct ImportService: Sendable {
  /// A plan, with the inputs that are needed to make it again if the library changes first.
  private struct Decision {
    let plan: ImportPlan
    let answers: MatchAnswers
    let agreed: Int
  }

  private let library: Library
  private let store: LibraryStore
  private let matcher: ClueMatcher

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.library = library
    self.store = store
    matcher = ClueMatcher(tmdb: tmdb, library: library, details: details)
  }

  /// Asks TMDB first and changes the collection last, in one step, so that stopping it at any moment is safe.
  ///
  /// Where removals are held back, `approve` sees the report and may let them go ahead.
  package func run(_ reading: Reading, dryRun: Bool, progress: ProgressHandler, approve: (ImportReport) -> Bool)
    async throws
    -> ImportReport
  {
    let reading = try await matcher.screened(reading, progress: progress)
    let decision = try await decide(on: reading, progress: progress, approve: approve)
    guard !dryRun else { return decision.plan.report }
    guard decision.plan.report.isChanged else {
      try await noteAsImportedHere(decision.plan.fingerprints)
      return decision.plan.report
    }
    let saved = try await store.apply(decision.plan) { library in
      try ImportPlanner(reading, library: library).plan(with: decision.answers, agreed: decision.agreed)
    }
    return saved.report
  }

  /// Merges the reading of followed sources, which asks nothing of the user. Returns the patch too, unless it would
  /// only note that the sources were read: that is no step for undo, and is not saved.
  package func follow(_ reading: Reading, dryRun: Bool, progress: ProgressHandler) async throws
    -> (report: ImportReport, patch: Patch?)
  {
    let reading = try await matcher.screened(reading, progress: progress)
    let decision = try await decide(on: reading, progress: progress) { _ in false }
    let patch = decision.plan.change.patch
    guard patch.changesCollection || !patch.after.provenance.isEmpty || !patch.after.matchDecisions.isEmpty else {
      return (decision.plan.report, nil)
    }
    guard !dryRun else { return (decision.plan.report, patch) }
    let saved = try await store.apply(decision.plan) { library in
      try ImportPlanner(reading, library: library).plan(with: decision.answers)
    }
    return (saved.report, saved.change.patch)
  }

  /// Records that this machine imported the export too, although another machine brought it in first. This one then
  /// keeps the data if that machine undoes its import.
  private func noteAsImportedHere(_ fingerprints: [String]) async throws {
    guard try library.outbox.status() != nil, try !library.outbox.importsHere().isSuperset(of: fingerprints) else {
      return
    }
    try await store.transaction(durable: false) { library, _ in try library.outbox.noteImports(fingerprints) }
  }

  private func decide(on reading: Reading, progress: ProgressHandler, approve: (ImportReport) -> Bool) async throws
    -> Decision
  {
    let planner = try ImportPlanner(reading, library: library)
    let answers = try await matcher.answers(to: planner.questions, progress: progress)
    let plan = try planner.plan(with: answers)
    let held = plan.report.held
    guard held > 0, approve(plan.report) else { return Decision(plan: plan, answers: answers, agreed: 0) }
    return Decision(plan: try planner.plan(with: answers, agreed: held), answers: answers, agreed: held)
  }
}
