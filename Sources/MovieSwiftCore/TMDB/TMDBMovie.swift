import Platform

/// A film as any route gives it: a row of a listing, a person's credit, or the top of its own page.
struct TMDBMovie: Decodable, Sendable {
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
  func movie(fetchedAt now: Date) -> Movie? {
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

/// A listing gives genres only by id. Films keep the English names, so queries work in any language setting.
package enum Genres {
  package static let names: [Int: String] = [
    12: "Adventure", 14: "Fantasy", 16: "Animation", 18: "Drama", 27: "Horror", 28: "Action", 35: "Comedy",
    36: "History", 37: "Western", 53: "Thriller", 80: "Crime", 99: "Documentary", 878: "Science Fiction",
    9648: "Mystery", 10402: "Music", 10749: "Romance", 10751: "Family", 10752: "War", 10770: "TV Movie",
  ]

  package static var all: [Named] { names.map(Named.init).sorted(on: \.name) }

  /// By its name or a common short form of it.
  package static func find(_ name: String, among genres: [Named] = all) -> Named? {
    let key = ["scifi": "sciencefiction", "sf": "sciencefiction"][Folding.key(name)] ?? Folding.key(name)
    return genres.first { Folding.key($0.name) == key }
  }
}
