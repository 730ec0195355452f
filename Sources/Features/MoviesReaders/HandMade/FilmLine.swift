import MovieSwiftCore
import Platform

/// One film as a line of text or an item of a Markdown list has it, such as "Alien (1979) - 4/5 - Still tense".
struct FilmLine {
  /// Whether the film was seen or is wanted, as a tick or the heading above the line says.
  enum Status: String {
    case seen = "watched"
    case wanted = "to watch"
  }

  let number: Int
  private(set) var title: String
  private(set) var year: Int?
  private(set) var director: String?
  private(set) var date: String?
  /// Whether the date has only a day and a month, as in "23 Dec".
  private(set) var lacksYearOfDate: Bool = false
  private(set) var rating: String?
  private(set) var tags: [String] = []
  /// The address of the film's page at IMDb or TMDB.
  var address: String?
  var note: String?
  var status: Status?
  /// The film's place in a numbered list.
  var position: Int?

  /// Whether the line is a film beyond doubt, and not a heading or prose.
  var isIdentified: Bool { year != nil || address != nil }

  /// A bare number may end a title, as in Blade Runner 2049, so it counts as a year only with `takesBareYear`.
  init(_ text: String, number: Int, takesBareYear: Bool = false, bareMarks: BareMarks = .never) {
    self.number = number
    title = text.trimmed
    guard title.utf8.count < 20_000 else { return }
    title = title.withPlainSpaces.withoutWikiLinks.trimmed
    if let ending = [".mkv", ".mp4", ".m4v", ".avi"].first(where: title.hasSuffix) { title.removeLast(ending.count) }
    takeStatus()
    takeLeadingDate()
    if status == nil { takeStatus() }
    title = takingTags(from: title)
    if let id = Self.address(of: title) {
      (title, address) = ("", id)
      return
    }
    if takeYear(bare: false) { return }
    takeFigures()
    if rating == nil, date == nil, let (name, found, rest) = Self.yearBetweenDashes(title) {
      (title, year) = (name, found)
      takeRemarks(in: rest)
      return
    }
    if rating == nil { takeBareMark(bareMarks == .never && date != nil ? .halves : bareMarks) }
    _ = takeYear(bare: takesBareYear)
  }

  /// Gives a date such as "23 Dec" the year that the heading above it or the file's name has.
  mutating func completeDate(withYear year: Int?) {
    guard lacksYearOfDate, let year, let day = date else { return }
    (date, lacksYearOfDate) = ("\(day) \(year)", false)
  }

  /// Makes a line from a link, whose text is the title whatever it looks like. `rest` is what follows the link.
  init(title text: String, followedBy rest: String, number: Int) {
    self.number = number
    (title, year) = FilmName.splitYear(from: text.withPlainSpaces.trimmed)
    var rest = takingTags(from: rest.withPlainSpaces).trimmed[...]
    if year == nil, let bracketed = FilmName.year(inBrackets: rest.prefix(6)) {
      year = bracketed
      rest = rest.dropFirst(6)
    }
    takeRemarks(in: String(rest))
  }

  static func address(of text: String) -> String? {
    switch try? FilmName(text) {
    case .imdb(let id): "https://www.imdb.com/title/" + id
    case .id(.tmdb(let number)): "https://www.themoviedb.org/movie/" + String(number)
    default: nil
    }
  }

  /// Takes a tick or a label off the start of the title, as in "[x] Alien" and "want: Alien".
  private mutating func takeStatus() {
    let ticks: KeyValuePairs<String, Status> = [
      "[x] ": .seen, "[X] ": .seen, "✓ ": .seen, "✔ ": .seen, "✅ ": .seen, "☑ ": .seen, "[ ] ": .wanted, "☐ ": .wanted,
    ]
    let label = String(title.prefix { $0 != ":" })
    if let (tick, meaning) = ticks.first(where: { title.hasPrefix($0.key) }) {
      (title, status) = (title.dropFirst(tick.count).trimmed, meaning)
    } else if let rest = title.dropFirst(label.count + 1).trimmed.nonEmpty, let meaning = Status(label: label) {
      (title, status) = (rest, meaning)
    }
  }

  /// Takes a date off the start of the title, as in "2024-03-14: Alien", "14 March 2024 Alien" and "14 Mar Alien".
  private mutating func takeLeadingDate() {
    let words = title.split(maxSplits: 4, whereSeparator: \.isWhitespace)
    guard words.prefix(3).contains(where: { $0.contains(where: \.isNumber) }) else { return }
    for count in [1, 4, 3, 2] where count < words.count {
      let start = title[..<words[count - 1].endIndex].filter { !"[]<>:".contains($0) }.withoutSeparators
      var rest = title[words[count].startIndex...].withoutSeparators
      // 22 July and September 5 are films, so a title must follow.
      guard !rest.isEmpty, count == 1 || !rest.hasPrefix("(") && !Self.isRating(Self.pieces(of: rest).first ?? "")
      else { continue }
      let isYearless = count == 2 && LooseDate.isDayAndMonth(start.split(separator: " ")) && rest.digits == nil
      let endsAsDate = count == 1 || start.suffix(4).digits != nil && ColumnProfile.day(in: String(words[0])) == nil
      guard isYearless || endsAsDate && start.count >= 8 && ColumnProfile.day(in: start) != nil else { continue }
      let time = rest.prefix { !$0.isWhitespace }.split(separator: ":")
      if time.count == 2, time.allSatisfy({ $0.count == 2 && $0.digits != nil }), rest.count > 6 {
        rest = rest.dropFirst(5).withoutSeparators
      }
      (title, date, lacksYearOfDate) = (rest, start, isYearless)
      return
    }
  }

  /// Takes the tags off the end of the text, as in "loved it #cinema". The first word is never one: #Alive is a film.
  private mutating func takingTags(from text: String) -> String {
    guard text.contains("#") else { return text }
    let found = Array(text.split(separator: " ").dropFirst().reversed().prefix(while: Self.isTag).reversed())
    guard let first = found.first else { return text }
    tags += found.map { $0.dropFirst().withoutSeparators }
    return text[..<first.startIndex].withoutSeparators
  }

  private static func isTag(_ word: Substring) -> Bool {
    word.first == "#" && word.contains(where: \.isLetter)
      && word.dropFirst().allSatisfy { $0.isLetter || $0.isNumber || "-_/,".contains($0) }
  }

  /// Ends the title at its first rating or date, as in "Alien - 4/5 - Tense" and "Alien 4 stars".
  private mutating func takeFigures() {
    guard title.contains(where: { $0.isNumber || "★⭐⭐️*".contains($0) }) else { return }
    let words = title.split(whereSeparator: \.isWhitespace).prefix(30)
    for (before, word) in zip(words, words.dropFirst()) where !word.allSatisfy(Self.separators.contains) {
      let rest = String(title[word.startIndex...])
      let piece = (Self.pieces(of: rest).first ?? "").filter { !"()[]".contains($0) }
      let isSetOff = before.last.map(Self.separators.contains) == true || title[before.endIndex] == "\t"
      let isDay = (isSetOff || word.first == "(" || word.count == 10) && ColumnProfile.day(in: piece) != nil
      guard
        isDay || word.count == 10 && Self.isDay(word)
          || Self.isRating(piece) && (isSetOff || piece != "½" && !piece.hasSuffix("%")),
        let name = title[..<word.startIndex].withoutSeparators.nonEmpty
      else { continue }
      title = name
      return takeRemarks(in: rest)
    }
    let stars = title.reversed().prefix { "★☆½⭐⭐️".contains($0) }
    if stars.contains(where: { $0 != "½" }), stars.count < title.count {
      rating = String(stars.reversed())
      title = title.dropLast(stars.count).trimmed
    }
  }

  /// Takes a rating that does not show its scale off the end of the title, as in "The Holdovers 3.5".
  private mutating func takeBareMark(_ marks: BareMarks) {
    guard marks != .never, let last = title.split(whereSeparator: \.isWhitespace).dropFirst().last,
      Self.isBareMark(String(last)), marks == .all || last.count > 2 && last.hasSuffix("5"),
      let name = title[..<last.startIndex].withoutSeparators.nonEmpty
    else { return }
    (title, rating) = (name, String(last))
  }

  private mutating func takeYear(bare: Bool) -> Bool {
    let inBrackets = Self.yearInBrackets(title)
    if inBrackets == nil, let (name, found, credit, rest) = Self.yearWithCredit(title) {
      (title, year, director) = (name, found, Self.director(inCredit: credit))
      takeRemarks(in: rest)
      if director == nil { note = Optional(credit).adding(paragraph: note) }
      return true
    }
    guard let (name, found, rest) = inBrackets ?? Self.yearOfFileName(title) ?? Self.yearAtEnd(title, bare: bare)
    else { return false }
    (title, year) = (name, found)
    takeRemarks(in: rest)
    return true
  }

  /// Reads what follows a title: a rating, a date and tags in any order, and then anything else as the note.
  private mutating func takeRemarks(in text: String) {
    var rest = text[...]
    while true {
      rest = rest.drop { $0.isWhitespace || Self.separators.contains($0) }
      guard var piece = Self.pieces(of: String(rest)).first else { return }
      let words = piece.split(separator: " ")
      let bare = piece.filter { !"()[]".contains($0) }
      if rating == nil, Self.isRating(bare) || Self.isBareMark(bare) {
        rating = bare
      } else if date == nil, ColumnProfile.day(in: bare) != nil {
        date = bare
      } else if words.allSatisfy(Self.isTag) {
        tags += words.map { String($0.dropFirst()) }
      } else if rating == nil, let first = words.first.map(String.init), first.last != "%", first != "*",
        Self.isRating(first)
      {
        (rating, piece) = (first, first)
      } else if date == nil, let first = words.first, Self.isDay(first) {
        (date, piece) = (String(first), String(first))
      } else {
        // A tag inside a sentence is one of its words too, so it stays there.
        tags += rest.split(separator: " ").filter(Self.isTag).map { $0.dropFirst().withoutSeparators }
        note = rest.trimmed
        return
      }
      rest = rest.dropFirst(piece.count)
    }
  }

  static let separators: String = "-–—|:,;·"

  /// Whether one word is a whole date, as 2024-03-14 is. Only a space need then part it from what follows.
  private static func isDay(_ word: Substring) -> Bool {
    word.count >= 8 && word.count { "-/.".contains($0) } == 2 && ColumnProfile.day(in: String(word)) != nil
  }

  /// Whether the text is a rating that shows its scale. A bare number may be anything.
  private static func isRating(_ text: String) -> Bool {
    Rating.mark(inCell: text).map { mark, top in [5, 10, 20, 100].contains(top) && mark <= top ?? 0 } == true
  }

  /// Whether the text is a whole or half number of up to ten.
  private static func isBareMark(_ text: String) -> Bool {
    text.count <= 3 && Double(decimal: text).map { (0.5...10).contains($0) && Int(exactly: $0 * 2) != nil } == true
  }

  private static func pieces(of text: String) -> [String] {
    let parted = [" - ", " – ", " — ", " | ", " · ", "; ", ", "].reduce(text) { $0.replacing($1, with: "\t") }
    return parted.split(separator: "\t").compactMap(\.trimmed.nonEmpty)
  }

}

extension FilmLine {
  /// Which bare numbers at the end of a line are ratings. Titles end in numbers too, as Jackass 2.5 and Rocky 4 do.
  enum BareMarks {
    case never, halves, all

    /// Judges by how the file's other lines end.
    init(among texts: [String]) {
      let lines = texts.prefix(500).map { FilmLine($0, number: 0) }.filter { $0.status != .wanted }
      let endings = lines.filter { $0.rating == nil && $0.year == nil }.compactMap {
        $0.title.split(separator: " ").last
      }
      let marks = endings.filter { FilmLine.isBareMark(String($0)) }
      let rated = lines.count { $0.rating != nil }
      let halves = marks.count { $0.digits == nil }
      if lines.count > 2, marks.count + rated == lines.count, marks.count > 1, halves + rated > 0 {
        self = .all
      } else {
        self = halves + rated > 1 && (marks.count + rated) * 2 >= lines.count ? .halves : .never
      }
    }
  }

  /// Whether most lines have a year, and so a bare number at the end of one is its year too.
  static func haveBareYears(_ texts: [String]) -> Bool {
    let sample = texts.prefix(500)
    return sample.count > 1
      && sample.count { FilmLine($0, number: 0, takesBareYear: true).year != nil } * 10 >= sample.count * 8
      && sample.count { $0.hasSuffix(")") } * 2 < sample.count
  }
}

extension FilmLine.Status {
  /// Reads a label that says nothing else, such as "want" or "Seen". Saw and Wanted are films, and no labels.
  init?(label: String) {
    guard label.utf8.count < 30 else { return nil }
    switch Folding.key(label) {
    case "want", "wanttowatch", "wanttosee", "towatch", "tosee", "watchlist", "wishlist", "unwatched", "todo",
      "planned":
      self = .wanted
    case "watched", "seen", "rewatched": self = .seen
    default: return nil
    }
  }

  /// Reads a heading such as "Watched in 2024" or "To watch".
  init?(heading: String) {
    let words = Folding.words(String(heading.prefix(100)))
    let key = words.joined()
    if [
      "towatch", "tosee", "watchlist", "wishlist", "unwatched", "unseen", "backlog", "notwatched", "notseen", "upnext",
      "queue", "wantto", "planto",
    ]
    .contains(where: key.contains) {
      self = .wanted
    } else if Self(label: heading) == .wanted {
      self = .wanted
    } else if words.contains(where: ["watched", "seen", "saw"].contains) {
      self = .seen
    } else {
      return nil
    }
  }
}
