import Platform

/// A film as a listing shows it, read from plain columns.
package struct FilmRow: Equatable, Identifiable, Sendable {
  package let id: MovieID
  package let title: String
  package let releaseDate: CalendarDate?
  package let runtime: Int?
  package let score: Double?
  package let votes: Int?
  package let directors: [String]
  package let genres: [String]
  package let posterPath: String?
  package var rating: Rating?
  package var lastWatched: CalendarDate?
  package var isSeen: Bool = false
  package var isWished: Bool = false
  package var isLiked: Bool = false
  package var isOwned: Bool = false
  package var isCollected: Bool = false
  /// The place is set only in a listing of a list.
  package var place: Place?
  /// Why the user might like the film. It is set for films that are picked or ordered by taste.
  package var reason: String?
  /// What one listing has to add, such as a person's role.
  package var remark: String?

  package struct Place: Equatable, Sendable {
    package let position: Int
    package let added: CalendarDate?
    package let note: String?
  }

  package var year: Int? { releaseDate?.year }
  package var film: Film { Film(id: id, title: title, year: year) }

  /// Makes the row of a film of which the user has said nothing.
  package init(_ movie: Movie) {
    id = movie.id
    title = movie.title
    releaseDate = movie.releaseDate
    runtime = movie.runtime
    score = movie.score
    votes = movie.votes
    directors = movie.directors
    genres = movie.genres
    posterPath = movie.posterPath
  }

  /// What `init(_:)` reads, from the `film` table as `f`. A query's own columns follow, from `columnCount` on.
  static let columns: String = """
    f.id, f.title, f.released, f.runtime, f.score, f.votes, f.directors, f.genres, f.poster, f.rating, f.watched, \
    f.seen, f.wished, f.liked, f.collected, f.owned
    """
  static let columnCount: Int32 = 16

  init(_ row: Row) {
    id = row.movie(0)
    title = row.text(1) ?? ""
    releaseDate = row.date(2)
    runtime = row.integer(3)
    score = row.real(4)
    votes = row.integer(5)
    directors = row.names(6)
    genres = row.names(7)
    posterPath = row.text(8)
    rating = row.rating(9)
    lastWatched = row.date(10)
    isSeen = row.flag(11)
    isWished = row.flag(12)
    isLiked = row.flag(13)
    isCollected = row.flag(14)
    isOwned = row.flag(15)
  }
}
