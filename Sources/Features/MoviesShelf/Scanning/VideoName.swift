import Platform

/// Finds the signs in a name that say what kind of video it is. Every scan asks it of every file, so it works on bytes.
struct VideoName {
  private static let partWords: [String] = ["cd", "disc", "disk", "dvd", "part", "pt"]
  private static let seasonWords: Set<String> = [
    "season", "series", "staffel", "saison", "temporada", "stagione", "seizoen",
  ]

  private let bytes: [UInt8]
  /// The name's runs of ASCII letters, digits and non-ASCII bytes.
  private let runs: [ArraySlice<UInt8>]
  /// The runs as text, in lower case.
  let words: [String]

  init(_ name: String) {
    bytes = Array(name.utf8)
    runs = bytes.split { byte in byte < 0x80 && isalnum(Int32(byte)) == 0 }
    words = runs.map { String(decoding: $0, as: UTF8.self).lowercased() }
  }

  /// Whether a folder is named like "Season 2", "Lost - Season 2 (2005)" or "S02". "Open Season 2" is a film.
  static func isSeason(_ folder: String) -> Bool {
    guard folder.utf8.contains(where: isDigit) else { return false }
    let words = VideoName(folder.firstRange(of: " - ").map { String(folder[$0.upperBound...]) } ?? folder).words
    guard words.count >= 2 else {
      return words.count == 1 && words[0].utf8.count == 3 && words[0].removingPrefix("s")?.digits != nil
    }
    return seasonWords.contains(words[0]) && words[1].digits != nil
      && (words.count == 2 || words[0] != "series" && words[1].utf8.count <= 2)
  }

  /// Whether the name has an episode's number, as in S01E03, "S01 E03", E03, 1x03 or "Season 1 Episode 3".
  var isEpisode: Bool {
    words.indices.contains { index in
      let word = words[index].utf8
      guard word.contains(where: Self.isDigit) else {
        return Self.seasonWords.contains(words[index]) && words[safe: index + 1]?.digits != nil
          && words[safe: index + 2]?.hasPrefix("ep") == true
      }
      if word.first == UInt8(ascii: "s") {
        let season = word.dropFirst().prefix(while: Self.isDigit)
        let rest = word.dropFirst(1 + season.count).nonEmpty ?? words[safe: index + 1]?.utf8[...] ?? "".utf8[...]
        return (1...4).contains(season.count) && rest.first == UInt8(ascii: "e")
          && rest.dropFirst().first.map(Self.isDigit) == true
      }
      if index > 0, word.count == 3, words[index].removingPrefix("e")?.digits != nil { return true }
      // A first word such as "10x10" is a film's title, since an episode's name starts with its show's.
      let sides = word.split(separator: UInt8(ascii: "x"))
      return index > 0 && sides.count == 2 && sides[0].count <= 2 && sides[1].count == 2
        && sides.allSatisfy { $0.decimalValue != nil }
    }
  }

  /// Whether the name ends in a word that marks an extra and that no film's name ends in.
  var isExtra: Bool {
    words.last == "sample" || words.last?.prefix { !$0.isNumber } == "trailer" || words.suffix(2) == ["making", "of"]
  }

  /// The word after a last hyphen, as in "Alien-deleted".
  var dashedEnding: String? {
    guard runs.count > 1, let last = runs.last, last.endIndex == bytes.count else { return nil }
    return bytes[last.startIndex - 1] == UInt8(ascii: "-") ? words.last : nil
  }

  /// Whether the name ends like "Dune Part 2", which is as likely to be a film of its own as a part of one.
  var endsLikeSequel: Bool { words.suffix(2).first == "part" && words.count > 2 && words.last?.digits != nil }

  /// The number at the name's end, as in "Heat-cd2" or "Heat part b", and the name without it. "cd2" may be anywhere.
  var part: (number: Int, rest: String)? {
    guard !words.isEmpty else { return nil }
    // The total may follow the number, as in "CD 1 of 2".
    let hasTotal = words.count > 2 && words[words.count - 2] == "of" && words[words.count - 1].digits != nil
    let last = words.count - (hasTotal ? 3 : 1)
    func found(_ number: Int?, _ span: ClosedRange<Int>) -> (Int, String)? {
      let end = span.upperBound == last ? words.count - 1 : span.upperBound
      let rest = bytes[..<runs[span.lowerBound].startIndex] + bytes[runs[end].endIndex...]
      return number.map { ($0, String(decoding: rest, as: UTF8.self)) }
    }
    if last > 0, Self.partWords.contains(words[last - 1]), let part = found(Self.number(words[last]), last - 1...last) {
      return part
    }
    if let part = found(words[last].removingPrefix("cd").flatMap(Self.number), last...last) { return part }
    for index in (0...last).reversed() {
      for prefix in index == last ? Self.partWords : ["cd"] {
        // "parta" and "disca" are seldom meant, and "dvd5" and "dvd9" are kinds of disc.
        if let number = words[index].removingPrefix(prefix)?.digits, number < (prefix == "dvd" ? 5 : 20) {
          return found(number, index...index)
        }
      }
    }
    return nil
  }

  /// The part's number, if the name is nothing else, as with the folder "CD1".
  var bareNumber: Int? { words.count <= 2 ? part.flatMap { VideoName($0.rest).words.isEmpty ? $0.number : nil } : nil }

  private static func number(_ word: String) -> Int? {
    word.digits.flatMap { $0 < 20 ? $0 : nil } ?? ["a": 1, "b": 2, "c": 3, "d": 4][word]
  }

  private static func isDigit(_ byte: UInt8) -> Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) }
}
