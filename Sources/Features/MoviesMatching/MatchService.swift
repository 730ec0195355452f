import MovieSwiftCore
import MoviesCatalog
import MoviesMerge
import Platform

/// What TMDB has to say of the local films.
package struct MatchSurvey: Sendable {
  /// A local film that the user must decide on, with the films that it might be.
  package struct Doubt: Equatable, Sendable {
    package let film: Film
    package let candidates: [Movie]
  }

  /// The links for the local films that have one clear match. Some may be marked as unconfirmed.
  package var links: [Relink] = []
  package var doubts: [Doubt] = []
  /// The local films for which TMDB has nothing.
  package var unknown: [Film] = []
  package var failures: [Problem] = []

  /// The films that the links will mark as unconfirmed.
  package var weakTargets: [MovieID] { links.filter { $0.doubt != nil }.compactMap(\.to?.id) }
}

/// Links local films to TMDB, and corrects or confirms earlier matches.
package struct MatchService: Sendable {
  /// A film to ask TMDB about, with all that its row said of it.
  private struct LocalFilm {
    let film: Film
    let clue: FilmClue
    let source: String

    /// For a film that was typed as "Heat 1995", the clue with that year taken out of its title.
    var datedClue: FilmClue? {
      guard source == RowKey.typedSource, clue.year == nil else { return nil }
      return TypedTitle(clue.title).dated.map { FilmClue(title: $0.title, year: $0.year) }
    }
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

  /// Asks about every local film in the collection but those that the user said TMDB lacks. It changes no film.
  package func survey(leavingOutOwnFilms: Bool = false, progress: ProgressHandler) async throws -> MatchSurvey {
    var films = try localFilms()
    let ownFilms = try library.usersOwnFilms(among: films.map(\.film.id))
    if leavingOutOwnFilms { films.removeAll { ownFilms.contains($0.film.id) } }
    let finder = MatchFinder(tmdb: tmdb, library: library, details: details)
    var verdicts = try await finder.verdicts(for: films.map(\.clue), progress: progress)
    // As when a film is named, "Heat 1995" is read as a whole title first, and then as a title and a year.
    let dated = films.indices.compactMap { index -> (index: Int, clue: FilmClue)? in
      switch verdicts[index] {
      case .success(.film), .failure: nil
      case .success: films[index].datedClue.map { (index, $0) }
      }
    }
    for (retry, verdict) in zip(dated, try await finder.verdicts(for: dated.map(\.clue), progress: progress)) {
      switch (verdicts[retry.index], verdict) {
      case (_, .success(.film(_, _, nil))): verdicts[retry.index] = verdict
      case (.success(.unsure(let candidates)), _) where !candidates.isEmpty: continue
      default: verdicts[retry.index] = verdict
      }
    }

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
    let decisions = try library.matchDecisions(for: found.map(\.match.film.id)).values
    let earlier = decisions.map(DuplicateMatches.Match.init(settled:))
    let losers = DuplicateMatches.losers(among: found.map(\.match) + earlier)
    for (index, (local, match, doubt)) in found.enumerated() {
      // However clear the match, a film that the user called their own is never linked without asking.
      if losers.contains(index) || ownFilms.contains(local.film.id) {
        survey.doubts.append(.init(film: local.film, candidates: try [library.movie(match.film.id)].compactMap { $0 }))
      } else {
        survey.links.append(Relink(from: local.film.id, to: match.film, isAnswer: false, doubt: doubt))
      }
    }
    if survey.failures.count < films.count {
      // Only a reminder depends on this, so a library that can't be written is still surveyed.
      try? await store.setLookedUpInVain((survey.unknown + survey.doubts.map(\.film)).map(\.id))
    }
    return survey
  }

  /// Returns the candidates of each film that is not matched yet, where TMDB has offered some. It uses no network.
  package func knownCandidates() throws -> [MovieID: [MovieID]] {
    let finder = MatchFinder(tmdb: tmdb, library: library, details: details)
    var candidates: [MovieID: [MovieID]] = [:]
    for local in try localFilms() { candidates[local.film.id] = try finder.knownCandidates(for: local.clue).nonEmpty }
    let ownFilms = try library.usersOwnFilms(among: candidates.keys)
    return candidates.filter { !ownFilms.contains($0.key) }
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

  /// Makes the link for the user's answer about a film. A nil `target` says that TMDB does not have the film.
  package func answer(_ film: Film, is target: Film?, rowsNamed name: FilmName? = nil) throws -> Relink {
    Relink(
      from: film.id, to: target, movesAll: try library.movie(film.id)?.isGone == true, rowName: name?.rowName)
  }

  /// Applies the user's answer about one unconfirmed row. The row's own film confirms it; nil says that TMDB lacks it.
  package func settle(_ match: UnconfirmedMatch, as target: Film?) async throws -> Change {
    try await apply([Relink(from: match.film.id, to: target, rowName: match.clue.nameKey)])
  }

  /// Accepts just these unconfirmed rows, as one step for undo.
  package func confirm(rows matches: [UnconfirmedMatch]) async throws -> Change {
    try await apply(matches.map { match in Relink(from: match.film.id, to: match.film, rowName: match.clue.nameKey) })
  }

  /// Accepts all the film's unconfirmed rows.
  package func confirm(_ film: Film) async throws -> Change {
    guard try !library.unconfirmedMatches(of: film.id).isEmpty else {
      return Change(isChanged: false, summary: "\(film.label) has no match to check", films: [film.id])
    }
    return try await apply([Relink(from: film.id, to: film)])
  }

  /// Returns the film that rows of this title and year were matched to, if there is just one. Its title may differ.
  package func film(forRowsNamed name: FilmName) throws -> Film? {
    guard let key = name.rowName else { return nil }
    let films = try library.allMatchDecisions().values.filter { $0.clue.nameKey == key }.map(\.film).uniqued()
    return try films.count == 1 ? library.record(films[0])?.film : nil
  }

  /// Applies all the links as one step for undo.
  package func apply(_ links: [Relink]) async throws -> Change {
    guard !links.isEmpty else { return Change(isChanged: false, summary: "No film was matched") }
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
