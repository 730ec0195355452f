import MovieSwiftCore
import Platform

/// Weighs TMDB's search results against a row. Pure, and blind to the order that they came in.
struct TitleMatcher {
  struct Candidate {
    let movie: Movie
    let weight: Double
  }

  enum TitleFit { case own, alternative, loose, withoutSubtitle, different }
  enum YearFit { case notGiven, same, oneApart, twoApart, different }
  enum DirectorFit { case unknown, same, different }

  /// How many times the runner-up's weight a film needs. A wrong film is worse than none.
  private static let margin: Double = 3
  private static let marginWithoutYear: Double = 10
  /// Services date a film by its premiere or by its release, so a year apart is common, but it counts for less.
  private static let yearApart: Double = 0.01
  private static let sameDirector: Double = 1_000
  /// A film this well known is the one meant by a near miss; an obscure one is as likely to be a stranger.
  static let wellKnownVotes: Int = 100
  private static let distinctiveLength: Int = 7

  private static let ignoredWords: Set<String> = ["the", "a", "an", "and", "part"]
  private static let shortForms: [String: String] = [
    "i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9",
    "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6",
    "seven": "7", "eight": "8", "nine": "9", "ten": "10", "eleven": "11", "twelve": "12",
    "volume": "vol", "versus": "vs", "doctor": "dr", "saint": "st", "mister": "mr",
  ]

  let clue: FilmClue
  private let keys: Set<String>
  private let looseKeys: Set<String>

  init(_ clue: FilmClue) {
    self.clue = clue
    let titles = [clue.title, clue.originalTitle].compactMap { $0 }
    keys = Set(titles.map(Folding.key))
    looseKeys = Set(titles.map(Self.looseKey))
  }

  /// Those that could be the film, the likeliest first.
  func ranked(_ movies: [Movie]) -> [Candidate] {
    movies.uniqued(by: \.id)
      .map { movie in Candidate(movie: movie, weight: weight(of: movie)) }
      .filter { candidate in candidate.weight > 0 }
      .sorted { first, second in
        first.weight == second.weight ? first.movie.id < second.movie.id : first.weight > second.weight
      }
  }

  /// The film, where one stands clear of the rest.
  func winner(among movies: [Movie]) -> Movie? {
    let candidates = ranked(movies)
    guard let best = candidates.first else { return nil }
    guard let runnerUp = candidates[safe: 1] else { return best.movie }
    let margin = clue.year == nil ? Self.marginWithoutYear : Self.margin
    return best.weight >= runnerUp.weight * margin ? best.movie : nil
  }

  /// Whether the year allows it, whatever it is called.
  func isInTime(_ movie: Movie) -> Bool {
    switch yearFit(of: movie) {
    case .notGiven, .same, .oneApart: true
    case .twoApart, .different: false
    }
  }

  /// Whether it has a number, an abbreviation or a hyphen, which another service may well write another way.
  var hasOtherSpellings: Bool {
    if clue.title.contains(where: \.isNumber) || clue.title.contains("-") { return true }
    return Folding.words(clue.title).contains { word in
      Self.shortForms.keys.contains(word) || Self.shortForms.values.contains(word)
    }
  }

  /// Short titles are shared by many films.
  var isDistinctive: Bool { Self.looseKey(clue.title).utf8.count >= Self.distinctiveLength }

  /// Without what services disagree on: articles, "part", and how a number or an abbreviation is written.
  static func looseKey(_ title: String) -> String {
    var words = Folding.words(title)
    if words.count > 2, words.suffix(2) == ["the", "movie"] { words.removeLast(2) }
    words.removeAll(where: ignoredWords.contains)
    guard !words.isEmpty else { return Folding.key(title) }
    return words.map { word in shortForms[word] ?? word }.joined()
  }

  /// Zero rules a film out. What only its details tell counts once they have been fetched.
  private func weight(of movie: Movie) -> Double {
    if let ours = clue.imdbID, let theirs = movie.imdbID, ours != theirs { return 0 }
    let fame = Double((movie.votes ?? 0) + 1)
    switch directorFit(of: movie) {
    case .different: return 0
    case .unknown: return similarity(of: movie) * fame
    case .same: return similarity(of: movie) * Self.sameDirector * fame
    }
  }

  /// From 0 to 1, by title and year.
  private func similarity(of movie: Movie) -> Double {
    let isWellKnown = (movie.votes ?? 0) >= Self.wellKnownVotes
    return switch (titleFit(of: movie), yearFit(of: movie)) {
    case (.own, .same), (.own, .notGiven): 1
    case (.own, .oneApart): Self.yearApart
    // A festival can be two years before the release, which only a distinctive title is trusted across.
    case (.own, .twoApart) where isWellKnown && isDistinctive: Self.yearApart / 100
    case (.alternative, .same), (.alternative, .notGiven): 0.1
    case (.alternative, .oneApart): Self.yearApart / 10
    case (.loose, .same): 0.005
    case (.loose, .oneApart) where isWellKnown: 0.0001
    case (.withoutSubtitle, .same) where isWellKnown && isDistinctive: 0.0001
    default: 0
    }
  }

  func titleFit(of movie: Movie) -> TitleFit {
    func fits(_ title: String) -> Bool { keys.contains(Folding.key(title)) }
    func fitsLoosely(_ title: String) -> Bool { looseKeys.contains(Self.looseKey(title)) }

    let ownTitles = movie.ownTitles
    let alternatives = movie.details?.otherTitles ?? []
    if ownTitles.contains(where: fits) { return .own }
    if alternatives.contains(where: fits) { return .alternative }
    if (ownTitles + alternatives).contains(where: fitsLoosely) { return .loose }
    // Only the film's subtitle may be left off. A row's own often names an extra or a short that goes with the film.
    let mainTitles = [movie.title, movie.englishTitle].compactMap { $0?.prefix { character in character != ":" } }
    return mainTitles.contains { fits(String($0)) } ? .withoutSubtitle : .different
  }

  func yearFit(of movie: Movie) -> YearFit {
    guard let ours = clue.year else { return .notGiven }
    guard let theirs = movie.year else { return .different }
    return switch abs(ours - theirs) {
    case 0: .same
    case 1: .oneApart
    case 2: .twoApart
    default: .different
    }
  }

  /// Names are spelt and ordered many ways, so two words in common will do, or a surname that is nearly the same.
  func directorFit(of movie: Movie) -> DirectorFit {
    let ourNames = (clue.directors ?? []).map(Self.comparableWords(in:))
    let ourWords = ourNames.joined()
    guard !ourWords.isEmpty else { return .unknown }
    let theirWords = movie.directors.flatMap(Self.comparableWords(in:))
    guard !theirWords.isEmpty else { return .unknown }

    if ourWords.count(where: theirWords.contains) >= 2 { return .same }
    let sharesSurname = ourNames.compactMap(\.last).contains { surname in
      let allowedSlips = surname.count / 5
      return theirWords.contains { word in Spelling.distance(surname, word) <= allowedSlips }
    }
    return sharesSurname ? .same : .different
  }

  /// An initial says too little, and a name in another script can't be compared.
  private static func comparableWords(in name: String) -> [[UInt8]] {
    Folding.words(name)
      .filter { word in word.utf8.count >= 2 && word.allSatisfy(\.isASCII) }
      .map { word in Array(word.utf8) }
  }
}
