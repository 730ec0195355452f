import Platform

/// All that is known of a film: TMDB's facts, the user's own, and the lists that it is on.
package struct FilmProfile: Equatable, Sendable {
  package let row: FilmRow
  package let movie: Movie
  package let record: FilmRecord?
  package let lists: [String]
  /// This is set only for a film that was picked by where it streams.
  package var services: [String]?
  package var unconfirmed: [UnconfirmedMatch] = []
  package var copies: [ShelvedCopy] = []
}

extension FilmProfile {
  /// Makes a profile from only what a row knows.
  package init(_ row: FilmRow) {
    var movie = Movie(row.film)
    movie.runtime = row.runtime
    movie.genres = row.genres
    movie.directors = row.directors
    movie.score = row.score
    movie.votes = row.votes
    self.init(row: row, movie: movie, record: nil, lists: [])
  }
}

extension FilmProfile: JSONConvertible {
  package var json: JSON {
    let summary = FilmSummary(
      row: row, imdbID: movie.imdbID, originalTitle: movie.originalTitle, overview: movie.overview,
      note: record?.note, lists: lists
    )
    return services == nil ? summary.json : summary.json.adding(["services": services])
  }
}

extension Library {
  /// This takes the `Movie` itself, since the cache may have failed to keep it.
  package func profile(of movie: Movie) throws -> FilmProfile {
    try database.read {
      let summary = try summaries(of: rows(for: [movie]))[0]
      return FilmProfile(
        row: summary.row, movie: movie, record: try record(movie.id), lists: summary.lists,
        unconfirmed: try unconfirmedMatches(of: movie.id), copies: summary.row.isOwned ? try copies(of: movie.id) : [])
    }
  }
}
