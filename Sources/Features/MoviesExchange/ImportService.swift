import MovieSwiftCore
import MoviesCatalog
import Platform

package struct ImportService: Sendable {
  /// A plan, and what it would take to make it again.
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
  package func run(_ file: ImportFile, dryRun: Bool, progress: Progress, approve: (ImportReport) -> Bool) async throws
    -> ImportReport
  {
    let file = try await matcher.screened(file, progress: progress)
    let decision = try await decide(on: file, progress: progress, approve: approve)
    guard !dryRun, decision.plan.report.isChanged else { return decision.plan.report }
    let saved = try await store.apply(decision.plan) { library in
      try ImportPlanner(file, library: library).plan(with: decision.answers, agreed: decision.agreed)
    }
    return saved.report
  }

  private func decide(on file: ImportFile, progress: Progress, approve: (ImportReport) -> Bool) async throws -> Decision
  {
    let planner = try ImportPlanner(file, library: library)
    let answers = try await matcher.answers(to: planner.questions, progress: progress)
    let plan = try planner.plan(with: answers)
    let held = plan.report.held
    guard held > 0, approve(plan.report) else { return Decision(plan: plan, answers: answers, agreed: 0) }
    return Decision(plan: try planner.plan(with: answers, agreed: held), answers: answers, agreed: held)
  }
}
