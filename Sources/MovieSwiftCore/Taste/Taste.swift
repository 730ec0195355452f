import Platform

/// What a film is, as far as taste goes.
struct FilmTraits {
  enum Kind: Int, CaseIterable {
    case director, actor, keyword, genre, language

    /// How many average films are added to a trait's own before it is averaged, so that a few count for little.
    var damping: Double {
      switch self {
      case .actor, .keyword: 5
      case .director, .genre: 10
      case .language: 50
      }
    }
  }

  struct Trait: Hashable {
    let kind: Kind
    let name: String
  }

  /// Each with its share of the film: one keyword among twenty says less than one among two.
  let traits: [(trait: Trait, share: Double)]
  /// TMDB's score, how widely seen it is, its year and its length. Nil is unknown.
  let measures: [Double?]

  init(_ film: FilmRow, actors: [String], keywords: [String], language: String?) {
    let names: [[String]] = [film.directors, actors, keywords, film.genres, language.map { [$0] } ?? []]
    traits = zip(Kind.allCases, names).flatMap { kind, names in
      names.map { (Trait(kind: kind, name: $0), 1 / Double(names.count).squareRoot()) }
    }
    // A score from a handful of votes is pulled towards that of an ordinary film.
    let votes = Double(film.votes ?? 0)
    measures = [
      ((film.score ?? 0) * votes + 6.3 * 20) / (votes + 20), film.votes.map { log(Double($0) + 10) },
      film.year.map { Double($0) / 10 },
      film.runtime.map { Double(min($0, 200)) / 30 },
    ]
  }
}

/// A guess at the stars that the user would give, from their own ratings alone.
///
/// It is their average, plus a slope for each measure, plus a damped average for each trait of what the others leave
/// unexplained. Each of those depends on the rest, so they are worked out in turn a few times over.
struct Taste {
  private struct Tally {
    var effect: Double = 0
    /// The rated films that have the trait, each with the trait's share of it.
    var films: [(index: Int, share: Double)] = []
  }

  private static let rounds: Int = 8
  private static let measureDamping: [Double] = [30, 50, 100, 100]

  private let stars: [Double]
  private let average: Double
  private let centres: [Double]
  private var slopes: [Double]
  private var tallies: [Tally] = []
  private var numbers: [FilmTraits.Trait: Int] = [:]

  init(_ rated: [(film: FilmTraits, stars: Double)]) {
    stars = rated.map(\.stars)
    let average = stars.mean ?? 3.5
    let centres = Self.measureDamping.indices.map { measure in
      rated.compactMap { $0.film.measures[measure] }.mean ?? (measure == 0 ? 6.3 : 0)
    }
    self.average = average
    self.centres = centres
    // Until their ratings say otherwise, the user is taken to half agree with the crowd.
    let spread = (stars.map { ($0 - average) * ($0 - average) } + [0.8]).mean?.squareRoot() ?? 1
    let expected = [spread / 2, 0, 0, 0]
    slopes = expected
    for (index, (film, _)) in rated.enumerated() {
      for (trait, share) in film.traits {
        if numbers[trait] == nil {
          numbers[trait] = tallies.count
          tallies.append(Tally())
        }
        tallies[numbers[trait] ?? 0].films.append((index, share))
      }
    }

    let offsets = centres.indices.map { measure in
      rated.map { ($0.film.measures[measure] ?? centres[measure]) - centres[measure] }
    }
    var rest = stars.indices.map { stars[$0] - average - expected[0] * offsets[0][$0] }
    // The broad traits go first, so that a director gets no credit for what is really the genre.
    let order = numbers.sorted { ($1.key.kind.rawValue, $0.value) < ($0.key.kind.rawValue, $1.value) }
    for _ in 0..<Self.rounds {
      for (measure, offsets) in offsets.enumerated() {
        let films = offsets.enumerated().map { (index: $0, share: $1) }
        slopes[measure] =
          expected[measure]
          + Self.settle(
            slopes[measure] - expected[measure], over: films, damping: Self.measureDamping[measure], rest: &rest)
      }
      for (trait, number) in order {
        tallies[number].effect = Self.settle(
          tallies[number].effect, over: tallies[number].films, damping: trait.kind.damping, rest: &rest)
      }
    }
  }

  func guess(for film: FilmTraits) -> Double {
    let fromMeasures = slopes.indices.reduce(0) { $0 + slopes[$1] * ((film.measures[$1] ?? centres[$1]) - centres[$1]) }
    return film.traits.reduce(average + fromMeasures) { sum, pair in
      sum + (numbers[pair.trait].map { tallies[$0].effect * pair.share } ?? 0)
    }
  }

  /// The trait that lifts the film most, in figures that the user can check. Nil where none does.
  func reason(for film: FilmTraits) -> String? {
    let lifts = film.traits.compactMap {
      trait, share -> (trait: FilmTraits.Trait, lift: Double, count: Int, mean: Double)? in
      guard let tally = numbers[trait].map({ tallies[$0] }), tally.effect > 0,
        let mean = tally.films.map({ stars[$0.index] }).mean, mean >= average
      else { return nil }
      // What most of their films have, as English may be, sets no film apart.
      guard trait.kind == .director || tally.films.count * 2 <= max(stars.count, 20) else { return nil }
      // A director says more to a person than a keyword of the same weight, and one film is thin evidence.
      let telling = (trait.kind == .director ? 4.0 : trait.kind == .actor ? 1.5 : 1) * (tally.films.count > 1 ? 1 : 0.2)
      return (trait, tally.effect * share * telling, tally.films.count, mean)
    }
    guard let (trait, _, count, mean) = lifts.max(by: { $0.lift < $1.lift }) else { return nil }
    let noun = count == 1 ? "film" : "films"
    let films =
      switch trait.kind {
      case .director, .genre: "\(trait.name) \(noun)"
      case .actor: "\(noun) with \(trait.name)"
      case .keyword: "\(noun) about “\(trait.name)”"
      case .language: "\(noun) in \(Codes.name(ofLanguage: trait.name))"
      }
    return "you gave \(count.grouped) \(films) \(mean.oneDecimal)" + (count == 1 ? " stars" : " on average")
  }

  /// The damped average of what is left of these films' ratings with the old effect put back. Updates what is left.
  private static func settle(
    _ effect: Double, over films: [(index: Int, share: Double)], damping: Double, rest: inout [Double]
  ) -> Double {
    var (sum, weight) = (0.0, damping)
    for (index, share) in films {
      sum += share * (rest[index] + effect * share)
      weight += share * share
    }
    for (index, share) in films { rest[index] -= (sum / weight - effect) * share }
    return sum / weight
  }
}

extension [Double] {
  var mean: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }
}
