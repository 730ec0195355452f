import MovieSwiftCore
import Platform

/// Orders films by what the user's own ratings suggest.
package struct TasteRanking: Sendable {
  private let library: Library

  package init(library: Library) {
    self.library = library
  }

  /// Returns the films best first, each with its reason. Films of which nothing is known come last, even if reversed.
  package func ranked(_ films: [FilmRow], reversed: Bool = false) throws -> [FilmRow] {
    try library.read {
      let rated = try library.ratedFilms().map { (film: try traits(of: $0), stars: $0.rating?.stars ?? 0) }
      let (taste, reasons) = (Taste(rated), TasteReasons(rated))
      let guessed = try films.map { film -> (film: FilmRow, rank: Double) in
        let traits = try traits(of: film)
        let crowd = film.score.map { "TMDB's members give it \($0.oneDecimal)" }
        var film = film
        film.reason =
          reasons.reason(for: traits, favoured: taste.favours) ?? crowd ?? "too little is known of it to say"
        guard !traits.traits.isEmpty || crowd != nil else { return (film, .infinity) }
        return (film, taste.guess(for: traits) * (reversed ? 1 : -1))
      }
      return guessed.sorted(on: \.rank).map(\.film)
    }
  }

  private func traits(of film: FilmRow) throws -> FilmTraits {
    let facets = try library.facets(of: film.id)
    return FilmTraits(film, actors: facets.actors, keywords: facets.keywords, language: facets.language)
  }
}
