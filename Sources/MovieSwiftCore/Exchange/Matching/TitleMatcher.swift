import Platform

/// Weighs TMDB's search results against a row. Pure, and blind to the order that they came in.
struct TitleMatcher {
  /// How many times the runner-up's weight a film needs. A wrong film is worse than none.
  private static let margin: Double = 3
  /// Services date a film by its premiere or by its release, so a year apart is common, but it counts for less.
  private static let yearApart: Double = 0.03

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
    guard directs != false, isInTime(movie) else { return 0 }
    let titles = [movie.title, movie.originalTitle].compactMap { $0 }
    let others = movie.details?.otherTitles ?? []
    let title: Double =
      titles.contains { keys.contains(Folding.key($0)) }
      ? 1
      : others.contains { keys.contains(Folding.key($0)) }
        ? 0.1 : (titles + others).contains { looseKeys.contains(Self.looseKey($0)) } && clue.year != nil ? 0.02 : 0
    let year = clue.year == nil || clue.year == movie.year ? 1 : Self.yearApart
    return title * year * (directs == true ? 1_000 : 1) * Double((movie.votes ?? 0) + 1)
  }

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

  /// Without what services disagree on: articles, "part", and how a number is written.
  static func looseKey(_ title: String) -> String {
    let numbers = [
      "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9", "one": "1", "two": "2",
      "three": "3", "four": "4",
      "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10", "twelve": "12", "volume": "vol",
      "versus": "vs",
    ]
    let words = Folding.words(title).filter { !["the", "a", "an", "and", "part"].contains($0) }.map {
      numbers[$0] ?? $0
    }
    return words.isEmpty ? Folding.key(title) : words.joined()
  }
}
