let matchDecisionsReducer: Reducer<[String: MatchDecision], MoviesAction> = Reducer { action in
  guard case .awaitTMDB(let film) = action else { return [] }
  let clue = FilmClue(title: film.title, year: film.year)
  let decision = MatchDecision(source: RowKey.typedSource, clue: clue, film: film.id, basis: .notAsked)
  return [.row(RowKey.typed(film.id)) { $0 = $0 ?? decision }]
}

/// Every row that has a match decision has a provenance too.
let typedProvenanceReducer: Reducer<[String: Provenance], MoviesAction> = Reducer { action in
  guard case .awaitTMDB(let film) = action else { return [] }
  return [.row(RowKey.typed(film.id)) { $0 = $0 ?? Provenance() }]
}
