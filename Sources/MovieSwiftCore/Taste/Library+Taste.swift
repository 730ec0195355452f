import Platform

extension Library {
  /// Best first, each with its reason as its remark. Films of which nothing is known come last, either way.
  func ranked(byTaste films: [FilmRow], reversed: Bool = false) throws -> [FilmRow] {
    try database.read {
      let rated = try database.rows(
        "SELECT \(FilmRow.columns) FROM film f WHERE collected AND rating IS NOT NULL", [], FilmRow.init)
      let taste = Taste(try rated.map { (try traits(of: $0), $0.rating?.stars ?? 0) })
      let guessed = try films.map { film -> (film: FilmRow, rank: Double) in
        var (film, traits) = (film, try traits(of: film))
        let crowd = film.score.map { "TMDB's members give it \($0.oneDecimal)" }
        film.reason = taste.reason(for: traits) ?? crowd ?? "too little is known of it to say"
        return (
          film, traits.traits.isEmpty && crowd == nil ? .infinity : taste.guess(for: traits) * (reversed ? 1 : -1)
        )
      }
      return guessed.sorted(on: \.rank).map(\.film)
    }
  }

  private func traits(of film: FilmRow) throws -> FilmTraits {
    let found = try database.rows(
      "SELECT actors, keywords, language FROM film LEFT JOIN film_trait ON film = id WHERE id = ?", [film.id]
    ) {
      FilmTraits(film, actors: $0.names(0), keywords: $0.names(1), language: $0.text(2))
    }
    return found.first ?? FilmTraits(film, actors: [], keywords: [], language: nil)
  }
}
