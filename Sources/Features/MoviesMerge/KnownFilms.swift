import MovieSwiftCore
import Platform

/// The films that the user has chosen for a title and year. An answer holds for any row of that name with no id.
package struct Answers {
  private let byName: [String: [MatchDecision]]

  package init(among decisions: some Sequence<MatchDecision>) {
    byName = Dictionary(grouping: decisions.filter { $0.basis == .answered }, by: \.clue.nameKey)
  }

  /// Returns the film that the user chose for the clue's name, or nil unless the answers name exactly one.
  package func film(for clue: FilmClue) -> MovieID? {
    guard !byName.isEmpty, clue.tmdbID == nil, clue.imdbID == nil else { return nil }
    let films = Set(byName[clue.nameKey, default: []].filter { !$0.clue.contradicts(clue) }.map(\.film))
    return films.count == 1 ? films.first : nil
  }
}

/// Gives a row that TMDB can't name its local film: the one that the user or another source made for it, or a new one.
package struct LocalFilms {
  private var byName: [String: [Film]]

  /// The state must have the records of the local films that may be meant, and their match decisions.
  package init(_ state: MoviesState) {
    let films = state.records.values.map(\.film).filter { $0.id.tmdbID == nil }.sorted(on: \.id)
    byName = Dictionary(grouping: films) { film in FilmClue(title: film.title, year: film.year).nameKey }
  }

  package func namesakes(of clue: FilmClue) -> [MovieID] { byName[clue.nameKey, default: []].map(\.id) }

  /// Returns the row's local film, and the basis for its match decision. A row that joins a film of the user's own must
  /// not make that film wait for TMDB.
  package mutating func film(
    for clue: FilmClue, waitingAs basis: MatchDecision.Basis, in working: inout WorkingState,
    besides excluded: Set<MovieID> = []
  ) -> (film: Film, basis: MatchDecision.Basis) {
    let name = clue.nameKey
    let fitting = byName[name, default: []].filter { film in
      guard !excluded.contains(film.id) else { return false }
      let hasContradictingRow = working.decisions(for: film.id).contains { $0.clue.contradicts(clue) }
      return film.imdbID.agrees(with: clue.imdbID) && (film.id == clue.localID || !hasContradictingRow)
    }
    if let film = fitting.first(where: { $0.id == clue.localID }) ?? fitting.first {
      return (film, working.basis(forJoining: film.id, waitingAs: basis))
    }
    let film = Film(id: working.ids.nextLocalFilm(), title: clue.title, year: clue.year, imdbID: clue.imdbID)
    byName[name, default: []].append(film)
    return (film, basis)
  }
}

extension WorkingState {
  /// Returns the basis for a row that joins an existing local film: `basis` only if that film waits for TMDB.
  package func basis(forJoining film: MovieID, waitingAs basis: MatchDecision.Basis) -> MatchDecision.Basis {
    decisions(for: film).contains(where: \.basis.waitsForTMDB) ? basis : .usersOwn
  }
}
