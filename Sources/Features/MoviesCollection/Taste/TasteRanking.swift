import MovieSwiftCore
import Platform

/// What one person's ratings suggest of one film.
package struct TasteFit: Equatable, Sendable {
  /// Whether they would probably like it.
  package let isGood: Bool
  /// What speaks for it, if anything stands out.
  package let reason: String?
}

/// Orders films by what the user's own ratings suggest.
package struct TasteRanking: Sendable {
  /// With fewer ratings than this, a guess says more of the crowd than of the person.
  private static let fewestForFit: Int = 5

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

  /// Says how each film fits the user's taste. A film is left out where too little is known to say.
  package func fits(of films: [FilmRow]) throws -> [MovieID: TasteFit] {
    let ratings = try library.ratedFilms().compactMap { film in film.rating.map { (film: film, rating: $0) } }
    return try fits(of: films, forRatings: ratings, by: "you")
  }

  /// Says the same for anyone's ratings. `rater` is what the reasons call that person.
  package func fits(of films: [FilmRow], forRatings ratings: [(film: FilmRow, rating: Rating)], by rater: String) throws
    -> [MovieID: TasteFit]
  {
    try library.read {
      let rated = try ratings.map { (film: try traits(of: $0.film), stars: $0.rating.stars) }
      guard rated.count(where: { !$0.film.traits.isEmpty }) >= Self.fewestForFit else { return [:] }
      let (taste, reasons) = (Taste(rated), TasteReasons(rated))
      var fits: [MovieID: TasteFit] = [:]
      for film in films {
        let traits = try traits(of: film)
        guard !traits.traits.isEmpty else { continue }
        fits[film.id] = TasteFit(
          isGood: taste.suits(traits), reason: reasons.reason(for: traits, rater: rater, favoured: taste.favours))
      }
      return fits
    }
  }

  private func traits(of film: FilmRow) throws -> FilmTraits {
    let facets = try library.facets(of: film.id)
    return FilmTraits(film, actors: facets.actors, keywords: facets.keywords, language: facets.language)
  }
}
