import MovieSwiftCore
import Platform

/// Where an entry stands in its list. There is always room between two places, so a move changes no other entry.
struct FractionalIndex: Hashable, Comparable, Sendable {
  private static let range: ClosedRange<Int> = -(1 << 53)...1 << 53
  /// The room left before a new first place or after a new last one, so that few places need more steps.
  private static let gap: Int = 1_024

  private let steps: [Int]

  static func < (left: FractionalIndex, right: FractionalIndex) -> Bool {
    left.steps.lexicographicallyPrecedes(right.steps)
  }

  /// Returns places between `lower` and `upper` for entries in their new order, keeping as many old places as possible.
  /// Returns nil if the bounds leave no room, as when they are equal.
  static func arranging(
    _ entries: [(name: String, place: FractionalIndex?)], after lower: FractionalIndex?, before upper: FractionalIndex?
  )
    -> [FractionalIndex]?
  {
    if let lower, let upper, lower >= upper { return nil }
    let usable = entries.map { entry in entry.place.flatMap { $0.isBetween(lower, upper) ? $0 : nil } }
    var places: [FractionalIndex] = []
    for kept in longestRisingRun(of: usable) + [entries.count] {
      let next = usable[safe: kept] ?? nil
      places += run(of: entries[places.count..<kept].map(\.name), after: places.last ?? lower, before: next ?? upper)
      if let next { places.append(next) }
    }
    return places
  }

  private func isBetween(_ lower: FractionalIndex?, _ upper: FractionalIndex?) -> Bool {
    (lower.map { $0 < self } ?? true) && (upper.map { self < $0 } ?? true)
  }

  /// Makes consecutive places. The names' hash keeps them apart from another machine's run in the same gap.
  private static func run(of names: [String], after lower: FractionalIndex?, before upper: FractionalIndex?)
    -> [FractionalIndex]
  {
    guard !names.isEmpty else { return [] }
    let hash = Int(names.joined(separator: " ").utf8.stableHash % 1_000_000_007)
    let stem = stem(after: lower?.steps ?? [], before: upper?.steps ?? [])
    return names.indices.map { index in FractionalIndex(steps: stem + [hash, index]) }
  }

  /// Returns steps that sort between the bounds, whatever is appended to them. An empty bound means no limit.
  private static func stem(after lower: [Int], before upper: [Int]) -> [Int] {
    switch (lower.first, upper.first) {
    case (nil, nil): [0]
    case (let low?, nil): [low + gap]
    case (nil, let high?): [high - gap]
    case (let low?, let high?) where high - low > 1: [low + (high - low) / 2]
    case (let low?, let high?):
      [low] + stem(after: Array(lower.dropFirst()), before: low == high ? Array(upper.dropFirst()) : [])
    }
  }

  /// Returns the indices of the longest increasing subsequence of the places.
  private static func longestRisingRun(of places: [FractionalIndex?]) -> [Int] {
    // `ends[n]` is the lowest place that ends a run of length n + 1.
    var ends: [(index: Int, place: FractionalIndex)] = []
    var previous: [Int: Int] = [:]
    for case (let index, let place?) in places.enumerated() {
      let length = ends.partitionPoint { end in end.place >= place }
      previous[index] = ends[safe: length - 1]?.index
      if length == ends.count { ends.append((index, place)) } else { ends[length] = (index, place) }
    }
    return ends.last.map { end in sequence(first: end.index) { previous[$0] }.reversed() } ?? []
  }
}

extension FractionalIndex: LosslessStringConvertible {
  private static let maximumSteps: Int = 1_000

  init?(_ text: String) {
    let words = text.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
    steps = words.compactMap { word in Int(Substring(word)) }
    guard steps.count == words.count, steps.count <= Self.maximumSteps, steps.allSatisfy(Self.range.contains) else {
      return nil
    }
  }

  var description: String { steps.map(String.init).joined(separator: ".") }
}

extension Fields {
  var place: FractionalIndex? { self[.place].flatMap(FractionalIndex.init) }
}
