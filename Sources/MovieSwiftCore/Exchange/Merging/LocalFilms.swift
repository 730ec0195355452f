import Platform

/// Lets an unmatched row join the local film that another source, or the user, already made for it.
struct LocalFilms {
  private var byName: [String: [Film]]
  private var claims: [MovieID: [ImportedFilm]]

  init(_ state: MoviesState) {
    let films = state.records.values.map(\.film).filter { $0.id.tmdbID == nil }.sorted(on: \.id)
    byName = Dictionary(grouping: films) { FilmClue(title: $0.title, year: $0.year).nameKey }
    claims = Dictionary(grouping: state.importedFilms.values.filter { $0.film.tmdbID == nil }, by: \.film)
  }

  mutating func claim(for clue: FilmClue, source: String) -> MovieID? {
    let fitting = byName[clue.nameKey, default: []].filter { film in
      film.imdbID.agrees(with: clue.imdbID)
        && (film.id == clue.localID || !claims[film.id, default: []].contains { $0.clue.contradicts(clue) })
    }
    guard let film = fitting.first(where: { $0.id == clue.localID }) ?? fitting.first else { return nil }
    claims[film.id, default: []].append(ImportedFilm(source: source, clue: clue, film: film.id, link: .unmatched))
    return film.id
  }
}
