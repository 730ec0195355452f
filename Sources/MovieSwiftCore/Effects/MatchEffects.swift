import Platform

/// What TMDB has to say of the local films.
package struct MatchSurvey: Sendable {
  package struct Doubt: Equatable, Sendable {
    package let film: Film
    package let candidates: [Movie]
  }

  /// Those that are beyond doubt.
  package var links: [Relink] = []
  package var doubts: [Doubt] = []
  /// Those for which TMDB has nothing.
  package var unknown: [Film] = []
  package var failures: [Problem] = []
}

package struct MatchEffects: Sendable {
  let clients: Clients

  /// Asks about every local film in the collection but those that the user said TMDB lacks. Changes nothing.
  package func survey(progress: Progress) async throws -> MatchSurvey {
    let state = try clients.library.loadCollection()
    let memory = Dictionary(grouping: state.importedFilms.sorted(on: \.key).map(\.value), by: \.film)
    let films = try state.records.values.map(\.film).sorted(on: \.id).filter { film in
      try film.id.tmdbID == nil && clients.library.row(film.id)?.isCollected == true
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
    let verdicts = try await clients.fetchAll(
      clues, task: "Matching", progress: progress, MatchFinder(clients: clients).verdict)

    var (survey, claims) = (MatchSurvey(), [(film: Film, claim: Rivals.Claim)]())
    for (index, film) in films.enumerated() {
      switch verdicts[index] {
      case .success(.film(let match, let byID)):
        claims.append(
          (
            film,
            Rivals.Claim(
              source: memory[film.id]?.first?.source ?? ImportedFilm.handMade, clue: clues[index], film: match,
              isFirm: byID)
          ))
      case .success(.unsure(let ids)) where !ids.isEmpty:
        survey.doubts.append(.init(film: film, candidates: try ids.compactMap(clients.library.movie)))
      case .success: survey.unknown.append(film)
      case .failure(let problem): survey.failures.append(problem)
      }
    }
    let losers = Rivals.losers(among: claims.map(\.claim) + state.firmClaims)
    for (index, (film, claim)) in claims.enumerated() {
      if losers.contains(index) {
        survey.doubts.append(
          .init(film: film, candidates: try [clients.library.movie(claim.film.id)].compactMap { $0 }))
      } else {
        survey.links.append(Relink(from: film.id, to: claim.film, isAnswer: false))
      }
    }
    return survey
  }

  /// The user's word on a film. Nil says that TMDB does not have it.
  package func answer(_ film: Film, is target: Film?, rowsNamed name: FilmName? = nil) throws -> Relink {
    Relink(
      from: film.id, to: target, movesAll: try clients.library.movie(film.id)?.isGone == true, rowName: name?.rowName)
  }

  /// The film that rows of this name and year were taken to be, where that is called otherwise.
  package func film(forRowsNamed name: FilmName) throws -> Film? {
    guard let key = name.rowName else { return nil }
    let films = try clients.library.database.importedFilms.all().values.filter { $0.clue.nameKey == key }.map(\.film)
      .uniqued()
    return try films.count == 1 ? clients.library.record(films[0])?.film : nil
  }

  /// All as one step for undo.
  package func apply(_ links: [Relink]) throws -> Change {
    guard !links.isEmpty else { return Change(isChanged: false, summary: "No film was linked") }
    return try clients.retryingIfOvertaken {
      let state = try clients.library.loadCollection()
      let ids = try FreshIDs(asUsedBy: Relinking(links, in: state, ids: .unlimited).ids, from: clients.library)
      let films = links.map { $0.to?.id ?? (ids.films.isEmpty ? $0.from : .local(ids.films.lowerBound)) }
      return try clients.commit([.own(.relink(links, ids))], Self.summary(of: links, in: state), films: films.uniqued())
    }
  }

  private static func summary(of links: [Relink], in state: MoviesState) -> String {
    if links.count == 1, let film = state.records[links[0].from]?.film, let target = links[0].to {
      return "Matched \(film.label) to \(target.label), \(target.id)"
    }
    let linked = links.compactMap(\.to)
    let apart = links.filter { $0.to == nil }.compactMap { state.records[$0.from]?.film }
    if linked.isEmpty { return "Kept \(apart.label) local" }
    return "Linked \(linked.label) to TMDB" + (apart.isEmpty ? "" : " and kept \(apart.label) local")
  }
}

extension FilmName {
  fileprivate var rowName: String? {
    if case .title(let title, let year?) = self { FilmClue(title: title, year: year).nameKey } else { nil }
  }
}

extension Clients {
  package var matching: MatchEffects { MatchEffects(clients: self) }
}
