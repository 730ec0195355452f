import Platform

/// Enough to say which film is meant, even after TMDB has dropped it.
public struct Film: Codable, Hashable, Identifiable, Sendable {
  public let id: MovieID
  public var title: String
  public var year: Int?
  public var imdbID: String?

  public init(id: MovieID, title: String, year: Int? = nil, imdbID: String? = nil) {
    self.id = id
    self.title = title
    self.year = year
    self.imdbID = imdbID
  }

  /// "Alien (1979)".
  package var label: String { title + (year.map { " (\($0))" } ?? "") }

  /// The years that a film can have.
  package static let years: ClosedRange<Int> = 1870...2199
}

extension [Film] {
  /// For a sentence: their names, or past three their number.
  package var label: String { count > 3 ? count.counted("film") : map(\.label).listed() }
}

/// The user's own record of a film. No clearing of the cache touches it.
public struct FilmRecord: Codable, Equatable, Sendable {
  public package(set) var film: Film
  public package(set) var rating: Rating?
  public package(set) var note: String?
  /// Oldest first; those with no date come before all.
  public package(set) var viewings: [Viewing] = []

  package init(_ film: Film) { self.film = film }

  /// Adds a viewing in its place, or replaces the one with its id.
  mutating func put(_ viewing: Viewing) {
    viewings.removeAll { $0.id == viewing.id }
    let later = viewings.firstIndex { ($0.date?.packed ?? 0, $0.id) > (viewing.date?.packed ?? 0, viewing.id) }
    viewings.insert(viewing, at: later ?? viewings.count)
  }
}

/// One entry of the diary.
public struct Viewing: Codable, Hashable, Identifiable, Sendable {
  public package(set) var id: Int
  public var date: CalendarDate?
  public var rating: Rating?
  /// Stored, not derived: people rewatch films that they first saw before they kept a diary.
  public var isRewatch: Bool
  public var note: String?
  public var tags: [String]

  public init(
    id: Int, date: CalendarDate?, rating: Rating? = nil, isRewatch: Bool = false, note: String? = nil,
    tags: [String] = []
  ) {
    self.id = id
    self.date = date
    self.rating = rating
    self.isRewatch = isRewatch
    self.note = note
    self.tags = tags
  }
}
