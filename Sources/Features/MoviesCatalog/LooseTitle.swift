import MovieSwiftCore
import Platform

/// A title without what people leave out or write another way: articles, "Part", and the spelling of a number.
package struct LooseTitle: Sendable {
  /// How well a title answers to what was typed, from worst to best.
  package enum Fit: Comparable, Sendable {
    /// It has all the words, give or take a slip in each.
    case misspeltWords
    /// It has all the words, or words that start so.
    case words
    case start
    case misspelt
    /// Only its subtitle was left off.
    case mainTitle
    case same
  }

  static let partWords: Set<String> = ["part", "pt", "chapter", "episode", "vol", "volume"]
  private static let fillers: Set<String> = partWords.union(["the", "a", "an", "and"])
  private static let numerals: [String: String] = {
    let roman = "i ii iii iv v vi vii viii ix x xi xii".split(separator: " ")
    let english = "one two three four five six seven eight nine ten eleven twelve".split(separator: " ")
    let pairs = [roman, english].flatMap { names in zip(names, 1...).map { (String($0), String($1)) } }
    return Dictionary(uniqueKeysWithValues: pairs)
  }()

  /// With numbers as they were written.
  private let spelt: [String]
  /// With numbers in digits.
  private let words: [String]
  /// Those of the words that are no numbers, a bit each.
  private let letters: UInt32

  package init(_ title: String) {
    let all = Folding.words(title)
    spelt = all.filter { !Self.fillers.contains($0) }.nonEmpty ?? all
    words = spelt.map { Self.numerals[$0] ?? $0 }
    letters = Self.letters(in: words.joined())
  }

  /// The value of "2", "II" or "two".
  static func number(_ word: String) -> Int? {
    let key = Folding.key(word)
    return (numerals[key] ?? key).digits
  }

  /// Nil where `title` is not what these words could have meant.
  package func fit(of title: String) -> Fit? {
    guard !words.isEmpty else { return nil }
    let other = LooseTitle(title)
    if key == other.key { return .same }
    if Self.mainTitles(of: title).contains(where: { LooseTitle($0).key == key }) { return .mainTitle }
    if isSlip(for: other) { return .misspelt }
    if other.words.starts(with: words) { return .start }
    let theirs = other.words + other.spelt
    if words.allSatisfy({ word in theirs.contains { Self.word(word, starts: $0) } }) { return .words }
    let hasEach = words.allSatisfy { word in theirs.contains { word == $0 || Self.isSlip(word, for: $0) } }
    return hasEach ? .misspeltWords : nil
  }

  /// A quick test that rules out most of a large library: too many of the letters are missing from `folded`.
  func mayFit(folded: String) -> Bool {
    let missing = (letters & ~Self.letters(in: folded)).nonzeroBitCount
    return missing <= Self.allowedSlips(inLength: words.reduce(0) { $0 + $1.utf8.count })
  }

  private var key: String { words.joined() }
  private var numbers: [String] { words.filter { $0.digits != nil } }

  /// Another number is another film, but "seven" may be a slip for a title that has no number.
  private func isSlip(for other: LooseTitle) -> Bool {
    if numbers == other.numbers { return Self.isSlip(key, for: other.key) }
    guard other.numbers.isEmpty, spelt.allSatisfy({ $0.digits == nil }) else { return false }
    return Self.isSlip(spelt.joined(), for: other.key)
  }

  private static func isSlip(_ typed: String, for word: String) -> Bool {
    let length = typed.unicodeScalars.count
    let allowed = allowedSlips(inLength: length)
    guard allowed > 0, typed.digits == nil, abs(length - word.unicodeScalars.count) <= allowed else { return false }
    return Spelling.distance(Array(typed.unicodeScalars), Array(word.unicodeScalars)) <= allowed
  }

  private static func allowedSlips(inLength length: Int) -> Int {
    switch length {
    case ..<4: 0
    case ..<8: 1
    case ..<16: 2
    default: 3
    }
  }

  /// 2 is not the start of 2049.
  private static func word(_ typed: String, starts word: String) -> Bool {
    typed.digits == nil ? word.utf8.starts(with: typed.utf8) : typed == word
  }

  /// What stands before each colon or dash.
  private static func mainTitles(of title: String) -> [String] {
    let parts = title.split(separator: " ").split { ["-", "–", "—"].contains($0) }
      .flatMap { $0.joined(separator: " ").split(separator: ":") }
    return parts.indices.dropFirst().map { parts[..<$0].joined(separator: " ") }
  }

  private static func letters(in folded: String) -> UInt32 {
    let alphabet = UInt8(ascii: "a")...UInt8(ascii: "z")
    return folded.utf8.reduce(0) { alphabet.contains($1) ? $0 | 1 << UInt32($1 - alphabet.lowerBound) : $0 }
  }
}
