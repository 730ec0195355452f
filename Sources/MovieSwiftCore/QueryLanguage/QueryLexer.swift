import Platform

package enum QueryField: String, CaseIterable, Sendable {
  case title, director, cast, genre, keyword, language, year, runtime, rating, score, watched, list, tag, on
  case country, studio, writer, composer, cinematographer, added, note
  case with
  case seenBy = "seen-by"
  case wantedBy = "wanted-by"
  case directorGender = "director-gender"
  case format, place, edition, resolution, audio, subtitles
  case lentTo = "lent-to"
  case state = "is"

  /// The fields of the first release. The name of any other may stand in a saved query as a word, as in "Death Note: L".
  fileprivate static let original: Set<QueryField> = [
    .title, .director, .cast, .genre, .keyword, .language, .year, .runtime, .rating, .score, .watched, .list, .tag, .on,
    .state,
  ]
}

/// A word, a phrase, or a field and its value.
struct QueryTerm: Equatable, Sendable {
  let field: QueryField?
  let value: String
  let isQuoted: Bool
  /// Where its value stands in the query, in characters.
  let range: Range<Int>
  /// How many brackets and negations it stands in.
  var level: Int = 0

  /// Whether the term asks for a missing value, as `year:none` does.
  var asksForUnknown: Bool { field != nil && !isQuoted && value.lowercased() == "none" }

  /// The caseless name of the list that it names.
  var listKey: String? { field == .list && !asksForUnknown ? Folding.caseless(value) : nil }

  func names(list name: String) -> Bool { listKey == Folding.caseless(name) }
}

struct QueryToken: Equatable {
  enum Kind: Equatable {
    case open, close, and, or, not
    case term(QueryTerm)
  }

  let kind: Kind
  let range: Range<Int>
}

/// Cuts a query into tokens. Hyphens, apostrophes and the colon of "3:10" or "Alien: Covenant" are only text.
struct QueryLexer {
  private let text: String
  private let characters: [Character]
  private var index: Int = 0

  private init(_ text: String) {
    self.text = text
    characters = Array(text)
  }

  static func tokens(of text: String) throws(Problem) -> [QueryToken] {
    var (lexer, tokens) = (QueryLexer(text), [QueryToken]())
    while let start = lexer.characters[lexer.index...].firstIndex(where: { !$0.isWhitespace }) {
      lexer.index = start
      let kind = if let year = lexer.year(after: tokens.last) { year } else { try lexer.next() }
      tokens.append(QueryToken(kind: kind, range: start..<lexer.index))
    }
    return tokens
  }

  static func quoted(_ value: String) -> String {
    "\"" + value.map { "\"\\“”".contains($0) ? "\\\($0)" : String($0) }.joined() + "\""
  }

  /// The field that text starts with, as in `year:`.
  static func field(starting text: some Collection<Character>) -> QueryField? {
    let name = text.prefix { $0.isLetter || $0 == "-" }
    let rest = text.dropFirst(name.count)
    guard rest.first == ":", let field = QueryField(rawValue: String(name).lowercased()) else { return nil }
    let hasValue = rest.dropFirst().first?.isWhitespace == false
    return hasValue || QueryField.original.contains(field) ? field : nil
  }

  /// "Alien (1979)" names a film everywhere else, so after a word a year in brackets is `year:`.
  private mutating func year(after last: QueryToken?) -> QueryToken.Kind? {
    guard case .term(let word) = last?.kind, word.field == nil,
      let year = FilmName.year(inBrackets: String(characters[index...].prefix(6)))
    else { return nil }
    index += 6
    return .term(QueryTerm(field: .year, value: String(year), isQuoted: false, range: index - 5..<index - 1))
  }

  private mutating func next() throws(Problem) -> QueryToken.Kind {
    let start = index
    let isNegation = characters[index] == "-" && Self.field(starting: characters[(index + 1)...]) != nil
    if let kind: QueryToken.Kind = isNegation ? .not : ["(": .open, ")": .close][characters[index]] {
      index += 1
      return kind
    }
    let name = String(characters[index...].prefix { $0.isASCII && $0.isLetter })
    let field = Self.field(starting: characters[index...])
    if let field {
      index += field.rawValue.count + 1
    } else if !["", "tmdb", "local", "imdb"].contains(name.lowercased()), characters[safe: index + name.count] == ":",
      characters[safe: index + name.count + 1]?.isWhitespace == false
    {
      throw unknownField(name, at: start)
    }
    let (valueStart, isQuoted) = (index, characters[safe: index].map("\"“".contains) == true)
    let value = isQuoted ? try quotedValue() : bareValue()
    if let field, value.nonBlank == nil {
      throw .badQuery(
        text, at: start..<index, "\(field.rawValue): needs a value.",
        "Put it straight after the colon, as in year:1979.")
    }
    if field == nil, !isQuoted, let word: QueryToken.Kind = ["and": .and, "or": .or, "not": .not][value.lowercased()] {
      return word
    }
    return .term(QueryTerm(field: field, value: value, isQuoted: isQuoted, range: valueStart..<index))
  }

  /// Reads an unquoted value, which ends at a space or at a bracket that it did not open itself.
  private mutating func bareValue() -> String {
    var depth = 0
    let value = characters[index...].prefix { character in
      depth += character == "(" ? 1 : character == ")" ? -1 : 0
      return depth >= 0 && !character.isWhitespace
    }
    index += value.count
    return String(value)
  }

  private mutating func quotedValue() throws(Problem) -> String {
    var (value, position) = ("", index + 1)
    while let character = characters[safe: position] {
      if "\"”".contains(character) {
        index = position + 1
        return value
      }
      if character == "\\", position + 1 < characters.count { position += 1 }
      value.append(characters[position])
      position += 1
    }
    throw .badQuery(text, at: index..<index + 1, "This quote is never closed.", "Add another at the end of the phrase.")
  }

  private func unknownField(_ name: String, at start: Int) -> Problem {
    let fields = QueryField.allCases.map(\.rawValue)
    let synonyms = [
      "actor": "cast", "by": "director", "length": "runtime", "stars": "rating", "seen": "watched", "service": "on",
      "name": "title", "company": "studio", "screenplay": "writer", "music": "composer", "dp": "cinematographer",
      "review": "note", "gender": "director-gender", "lent": "lent-to",
    ]
    let nearest = synonyms[name.lowercased()] ?? Spelling.nearest(to: name, among: fields)
    return .badQuery(
      text, at: start..<start + name.count, "There is no field “\(name)”.",
      nearest.map { "Did you mean \($0):?" } ?? "The fields are \(fields.listed()). Put other text in quotes.")
  }
}

extension Problem {
  static func badQuery(
    _ text: String, at range: Range<Int>, _ cause: String, _ nextStep: String, kind: Kind = .badInput
  ) -> Problem {
    Problem(kind, cause, nextStep, detail: .query(text, fault: range))
  }
}
