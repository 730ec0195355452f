import MovieSwiftCore
import Platform

/// Another title that a name may stand for. It is tried when the name finds nothing.
struct TitleGuess: Equatable {
  enum Kind: Equatable {
    /// It is the whole title, without something that the name has besides. Only this kind can match beyond doubt.
    case whole
    /// It is the whole title, written another way.
    case respelling
    /// It is only a part of the title, so it must match beyond doubt.
    case piece
    /// It is what follows the name of a series, so the film must belong to that series.
    case subtitle(series: String)
  }

  /// Each guess costs requests.
  private static let most: Int = 4
  /// A shortened title is trusted only for a film with this many votes.
  private static let wellKnownVotes: Int = 100
  private static let separators: [String] = [" - ", " – ", ": ", ", "]
  private static let smallWords: Set<String> = Set(words: "the of and in on to for from with at by")

  let clue: FilmClue
  let kind: Kind

  /// Returns the guesses for a reading, the likeliest first, without those that are among the `readings` already.
  static func all(for clue: FilmClue, besides readings: [FilmClue]) -> [TitleGuess] {
    guard clue.tmdbID == nil, clue.imdbID == nil, clue.trust == nil else { return [] }
    var guesses: [TitleGuess] = []
    func add(_ title: String?, as kind: Kind) {
      if let title { guesses.append(TitleGuess(clue: FilmClue(title: title, year: clue.year), kind: kind)) }
    }
    let unnumbered = withoutPlace(clue.title)
    let title = unnumbered ?? clue.title
    add(unnumbered, as: clue.year == nil ? .piece : .whole)
    add(once(title), as: .whole)
    if let sequel = Sequel(title), !sequel.isPadded || clue.year != nil {
      add(sequel.number == 1 && !sequel.isEpisode ? sequel.series : nil, as: .respelling)
      for respelling in sequel.respellings { add(respelling, as: .respelling) }
    }
    if let (head, subtitle) = halves(of: title), clue.year == nil || Sequel(head) != nil {
      let series = Sequel(head)?.series ?? head
      add(subtitle, as: clue.year == nil ? .subtitle(series: series) : .piece)
      add(series == head ? nil : "\(series): \(subtitle)", as: .respelling)
      add(Sequel(head)?.respellings.first.map { "\($0) - \(subtitle)" }, as: .respelling)
    }
    for piece in pieces(of: FilmClue(title: title, year: clue.year)) { add(piece, as: .piece) }
    let usable = guesses.filter { !readings.contains($0.clue) && !Folding.key($0.clue.title).isEmpty }
    return Array(usable.uniqued(by: \.clue).prefix(most))
  }

  /// Whether the guess may take the film that the matcher chose for it.
  func accepts(_ movie: Movie?, doubt: MatchDoubt?) -> Bool {
    switch kind {
    case .whole, .respelling: return true
    case .piece: return doubt == nil
    case .subtitle(let series):
      let names = (movie?.details?.otherTitles ?? []) + [movie?.details?.series?.name].compactMap { $0 }
      return names.contains { " \(Folding.spaced($0)) ".contains(" \(Folding.spaced(series)) ") }
    }
  }

  /// Returns the film that the guess may take from candidates of which the matcher could choose none.
  func film(among movies: [Movie]) -> Film? {
    guard case .subtitle(let series) = kind else { return Self.film(shortenedTo: clue, among: movies) }
    let (start, end) = (Folding.words(series), Folding.words(clue.title))
    let fitting = movies.filter { movie in
      movie.ownTitles.map(Folding.words).contains { $0.starts(with: start) && $0.suffix(end.count).elementsEqual(end) }
    }
    return fitting.count == 1 ? fitting[0].film : nil
  }

  /// Returns the one well-known film whose title the clue gives in short, as "Léon" does for "Léon: The Professional".
  /// The clue must have that film's year, or else a sequel's number.
  static func film(shortenedTo clue: FilmClue, among movies: [Movie]) -> Film? {
    let words = Sequel.comparableWords(of: clue.title)
    guard !words.isEmpty, clue.imdbID == nil, clue.year != nil || Sequel(clue.title)?.isPadded == false else {
      return nil
    }
    let fitting = movies.filter { movie in
      clue.year ?? movie.year == movie.year
        && movie.ownTitles.contains { title in
          let whole = Sequel.comparableWords(of: title)
          let main = Sequel.comparableWords(of: halves(of: title)?.head ?? title)
          return words == whole || words == main || words.count > 1 && whole.starts(with: words)
        }
    }
    return fitting.count == 1 && fitting[0].votes ?? 0 >= wellKnownVotes ? fitting[0].film : nil
  }

  /// Returns the title without a place in a series before it, as in "3 Title", "#3 Title" and "03. Title".
  static func withoutPlace(_ title: String) -> String? {
    let start = title.drop { $0 == "#" }
    let number = start.prefix { $0.isASCII && $0.isNumber }
    let rest = start.dropFirst(number.count).drop { " -.)".contains($0) }
    let isSetOff = rest.count < start.count - number.count
    return (1...3).contains(number.count) && isSetOff && rest.contains(where: \.isLetter) ? String(rest) : nil
  }

  /// Returns the parts of a title. A translated title often contains the original: as one half, in "Cars - Quatre
  /// roues", or as a name, in "Bienvenue à Gattaca". Without a year, a part says too little.
  static func pieces(of clue: FilmClue) -> [String] {
    guard clue.year != nil else { return [] }
    let pieces = halves(of: clue.title).map { [$0.head, withoutPlace($0.tail) ?? $0.tail] } ?? names(in: clue.title)
    return pieces.filter { $0.first?.isLowercase == false && $0.count { $0.isLetter || $0.isNumber } >= 4 }
  }

  /// Returns the half of a title that is written twice.
  private static func once(_ title: String) -> String? {
    let words = title.split(separator: " ").filter { $0.contains { $0.isLetter || $0.isNumber } }
    let first = words.prefix(words.count / 2).joined(separator: " ")
    return !first.isEmpty && Folding.key(first) == Folding.key(words.dropFirst(words.count / 2).joined()) ? first : nil
  }

  private static func halves(of title: String) -> (head: String, tail: String)? {
    let splits = separators.map { title.split(separator: $0, maxSplits: 1) }.filter { $0.count == 2 }
    return splits.min { $0[0].count < $1[0].count }.map { ($0[0].trimmed, $0[1].trimmed) }
  }

  /// Returns the capitalized words that end the title, and those that start it, if it is cased like a sentence. A long
  /// number at the end is a name in any case.
  private static func names(in title: String) -> [String] {
    // An elided word, as in "d'Artagnan", is a word of its own.
    let words = title.split(separator: " ").flatMap { word in
      word.dropFirst().first.map("'’".contains) == true ? [word.prefix(2), word.dropFirst(2)] : [word]
    }
    let isName = { (word: Substring) in word.first?.isLowercase == false }
    // English titles keep their small words in lower case too, so those show nothing.
    let isSentence = words.count { !isName($0) && !smallWords.contains(String($0)) } * 4 >= words.count
    guard isSentence else {
      return words.dropFirst().suffix(1).filter { $0.digits.map { !Film.years.contains($0) } == true }.map(String.init)
    }
    let last = words.suffix(words.reversed().prefix(while: isName).count)
    // An article shows that the first words are the translation's own.
    let first = words.prefix(while: isName)
    let isOwnWording = first.first.map { ReleaseWords.articles.contains(Folding.key(String($0))) } == true
    return (isOwnWording ? [last] : [last, first]).map { $0.joined(separator: " ") }
  }
}
