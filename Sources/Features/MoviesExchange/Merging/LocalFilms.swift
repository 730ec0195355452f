import MovieSwiftCore
import Platform

/// Lets an unmatched row join the local film that another source, or the user, already made for it.
struct LocalFilms {
  private let byName: [String: [Film]]
  /// The rows that each was taken for.
  private var clues: [MovieID: [FilmClue]] = [:]

  init(_ state: MoviesState) {
    let films = state.records.values.map(\.film).filter { $0.id.tmdbID == nil }.sorted(on: \.id)
    byName = Dictionary(grouping: films) { FilmClue(title: $0.title, year: $0.year).nameKey }
    for imported in state.importedFilms.values where state.records[imported.film] != nil {
      clues[imported.film, default: []].append(imported.clue)
    }
  }

  mutating func claim(for clue: FilmClue) -> MovieID? {
    guard !byName.isEmpty, let namesakes = byName[clue.nameKey] else { return nil }
    let fitting = namesakes.filter { film in
      let isAnotherRows = clues[film.id, default: []].contains { $0.contradicts(clue) }
      return film.imdbID.agrees(with: clue.imdbID) && (film.id == clue.localID || !isAnotherRows)
    }
    guard let film = fitting.first(where: { $0.id == clue.localID }) ?? fitting.first else { return nil }
    clues[film.id, default: []].append(clue)
    return film.id
  }
}
