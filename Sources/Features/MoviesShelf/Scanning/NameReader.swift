import MovieSwiftCore
import Platform

/// Works out the ways in which the name of one file or folder can be read as a film.
struct NameReader {
  /// The possible readings, the likeliest first.
  private(set) var readings: [FilmClue] = []
  private(set) var tmdbID: Int?
  private(set) var imdbID: String?
  private(set) var edition: String?
  private let latestYear: Int

  /// One word of a name.
  private struct Word {
    let text: String
    /// The number of the pair of brackets that the word is in, counted from 1. It is zero outside brackets.
    let bracket: Int

    var key: String { text.lowercased().filter { $0.isLetter || $0.isNumber } }
  }

  /// Whether the name has a year after its first word.
  static func hasYear(_ name: String) -> Bool {
    VideoName(name).words.dropFirst().contains { $0.utf8.count == 4 && $0.digits.map(Film.years.contains) == true }
  }

  init(_ name: String, latestYear: Int) {
    self.latestYear = latestYear
    let words = Self.words(in: takeLabels(from: Self.withPlainAKA(name.withoutURLEscapes)))
    let outside = words.filter { $0.bracket == 0 }
    // Some names have every field in brackets, and the title in the one with the year.
    if !outside.contains(where: { !$0.key.isEmpty }) {
      let fields = Dictionary(grouping: words, by: \.bracket).sorted(on: \.key).map(\.value)
      let field = fields.first { $0.count > 1 && $0.contains { year(of: $0) != nil } } ?? fields.first ?? []
      // One field may also be a whole release name, with the title in Latin letters.
      let release = fields.first { field in
        field.dropFirst().contains { ReleaseWords.isTechnical($0.key) } && field[0].key.allSatisfy(\.isASCII)
          && field.prefix(2).allSatisfy { $0.key.contains(where: \.isLetter) && !ReleaseWords.isOfRelease($0.key) }
      }
      for field in [field, release].compactMap({ $0 }) {
        read(field.map { Word(text: $0.text, bracket: 0) } + words.filter { $0.bracket > field.first?.bracket ?? 0 })
      }
    } else {
      read(words)
    }
    readings = readings.filter {
      !Folding.key($0.title).isEmpty && $0.title.unicodeScalars.count <= FilmName.longestTitle
    }.uniqued()
    edition = edition ?? ReleaseWords.edition(among: words.dropFirst().map(\.key))
  }

  /// Takes the dots out of "a.k.a.", which would otherwise split it into three words.
  private static func withPlainAKA(_ name: String) -> String {
    name.replacing("a.k.a.", with: "aka.").replacing("A.K.A.", with: "aka.")
  }

  /// Reads and removes `{tmdb-348}`, `[imdbid-tt0078748]`, `(tmdbid=348)` and `{edition-Final Cut}`.
  private mutating func takeLabels(from name: String) -> String {
    imdbID = VideoName(name).words.lazy.compactMap(FilmName.imdbID).first
    var rest = name
    // Round brackets also hold remarks such as "(TMDB 8)", so a label in them must be joined to its value.
    let inRoundBrackets = name.split(whereSeparator: "()".contains).filter { piece in
      piece.drop(while: \.isLetter).first.map("-=".contains) == true && name.contains("(\(piece))")
    }
    for piece in name.split(whereSeparator: "{}[]".contains) + inRoundBrackets {
      let label = piece.prefix(while: \.isLetter).lowercased()
      let value = piece.dropFirst(label.count + 1).trimmed
      guard ["tmdb", "tmdbid", "imdb", "imdbid", "edition"].contains(label), piece.count < name.count, !value.isEmpty
      else { continue }
      if label.hasPrefix("tmdb") { tmdbID = value.digits.flatMap { MovieID.numbers.contains($0) ? $0 : nil } }
      if label == "edition" { edition = value }
      rest = rest.replacing(piece, with: "")
    }
    return imdbID.map { rest.replacing($0, with: "") } ?? rest
  }

  /// Splits a name into words. A dot separates words too, unless spaces do that, as in "Dr. No (1962)".
  private static func words(in name: String) -> [Word] {
    let start = name.prefix { !"([".contains($0) }
    let splitsAtDots = start.count { $0 == "." } > start.count { $0 == " " }
    var words: [Word] = []
    var text = ""
    var depth = 0
    var brackets = 0
    let characters = Array(name + " ")
    for (index, character) in characters.enumerated() {
      let isBracket = "([{【)]}】".contains(character)
      let isYearNext = character == "." && String(characters[(index + 1)...].prefix(4)).digits != nil
      let isSeparatingDot = character == "." && (splitsAtDots || isYearNext || text.digits ?? 0 > 1_000)
      guard isBracket || character.isWhitespace || character == "_" || isSeparatingDot else {
        text.append(character)
        continue
      }
      if !text.isEmpty { words += Self.splitAtHyphens(text).map { Word(text: $0, bracket: depth > 0 ? brackets : 0) } }
      text = ""
      if "([{【".contains(character) {
        if depth == 0 { brackets += 1 }
        depth += 1
      } else if isBracket {
        depth = max(0, depth - 1)
      }
    }
    return words
  }

  /// Splits a word at its hyphens if one piece is a year or a technical word, as in "Heat-1995-DVDRip".
  private static func splitAtHyphens(_ word: String) -> [String] {
    let pieces = word.split(separator: "-").map(String.init)
    let isYearOrTechnical = { (piece: String) in
      piece.digits.map(Film.years.contains) == true || ReleaseWords.isTechnical(piece.lowercased())
    }
    return pieces.count > 1 && pieces.contains(where: isYearOrTechnical) ? pieces : [word]
  }

  private func year(of word: Word) -> Int? {
    word.key.count == 4 ? word.key.digits.flatMap { (Film.years.lowerBound...latestYear).contains($0) ? $0 : nil } : nil
  }

  private mutating func read(_ all: [Word]) {
    let leadingWords = Array(all.prefix { $0.bracket > 0 || $0.key.isEmpty })
    let words = Array(all.dropFirst(leadingWords.count))
    let end =
      words.indices.dropFirst().first { words[$0].bracket == 0 && ReleaseWords.isTechnical(words[$0].key) }
      ?? words.count
    let years = words.indices.dropFirst().filter { year(of: words[$0]) != nil }
    let bracketedYearIndex = years.first { words[$0].bracket > 0 && $0 < end }
    let yearIndex = bracketedYearIndex ?? years.last { $0 < end }
    let filmYear = (yearIndex ?? years.first).flatMap { year(of: words[$0]) } ?? leadingWords.compactMap(year).first

    let title = words[..<(yearIndex ?? end)]
    add(title.filter { $0.bracket == 0 }, year: filmYear)
    // A name may be written twice, as in "Heat.1995.Heat.1995".
    if let first = years.first, first < title.endIndex, year(of: words[first]) == filmYear {
      add(words[..<first].filter { $0.bracket == 0 }, year: filmYear)
    }
    // The year may also stand between a director or a series and the title, as in "Kubrick - 1980 - The Shining".
    if let yearIndex, words[yearIndex - 1].text == "-", words[safe: yearIndex + 1]?.text == "-", yearIndex + 2 < end {
      add(words[(yearIndex + 2)..<end].filter { $0.bracket == 0 }, year: filmYear)
    }
    // The number may be part of the title, as in "Class of 1999", rather than the year, as in "Scream 2022".
    if let yearIndex, bracketedYearIndex == nil { add(words[...yearIndex].filter { $0.bracket == 0 }, year: nil) }
    // Brackets may hold part of the title, as in "(500) Days of Summer" and "La soupe au canard (Duck Soup)".
    let fields = Dictionary(grouping: title.filter { $0.bracket > 0 }, by: \.bracket).sorted(on: \.key).map(\.value)
    if leadingWords.count == 1 && leadingWords.compactMap(year).isEmpty || !fields.isEmpty {
      add(leadingWords + title, year: filmYear)
    }
    guard let year = filmYear ?? title.first.flatMap(year) else { return }
    // Brackets before or just after the year may hold another title of the film.
    let next = bracketedYearIndex.map { yearIndex in
      words[yearIndex...].filter { $0.bracket == words[yearIndex].bracket + 1 }
    }
    guard let field = fields.first ?? next, field.count > 1 else { return }
    if !field.contains(where: { ReleaseWords.isOfRelease($0.key) }) { add(field, year: year) }
  }

  /// Adds the readings of a title, or of each of the two in "Title AKA Other Title".
  private mutating func add(_ words: [Word], year: Int?) {
    let titles = words.split { $0.key == "aka" }
    for title in titles.count > 1 ? titles : [words[...]] {
      add(title: Array(title.drop { $0.key.isEmpty }), year: year)
    }
  }

  private mutating func add(title words: [Word], year: Int?) {
    let withoutReleaseWords = ReleaseWords.withoutEnding(words.map(\.text))
    // "Johnny English" ends in a release word too, but real release words are usually in capitals.
    let isShouted = words.dropFirst(withoutReleaseWords.count).contains {
      $0.text.dropFirst().contains(where: \.isUppercase)
    }
    let whole = words.map(\.text)
    let isReleaseEndingLikely = isShouted || withoutReleaseWords.count < words.count - 1
    for title in isReleaseEndingLikely ? [withoutReleaseWords, whole] : [whole, withoutReleaseWords] {
      let scripts = Self.scripts(in: title)
      let titles = (scripts.count > 1 ? scripts : [title]).map(Self.text)
      readings += (titles.compactMap(Self.uninverted) + titles).map { FilmClue(title: $0, year: year) }
    }
    // A leading number may be the year, as in "1933 Duck Soup", or a number in a series, as in "22-The Film".
    let text = Self.text(of: withoutReleaseWords)
    let number = text.prefix { $0.isASCII && $0.isNumber }
    guard let rest = String(text.dropFirst(number.count).drop { " -.".contains($0) }).nonEmpty,
      let value = number.digits,
      rest.count < text.count - number.count
    else { return }
    if year ?? value == value, (Film.years.lowerBound...latestYear).contains(value) {
      readings.append(FilmClue(title: rest, year: value))
    }
    let isNumbering =
      number.count <= 3
      && (number.hasPrefix("0") || text.dropFirst(number.count).prefix(2).contains(where: "-.".contains))
    if isNumbering { readings.append(FilmClue(title: rest, year: year)) }
  }

  /// Returns "The Big Lebowski" for "Big Lebowski, The".
  private static func uninverted(_ title: String) -> String? {
    guard let comma = title.lastIndex(of: ",") else { return nil }
    let article = title[comma...].dropFirst().trimmed
    return ReleaseWords.articles.contains(article.lowercased().filter(\.isLetter))
      ? "\(article) \(title[..<comma])" : nil
  }

  private static func text(of words: [String]) -> String {
    let text = words.joined(separator: " ").trimmed
    return String(text.reversed().drop { " -–,:".contains($0) }.reversed())
  }

  /// Splits words into a title in Latin letters and one in another script, Latin first. Numbers join the words before.
  private static func scripts(in words: [String]) -> [[String]] {
    var runs: [(isLatin: Bool, words: [String])] = []
    for word in words {
      let letters = word.unicodeScalars.filter(\.properties.isAlphabetic)
      let isLatin = letters.isEmpty ? runs.last?.isLatin ?? true : letters.allSatisfy { $0.value < 0x250 }
      if runs.last?.isLatin == isLatin {
        runs[runs.count - 1].words.append(word)
      } else {
        runs.append((isLatin, [word]))
      }
    }
    let titles = runs.filter { run in run.words.joined().count(where: \.isLetter) >= (run.isLatin ? 3 : 1) }
    return (titles.filter(\.isLatin) + titles.filter { !$0.isLatin }).map(\.words)
  }
}
