import MovieSwiftCore
import MoviesCatalog
import Platform

/// Weighs TMDB's search results against a row. It is pure, and the order of the results does not matter.
struct TitleMatcher {
  struct Candidate {
    let movie: Movie
    let weight: Double
  }

  enum TitleFit { case own, alternative, loose, withoutSubtitle, onlySubtitle, different }
  enum YearFit { case notGiven, same, oneApart, twoApart, different }
  enum DirectorFit { case unknown, same, different }

  /// A film needs this many times the runner-up's weight to win, because a wrong film is worse than none.
  private static let margin: Double = 3
  private static let marginWithoutYear: Double = 10
  /// Services date a film by its premiere or by its release, so a year apart is common, but it counts for less.
  private static let yearApartWeight: Double = 0.01
  private static let sameDirectorWeight: Double = 1_000
  /// A near miss is trusted only for a film with this many votes. An obscure one is as likely to be another film.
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

  /// Returns the movies that could be the row's film, the likeliest first.
  func ranked(_ movies: [Movie]) -> [Candidate] {
    movies.uniqued(by: \.id)
      .map { movie in Candidate(movie: movie, weight: weight(of: movie)) }
      .filter { candidate in candidate.weight > 0 }
      .sorted { first, second in
        first.weight == second.weight ? first.movie.id < second.movie.id : first.weight > second.weight
      }
  }

  /// Returns the likeliest movie, or nil unless it is well ahead of the rest.
  func winner(among movies: [Movie]) -> Movie? {
    let candidates = ranked(movies)
    guard let best = candidates.first else { return nil }
    guard let runnerUp = candidates[safe: 1] else { return best.movie }
    let margin = clue.year == nil ? Self.marginWithoutYear : Self.margin
    return best.weight >= runnerUp.weight * margin ? best.movie : nil
  }

  /// Whether the movie's year is close enough to the row's, whatever its title.
  func isInTime(_ movie: Movie) -> Bool {
    switch yearFit(of: movie) {
    case .notGiven, .same, .oneApart: true
    case .twoApart, .different: false
    }
  }

  /// Whether the title has a number, an abbreviation or a hyphen, which another service may well write another way.
  var hasOtherSpellings: Bool {
    if clue.title.contains(where: \.isNumber) || clue.title.contains("-") { return true }
    return Folding.words(clue.title).contains { word in
      Self.shortForms.keys.contains(word) || Self.shortForms.values.contains(word)
    }
  }

  /// Whether the title is long enough to mean one film. Short titles are shared by many.
  var isDistinctive: Bool { Self.looseKey(clue.title).utf8.count >= Self.distinctiveLength }

  /// Reduces a title to a key without what services disagree on: articles, "part", numerals and abbreviations.
  static func looseKey(_ title: String) -> String {
    var words = Folding.words(title)
    if words.count > 2, words.suffix(2) == ["the", "movie"] { words.removeLast(2) }
    words.removeAll(where: ignoredWords.contains)
    guard !words.isEmpty else { return Folding.key(title) }
    return words.map { word in shortForms[word] ?? word }.joined()
  }

  /// Returns the movie's weight, where zero rules it out. Its IMDb id and director count once its details are fetched.
  private func weight(of movie: Movie) -> Double {
    if let ours = clue.imdbID, let theirs = movie.imdbID, ours != theirs { return 0 }
    let fame = Double((movie.votes ?? 0) + 1)
    switch directorFit(of: movie) {
    case .different: return 0
    case .unknown: return similarity(of: movie) * fame
    case .same: return similarity(of: movie) * Self.sameDirectorWeight * fame
    }
  }

  /// Rates from 0 to 1 how well the movie's title and year fit the row's.
  private func similarity(of movie: Movie) -> Double {
    let isWellKnown = (movie.votes ?? 0) >= Self.wellKnownVotes
    return switch (titleFit(of: movie), yearFit(of: movie)) {
    case (.own, .same), (.own, .notGiven): 1
    case (.own, .oneApart): Self.yearApartWeight
    // A festival can be two years before the release, which only a distinctive title is trusted across.
    case (.own, .twoApart) where isWellKnown && isDistinctive: Self.yearApartWeight / 100
    case (.alternative, .same), (.alternative, .notGiven): 0.1
    case (.alternative, .oneApart): Self.yearApartWeight / 10
    case (.loose, .same): 0.005
    case (.loose, .oneApart) where isWellKnown: 0.0001
    case (.withoutSubtitle, .same) where isWellKnown && isDistinctive: 0.0001
    case (.onlySubtitle, .same) where isWellKnown && isDistinctive: 0.00001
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
    if ownTitles.contains(where: isAbbreviation) { return .loose }
    // Only the film's subtitle may be left off. A row's own often names an extra or a short that goes with the film.
    let mainTitles = [movie.title, movie.englishTitle].compactMap { $0?.prefix { character in character != ":" } }
    if mainTitles.contains(where: { fits(String($0)) }) { return .withoutSubtitle }
    // A film of a saga often goes by its subtitle alone, as The Two Towers does.
    let subtitles = ownTitles.compactMap { $0.replacing(" - ", with: ": ").split(separator: ": ").dropFirst().last }
    return subtitles.contains { fitsLoosely(String($0)) } ? .onlySubtitle : .different
  }

  /// Whether the row's title is `title` with words cut short by a full stop, as in "Sunset Blvd." and "Mulholland Dr.".
  private func isAbbreviation(of title: String) -> Bool {
    guard clue.title.contains(".") else { return false }
    let (ours, theirs) = (clue.title.split(separator: " "), title.split(separator: " "))
    guard ours.count > 1, ours.count == theirs.count else { return false }
    return zip(ours, theirs).allSatisfy { word, whole in
      let short = Folding.key(String(word))
      var letters = Folding.key(String(whole))[...]
      if short == letters { return true }
      guard word.hasSuffix("."), short.count > 1, short.allSatisfy(\.isLetter), short.first == letters.first else {
        return false
      }
      return short.allSatisfy { letter in
        letters = letters.drop { $0 != letter }
        return letters.popFirst() != nil
      }
    }
  }

  /// Returns a film that may be the row's by a title which only its details show. It is worth asking about where the
  /// film with the row's title is of another year, and this one is of the row's year and better known.
  func hiddenRival(among movies: [Movie]) -> Movie? {
    guard let leader = ranked(movies).first?.movie, [.oneApart, .twoApart].contains(yearFit(of: leader)) else {
      return nil
    }
    // A film whose own title has the row's words was found by those, and needs no other title to explain it.
    let ours = LooseTitle(clue.title)
    let rivals = movies.filter { movie in
      yearFit(of: movie) == .same && titleFit(of: movie) == .different && isDistinctive
        && movie.ownTitles.allSatisfy { ours.fit(of: $0) == nil }
        && movie.votes ?? 0 >= max(Self.wellKnownVotes, leader.votes ?? 0)
    }
    return rivals.max { ($0.votes ?? 0, $1.id) < ($1.votes ?? 0, $0.id) }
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

  /// Compares directors. Names are spelt and ordered many ways, so two shared words will do, or a near-equal surname.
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

  /// Splits a name into words, leaving out initials, which say too little, and other scripts, which can't be compared.
  private static func comparableWords(in name: String) -> [[UInt8]] {
    Folding.words(name)
      .filter { word in word.utf8.count >= 2 && word.allSatisfy(\.isASCII) }
      .map { word in Array(word.utf8) }
  }
}
