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
  private(set) var date: String?
  private(set) var rating: String?
  /// The address of the film's page at IMDb or TMDB.
  var address: String?
  var note: String?
  var status: Status?

  /// Whether the line is a film beyond doubt, and not a heading or prose.
  var isIdentified: Bool { year != nil || address != nil }

  /// A bare number may end a title, as in Blade Runner 2049, so it counts as a year only with `takesBareYear`.
  init(_ text: String, number: Int, takesBareYear: Bool = false) {
    self.number = number
    title = text.trimmed
    guard title.utf8.count < 20_000 else { return }
    if let id = Self.address(of: title) {
      (title, address) = ("", id)
      return
    }
    takeLeadingDate()
    if takeYear(bare: false) { return }
    takeTrailingFigures()
    _ = takeYear(bare: takesBareYear)
  }

  /// Makes a line from a link, whose text is the title whatever it looks like. `rest` is what follows the link.
  init(title text: String, followedBy rest: String, number: Int) {
    self.number = number
    (title, year) = FilmName.splitYear(from: text.trimmed)
    var rest = rest.trimmed[...]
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

  /// Takes a date off the start of the title, as in "2024-03-14: Alien".
  private mutating func takeLeadingDate() {
    let start = title.prefix { !$0.isWhitespace }.reversed().drop { ":,".contains($0) }.reversed()
    let rest = title.dropFirst(start.count).drop { $0.isWhitespace || Self.separators.contains($0) }
    guard start.count >= 8, !rest.isEmpty, ColumnProfile.day(in: String(start)) != nil else { return }
    date = String(start)
    title = String(rest)
  }

  /// Takes a rating or a date off the end of the title, as in "Alien - 4/5".
  private mutating func takeTrailingFigures() {
    let pieces = Self.pieces(of: title)
    let figures = pieces.dropFirst().reversed().prefix { Self.isRating($0) || ColumnProfile.day(in: $0) != nil }
    let stars = title.reversed().prefix { "★☆½⭐⭐️".contains($0) }
    if let first = figures.last, let start = title.ranges(of: first).last?.lowerBound {
      takeRemarks(in: String(title[start...]))
      title = String(title[..<start].reversed().drop { $0.isWhitespace || Self.separators.contains($0) }.reversed())
    } else if stars.contains(where: { $0 != "½" }), stars.count < title.count {
      rating = String(stars.reversed())
      title = title.dropLast(stars.count).trimmed
    }
  }

  private mutating func takeYear(bare: Bool) -> Bool {
    guard
      let (name, found, rest) = Self.yearInBrackets(title) ?? Self.yearOfFileName(title)
        ?? Self.yearAtEnd(title, bare: bare)
    else { return false }
    (title, year) = (name, found)
    takeRemarks(in: rest)
    return true
  }

  /// Reads what follows a title: a rating and a date in either order, and then anything else as the note.
  private mutating func takeRemarks(in text: String) {
    var rest = text[...]
    while true {
      rest = rest.drop { $0.isWhitespace || Self.separators.contains($0) }
      guard let piece = Self.pieces(of: String(rest)).first else { return }
      let bare = piece.filter { !"()[]".contains($0) }
      if rating == nil, Self.isRating(bare) {
        rating = bare
      } else if date == nil, ColumnProfile.day(in: bare) != nil {
        date = bare
      } else {
        note = rest.trimmed
        return
      }
      rest = rest.dropFirst(piece.count)
    }
  }

  private static let separators: String = "-–—|:,;·"

  /// Whether the text is a rating that shows its scale. A bare number may be anything.
  private static func isRating(_ text: String) -> Bool {
    Rating.mark(inCell: text).map { mark, top in [5, 10, 20, 100].contains(top) && mark <= top ?? 0 } == true
  }

  private static func pieces(of text: String) -> [String] {
    let parted = [" - ", " – ", " — ", " | ", " · ", "; ", ", "].reduce(text) { $0.replacing($1, with: "\t") }
    return parted.split(separator: "\t").compactMap(\.trimmed.nonEmpty)
  }

  /// Finds the year in "Alien (1979)", "Alien [1979]" or "(1979) Alien". The first wins, unless a bracket follows it.
  private static func yearInBrackets(_ text: String) -> (title: String, year: Int, rest: String)? {
    let found = text.indices.compactMap { index -> (index: String.Index, year: Int)? in
      guard text[index] == "(" || text[index] == "[" else { return nil }
      let word = text[index...].prefix(6)
      guard word.count == 6, word.last == (word.first == "(" ? ")" : "]") else { return nil }
      return word.dropFirst().dropLast().digits.flatMap { Film.years.contains($0) ? (index, $0) : nil }
    }
    let after = { (index: String.Index) in text[index...].dropFirst(6).trimmed }
    let ending = found.last.flatMap {
      after($0.index).isEmpty && found.count == 1 || after(found[0].index).hasPrefix("(") ? $0 : nil
    }
    guard let (index, year) = ending ?? found.first else { return nil }
    if let title = text[..<index].trimmed.nonEmpty { return (title, year, after(index)) }
    return String(after(index).drop { $0.isWhitespace || separators.contains($0) }).nonEmpty.map { ($0, year, "") }
  }

  /// Finds the year in "The.Big.Lebowski.1998.1080p". The last year counts, since a title may have one.
  private static func yearOfFileName(_ text: String) -> (title: String, year: Int, rest: String)? {
    guard !text.contains(" ") else { return nil }
    let words = text.split { $0 == "." || $0 == "_" }
    guard let index = words.lastIndex(where: { $0.count == 4 && $0.digits.map(Film.years.contains) == true }),
      index > 0,
      let year = words[index].digits, words[..<index].joined().digits == nil || index == 1 && words.count > 2
    else { return nil }
    return (words[..<index].joined(separator: " "), year, "")
  }

  /// Finds the year in "Alien, 1979" or "Alien - 1979".
  private static func yearAtEnd(_ text: String, bare: Bool) -> (title: String, year: Int, rest: String)? {
    guard let year = text.suffix(4).digits, Film.years.contains(year) else { return nil }
    let rest = text.dropLast(4)
    let gaps = [", ", ",", "; ", ";", "\t", " - ", " – "] + (bare ? [" "] : [])
    guard let gap = gaps.first(where: rest.hasSuffix), let title = rest.dropLast(gap.count).trimmed.nonEmpty else {
      return nil
    }
    // A line with another comma is more likely a row of some table.
    return gap == "," && title.contains(",") ? nil : (title, year, "")
  }
}

extension FilmLine {
  /// Whether most lines have a year, and so a bare number at the end of one is its year too.
  static func haveBareYears(_ texts: [String]) -> Bool {
    let sample = texts.prefix(500)
    return sample.count > 1
      && sample.count { FilmLine($0, number: 0, takesBareYear: true).year != nil } * 10 >= sample.count * 8
      && sample.count { $0.hasSuffix(")") } * 2 < sample.count
  }
}

extension FilmLine.Status {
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
    } else if words.contains(where: ["watched", "seen", "saw"].contains) {
      self = .seen
    } else {
      return nil
    }
  }
}

extension InputFile {
  /// Makes a table of the lines, with the columns that any of them has.
  init(_ lines: [FilmLine], of file: InputFile) {
    let all: [(title: String, cell: (FilmLine) -> String?)] = [
      ("Title", \.title), ("Year", { $0.year?.description }), ("URL", \.address), ("Date", \.date),
      ("Rating", \.rating),
      ("Status", { $0.status?.rawValue }), ("Notes", \.note),
    ]
    let columns = all.filter { title, cell in title == "Title" || lines.contains { cell($0) != nil } }
    let rows = lines.map { line in CSVReader.Record(line: line.number, fields: columns.map { $0.cell(line) ?? "" }) }
    self.init(records: [CSVReader.Record(line: 0, fields: columns.map(\.title))] + rows, of: file)
    isMadeOfLines = true
  }
}
