import MovieSwiftCore
import Platform

/// What a text is, as its lines show. The raw value completes "it looks like".
enum TextKind: String, CaseIterable {
  case films = "a list of films"
  case subtitles = "subtitles"
  case markup = "HTML or XML"
  case log = "a program's log"
  case code = "source code"
  case settings = "settings or fields"
  case prose = "prose"
  case table = "a table with no header"
  case unknown = "data of an unknown kind"

  init(of lines: [FilmLine]) {
    let looks = lines.map(LineLook.init)
    let kinds = looks.compactMap(\.kind)
    let foreign = looks.count { if case .foreign = $0 { true } else { false } }
    let isTable = lines.count > 1 && lines.allSatisfy { $0.title.contains(",") }
    let hasOnlyNumbers = lines.count > 3 && lines.count { !$0.title.contains(where: \.isLetter) } * 2 > lines.count
    if lines.hasYears {
      self = .films
    } else if kinds.contains(.subtitles) {
      self = .subtitles
    } else if foreign * 4 > lines.count || kinds.count * 2 > lines.count {
      self =
        Self.allCases.max { first, second in kinds.count { $0 == first } < kinds.count { $0 == second } } ?? .unknown
    } else {
      self = isTable ? .table : lines.isEmpty || hasOnlyNumbers ? .unknown : .films
    }
  }

  /// Reads the ending of a file's name. Short lines of code or of settings can look like titles.
  init?(namedBy file: InputFile) {
    let endings: KeyValuePairs<Self, String> = [
      .code: "c cc cpp cs css go h java js kt lua php pl py rb rs sh sql swift tex ts",
      .settings: "cfg conf desktop env ini lock properties toml", .subtitles: "ass srt ssa sub vtt",
      .markup: "htm html svg xml",
    ]
    let found = endings.first { file.hasEnding(among: $0.value.split(separator: " ").map { "." + $0 }) }
    guard let found else { return nil }
    self = found.key
  }
}

/// How much one line looks like a film.
enum LineLook: Equatable {
  case title
  /// Few titles look so. The line is a film in a list of films, but a file of such lines is no such list.
  case doubtful(TextKind)
  /// No title looks so.
  case foreign(TextKind)

  init(_ line: FilmLine) {
    let title = String(line.title.prefix(600))
    let words = title.split(whereSeparator: \.isWhitespace)
    self =
      line.address != nil
      ? .title
      : Self.ofMachineText(title, words: words, hasYear: line.year != nil) ?? Self.ofField(
        title, hasYear: line.year != nil)
        ?? Self.ofProse(line, words: words) ?? .title
  }

  var kind: TextKind? {
    switch self {
    case .title: nil
    case .doubtful(let kind), .foreign(let kind): kind
    }
  }

  private static func ofMachineText(_ text: String, words: [Substring], hasYear: Bool) -> Self? {
    if words.contains("-->") || text.hasPrefix("Dialogue: 0") { return .foreign(.subtitles) }
    if text.hasPrefix("<") && text.contains(">") { return .foreign(.markup) }
    if isLog(words) { return .foreign(.log) }
    if let equals = text.firstIndex(of: "="), !text[..<equals].trimmed.contains(" "), text.last != ";" {
      return hasYear ? nil : .foreign(.settings)
    }
    let isCall = zip(text, text.dropFirst()).contains { $0.isLetter && $1 == "(" }
    if text.contains(where: "{}`\\".contains) || text.last == ";" && isCall
      || ["//", "/*", "#!", "#include", "$ "].contains(where: text.hasPrefix) || words.contains("=")
    {
      return .foreign(.code)
    }
    guard text.contains(where: { $0.isLetter || $0.isNumber }) else { return hasYear ? nil : .doubtful(.unknown) }
    if text.contains("\t") || text.contains("|") || text.dropLast().contains(";") && !hasYear && !text.contains("; ") {
      return .doubtful(.table)
    }
    guard !hasYear else { return nil }
    if isCall || text.contains(where: "_;<>".contains) || words.first.map(keywords.contains) == true {
      return .doubtful(.code)
    }
    return words.contains(where: isMachineWord) ? .doubtful(.unknown) : nil
  }

  private static let keywords: Set<Substring> = ["import", "def", "func", "var", "const", "echo", "cd", "sudo", "fi"]

  /// Whether a line starts as a log's does: with a level, or with a time to the second.
  private static func isLog(_ words: [Substring]) -> Bool {
    words.prefix(5).contains { word in
      let parts = word.split(separator: ":")
      return ["INFO", "WARN", "WARNING", "ERROR", "DEBUG", "TRACE"].contains(word.filter(\.isLetter)) && words.count > 2
        || parts.count >= 3 && parts[1].count == 2 && parts[1].digits != nil && !parts[0].contains(",")
    }
  }

  /// Whether a word is a path, an address, a file's name, a version or a hash.
  private static func isMachineWord(_ word: Substring) -> Bool {
    let parts = word.split(separator: ".")
    return word.hasPrefix("/") && word.count > 1 || word.count { $0 == "/" } > 1 || word.count > 30
      || word.dropFirst().contains("@") || parts.count > 2 && parts.allSatisfy { $0.digits != nil }
      || parts.count > 1 && parts[0].count > 1 && parts[parts.count - 1].first?.isLowercase == true
        && !word.contains("..")
      || word.count >= 7 && word.allSatisfy(\.isHexDigit) && word.contains(where: \.isNumber)
  }

  /// Judges a line such as "port: 80" or "[server]". Alien: Covenant and [REC] are films.
  private static func ofField(_ text: String, hasYear: Bool) -> Self? {
    if text.first == "[", text.last == "]", !hasYear { return .doubtful(.settings) }
    guard let colon = text.firstIndex(of: ":"), case let key = text[..<colon], key.first?.isLetter == true,
      !key.contains(" ")
    else { return nil }
    let value = text[colon...].dropFirst()
    if fieldNames.contains(key.lowercased()) { return .foreign(.settings) }
    guard !hasYear, !value.hasPrefix("//") else { return nil }
    let isPlain = key.first?.isUppercase == true && value.first == " " && value.contains(where: \.isLetter)
    return isPlain ? nil : .doubtful(.settings)
  }

  private static let fieldNames: Set<String> = [
    "title", "name", "year", "date", "director", "rating", "genre", "genres", "id", "type", "status", "author",
    "version", "package", "description", "from", "to", "subject", "note", "notes", "tags", "url", "total", "begin",
    "end",
  ]

  private static func ofProse(_ line: FilmLine, words: [Substring]) -> Self? {
    let title = line.title
    if title.contains("。"), title.count > 20 { return .foreign(.prose) }
    let lowerCase = words.count { $0.first?.isLowercase == true }
    let isMostlyLowerCase = lowerCase * 2 > words.count
    let endsSentence = title.last.map(".,;".contains) == true
    if isMostlyLowerCase, words.count >= 16 || words.count >= 6 && endsSentence && line.year == nil {
      return .foreign(.prose)
    }
    guard line.year == nil else {
      // A sentence that names a film has words of its own on both sides of it, as in "We saw Heat (1995) again".
      let runsOn =
        line.note?.first.map { $0.isLowercase || $0 == "." } == true && line.rating == nil && line.date == nil
      let leadsIn = words.dropFirst().contains {
        $0.count > 2 && $0.first?.isLowercase == true && !Self.smallWords.contains($0)
      }
      let isSentence = runsOn && leadsIn && words.last?.first?.isUppercase == true
      return isSentence || isMostlyLowerCase && words.count >= 10 ? .doubtful(.prose) : nil
    }
    return isMostlyLowerCase && (words.count >= 8 || words.count >= 3 && endsSentence) ? .doubtful(.prose) : nil
  }

  private static let smallWords: Set<Substring> = ["the", "and", "for", "from", "with", "into", "upon"]
}
