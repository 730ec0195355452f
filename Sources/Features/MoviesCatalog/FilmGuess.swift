import MovieSwiftCore
import Platform

/// A film that some words may have been meant for.
struct FilmGuess: Sendable {
  enum Ground: Equatable, Sendable {
    case title(LooseTitle.Fit)
    /// It comes at that number in the series that the other words name.
    case placeInSeries
    /// A search found it, perhaps by a title that is not known here.
    case searchHit
  }

  /// A film that is known without its votes is on the starter shelf or is the user's own.
  private static let assumedVotes: Int = 1_000
  private static let collectedLead: Double = 10
  /// How many times likelier than another a film must be to leave no doubt.
  static let clearLead: Double = 10

  let movie: Movie
  let ground: Ground
  let isCollected: Bool
  /// It means something only beside another guess's.
  let likelihood: Double

  /// `year` is the one that the user gave.
  init(_ movie: Movie, _ ground: Ground, year: Int?, isCollected: Bool) {
    self.movie = movie
    self.ground = ground
    self.isCollected = isCollected
    let fame = Double((movie.votes ?? Self.assumedVotes) + 1) * (isCollected ? Self.collectedLead : 1)
    likelihood = ground.weight * Self.weight(of: movie.year, given: year) * fame
  }

  /// Whether the words are its title but for how they are written, or for a subtitle.
  var isNamed: Bool { ground == .title(.same) || ground == .title(.mainTitle) }

  /// Sources often differ by a year.
  private static func weight(of year: Int?, given: Int?) -> Double {
    guard let given, year != given else { return 1 }
    return year.map { abs($0 - given) } == 1 ? 0.1 : 0.001
  }
}

extension FilmGuess.Ground {
  fileprivate var weight: Double {
    switch self {
    case .title(.same): 1
    case .title(.mainTitle): 0.5
    case .title(.misspelt), .placeInSeries: 0.3
    case .title(.start): 0.1
    case .title(.words): 0.03
    case .searchHit: 0.01
    case .title(.misspeltWords): 0.005
    }
  }
}

extension [FilmGuess] {
  /// The likeliest first, and each film once.
  var ranked: [FilmGuess] {
    sorted { ($0.likelihood, $1.movie.id) > ($1.likelihood, $0.movie.id) }.uniqued(by: \.movie.id)
  }

  /// Of ranked guesses, the few that are worth a question.
  var shortlist: [Movie] {
    let least = (first?.likelihood ?? 0) / 100
    return prefix(5).filter { $0.likelihood >= least }.map(\.movie)
  }

  /// Of ranked guesses at a name that ends in a number, the film that has that number in its title, unless another
  /// has a claim to it too.
  var clearSequel: Movie? {
    guard let best = first, best.isNamed else { return nil }
    let rivals = dropFirst().filter { $0.isNamed || $0.ground == .placeInSeries }
    return rivals.allSatisfy { best.likelihood >= $0.likelihood * FilmGuess.clearLead } ? best.movie : nil
  }
}
