import MovieSwiftCore
import MoviesCatalog
import MoviesMerge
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
  /// A film to ask TMDB about, with all that its row said of it.
  private struct LocalFilm {
    let film: Film
    let clue: FilmClue
    let source: String
  }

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
  package func survey(progress: ProgressHandler) async throws -> MatchSurvey {
    let films = try localFilms()
    let verdicts = try await MatchFinder(tmdb: tmdb, library: library, details: details).verdicts(
      for: films.map(\.clue), progress: progress)

    var survey = MatchSurvey()
    var found: [(local: LocalFilm, match: DuplicateMatches.Match, doubt: MatchDoubt?)] = []
    for (local, verdict) in zip(films, verdicts) {
      switch verdict {
      case .success(.film(let match, let byID, let doubt)):
        found.append(
          (local, DuplicateMatches.Match(source: local.source, clue: local.clue, film: match, isFirm: byID), doubt))
      case .success(.unsure(let ids)) where !ids.isEmpty:
        survey.doubts.append(.init(film: local.film, candidates: try ids.compactMap(library.movie)))
      case .success: survey.unknown.append(local.film)
      case .failure(let problem): survey.failures.append(problem)
      }
    }
    let earlier = try library.matchDecisions(for: found.map(\.match.film.id)).values.map(
      DuplicateMatches.Match.init(settled:))
    let losers = DuplicateMatches.losers(among: found.map(\.match) + earlier)
    let ownFilms = try library.usersOwnFilms(among: found.map(\.local.film.id))
    for (index, (local, match, doubt)) in found.enumerated() {
      // However clear the match, a film that the user called their own is only ever a question.
      if losers.contains(index) || ownFilms.contains(local.film.id) {
        survey.doubts.append(.init(film: local.film, candidates: try [library.movie(match.film.id)].compactMap { $0 }))
      } else {
        survey.links.append(Relink(from: local.film.id, to: match.film, isAnswer: false, doubt: doubt))
      }
    }
    return survey
  }

  private func localFilms() throws -> [LocalFilm] {
    let ids = try library.recordedFilms().filter { try $0.tmdbID == nil && library.row($0)?.isCollected == true }
    let records = try library.records(of: ids)
    let rows = Dictionary(grouping: try library.matchDecisions(for: ids).sorted(on: \.key).map(\.value), by: \.film)
    return ids.compactMap { id in
      let decisions = rows[id] ?? []
      guard let film = records[id]?.film, !decisions.contains(where: { $0.basis == .answered }) else { return nil }
      let row = decisions.first { $0.source != RowKey.typedSource }
      var clue = row?.clue ?? FilmClue(title: film.title)
      // The user may have corrected the film since.
      clue.title = film.title
      clue.year = film.year
      clue.imdbID = film.imdbID
      if clue.localID != nil { clue.trust = nil }
      return LocalFilm(film: film, clue: clue, source: row?.source ?? RowKey.typedSource)
    }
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
    let films = try library.allMatchDecisions().values.filter { $0.clue.nameKey == key }.map(\.film).uniqued()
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
