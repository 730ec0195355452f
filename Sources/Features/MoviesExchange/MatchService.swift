import MovieSwiftCore
import MoviesCatalog
import Platform

/// What TMDB has to say of the local films.
package struct MatchSurvey: Sendable {
  package struct Doubt: Equatable, Sendable {
    package let film: Film
    package let candidates: [Movie]
  }

  /// Those for which one film stands clear. Some may be marked as unconfirmed.
  package var links: [Relink] = []
  package var doubts: [Doubt] = []
  /// Those for which TMDB has nothing.
  package var unknown: [Film] = []
  package var failures: [Problem] = []

  /// The films that the links will mark.
  package var weakTargets: [MovieID] { links.filter { $0.doubt != nil }.compactMap(\.to?.id) }
}

package struct MatchService: Sendable {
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

  /// Asks about every local film in the collection but those that the user said TMDB lacks. Changes nothing.
  package func survey(progress: Progress) async throws -> MatchSurvey {
    let state = try library.baseline().state
    let memory = Dictionary(grouping: state.importedFilms.sorted(on: \.key).map(\.value), by: \.film)
    let films = try state.records.values.map(\.film).sorted(on: \.id).filter { film in
      try film.id.tmdbID == nil && library.row(film.id)?.isCollected == true
        && memory[film.id]?.contains { $0.link == .answered } != true
    }
    let clues = films.map { film in
      var clue = memory[film.id]?.first?.clue ?? FilmClue(title: film.title)
      // The user may have corrected the film since.
      clue.title = film.title
      clue.year = film.year
      clue.imdbID = film.imdbID
      if clue.localID != nil { clue.trust = nil }
      return clue
    }
    let verdicts = try await MatchFinder(tmdb: tmdb, library: library, details: details).verdicts(
      for: clues, progress: progress)

    var survey = MatchSurvey()
    var claims: [(film: Film, claim: Rivals.Claim, doubt: MatchDoubt?)] = []
    for (index, film) in films.enumerated() {
      switch verdicts[index] {
      case .success(.film(let match, let byID, let doubt)):
        let source = memory[film.id]?.first?.source ?? ImportedFilm.handMade
        claims.append((film, Rivals.Claim(source: source, clue: clues[index], film: match, isFirm: byID), doubt))
      case .success(.unsure(let ids)) where !ids.isEmpty:
        survey.doubts.append(.init(film: film, candidates: try ids.compactMap(library.movie)))
      case .success: survey.unknown.append(film)
      case .failure(let problem): survey.failures.append(problem)
      }
    }
    let losers = Rivals.losers(among: claims.map(\.claim) + state.firmClaims)
    for (index, (film, claim, doubt)) in claims.enumerated() {
      if losers.contains(index) {
        survey.doubts.append(
          .init(film: film, candidates: try [library.movie(claim.film.id)].compactMap { $0 }))
      } else {
        survey.links.append(Relink(from: film.id, to: claim.film, isAnswer: false, doubt: doubt))
      }
    }
    return survey
  }

  /// The user's word on a film. Nil says that TMDB does not have it.
  package func answer(_ film: Film, is target: Film?, rowsNamed name: FilmName? = nil) throws -> Relink {
    Relink(
      from: film.id, to: target, movesAll: try library.movie(film.id)?.isGone == true, rowName: name?.rowName)
  }

  /// The user's word on one unconfirmed row: its own film confirms it, and nil says that TMDB does not have it.
  package func settle(_ match: UnconfirmedMatch, as target: Film?) async throws -> Change {
    try await apply([Relink(from: match.film.id, to: target, rowName: match.clue.nameKey)])
  }

  /// Accepts all the film's unconfirmed rows.
  package func confirm(_ film: Film) async throws -> Change {
    guard try !library.unconfirmedMatches(of: film.id).isEmpty else {
      return Change(isChanged: false, summary: "\(film.label) has no unconfirmed match", films: [film.id])
    }
    return try await apply([Relink(from: film.id, to: film)])
  }

  /// The film that rows of this name and year were taken to be, where that is called otherwise.
  package func film(forRowsNamed name: FilmName) throws -> Film? {
    guard let key = name.rowName else { return nil }
    let imported = try library.baseline(leavingOut: [\.records]).state.importedFilms.values
    let films = imported.filter { $0.clue.nameKey == key }.map(\.film).uniqued()
    return try films.count == 1 ? library.record(films[0])?.film : nil
  }

  /// All as one step for undo.
  package func apply(_ links: [Relink]) async throws -> Change {
    guard !links.isEmpty else { return Change(isChanged: false, summary: "No film was linked") }
    let plan = try await store.apply(MatchPlan(links, in: library)) { try MatchPlan(links, in: $0) }
    guard !plan.change.patch.isEmpty else {
      return Change(isChanged: false, summary: "Nothing changed", films: plan.films)
    }
    return Change(isChanged: true, summary: plan.change.summary, films: plan.films)
  }
}

extension FilmName {
  fileprivate var rowName: String? {
    if case .title(let title, let year?) = self { FilmClue(title: title, year: year).nameKey } else { nil }
  }
}
