import Platform

/// Weighs TMDB's search results against a row. Pure, and blind to the order that they came in.
struct TitleMatcher {
  /// How many times the runner-up's weight a film needs. A wrong film is worse than none.
  private static let margin: Double = 3
  /// Services date a film by its premiere or by its release, so a year apart is common, but it counts for less.
  private static let yearApart: Double = 0.01
  /// A film this well known is the one meant by a near miss; an obscure one is as likely to be a stranger.
  private static let wellKnown: Int = 100

  private static let forms: [String: String] = [
    "i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9", "one": "1",
    "two": "2",
    "three": "3", "four": "4",
    "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10", "twelve": "12", "volume": "vol",
    "versus": "vs", "doctor": "dr", "saint": "st", "mister": "mr", "eleven": "11",
  ]

  private let clue: FilmClue
  private let keys: Set<String>
  private let looseKeys: Set<String>

  init(_ clue: FilmClue) {
    self.clue = clue
    let titles = [clue.title, clue.originalTitle].compactMap { $0 }
    keys = Set(titles.map(Folding.key))
    looseKeys = Set(titles.map(Self.looseKey))
  }

  /// Those that could be the film, the likeliest first.
  func ranked(_ movies: [Movie]) -> [(movie: Movie, weight: Double)] {
    movies.uniqued(by: \.id).map { ($0, weight(of: $0)) }.filter { $0.1 > 0 }.sorted {
      ($0.1, $1.0.id) > ($1.1, $0.0.id)
    }
  }

  /// The film, where one stands clear of the rest.
  func winner(among movies: [Movie]) -> Movie? {
    let ranked = ranked(movies)
    guard let best = ranked.first else { return nil }
    return best.weight >= (ranked[safe: 1]?.weight ?? 0) * (clue.year == nil ? 10 : Self.margin) ? best.movie : nil
  }

  /// Whether the year allows it, whatever it is called.
  func isInTime(_ movie: Movie) -> Bool {
    clue.year.map { year in movie.year.map { abs($0 - year) <= 1 } ?? false } ?? true
  }

  /// Zero rules a film out. What only its details tell counts once they have been fetched.
  private func weight(of movie: Movie) -> Double {
    if let ours = clue.imdbID, let theirs = movie.imdbID, ours != theirs { return 0 }
    let directs = sharesDirector(with: movie)
    guard directs != false else { return 0 }
    let fit = titleFit(of: movie)
    let isWellKnown = movie.votes ?? 0 >= Self.wellKnown
    let gap = clue.year.map { year in movie.year.map { abs($0 - year) } ?? .max }
    let likeness: Double =
      switch (fit, gap) {
      case (.own, 0), (.own, nil): 1
      case (.own, 1): Self.yearApart
      // A festival can be two years before the release, which only a distinctive title is trusted across.
      case (.own, 2) where isWellKnown && isDistinctive: Self.yearApart / 100
      case (.other, 0), (.other, nil): 0.1
      case (.other, 1): Self.yearApart / 10
      case (.loose, 0): 0.005
      case (.loose, 1) where isWellKnown, (.withoutSubtitle, 0) where isWellKnown && isDistinctive: 0.0001
      default: 0
      }
    return likeness * (directs == true ? 1_000 : 1) * Double((movie.votes ?? 0) + 1)
  }

  private enum TitleFit { case own, other, loose, withoutSubtitle, different }

  /// Only the film's subtitle may be left off. A row's own often names an extra or a short that goes with the film.
  private func titleFit(of movie: Movie) -> TitleFit {
    let (titles, others) = ([movie.title, movie.originalTitle].compactMap { $0 }, movie.details?.otherTitles ?? [])
    if titles.contains(where: { keys.contains(Folding.key($0)) }) { return .own }
    if others.contains(where: { keys.contains(Folding.key($0)) }) { return .other }
    if (titles + others).contains(where: { looseKeys.contains(Self.looseKey($0)) }) { return .loose }
    return keys.contains(Folding.key(String(movie.title.prefix { $0 != ":" }))) ? .withoutSubtitle : .different
  }

  /// Whether it has a number, an abbreviation or a hyphen, which another service may well write another way.
  var hasOtherSpellings: Bool {
    clue.title.contains { $0.isNumber || $0 == "-" }
      || Folding.words(clue.title).contains { Self.forms[$0] != nil || Self.forms.values.contains($0) }
  }

  /// Short titles are shared by many films.
  var isDistinctive: Bool { Self.looseKey(clue.title).utf8.count >= 7 }

  /// Nil where either side names none. Any long word in common will do, since names are spelt and ordered many ways.
  private func sharesDirector(with movie: Movie) -> Bool? {
    let words = { (names: [String]) in
      names.flatMap(Folding.words).filter { $0.utf8.count >= 2 && $0.allSatisfy(\.isASCII) }.map { Array($0.utf8) }
    }
    guard let ours = words(clue.directors ?? []).nonEmpty, let theirs = words(movie.directors).nonEmpty else {
      return nil
    }
    let surnames = (clue.directors ?? []).compactMap { words([$0]).last }
    return ours.count(where: theirs.contains) >= 2
      || surnames.contains { name in theirs.contains { Spelling.distance(name, $0) <= name.count / 5 } }
  }

  /// Without what services disagree on: articles, "part", and how a number or an abbreviation is written.
  static func looseKey(_ title: String) -> String {
    var all = Folding.words(title)
    if all.count > 2, all.suffix(2) == ["the", "movie"] { all.removeLast(2) }
    let words = all.filter { !["the", "a", "an", "and", "part"].contains($0) }.map {
      forms[$0] ?? $0
    }
    return words.isEmpty ? Folding.key(title) : words.joined()
  }
}
