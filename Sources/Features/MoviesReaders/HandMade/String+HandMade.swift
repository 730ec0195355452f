import MovieSwiftCore
import Platform

extension StringProtocol {
  /// The text without the spaces, dashes and commas at either end.
  var withoutSeparators: String {
    let isGap = { (character: Character) in character.isWhitespace || FilmLine.separators.contains(character) }
    return String(drop(while: isGap).reversed().drop(while: isGap).reversed())
  }
}

extension String {
  /// The text with ordinary spaces for the no-break and thin ones that pasting brings, and without invisible ones.
  var withPlainSpaces: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return self }
    let visible = unicodeScalars.filter { !["\u{200b}", "\u{2060}", "\u{feff}"].contains($0) }
    return String(UnicodeScalarView(visible.map { $0.properties.generalCategory == .spaceSeparator ? " " : $0 }))
  }

  /// The text with each link such as `[[People/Michael Mann]]` or `[[Heat (1995)|Heat]]` replaced by what it shows.
  var withoutWikiLinks: String {
    guard utf8.contains(UInt8(ascii: "[")) else { return self }
    let parts = split(separator: "[[", omittingEmptySubsequences: false)
    return parts.dropFirst().reduce(into: String(parts[0])) { text, part in
      guard let end = part.firstRange(of: "]]") else {
        text += "[[" + part
        return
      }
      let link = part[..<end.lowerBound]
      text += (link.split(separator: link.contains("|") ? "|" : "/").last ?? "") + part[end.upperBound...]
    }
  }

  /// The year in a heading or a file's name, such as "Watched in 2024".
  var yearOfHeading: Int? {
    let years = prefix(100).split { !$0.isNumber }.compactMap(\.digits).filter(Film.years.contains)
    return years.count == 1 ? years[0] : nil
  }
}
