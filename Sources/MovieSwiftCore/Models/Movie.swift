import Platform

/// What is known of a film from TMDB. It is only a cache: what the user says of a film is in its `FilmRecord`.
public struct Movie: Codable, Hashable, Identifiable, Sendable {
  /// The id is the same as that of its `Film`.
  public let id: MovieID
  /// The title in the language that it was fetched in, or in English if TMDB has no translation.
  public var title: String
  /// The title in the film's own language.
  public var originalTitle: String?
  /// The date of its first release anywhere.
  public var releaseDate: CalendarDate?
  /// TMDB's summary of the plot.
  public var overview: String?
  /// The genres, by their English names.
  public var genres: [String] = []
  /// The directors' names. A search's results have none.
  public var directors: [String] = []
  /// The length in minutes.
  public var runtime: Int?
  /// The film's id at IMDb. It is nil in a search's results.
  public var imdbID: String?
  /// The average of TMDB's ratings, out of 10.
  public var score: Double?
  /// How many ratings `score` is the average of.
  public var votes: Int?
  /// This is set only for a film that was fetched in another language.
  package var englishTitle: String?
  package var popularity: Double?
  package var language: String?
  package var posterPath: String?
  /// The details are nil until the film's own page has been fetched, since a listing does not give them.
  package var details: MovieDetails?
  /// When the oldest of this data came from TMDB. It is nil if none of it did.
  package var fetchedAt: Date?
  /// TMDB no longer has this id.
  package var isGone: Bool = false

  /// Makes a film of which nothing more is known.
  public init(id: MovieID, title: String, releaseDate: CalendarDate? = nil) {
    self.id = id
    self.title = title
    self.releaseDate = releaseDate
  }

  /// Makes a film from what the user's own record says of it.
  package init(_ film: Film) {
    self.init(id: film.id, title: film.title, releaseDate: film.year.flatMap { CalendarDate(year: $0) })
    imdbID = film.imdbID
  }

  /// The year of its release date.
  public var year: Int? { releaseDate?.year }

  /// The `Film` by which an action names this movie.
  public var film: Film { Film(id: id, title: title, year: year, imdbID: imdbID) }

  /// The titles that name it, as opposed to the alternative ones that only find it.
  package var ownTitles: [String] { [title, originalTitle, englishTitle].compactMap { $0 } }

  /// Whether its title may be the original one only because TMDB has none in `textLanguage`.
  package func seemsUntranslated(into textLanguage: String) -> Bool {
    title == originalTitle && language != String(textLanguage.prefix(2))
  }

  /// Fills in English text for what TMDB has not translated into `textLanguage`.
  package mutating func fillIn(from english: Movie, textLanguage: String) {
    overview = overview ?? english.overview
    guard englishTitle == nil else { return }
    englishTitle = english.title
    if seemsUntranslated(into: textLanguage) { title = english.title }
  }

  /// A listing's row says less than a film's page, so it renews only the figures of a film that has its details.
  /// Listings can go on showing a film that is gone, so only its own page brings it back.
  func updated(with newer: Movie) -> Movie {
    guard newer.details == nil else { return newer }
    var movie = details == nil ? newer : self
    movie.score = newer.score
    movie.votes = newer.votes
    movie.popularity = newer.popularity
    movie.isGone = isGone || newer.isGone
    if let details, !details.textLanguage.hasPrefix("en"), let english = newer.englishTitle {
      movie.fillIn(from: Movie(id: id, title: english), textLanguage: details.textLanguage)
    }
    return movie
  }
}

/// What only a film's own page at TMDB tells, as far as searches and statistics need it.
package struct MovieDetails: Codable, Hashable, Sendable {
  package var tagline: String?
  /// The actors with top billing.
  package var cast: [String] = []
  package var keywords: [String] = []
  package var otherTitles: [String] = []
  package var series: Named?
  /// The age certificate in each region.
  package var certificates: [String: String] = [:]
  /// The services that stream it in each region, at no cost beyond a subscription.
  package var streaming: [String: [String]] = [:]
  /// The language that it was fetched in.
  package var textLanguage: String = "en"
  /// This is nil if an earlier release fetched the details.
  package var making: Production?

  package init() {}
}

/// Where a film was made, and by whom besides its directors and cast.
package struct Production: Codable, Hashable, Sendable {
  /// The countries, by their two-letter codes.
  package var countries: [String] = []
  package var studios: [String] = []
  package var writers: [String] = []
  package var composers: [String] = []
  package var cinematographers: [String] = []
  /// Those of the directors' genders that are known. This is nil if they were never asked for.
  package var directorGenders: [Gender]?
}

/// A person's gender, in the word that a query takes.
package enum Gender: String, CaseIterable, Codable, Sendable {
  case female, male
  case nonBinary = "non-binary"

  /// TMDB numbers them from 1, and gives 0 where it does not know.
  init?(tmdbNumber: Int) {
    guard (1...Self.allCases.count).contains(tmdbNumber) else { return nil }
    self = Self.allCases[tmdbNumber - 1]
  }

  package init(typed: String) throws(Problem) {
    let key =
      ["woman": "female", "women": "female", "man": "male", "men": "male"][Folding.key(typed)] ?? Folding.key(typed)
    guard let gender = Self.allCases.first(where: { Folding.key($0.rawValue) == key }) else {
      throw Problem(.badInput, "“\(typed)” is no gender that TMDB records.", "Use female, male or non-binary.")
    }
    self = gender
  }
}

/// A genre, a keyword or a series.
package struct Named: Codable, Hashable, Sendable {
  package let id: Int
  package let name: String

  package init(id: Int, name: String) {
    self.id = id
    self.name = name
  }
}
