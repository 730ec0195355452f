import MovieSwiftCore
import Platform

/// What a type, a tag, a section or a folder says that its things are.
enum Medium: Equatable {
  case film, television
  /// The thing is a book, a game, a person, a daily note or the like. The value is the word that said so.
  case other(String)

  /// Reads a label such as "Movies", "film-review" or "mediaDB/tv/movie", whose last telling part counts. The label
  /// may say nothing else: "book adaptation" is no book.
  init?(label: String) {
    let parts = label.prefix(200).split(separator: "/").reversed().map { part in
      Folding.words(String(part)).filter {
        !Self.fillers.contains($0) && $0.digits == nil && $0.contains(where: \.isLetter)
      }.joined()
    }
    guard let medium = parts.lazy.compactMap(Self.init(word:)).first else { return nil }
    self = medium
  }

  private init?(word: String) {
    let forms = [word, word.hasSuffix("s") ? String(word.dropLast()) : word]
    if forms.contains(where: Self.films.contains) {
      self = .film
    } else if forms.contains(where: Self.series.contains) {
      self = .television
    } else if let other = forms.first(where: Self.others.contains) {
      self = .other(other)
    } else {
      return nil
    }
  }

  /// Whether a heading or a name speaks of films anywhere, or says that they were seen or are wanted.
  static func isNamed(in text: String) -> Bool {
    FilmLine.Status(heading: text) != nil
      || Folding.words(String(text.prefix(200))).contains { Self(word: $0) == .film }
  }

  /// Why a thing of this medium is skipped, if it is.
  var fault: RowFault? {
    switch self {
    case .film: nil
    case .television: .television
    case .other(let word): RowFault(leftOutAs: "it is no film (\(word))")
    }
  }

  private static let fillers: Set<String> = [
    "my", "review", "reviews", "note", "notes", "log", "list", "db", "media", "watched", "seen", "to", "watch",
  ]
  private static let films: Set<String> = [
    "film", "movie", "filme", "pelicula", "cine", "kino", "featurefilm", "shortfilm", "tvmovie", "moviedb", "фильм",
    "фильмы", "кино", "电影", "映画",
  ]
  private static let series: Set<String> = [
    "tv", "television", "series", "serie", "serien", "show", "tvshow", "tvseries", "miniseries", "tvminiseries",
    "season",
    "episode", "tvepisode",
  ]
  private static let others: Set<String> = [
    "book", "audiobook", "reading", "novel", "manga", "comic", "comicmanga", "game", "videogame", "boardgame", "music",
    "musicrelease", "album", "song", "podcast", "recipe", "restaurant", "article", "paper", "wiki", "person", "people",
    "actor", "director", "daily", "meeting", "project", "trip", "place", "moc",
  ]
}
