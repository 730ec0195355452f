import MovieSwiftCore
import Platform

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

  private static let rounds: Int = 8
  /// What is assumed of a user who has rated nothing.
  private static let usualStars: Double = 3.5
  private static let usualVariance: Double = 0.8

  private let stars: [Double]
  private let average: Double
  private var slopes: [Slope]
  /// The terms are in the order in which their traits were met.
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

  /// Whether the guess is at least the person's average. For someone who rates only what they love, less is enough.
  func suits(_ film: FilmTraits) -> Bool { guess(for: film) >= min(average, Self.usualStars) }

  /// Whether having the trait raises a film's guess.
  func favours(_ trait: FilmTraits.Trait) -> Bool { term(for: trait)?.effect ?? 0 > 0 }

  private func term(for trait: FilmTraits.Trait) -> Term? { termIndices[trait].map { index in traitTerms[index] } }

  private func effectOfMeasures(on film: FilmTraits) -> Double {
    slopes.reduce(0) { sum, slope in sum + slope.term.effect * slope.offset(of: film) }
  }

  private mutating func add(_ sample: Sample, to trait: FilmTraits.Trait) {
    if let index = termIndices[trait] {
      traitTerms[index].samples.append(sample)
    } else {
      termIndices[trait] = traitTerms.count
      traitTerms.append(Term(damping: trait.kind.damping, samples: [sample]))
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
