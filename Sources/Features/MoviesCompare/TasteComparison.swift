import MovieSwiftCore
import Platform

/// What one person says of a film.
package struct Opinion: Equatable, Sendable {
  package var rating: Rating?
  var isSeen: Bool = false
  var isWished: Bool = false
  var isLiked: Bool = false

  private static let lovedHalves: Int = 8

  /// A like counts where no rating says otherwise.
  var isLoved: Bool { rating.map { $0.halves >= Self.lovedHalves } ?? isLiked }
  var hasSeen: Bool { isSeen || isLiked || rating != nil }
  /// Higher for what is loved more.
  var warmth: Int { (rating?.halves ?? Self.lovedHalves) * 2 + (isLiked ? 1 : 0) }
}

/// Where the user's films and a friend's meet. Pure.
package struct TasteComparison: Sendable {
  package enum Section: String, CaseIterable, Sendable {
    case bothWant = "both_want"
    case theyRecommend = "they_recommend"
    case youRecommend = "you_recommend"
    case disagree
  }

  package struct Pair: Sendable {
    /// With the user's own marks.
    package let film: FilmRow
    package var theirs: Opinion = Opinion()
    /// Whether the friend's row was taken for this film on weak evidence.
    package var isUnconfirmed: Bool = false

    var mine: Opinion {
      Opinion(rating: film.rating, isSeen: film.isSeen, isWished: film.isWished, isLiked: film.isLiked)
    }

    /// In half stars. Nil unless both rated it.
    var gap: Int? { film.rating.flatMap { mine in theirs.rating.map { abs(mine.halves - $0.halves) } } }
  }

  package struct Agreement: Equatable, Sendable {
    /// That both rated.
    package let films: Int
    /// Pearson's, from -1 to 1, so that it does not matter who is the more generous. Nil where it would mean nothing.
    package let correlation: Double?
    /// In stars.
    package let averageGap: Double?
  }

  /// In half stars.
  private static let disagreement: Int = 3
  private static let fewestForCorrelation: Int = 5

  /// The most telling first.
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
    func product(_ left: [Double], _ right: [Double]) -> Double { zip(left, right).map(*).reduce(0, +) }
    let (left, right) = (centred(first), centred(second))
    let spread = (product(left, left) * product(right, right)).squareRoot()
    return spread > 1e-9 ? (product(left, right) / spread * 100).rounded() / 100 : nil
  }
}
