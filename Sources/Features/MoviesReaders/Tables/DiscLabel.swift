import MovieSwiftCore
import Platform

/// A copy's title as shops and catalogues write it, such as "Heat (Special Edition) [Blu-ray] [1995]".
struct DiscLabel: Equatable {
  private(set) var title: String
  private(set) var year: Int?
  private(set) var format: String?
  private(set) var edition: String?

  private static let formats: Set<String> = [
    "dvd", "bluray", "bd", "4k", "uhd", "vhs", "laserdisc", "vcd", "betamax", "umd", "digital",
  ]
  /// These words go with a format's name, as in "4K Ultra HD + Digital Copy".
  private static let formatFillers: Set<String> = [
    "ultra", "hd", "disc", "discs", "3d", "2d", "copy", "combo", "pack", "and", "video", "uv", "code",
  ]
  private static let editionWords: Set<String> = [
    "edition", "steelbook", "mediabook", "widescreen", "fullscreen", "unrated", "uncut", "remastered", "criterion",
    "import", "region",
  ]

  init(_ text: String) {
    title = text
    while let (name, remark) = Self.splitLastRemark(of: title) {
      let words = Folding.words(remark)
      if Self.isFormat(remark) {
        format = Self.format(in: remark)
      } else if title.last != remark.last, let number = remark.digits, Film.years.contains(number), year == nil {
        // Only a year in brackets counts, since a bare one may end the title.
        year = number
      } else if words.count <= 5, words.contains(where: Self.editionWords.contains) || Self.isCut(words) {
        edition = [remark, edition].compactMap { $0 }.joined(separator: ", ")
      } else {
        return
      }
      title = name
    }
  }

  /// Whether any of the folded words names a disc or a tape.
  static func namesFormat(_ words: [String]) -> Bool { joiningBluRay(words).contains(where: formats.contains) }

  /// Whether the text names a format and nothing else.
  static func isFormat(_ text: String) -> Bool {
    let words = joiningBluRay(Folding.words(String(text.prefix(80))))
    return namesFormat(words)
      && words.allSatisfy { formats.contains($0) || formatFillers.contains($0) || $0.count == 1 }
  }

  /// Returns the format's usual spelling. A pack of several, as in "Blu-ray + DVD", goes by the first.
  static func format(in text: String) -> String? {
    let first = isFormat(text) ? text.split(whereSeparator: "+/&".contains).first.map(String.init) : nil
    return Copy.format(named: first ?? text)
  }

  private static func isCut(_ words: [String]) -> Bool {
    ["directorscut", "extendedcut", "theatricalcut", "finalcut"].contains(words.drop { $0 == "the" }.joined())
  }

  private static func joiningBluRay(_ words: [String]) -> [String] {
    words.joined(separator: " ").replacing("blu ray", with: "bluray").split(separator: " ").map(String.init)
  }

  /// Splits off what ends the text in brackets, or after a dash or a comma, or a bare "DVD" or "Blu-ray".
  private static func splitLastRemark(of text: String) -> (name: String, remark: String)? {
    let tidy = { (name: Substring) in String(name.reversed().drop(while: " -–—,|".contains).reversed()).nonEmpty }
    if let last = text.last, ")]".contains(last), let start = text.lastIndex(of: last == ")" ? "(" : "[") {
      return tidy(text[..<start]).map { name in (name, text[start...].dropFirst().dropLast().trimmed) }
    }
    let gaps = [" - ", " – ", " — ", ", ", " | "].compactMap { text.ranges(of: $0).last }
    if let gap = gaps.max(by: { $0.lowerBound < $1.lowerBound }) {
      return tidy(text[..<gap.lowerBound]).map { name in (name, text[gap.upperBound...].trimmed) }
    }
    guard let space = text.lastIndex(of: " "), ["dvd", "bluray", "vhs"].contains(Folding.key(String(text[space...])))
    else { return nil }
    return tidy(text[..<space]).map { name in (name, text[space...].trimmed) }
  }
}
