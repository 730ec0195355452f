import MovieSwiftCore
import Platform

/// Says what sets a film apart, in figures that the user can check. It has no part in the ranking.
struct TasteReasons {
  /// The films that share something with the one to explain.
  private enum Group: Hashable {
    case trait(FilmTraits.Trait)
    /// A genre says little alone, and more with a second genre or a language.
    case pair(genre: String, FilmTraits.Trait)
    case era(genre: String, decade: Int)

    var traits: [FilmTraits.Trait] {
      switch self {
      case .trait(let trait): [trait]
      case .pair(let genre, let other): [FilmTraits.Trait(kind: .genre, name: genre), other]
      case .era(let genre, _): [FilmTraits.Trait(kind: .genre, name: genre)]
      }
    }

    /// `noun` is "film" or "films".
    func words(_ noun: String) -> String {
      switch self {
      case .era(let genre, let decade): "\(genre) \(noun) of the \(decade)s"
      case .pair(let genre, let other) where other.kind == .genre: "\(noun) that mix \(genre) and \(other.name)"
      case .pair(let genre, let other): "\(genre) " + Group.trait(other).words(noun)
      case .trait(let trait):
        switch trait.kind {
        case .director, .genre: "\(trait.name) \(noun)"
        case .actor: "\(noun) with \(trait.name)"
        case .keyword: "\(noun) about “\(trait.name)”"
        case .language: "\(noun) in \(Codes.name(ofLanguage: trait.name))"
        }
      }
    }
  }

  private struct Ratings {
    var count: Int = 0
    var total: Double = 0

    var mean: Double { total / Double(count) }
  }

  /// The stars by which a group must be above the user's average. Less would not be noticed.
  private static let leastLead: Double = 0.2
  /// How many average films are added to a group, so that a few count for little.
  private static let damping: Double = 3
  /// A film is in many combinations, so one of a few films would often lead by chance.
  private static let smallestCombination: Int = 5

  private let ratedCount: Int
  private let average: Double
  private var ratings: [Group: Ratings] = [:]

  init(_ rated: [(film: FilmTraits, stars: Double)]) {
    ratedCount = rated.count
    average = rated.map(\.stars).mean ?? 0
    for (film, stars) in rated {
      for (group, _) in Self.groups(of: film) {
        ratings[group, default: Ratings()].count += 1
        ratings[group]?.total += stars
      }
    }
  }

  /// Describes the film's group that is both best rated and narrowest, or returns nil if none stands out. The group
  /// must have a trait that the ranking has `favoured`, so that the reason is one that counted.
  func reason(for film: FilmTraits, rater: String = "you", favoured: (FilmTraits.Trait) -> Bool) -> String? {
    var best: (group: Group, ratings: Ratings, strength: Double)?
    for (group, weight) in Self.groups(of: film) {
      guard let ratings = ratings[group], standsOut(group, ratings) else { continue }
      let strength = weight * strength(of: ratings)
      guard strength > best?.strength ?? 0, group.traits.contains(where: favoured) else { continue }
      best = (group, ratings, strength)
    }
    guard let (group, ratings, _) = best else { return nil }
    let (noun, ending) = ratings.count == 1 ? ("film", "stars") : ("films", "on average")
    return "\(rater) gave \(ratings.count.grouped) \(group.words(noun)) \(ratings.mean.oneDecimal) \(ending)"
  }

  private func standsOut(_ group: Group, _ ratings: Ratings) -> Bool {
    guard ratings.mean >= average + Self.leastLead else { return false }
    if case .trait = group { return true }
    return ratings.count >= Self.smallestCombination
  }

  private func strength(of ratings: Ratings) -> Double {
    let count = Double(ratings.count)
    let lead = (ratings.mean - average) * count / (count + Self.damping)
    let rarity = log(1 + Double(ratedCount) / count)
    // One film is thin evidence.
    return lead * rarity * (ratings.count > 1 ? 1 : 0.2)
  }

  /// Returns the groups that the film is in, each weighted by how much it says of the film.
  private static func groups(of film: FilmTraits) -> [(group: Group, weight: Double)] {
    var groups = film.traits.map { (group: Group.trait($0.trait), weight: $0.share * $0.trait.kind.appeal) }
    let broad = film.traits.filter { $0.trait.kind >= .genre }
    for weighted in broad where weighted.trait.kind == .genre {
      let genre = weighted.trait.name
      // The weight is halved, so that a combination must say much more than its parts do.
      let weight = weighted.share / 2
      if let decade = film.decade { groups.append((.era(genre: genre, decade: decade), weight)) }
      for other in broad.map(\.trait) where other.kind == .language || other.name > genre {
        groups.append((.pair(genre: genre, other), weight))
      }
    }
    return groups
  }
}
