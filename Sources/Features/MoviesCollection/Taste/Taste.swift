import MovieSwiftCore
import Platform

/// What a film is, as far as taste goes.
struct FilmTraits {
  /// From the narrowest to the broadest.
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

    /// As for a trait: the more there is, the more ratings it takes to move the measure's slope.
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

    let votes = Double(film.votes ?? 0)
    let total = (film.score ?? 0) * votes + Self.ordinaryScore * Self.ordinaryVotes
    score = total / (votes + Self.ordinaryVotes)
    fame = film.votes.map { votes in log(Double(votes) + 10) }
    year = film.year.map { year in Double(year) / 10 }
    runtime = film.runtime.map { minutes in Double(min(minutes, 200)) / 30 }
  }

  /// Nil where it is unknown.
  subscript(measure: Measure) -> Double? {
    switch measure {
    case .score: score
    case .fame: fame
    case .year: year
    case .runtime: runtime
    }
  }
}

/// A guess at the stars that the user would give, from their own ratings alone.
///
/// It is their average, plus a slope for each measure, plus a damped average for each trait of what the others leave
/// unexplained. Each of those depends on the rest, so they are worked out in turn a few times over (backfitting).
struct Taste {
  /// How much of a measure or a trait one rated film has.
  private struct Sample {
    /// An index into `stars`.
    let film: Int
    let amount: Double
  }

  /// The stars that one measure or trait adds for each unit of it.
  private struct Term {
    let damping: Double
    /// What is assumed before any rating is seen.
    var prior: Double = 0
    var effect: Double = 0
    var samples: [Sample] = []
    /// Of a trait's films. It is kept as they are added, since every film with the trait asks for it.
    var totalStars: Double = 0

    /// Takes the damped average of what the other terms leave unexplained, and brings `residuals` up to date.
    mutating func refit(to residuals: inout [Double]) {
      let old = effect - prior
      var sum = 0.0
      var weight = damping
      for sample in samples {
        sum += sample.amount * (residuals[sample.film] + old * sample.amount)
        weight += sample.amount * sample.amount
      }
      let new = sum / weight
      for sample in samples { residuals[sample.film] -= (new - old) * sample.amount }
      effect = prior + new
    }
  }

  private struct Slope {
    let measure: FilmTraits.Measure
    /// The measure's mean among the rated films.
    let centre: Double
    var term: Term

    init(_ measure: FilmTraits.Measure, over films: [FilmTraits], prior: Double) {
      self.measure = measure
      let known = films.compactMap { film in film[measure] }
      centre = known.mean ?? (measure == .score ? FilmTraits.ordinaryScore : 0)
      term = Term(damping: measure.damping, prior: prior, effect: prior)
      term.samples = films.enumerated().map { index, film in Sample(film: index, amount: offset(of: film)) }
    }

    /// An unknown measure is taken to be the usual one.
    func offset(of film: FilmTraits) -> Double { (film[measure] ?? centre) - centre }
  }

  /// A trait that speaks for a film, and the user's ratings behind it.
  private struct Reason {
    let trait: FilmTraits.Trait
    let strength: Double
    let filmCount: Int
    let meanStars: Double

    var words: String {
      let noun = filmCount == 1 ? "film" : "films"
      let films =
        switch trait.kind {
        case .director, .genre: "\(trait.name) \(noun)"
        case .actor: "\(noun) with \(trait.name)"
        case .keyword: "\(noun) about “\(trait.name)”"
        case .language: "\(noun) in \(Codes.name(ofLanguage: trait.name))"
        }
      let ending = filmCount == 1 ? "stars" : "on average"
      return "you gave \(filmCount.grouped) \(films) \(meanStars.oneDecimal) \(ending)"
    }
  }

  private static let rounds: Int = 8
  /// What is assumed of a user who has rated nothing.
  private static let usualStars: Double = 3.5
  private static let usualVariance: Double = 0.8

  private let stars: [Double]
  private let average: Double
  private var slopes: [Slope]
  /// In the order that the traits were met.
  private var traitTerms: [Term] = []
  private var termIndices: [FilmTraits.Trait: Int] = [:]

  init(_ rated: [(film: FilmTraits, stars: Double)]) {
    let films = rated.map(\.film)
    stars = rated.map(\.stars)
    average = stars.mean ?? Self.usualStars
    // Until their ratings say otherwise, the user is taken to half agree with the crowd.
    let agreement = Self.spread(of: stars, around: average) / 2
    slopes = FilmTraits.Measure.allCases.map { measure in
      Slope(measure, over: films, prior: measure == .score ? agreement : 0)
    }
    for (index, film) in films.enumerated() {
      for weighted in film.traits { add(Sample(film: index, amount: weighted.share), to: weighted.trait) }
    }
    fit(to: films)
  }

  func guess(for film: FilmTraits) -> Double {
    var guess = average + effectOfMeasures(on: film)
    for weighted in film.traits {
      if let term = term(for: weighted.trait) { guess += term.effect * weighted.share }
    }
    return guess
  }

  /// The trait that lifts the film most, in figures that the user can check. Nil where none does.
  func reason(for film: FilmTraits) -> String? {
    let reasons = film.traits.compactMap(reason(from:))
    return reasons.max { first, second in first.strength < second.strength }?.words
  }

  private func reason(from weighted: FilmTraits.WeightedTrait) -> Reason? {
    let trait = weighted.trait
    guard let term = term(for: trait), term.effect > 0 else { return nil }
    let filmCount = term.samples.count
    let meanStars = term.totalStars / Double(filmCount)
    guard meanStars >= average else { return nil }
    // What most of their films have, as English may be, sets no film apart.
    let isCommon = filmCount * 2 > max(stars.count, 20)
    guard trait.kind == .director || !isCommon else { return nil }
    // One film is thin evidence.
    let evidence = filmCount > 1 ? 1 : 0.2
    let strength = term.effect * weighted.share * (trait.kind.appeal * evidence)
    return Reason(trait: trait, strength: strength, filmCount: filmCount, meanStars: meanStars)
  }

  private func term(for trait: FilmTraits.Trait) -> Term? { termIndices[trait].map { index in traitTerms[index] } }

  private func effectOfMeasures(on film: FilmTraits) -> Double {
    slopes.reduce(0) { sum, slope in sum + slope.term.effect * slope.offset(of: film) }
  }

  private mutating func add(_ sample: Sample, to trait: FilmTraits.Trait) {
    if let index = termIndices[trait] {
      traitTerms[index].samples.append(sample)
      traitTerms[index].totalStars += stars[sample.film]
    } else {
      termIndices[trait] = traitTerms.count
      traitTerms.append(Term(damping: trait.kind.damping, samples: [sample], totalStars: stars[sample.film]))
    }
  }

  private mutating func fit(to films: [FilmTraits]) {
    var residuals = zip(stars, films).map { given, film in given - average - effectOfMeasures(on: film) }
    // The broad traits go first, so that a director gets no credit for what is really the genre.
    let broadestFirst = termIndices.sorted { first, second in
      first.key.kind == second.key.kind ? first.value < second.value : first.key.kind > second.key.kind
    }
    for _ in 0..<Self.rounds {
      for index in slopes.indices { slopes[index].term.refit(to: &residuals) }
      for (_, index) in broadestFirst { traitTerms[index].refit(to: &residuals) }
    }
  }

  /// The standard deviation, with one usual rating added so that it is never zero.
  private static func spread(of stars: [Double], around average: Double) -> Double {
    let squares = stars.map { given in (given - average) * (given - average) } + [usualVariance]
    return (squares.mean ?? usualVariance).squareRoot()
  }
}

extension [Double] {
  var mean: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }
}
