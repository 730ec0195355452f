import Platform

/// Finds the signs in a name that say what kind of video it is. Every scan asks it of every file, so it works on bytes.
struct VideoName {
  private static let partWords: [String] = ["cd", "disc", "disk", "dvd", "part", "pt"]
  private static let seasonWords: Set<String> = [
    "season", "series", "staffel", "saison", "temporada", "stagione", "seizoen",
  ]
  /// The names are written without their spaces.
  private static let stockNames: Set<String> = Set(
    words: "movie film video title track main feature mainmovie mainfeature mainfilm untitled output videots")

  private let bytes: [UInt8]
  /// The name's runs of ASCII letters, digits and non-ASCII bytes.
  private let runs: [ArraySlice<UInt8>]
  /// The runs as text, in lower case.
  let words: [String]

  init(_ name: String) {
    bytes = Array(name.withoutURLEscapes.utf8)
    runs = bytes.split { byte in byte < 0x80 && isalnum(Int32(byte)) == 0 }
    words = runs.map { String(decoding: $0, as: UTF8.self).lowercased() }
  }

  /// Whether a folder is named like "Season 2", "Lost - Season 2 (2005)" or "S02". "Open Season 2" is a film.
  static func isSeason(_ folder: String) -> Bool {
    guard folder.utf8.contains(where: isDigit) else { return false }
    if VideoName(folder).hasSeason { return true }
    let words = VideoName(folder.firstRange(of: " - ").map { String(folder[$0.upperBound...]) } ?? folder).words
    guard words.count >= 2 else {
      return words.count == 1 && words[0].utf8.count == 3 && words[0].removingPrefix("s")?.digits != nil
    }
    return seasonWords.contains(words[0]) && words[1].digits != nil
      && (words.count == 2 || words[0] != "series" && words[1].utf8.count <= 2)
  }

  /// Whether a show's name is followed by a season, as in "Fargo.S01.1080p", "LOST_S1_D2" or "Lost Season 1 Disc 2".
  var hasSeason: Bool {
    words.indices.dropFirst().contains { index in
      guard words[index].utf8.first == UInt8(ascii: "s") || Self.seasonWords.contains(words[index]) else {
        return false
      }
      let isDiscNext = { (next: Int) in
        let word = words[safe: next] ?? ""
        return word == "complete" || word.hasPrefix("dis") || word.removingPrefix("d")?.digits != nil
      }
      if Self.seasonWords.contains(words[index]) {
        return words[safe: index + 1]?.digits.map { $0 < 100 } == true && isDiscNext(index + 2)
      }
      // A word after the first technical one may be a release group's name.
      guard words[index].removingPrefix("s")?.digits != nil, !words[..<index].contains(where: ReleaseWords.isTechnical)
      else { return false }
      return words[index].utf8.count == 3 || words[index].utf8.count == 2 && isDiscNext(index + 1)
    }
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

  /// Whether it is a name that ripping programs and tidy people give to any film, such as "title00" or "movie".
  /// MakeMKV's "Heat_t00" counts too, since it gives that name to each title of the disc.
  var isStock: Bool {
    if hasTitleNumber || words.first == "vts" && words.count == 3 { return true }
    if words.count == 1, words[0].utf8.count == 5, words[0].hasPrefix("00"), words[0].digits != nil { return true }
    // "Movie 43" is a film.
    if words.count > 1, words.last?.digits ?? 0 >= 10 { return false }
    return Self.stockNames.contains(unnumberedWords.joined())
  }

  /// Whether the name ends in the number of a disc's title, as "Heat_t00" does.
  var hasTitleNumber: Bool { words.last?.utf8.count == 3 && words.last?.removingPrefix("t")?.digits != nil }

  /// Whether it is the name of a file with a DVD's menus, as "VTS_01_0" is.
  var isDVDMenu: Bool { words.count == 3 && words[0] == "vts" && words[2] == "0" }

  /// The words without a small number at their end, so "featurette2" and "featurette 2" both give "featurette".
  var unnumberedWords: [String] {
    guard let last = words.last else { return [] }
    let count = last.utf8.reversed().prefix(while: Self.isDigit).count
    guard (1...2).contains(count) else { return words }
    return words.dropLast() + [String(last.dropLast(count))].filter { !$0.isEmpty }
  }

  /// Whether a word is joined on by a hyphen, as in "Alien-deleted", or set off from a year, as in "(1979) - deleted".
  func hasHyphen(before index: Int) -> Bool {
    gap(before: index).hasSuffix("-") || hasSpacedHyphen(before: index) && words[..<index].last?.digits != nil
  }

  /// Whether a hyphen that stands by itself comes before a word, as in "Show - 01" and "Show_-_01".
  func hasSpacedHyphen(before index: Int) -> Bool {
    [" - ", "_-_", ".-."].contains(where: gap(before: index).hasSuffix)
  }

  private func gap(before index: Int) -> String {
    index > 0 ? String(decoding: bytes[runs[index - 1].endIndex..<runs[index].startIndex], as: UTF8.self) : ""
  }

  /// Whether the name ends like "Dune Part 2", which is as likely to be a film of its own as a part of one.
  var endsLikeSequel: Bool { words.suffix(2).first == "part" && words.count > 2 && words.last?.digits != nil }

  /// The number at the name's end, as in "Heat-cd2" or "Heat part b", and the name without it. "cd2" may be anywhere.
  var part: (number: Int, rest: String)? {
    guard !words.isEmpty else { return nil }
    // A DVD's title is cut into files such as VTS_01_1 and VTS_01_2.
    if words.count == 3, words[0] == "vts", let number = words[2].digits { return (number, "VTS_\(words[1])_1") }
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

  /// The part of a disc, whose label may also end in "D2" or "Side B".
  var discPart: (number: Int, rest: String)? {
    if let part { return part }
    let isSide = words.dropLast().last == "side"
    let start = words.count - (isSide ? 2 : 1)
    guard let last = words.last, let number = isSide ? Self.number(last) : last.removingPrefix("d")?.digits, number < 10
    else { return nil }
    return (number, String(decoding: bytes[..<runs[start].startIndex], as: UTF8.self))
  }

  /// The part's number, if the name is nothing else, as with the folder "CD1".
  var bareNumber: Int? {
    words.count <= 4 ? discPart.flatMap { VideoName($0.rest).words.isEmpty ? $0.number : nil } : nil
  }

  private static func number(_ word: String) -> Int? {
    word.digits.flatMap { $0 < 20 ? $0 : nil } ?? ["a": 1, "b": 2, "c": 3, "d": 4][word]
  }

  private static func isDigit(_ byte: UInt8) -> Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) }
}

extension String {
  /// The name as it was before a download escaped it, as in "Fight%20Club" and "Fight+Club+1999".
  var withoutURLEscapes: String {
    guard utf8.contains(where: { $0 == UInt8(ascii: "%") || $0 == UInt8(ascii: "+") }) else { return self }
    let hasPlusForSpace = !contains(" ") && count { $0 == "+" } > Swift.max(1, count { $0 == "." })
    let spaced = hasPlusForSpace && !contains("++") ? replacing("+", with: " ") : self
    return spaced.percentDecoded ?? spaced
  }
}
