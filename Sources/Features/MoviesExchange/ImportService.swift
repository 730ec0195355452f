import MovieSwiftCore
import MoviesCatalog
import Platform

package struct ImportService: Sendable {
  private let tmdb: CachedTMDB
  private let library: Library
  private let store: LibraryStore
  private let details: DetailService

  package init(tmdb: CachedTMDB, library: Library, store: LibraryStore, details: DetailService) {
    self.tmdb = tmdb
    self.library = library
    self.store = store
    self.details = details
  }

  /// Asks TMDB first and changes the collection last, in one step, so that stopping it at any moment is safe.
  package func run(_ file: ImportFile, dryRun: Bool, progress: Progress) async throws -> ImportReport {
    let (plan, answers) = try await plan(file, progress: progress)
    guard !dryRun, plan.report.isChanged else { return plan.report }
    let saved = try await store.apply(plan) { library in
      try ImportPlanner(file, library: library).plan(with: answers)
    }
    return saved.report
  }

  private func plan(_ file: ImportFile, progress: Progress) async throws -> (plan: ImportPlan, answers: MatchAnswers) {
    let planner = try ImportPlanner(file, library: library)
    let answers = try await answers(to: planner.questions, progress: progress)
    return (try planner.plan(with: answers), answers)
  }

  private func answers(to clues: [FilmClue], progress: Progress) async throws -> MatchAnswers {
    let finder = MatchFinder(tmdb: tmdb, library: library, details: details)
    let results = try await finder.verdicts(for: clues, progress: progress)
    var answers = MatchAnswers()
    try library.read {
      for (clue, result) in zip(clues, results) {
        switch result {
        case .success(let verdict): answers.verdicts[clue] = verdict
        case .failure(let problem):
          guard problem.kind != .failed, tmdb.policy.source != .tmdbOnly else { throw problem }
          if let verdict = try finder.offlineMatch(for: clue) { answers.verdicts[clue] = verdict }
          answers.whyNotAsked = answers.whyNotAsked ?? reason(for: problem)
        }
      }
    }
    return answers
  }

  private func reason(for problem: Problem) -> String {
    if tmdb.api.isOffline { return "--offline is set." }
    return tmdb.api.credential == nil ? "You have no token." : problem.cause
  }
}
