import MovieSwiftCore
import Platform

/// A title that gives two names for one film, as "The Lives of Others (Das Leben der Anderen)" does.
struct DoubleTitle: Equatable {
  let names: [String]

  /// A name with one of these words tells of something that only goes with the film, or of a part of it.
  private static let signsOfOtherWork: Set<String> = [
    "making", "behind", "scenes", "extras", "bonus", "featurette", "trailer", "teaser", "interview", "commentary",
    "soundtrack", "short", "prologue", "pilot", "episode", "season", "series", "tv", "part", "chapter", "vol", "volume",
    "book", "novel", "game", "musical", "live",
  ]

  /// Fails unless the title has a second name in brackets, or after a slash, a dash or "aka".
  init?(_ title: String) {
    var halves: [Substring] = []
    if let last = title.last, ")]".contains(last), let start = title.lastIndex(of: last == ")" ? "(" : "[") {
      halves = [title[..<start], title[start...].dropFirst().dropLast()]
    } else if let gap = [" / ", " aka ", " AKA ", " a.k.a. ", " - ", " – "].first(where: title.contains) {
      halves = title.split(separator: gap)
    }
    names = halves.map { half in
      ["aka ", "AKA ", "a.k.a. "].lazy.compactMap(half.trimmed.removingPrefix).first ?? half.trimmed
    }
    guard names.count == 2, names.allSatisfy({ $0.count(where: \.isLetter) >= 2 }),
      Self.signsOfOtherWork.isDisjoint(with: Folding.words(names[1]))
    else { return nil }
  }
}
