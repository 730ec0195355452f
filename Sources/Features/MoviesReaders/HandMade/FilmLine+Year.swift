import MovieSwiftCore
import Platform

/// Finds the year in a line, and with it the end of the title.
extension FilmLine {
  /// Finds the year in "Alien (1979)", "Alien [1979]" or "(1979) Alien". The first wins, unless a bracket follows it.
  static func yearInBrackets(_ text: String) -> (title: String, year: Int, rest: String)? {
    let found = text.indices.compactMap { index -> (index: String.Index, year: Int)? in
      guard text[index] == "(" || text[index] == "[" else { return nil }
      let word = text[index...].prefix(6)
      guard word.count == 6, word.last == (word.first == "(" ? ")" : "]") else { return nil }
      return word.dropFirst().dropLast().digits.flatMap { Film.years.contains($0) ? (index, $0) : nil }
    }
    let after = { (index: String.Index) in text[index...].dropFirst(6).trimmed }
    let ending = found.last.flatMap {
      after($0.index).isEmpty && found.count == 1 || after(found[0].index).hasPrefix("(") ? $0 : nil
    }
    guard let (index, year) = ending ?? found.first else { return nil }
    if let title = text[..<index].trimmed.nonEmpty { return (title, year, after(index)) }
    return String(after(index).drop { $0.isWhitespace || separators.contains($0) }).nonEmpty.map { ($0, year, "") }
  }

  /// Finds the year in "The.Big.Lebowski.1998.1080p". The last year counts, since a title may have one.
  static func yearOfFileName(_ text: String) -> (title: String, year: Int, rest: String)? {
    guard !text.contains(" ") else { return nil }
    let words = text.split { $0 == "." || $0 == "_" }
    guard let index = words.lastIndex(where: { $0.count == 4 && $0.digits.map(Film.years.contains) == true }),
      index > 0,
      let year = words[index].digits, words[..<index].joined().digits == nil || index == 1 && words.count > 2
    else { return nil }
    return (words[..<index].joined(separator: " "), year, "")
  }

  /// Finds the year in "Alien - 1979 - Tense".
  static func yearBetweenDashes(_ text: String) -> (title: String, year: Int, rest: String)? {
    let pieces = text.split(separator: " - ")
    guard pieces.count > 2, let year = pieces[1].digits, Film.years.contains(year) else { return nil }
    return (pieces[0].trimmed, year, pieces.dropFirst(2).joined(separator: " - "))
  }

  /// Finds the year in "Alien, 1979" or "Alien - 1979".
  static func yearAtEnd(_ text: String, bare: Bool) -> (title: String, year: Int, rest: String)? {
    guard let year = text.suffix(4).digits, Film.years.contains(year) else { return nil }
    let rest = text.dropLast(4)
    let gaps = [", ", ",", "; ", ";", "\t", " - ", " – "] + (bare ? [" "] : [])
    guard let gap = gaps.first(where: rest.hasSuffix), let title = rest.dropLast(gap.count).trimmed.nonEmpty else {
      return nil
    }
    // A line with another comma is more likely a row of some table.
    return gap == "," && title.contains(",") ? nil : (title, year, "")
  }

  /// Finds the year in "Vertigo (Alfred Hitchcock, 1958)" or "Vertigo (1958, USA)". `credit` is the rest of the bracket.
  static func yearWithCredit(_ text: String) -> (title: String, year: Int, credit: String, rest: String)? {
    guard let open = text.firstIndex(of: "("), let close = text[open...].firstIndex(of: ")"),
      let title = text[..<open].trimmed.nonEmpty
    else { return nil }
    var parts = text[open..<close].dropFirst().split { $0 == "," || $0 == ";" }.map(\.trimmed)
    let isYear = { (part: String) in part.count == 4 && part.digits.map(Film.years.contains) == true }
    guard parts.count > 1, let index = parts.firstIndex(where: isYear), let year = parts.remove(at: index).digits
    else { return nil }
    return (title, year, parts.joined(separator: ", "), text[close...].dropFirst().trimmed)
  }

  /// Returns the director that a credit names. A country or another title must not pass for one, since a wrong
  /// director rules the right film out.
  static func director(inCredit credit: String) -> String? {
    let labels = ["dir. ", "dir: ", "dir ", "directed by "]
    if let label = labels.first(where: credit.lowercased().hasPrefix) { return credit.dropFirst(label.count).trimmed }
    let words = credit.split(separator: " ")
    let isName =
      (2...4).contains(words.count) && !credit.contains { $0 == "," || $0.isNumber }
      && words.allSatisfy { $0.first?.isUppercase == true || ["de", "del", "van", "von", "&", "and"].contains($0) }
    return isName && wordsOfNoName.isDisjoint(with: Folding.words(credit)) ? credit : nil
  }

  private static let wordsOfNoName: Set<String> = [
    "the", "le", "la", "les", "el", "il", "der", "die", "das", "det", "kong", "korea", "united", "new", "germany",
    "soviet", "republic", "africa", "britain", "cut", "edition", "version", "film", "movie", "pictures", "studio",
    "studios", "bros", "prime", "tv",
  ]
}
