import MovieSwiftCore
import Platform

/// A title that ends in its number in a series, as "Rocky 2" and "The Godfather Part III" do.
struct Sequel {
  private static let numerals: [String] = [
    "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII",
  ]
  private static let numberWords: [String] = [
    "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve", "Thirteen",
  ]
  private static let labels: Set<String> = ["part", "pt", "episode", "ep", "chapter", "vol", "volume", "teil"]

  /// The title without the number and without a word such as "Part".
  let series: String
  let number: Int
  /// Whether the number has a zero before it, as an episode's often has.
  let isPadded: Bool
  /// Whether the number follows a word such as "Episode", so that the first need not be named like the series.
  let isEpisode: Bool
  /// The title with its number written in the other ways, of digits, Roman numerals and a word.
  let respellings: [String]

  init?(_ title: String) {
    let words = title.split(separator: " ").map(String.init)
    guard words.count > 1, let last = words.last, let number = Self.number(last) else { return nil }
    let head = words.dropLast()
    let isLabelled = head.count > 1 && Self.labels.contains(Folding.key(head[head.count - 1]))
    series = head.dropLast(isLabelled ? 1 : 0).joined(separator: " ")
    self.number = number
    isPadded = last.hasPrefix("0")
    isEpisode = isLabelled && Folding.key(head[head.count - 1]).hasPrefix("ep")
    respellings = [String(number), Self.numerals[number - 1], Self.numberWords[number - 1]].filter { $0 != last }
      .map { (head + [$0]).joined(separator: " ") }
  }

  /// Returns the words of a title that stay the same however its number is written.
  static func comparableWords(of title: String) -> [String] {
    Folding.words(title).filter { $0 != "the" && !labels.contains($0) }.map { word in
      number(word).map(String.init) ?? word
    }
  }

  private static func number(_ word: String) -> Int? {
    let number = word.digits ?? numerals.firstIndex(of: word.uppercased()).map { $0 + 1 }
    return number.flatMap { (1...numerals.count).contains($0) ? $0 : nil }
  }
}
