import MovieSwiftCore
import Platform

/// A film that some words may have been meant for.
struct FilmGuess: Sendable {
  /// The reason that a film is a guess.
  enum Ground: Equatable, Sendable {
    case title(LooseTitle.Fit)
    /// The text ends in a number, and the film has that place in the series that the other words name.
    case placeInSeries
    /// A search found the film, perhaps by a title that the library does not know.
    case searchHit
  }

  /// The votes assumed for a film with no count, which is a starter film or the user's own.
  private static let assumedVotes: Int = 1_000
  private static let collectedWeight: Double = 10
  /// How many times likelier than its rivals a film must be to leave no doubt.
  static let clearLead: Double = 10

  let movie: Movie
  let ground: Ground
  let isCollected: Bool
  /// A relative score, which has meaning only when compared with another guess's.
  let likelihood: Double
  /// Whether the text fits the film well: as its title, a slip, its start or its place in a series, and with no year
  /// that speaks against it. Fame does not count.
  let isStrong: Bool

  /// `year` is the one that the user gave.
  init(_ movie: Movie, _ ground: Ground, year: Int?, isCollected: Bool) {
    self.movie = movie
    self.ground = ground
    self.isCollected = isCollected
    let fame = Double((movie.votes ?? Self.assumedVotes) + 1) * (isCollected ? Self.collectedWeight : 1)
    likelihood = ground.weight * Self.weight(of: movie.year, given: year) * fame
    isStrong = ground.isStrong(yearsOff: year.map { given in movie.year.map { abs($0 - given) } ?? .max } ?? 0)
  }

  /// Whether the text is the film's title, apart from how it is written or a missing subtitle.
  var isNamed: Bool { ground == .title(.same) || ground == .title(.mainTitle) }

  /// Weighs a film's year against the given one. Being one year off costs less, since sources often differ by a year.
  private static func weight(of year: Int?, given: Int?) -> Double {
    guard let given, year != given else { return 1 }
    return year.map { abs($0 - given) } == 1 ? 0.1 : 0.001
  }
}

extension FilmGuess.Ground {
  /// Only the title itself outweighs a year that is one off.
  fileprivate func isStrong(yearsOff: Int) -> Bool {
    switch self {
    case .title(.same), .title(.mainTitle): yearsOff <= 1
    case .title(.misspelt), .title(.start), .placeInSeries: yearsOff == 0
    case .title(.words), .title(.misspeltWords), .searchHit: false
    }
  }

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
  /// The guesses with the likeliest first, and each film only once.
  var ranked: [FilmGuess] {
    sorted { ($0.likelihood, $1.movie.id) > ($1.likelihood, $0.movie.id) }.uniqued(by: \.movie.id)
  }

  /// The few films that are worth offering to the user. The guesses must already be ranked.
  var shortlist: [Movie] {
    let threshold = (first?.likelihood ?? 0) / 100
    return prefix(5).filter { $0.likelihood >= threshold }.map(\.movie)
  }

  /// The shortlist, as a question to the user. The first is its default only if it is strong, and well ahead of the next.
  var offer: Problem.Detail? {
    guard let best = first else { return nil }
    let isAhead = dropFirst().allSatisfy { best.likelihood >= $0.likelihood * FilmGuess.clearLead }
    return .guesses(shortlist, hasDefault: best.isStrong && isAhead)
  }

  /// For text that ends in a number, the film with that number in its title, unless a rival is nearly as likely. The
  /// guesses must already be ranked.
  var clearSequel: Movie? {
    guard let best = first, best.isNamed else { return nil }
    let rivals = dropFirst().filter { $0.isNamed || $0.ground == .placeInSeries }
    return rivals.allSatisfy { best.likelihood >= $0.likelihood * FilmGuess.clearLead } ? best.movie : nil
  }
}
