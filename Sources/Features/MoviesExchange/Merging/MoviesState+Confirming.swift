import MovieSwiftCore

extension MoviesState {
  /// Takes the marks off one film's rows if any of them names it by an id. This program's own export only repeats
  /// what it was told, so it is no witness.
  mutating func confirmByID(rows keys: [String]) {
    guard keys.contains(where: { importedFilms[$0]?.doubt != nil }) else { return }
    let isWitnessed = keys.compactMap { importedFilms[$0] }.contains { row in
      !row.clue.isFromOwnExport && (row.link == .byID || row.clue.tmdbID.map(MovieID.tmdb) == row.film)
    }
    guard isWitnessed else { return }
    for key in keys { importedFilms[key]?.doubt = nil }
  }
}
