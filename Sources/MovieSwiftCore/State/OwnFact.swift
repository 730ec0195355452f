import Platform

/// One thing that the user has said of a film that TMDB lacks. Each is a row of its own, so that two machines can set
/// different facts of one film.
public struct OwnFact: Codable, Equatable, Sendable {
  package var film: MovieID
  /// Just one of these is set.
  package var facts: FilmFacts

  package init(film: MovieID, facts: FilmFacts) {
    self.film = film
    self.facts = facts
  }
}

/// The facts that stand in for TMDB's.
package struct FilmFacts: Codable, Equatable, Sendable {
  /// The raw values end the keys of `OwnFact` rows.
  package enum Name: String, CaseIterable, Sendable {
    case directors, directorGenders, runtime, countries, language, genres, poster
  }

  /// A picture that is kept in the library, so that it outlives the cache.
  package struct Poster: Codable, Equatable, Sendable {
    package static let sizeLimit: Int = 5 << 20
    private static let pathPrefix: String = "/own-"

    /// This stands where TMDB's path for a poster would, and differs for different pictures.
    package let path: String
    /// The file's bytes. They are left out where only the path is needed.
    package let data: Data?

    /// `bytes` must be a JPEG or a PNG.
    package init(_ bytes: [UInt8]) {
      path = Self.pathPrefix + String(bytes.stableHash, radix: 16) + (bytes.first == 0xff ? ".jpg" : ".png")
      data = Data(bytes)
    }

    package static func isOwn(_ path: String) -> Bool { path.hasPrefix(pathPrefix) }
  }

  package var directors: [String]?
  package var directorGenders: [Gender]?
  package var runtime: Int?
  /// The countries and the language are two-letter codes.
  package var countries: [String]?
  package var language: String?
  package var genres: [String]?
  package var poster: Poster?

  package init() {}

  /// Takes the other's value for one fact, even if that is none.
  package mutating func take(_ name: Name, from other: FilmFacts) {
    switch name {
    case .directors: directors = other.directors
    case .directorGenders: directorGenders = other.directorGenders
    case .runtime: runtime = other.runtime
    case .countries: countries = other.countries
    case .language: language = other.language
    case .genres: genres = other.genres
    case .poster: poster = other.poster
    }
  }

  /// Returns just one of the facts, or nil if that one is not set.
  package func only(_ name: Name) -> FilmFacts? {
    var single = FilmFacts()
    single.take(name, from: self)
    return single == FilmFacts() ? nil : single
  }

  /// Puts the facts where a film's page at TMDB would have put them.
  func describe(_ movie: inout Movie) {
    movie.directors = directors ?? []
    movie.runtime = runtime
    movie.language = language
    movie.genres = genres ?? []
    movie.posterPath = poster?.path
    var details = MovieDetails()
    details.making = Production(countries: countries ?? [], directorGenders: directorGenders ?? [])
    movie.details = details
  }
}

extension DataKinds {
  /// A row's key is the hidden id that its film had when the fact was set, a slash, and the fact's name.
  static let ownFacts: DataKind<String, OwnFact> = DataKind(
    keyPath: \.ownFacts, name: "ownFacts", table: "own_fact", sinceFormat: 6, sharing: .wholeRows(as: "fact"),
    film: \OwnFact.film, isLarge: true, exportName: "own_facts",
    // Pictures would make an export too large to import. A backup has them.
    isExported: { $0.facts.poster == nil },
    fault: { _, fact in
      guard (1...1_000_000).contains(fact.facts.runtime ?? 1) else { return "a film's length is out of range" }
      guard let poster = fact.facts.poster else { return nil }
      return poster.data.map { FilmFacts.Poster(Array($0)) } == poster ? nil : "a poster is damaged"
    })
}

let ownFactsReducer: Reducer<[String: OwnFact], MoviesAction> = Reducer { action in
  guard case .setOwnFact(let fact, let key) = action else { return [] }
  return [.row(key) { $0 = fact }]
}
