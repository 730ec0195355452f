import Platform

/// Enough to say which film is meant, even after TMDB has dropped it.
public struct Film: Codable, Hashable, Identifiable, Sendable {
  /// The id never changes. A local film that is linked to TMDB becomes another `Film`.
  public let id: MovieID
  /// The title as it was when the film joined the collection.
  public var title: String
  /// The year of release, if it is known.
  public var year: Int?
  /// The film's id at IMDb, such as `tt0078748`.
  public var imdbID: String?

  /// A local film needs an id from `Library.reserveIDs(_:for:)`.
  public init(id: MovieID, title: String, year: Int? = nil, imdbID: String? = nil) {
    self.id = id
    self.title = title
    self.year = year
    self.imdbID = imdbID
  }

  /// The title and year, as in "Alien (1979)".
  package var label: String { title + (year.map { " (\($0))" } ?? "") }

  /// The years that a film can have.
  package static let years: ClosedRange<Int> = 1870...2199
}

extension [Film] {
  /// The films' names for use in a sentence, or their number if there are more than three.
  package var label: String { count > 3 ? count.counted("film") : map(\.label).listed() }
}

/// The user's own record of a film. No clearing of the cache touches it.
public struct FilmRecord: Codable, Equatable, Sendable {
  /// The film that the record is about.
  public package(set) var film: Film
  /// The film's own rating, which may differ from any viewing's.
  public package(set) var rating: Rating?
  /// The note on the film as a whole, and not on one viewing.
  public package(set) var note: String?
  /// The viewings, oldest first. Those with no date come before all others.
  public package(set) var viewings: [Viewing] = []
  /// What the film's rating was until each viewing's replaced it, the latest last, so that removing a viewing can put
  /// it back. Rating the film itself starts afresh.
  var replacedRatings: [ReplacedRating]?
  /// What else each viewing did to the film, by the viewing's id.
  var viewingEffects: [Viewing.ID: ViewingEffects]?

  package init(_ film: Film) { self.film = film }

  /// Whether the record has no rating, note or viewing.
  package var isBlank: Bool { rating == nil && note == nil && viewings.isEmpty }

  /// Adds a viewing in its place, or replaces the one with its id.
  package mutating func put(_ viewing: Viewing) {
    viewings.removeAll { $0.id == viewing.id }
    let later = viewings.firstIndex { ($0.date?.packed ?? 0, $0.id) > (viewing.date?.packed ?? 0, viewing.id) }
    viewings.insert(viewing, at: later ?? viewings.count)
  }

  /// Takes a viewing out, and forgets what it caused. The film's rating and lists stay as they are.
  package mutating func drop(viewing id: Viewing.ID) {
    viewings.removeAll { $0.id == id }
    self[effectsOf: id] = ViewingEffects()
  }
}

/// The rating that a film had before a viewing's rating replaced it.
struct ReplacedRating: Codable, Equatable, Sendable {
  var rating: Rating?
  let viewing: Viewing.ID
}
