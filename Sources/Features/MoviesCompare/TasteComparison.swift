import MovieSwiftCore
import Platform

/// What one person says of a film.
package struct Opinion: Equatable, Sendable {
  package var rating: Rating?
  var isSeen: Bool = false
  var isWished: Bool = false
  var isLiked: Bool = false

  private static let lovedHalves: Int = 8
  private static let acceptableHalves: Int = 6

  /// Whether the rating is four stars or more. Without a rating, a like counts instead.
  var isLoved: Bool { rating.map { $0.halves >= Self.lovedHalves } ?? isLiked }
  /// Whether the rating is under three stars.
  var isDisliked: Bool { rating.map { $0.halves < Self.acceptableHalves } ?? false }
  var hasSeen: Bool { isSeen || isLiked || rating != nil }
  /// A sort key that is higher the more the film is loved.
  var warmth: Int { (rating?.halves ?? Self.lovedHalves) * 2 + (isLiked ? 1 : 0) }
}

/// Compares the user's opinions of films with a friend's.
package struct TasteComparison: Sendable {
  package enum Section: String, CaseIterable, Sendable {
    case bothWant = "both_want"
    case theyRecommend = "they_recommend"
    case youRecommend = "you_recommend"
    case disagree
  }

  /// One film, with the user's and the friend's opinion of it.
  package struct Pair: Sendable {
    /// The film's row, which carries the user's own rating and marks.
    package let film: FilmRow
    package var theirs: Opinion = Opinion()
    /// Whether the friend's row was taken for this film on weak evidence.
    package var isUnconfirmed: Bool = false

    var mine: Opinion {
      Opinion(rating: film.rating, isSeen: film.isSeen, isWished: film.isWished, isLiked: film.isLiked)
    }

    /// The difference between the two ratings in half stars, or nil unless both people rated the film.
    var gap: Int? { film.rating.flatMap { mine in theirs.rating.map { abs(mine.halves - $0.halves) } } }
  }

  /// How closely the two people's ratings agree.
  package struct Agreement: Equatable, Sendable {
    /// How many films both people rated.
    package let films: Int
    /// Pearson's correlation, from -1 to 1, which ignores who is more generous. It is nil if there are too few ratings,
    /// or if one person rated every film the same.
    package let correlation: Double?
    /// The average difference between the two ratings, in stars.
    package let averageGap: Double?
  }

  /// Two ratings disagree when they are at least this many half stars apart.
  private static let disagreement: Int = 3
  private static let fewestForCorrelation: Int = 5

  /// The films of each section, the most telling first.
  package let sections: [Section: [Pair]]
  package let agreement: Agreement

  /// `pairs` has every film of either person, once.
  init(_ pairs: [Pair]) {
    let byScore = pairs.sorted {
      ($1.film.score ?? 0, $0.film.title, $0.film.id) < ($0.film.score ?? 0, $1.film.title, $1.film.id)
    }
    sections = [
      .bothWant: byScore.filter { $0.mine.isWished && $0.theirs.isWished },
      .theyRecommend: byScore.filter { $0.theirs.isLoved && !$0.mine.hasSeen }.sorted(on: { -$0.theirs.warmth }),
      .youRecommend: byScore.filter { $0.mine.isLoved && !$0.theirs.hasSeen }.sorted(on: { -$0.mine.warmth }),
      .disagree: byScore.filter { $0.gap ?? 0 >= Self.disagreement }.sorted(on: { -($0.gap ?? 0) }),
    ]
    let rated = pairs.filter { $0.gap != nil }
    let gaps = Double(rated.compactMap(\.gap).reduce(0, +)) / 2
    agreement = Agreement(
      films: rated.count,
      correlation: Self.correlation(rated.compactMap(\.mine.rating?.stars), rated.compactMap(\.theirs.rating?.stars)),
      averageGap: rated.isEmpty ? nil : gaps / Double(rated.count))
  }

  private static func correlation(_ first: [Double], _ second: [Double]) -> Double? {
    guard first.count >= fewestForCorrelation else { return nil }
    func centred(_ values: [Double]) -> [Double] {
      let mean = values.reduce(0, +) / Double(values.count)
      return values.map { $0 - mean }
    }
    func dotProduct(_ left: [Double], _ right: [Double]) -> Double { zip(left, right).map(*).reduce(0, +) }
    let (left, right) = (centred(first), centred(second))
    let spread = (dotProduct(left, left) * dotProduct(right, right)).squareRoot()
    return spread > 1e-9 ? (dotProduct(left, right) / spread * 100).rounded() / 100 : nil
  }
}
