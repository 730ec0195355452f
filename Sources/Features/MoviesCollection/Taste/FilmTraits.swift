import MovieSwiftCore
import Platform

/// What a film is, as far as taste goes.
struct FilmTraits {
  /// The kinds run from the narrowest to the broadest.
  enum Kind: Comparable {
    case director, actor, keyword, genre, language

    /// How many average films are added to a trait's own before it is averaged, so that a few count for little.
    var damping: Double {
      switch self {
      case .actor, .keyword: 5
      case .director, .genre: 10
      case .language: 50
      }
    }

    /// As a reason, a director says more to a person than a keyword of the same weight.
    var appeal: Double {
      switch self {
      case .director: 4
      case .actor: 1.5
      case .keyword, .genre, .language: 1
      }
    }
  }

  struct Trait: Hashable {
    let kind: Kind
    let name: String
  }

  /// A trait with its share of the film: one keyword among twenty says less than one among two.
  struct WeightedTrait {
    let trait: Trait
    let share: Double
  }

  /// TMDB's score, the logarithm of its votes, the year in decades and the runtime in half hours.
  enum Measure: CaseIterable {
    case score, fame, year, runtime

    /// The higher the damping, the more ratings it takes to move the measure's slope.
    var damping: Double {
      switch self {
      case .score: 30
      case .fame: 50
      case .year, .runtime: 100
      }
    }
  }

  /// TMDB's score for an ordinary film.
  static let ordinaryScore: Double = 6.3
  /// How many ordinary votes are added to a film's own, so that a handful count for little.
  private static let ordinaryVotes: Double = 20

  let traits: [WeightedTrait]
  let decade: Int?
  private let score: Double
  private let fame: Double?
  private let year: Double?
  private let runtime: Double?

  init(_ film: FilmRow, actors: [String], keywords: [String], language: String?) {
    var traits: [WeightedTrait] = []
    func add(_ kind: Kind, _ names: [String]) {
      let share = 1 / Double(names.count).squareRoot()
      traits += names.map { name in WeightedTrait(trait: Trait(kind: kind, name: name), share: share) }
    }
    add(.director, film.directors)
    add(.actor, actors)
    add(.keyword, keywords)
    add(.genre, film.genres)
    if let language { add(.language, [language]) }
    self.traits = traits
    decade = film.year.map { year in year / 10 * 10 }

    let votes = Double(film.votes ?? 0)
    let total = (film.score ?? 0) * votes + Self.ordinaryScore * Self.ordinaryVotes
    score = total / (votes + Self.ordinaryVotes)
    fame = film.votes.map { votes in log(Double(votes) + 10) }
    year = film.year.map { year in Double(year) / 10 }
    runtime = film.runtime.map { minutes in Double(min(minutes, 200)) / 30 }
  }

  /// Returns nil if the measure is unknown for this film.
  subscript(measure: Measure) -> Double? {
    switch measure {
    case .score: score
    case .fame: fame
    case .year: year
    case .runtime: runtime
    }
  }
}
