import MovieSwiftCore
import Platform

/// Other ways to read typed text, for when it is not any film's exact title.
package struct TypedTitle: Sendable {
  /// A greater number is part of a title, as in Apollo 13.
  private static let sequelNumbers: ClosedRange<Int> = 1...12

  private let words: [String]

  package init(_ text: String) { words = text.split(whereSeparator: \.isWhitespace).map(String.init) }

  /// "Heat 1995" gives Heat and 1995.
  package var dated: (title: String, year: Int)? {
    guard words.count > 1, let year = words.last?.digits, Film.years.contains(year) else { return nil }
    return (words.dropLast().joined(separator: " "), year)
  }

  /// "dune 2" and "Dune Part II" give the series and 2.
  package var sequel: (series: String, number: Int)? {
    // Folding would turn 0.5 into 05.
    guard let last = words.last, Folding.words(last).count == 1, let number = LooseTitle.number(last),
      Self.sequelNumbers.contains(number)
    else { return nil }
    var series = words.dropLast()
    if let last = series.last, LooseTitle.partWords.contains(Folding.key(last)) { series.removeLast() }
    return series.isEmpty ? nil : (series.joined(separator: " "), number)
  }

  /// Shorter searches that each leave out a place where a typo may be. TMDB forgives no typo, but matches prefixes.
  package var widerSearches: [String] {
    let longest = words.filter { $0.count >= 4 }.sorted(on: { -$0.count }).prefix(2)
    let starts = words.map { String($0.prefix(max(3, $0.count / 2))) }.joined(separator: " ")
    let others = words.count > 1 ? Array(longest) : longest.map { String($0.prefix(3)) }
    return ([starts] + others).uniqued().filter { $0 != words.joined(separator: " ") }
  }
}
