import Platform

/// A film as any route gives it: a row of a listing, a person's credit, or the top of its own page.
package struct TMDBMovie: Decodable, Sendable {
  let id: Int
  let title: String
  @Lenient var originalTitle: String?
  @Lenient var originalLanguage: String?
  @Lenient var releaseDate: String?
  @Lenient var overview: String?
  @Lenient var posterPath: String?
  @Lenient var voteAverage: Double?
  @Lenient var voteCount: Int?
  @Lenient var popularity: Double?
  @Readable var genreIds: [Int]
  @Lenient var character: String?
  @Lenient var job: String?

  /// TMDB writes an unknown value as "", 0 or null. Here each becomes nil.
  package func movie(fetchedAt now: Date) -> Movie? {
    guard MovieID.numbers.contains(id), let title = title.nonBlank ?? originalTitle?.nonBlank else { return nil }
    var movie = Movie(id: .tmdb(id), title: title, releaseDate: CalendarDate(tmdb: releaseDate))
    movie.originalTitle = originalTitle?.nonBlank
    movie.overview = overview?.nonBlank.map(PlainText.withUnixLines)
    movie.genres = genreIds.compactMap { Genres.names[$0] }
    movie.votes = voteCount.map { $0.clamped(to: 0...1 << 40) }
    movie.score = voteCount == 0 ? nil : voteAverage.flatMap { $0 > 0 && $0 <= 10 ? $0 : nil }
    movie.popularity = popularity
    movie.language = originalLanguage?.nonBlank
    movie.posterPath = posterPath?.nonBlank
    movie.fetchedAt = now
    return movie
  }
}

extension CalendarDate {
  /// Some routes add a time of day, which means nothing.
  init?(tmdb text: String?) { self.init(String(text?.prefix(10) ?? "")) }
}
