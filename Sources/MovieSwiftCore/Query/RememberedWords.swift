import Platform

/// The words of a half-remembered plot, and how near a film comes to them. Pure.
struct RememberedWords {
  struct Match: Equatable {
    let film: MovieID
    var words: [String] = []
    var weight: Double = 0
  }

  /// These words say nothing of a plot, though a small collection may have too few films to show that.
  private static let fillers: Set<String> = Set(
    Folding.words(
      """
      a about after an are as at be but by can film for from gets has have he her him his in into is it its movie of on \
      one out she some that the their them then there they this to up was what when where which while who with
      """))
  /// How much of the best match's weight another must have.
  private static let nearEnough: Double = 0.6

  /// The folded words, each once, without the fillers.
  let all: [String]

  init(_ typed: [String]) {
    all = typed.map(Folding.spaced).filter { !$0.isEmpty && !Self.fillers.contains($0) }.uniqued(by: Self.stem)
  }

  /// Drops an English ending, so that as a prefix "robots" finds "robot" and "hunting" finds "hunted".
  static func stem(of word: String) -> String {
    let ending = ["ing", "ies", "ed", "es", "s"].first { word.hasSuffix($0) && word.count - $0.count >= 4 }
    return String(word.dropLast(ending?.count ?? 0))
  }

  /// Returns the nearest films first. `holders` has the films for each word of `all`, and a rarer word weighs more.
  /// `votes` settles ties, and returns nil for a film that is ruled out.
  func matches(holders: [[MovieID]], among total: Int, votes: (MovieID) -> Int?) -> [Match] {
    var matches: [MovieID: Match] = [:]
    for (word, films) in zip(all, holders) {
      for film in films where votes(film) != nil {
        matches[film, default: Match(film: film)].words.append(word)
        matches[film]?.weight += log(1 + Double(total) / Double(films.count))
      }
    }
    // Matching only one of many words is likely to be chance.
    let plausible = matches.values.filter { $0.words.count >= (all.count > 2 ? 2 : 1) }
    let best = plausible.map(\.weight).max() ?? 0
    func rank(_ match: Match) -> (Double, Int, Int) { (-match.weight, -(votes(match.film) ?? 0), match.film.number) }
    return plausible.filter { $0.weight >= best * Self.nearEnough }.sorted { rank($0) < rank($1) }
  }
}
