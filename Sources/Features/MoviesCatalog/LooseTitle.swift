import MovieSwiftCore
import Platform

/// A title reduced for matching. It ignores articles, words such as "Part", and how a number is written.
package struct LooseTitle: Sendable {
  /// How well a title matches the typed text, from worst to best.
  package enum Fit: Comparable, Sendable {
    /// The title has all the typed words, allowing a typo in each.
    case misspeltWords
    /// Each typed word is one of the title's words, or the start of one.
    case words
    case start
    case misspelt
    /// The text is the title without its subtitle.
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

  /// The significant words, with numbers as they were written.
  private let writtenWords: [String]
  /// The significant words, with numbers in digits.
  private let words: [String]
  /// A bit for each letter from a to z that occurs in `words`.
  private let letters: UInt32

  package init(_ title: String) {
    let all = Folding.words(title)
    writtenWords = all.filter { !Self.fillers.contains($0) }.nonEmpty ?? all
    words = writtenWords.map { Self.numerals[$0] ?? $0 }
    letters = Self.letters(in: words.joined())
  }

  /// Returns the value of a word such as "2", "II" or "two".
  static func number(_ word: String) -> Int? {
    let key = Folding.key(word)
    return (numerals[key] ?? key).digits
  }

  /// Returns how well `title` matches these words, or nil if they cannot mean it.
  package func fit(of title: String) -> Fit? {
    guard !words.isEmpty else { return nil }
    let other = LooseTitle(title)
    if key == other.key { return .same }
    if Self.mainTitles(of: title).contains(where: { LooseTitle($0).key == key }) { return .mainTitle }
    if isTypo(for: other) { return .misspelt }
    if other.words.starts(with: words) { return .start }
    let theirs = other.words + other.writtenWords
    if words.allSatisfy({ word in theirs.contains { Self.word(word, starts: $0) } }) { return .words }
    let hasEach = words.allSatisfy { word in theirs.contains { word == $0 || Self.isTypo(word, for: $0) } }
    return hasEach ? .misspeltWords : nil
  }

  /// Quickly rules out most of a large library, by testing whether `folded` lacks too many of the letters.
  func mayFit(folded: String) -> Bool {
    let missing = (letters & ~Self.letters(in: folded)).nonzeroBitCount
    return missing <= Self.allowedTypos(inLength: words.reduce(0) { $0 + $1.utf8.count })
  }

  private var key: String { words.joined() }
  private var numbers: [String] { words.filter { $0.digits != nil } }

  /// A different number means a different film, but a word such as "seven" may be a typo for a title with no number.
  private func isTypo(for other: LooseTitle) -> Bool {
    if numbers == other.numbers { return Self.isTypo(key, for: other.key) }
    guard other.numbers.isEmpty, writtenWords.allSatisfy({ $0.digits == nil }) else { return false }
    return Self.isTypo(writtenWords.joined(), for: other.key)
  }

  private static func isTypo(_ typed: String, for word: String) -> Bool {
    let length = typed.unicodeScalars.count
    let allowed = allowedTypos(inLength: length)
    guard allowed > 0, typed.digits == nil, abs(length - word.unicodeScalars.count) <= allowed else { return false }
    return Spelling.distance(Array(typed.unicodeScalars), Array(word.unicodeScalars)) <= allowed
  }

  private static func allowedTypos(inLength length: Int) -> Int {
    switch length {
    case ..<4: 0
    case ..<8: 1
    case ..<16: 2
    default: 3
    }
  }

  /// Whether `typed` starts `word`. A number must match whole, so 2 does not start 2049.
  private static func word(_ typed: String, starts word: String) -> Bool {
    typed.digits == nil ? word.utf8.starts(with: typed.utf8) : typed == word
  }

  /// Returns the text before each colon or dash.
  private static func mainTitles(of title: String) -> [String] {
    let parts = title.split(separator: " ").split { ["-", "–", "—"].contains($0) }
      .flatMap { $0.joined(separator: " ").split(separator: ":") }
    return parts.indices.dropFirst().map { parts[..<$0].joined(separator: " ") }
  }

  private static func letters(in folded: String) -> UInt32 {
    let alphabet = UInt8(ascii: "a")...UInt8(ascii: "z")
    return folded.utf8.reduce(0) { bits, byte in
      alphabet.contains(byte) ? bits | 1 << UInt32(byte - alphabet.lowerBound) : bits
    }
  }
}
