import MovieSwiftCore
import MoviesCatalog
import Platform

/// What TMDB, or failing that the cache, made of some clues.
package struct MatchAnswers: Sendable {
  package var verdicts: [FilmClue: Verdict] = [:]
  /// Why some clues were not looked up, or nil if all were.
  package var whyNotAsked: String?

  package init() {}
}

/// Matches many clues at once, and makes do with what is known here where TMDB can't be asked.
package struct ClueMatcher: Sendable {
  private let finder: MatchFinder

  package init(tmdb: CachedTMDB, library: Library, details: DetailService) {
    finder = MatchFinder(tmdb: tmdb, library: library, details: details)
  }

  package func answers(to clues: [FilmClue], progress: ProgressHandler) async throws -> MatchAnswers {
    let results = try await finder.verdicts(for: clues, progress: progress)
    var answers = MatchAnswers()
    try finder.library.read {
      for (clue, result) in zip(clues, results) {
        switch result {
        case .success(let verdict): answers.verdicts[clue] = verdict
        case .failure(let problem):
          guard problem.kind != .failed, finder.tmdb.policy.source != .tmdbOnly else { throw problem }
          if let verdict = try finder.offlineMatch(for: clue) { answers.verdicts[clue] = verdict }
          answers.whyNotAsked = answers.whyNotAsked ?? reason(for: problem)
        }
      }
    }
    return answers
  }

  /// Whether the film has the clue's whole title, and its length in minutes where that is known.
  package func compare(_ clue: FilmClue, with film: Film) throws -> (hasThatTitle: Bool, minutes: Int?) {
    let movie = try finder.library.movie(film.id)
    let fit = movie.map(TitleMatcher(clue).titleFit)
    return (fit == .own || fit == .alternative || fit == .loose, movie?.runtime)
  }

  private func reason(for problem: Problem) -> String {
    if finder.tmdb.api.isOffline { return "--offline is set." }
    return finder.tmdb.api.credential == nil ? "You have no token." : problem.cause
  }
}
