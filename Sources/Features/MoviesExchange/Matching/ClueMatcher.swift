import MovieSwiftCore
import MoviesCatalog
import Platform

/// What TMDB, or failing that the cache, made of some clues.
package struct MatchAnswers: Sendable {
  package var verdicts: [FilmClue: Verdict] = [:]
  /// Where some were not looked up.
  package var whyNotAsked: String?
}

/// Matches many clues at once, and makes do with what is known here where TMDB can't be asked.
package struct ClueMatcher: Sendable {
  private let finder: MatchFinder

  package init(tmdb: CachedTMDB, library: Library, details: DetailService) {
    finder = MatchFinder(tmdb: tmdb, library: library, details: details)
  }

  package func answers(to clues: [FilmClue], progress: Progress) async throws -> MatchAnswers {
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

  /// Without a history's episodes and false starts. The verdicts are cached, so the rows that stay are not looked up twice.
  func screened(_ file: ImportFile, progress: Progress) async throws -> ImportFile {
    guard let clues = file.cluesToScreen.nonEmpty else { return file }
    let answers = try await self.answers(to: clues, progress: progress)
    var findings: [FilmClue: ImportFile.Finding] = [:]
    for clue in clues {
      switch answers.verdicts[clue] {
      case .film(let film, _, _):
        let movie = try finder.library.movie(film.id)
        let fit = movie.map(TitleMatcher(clue).titleFit)
        findings[clue] = .film(
          hasThatTitle: fit == .own || fit == .alternative || fit == .loose, minutes: movie?.runtime)
      case .television, .unsure: findings[clue] = .unknown
      case nil: findings[clue] = .notAsked
      }
    }
    return file.screened(by: findings)
  }

  private func reason(for problem: Problem) -> String {
    if finder.tmdb.api.isOffline { return "--offline is set." }
    return finder.tmdb.api.credential == nil ? "You have no token." : problem.cause
  }
}
