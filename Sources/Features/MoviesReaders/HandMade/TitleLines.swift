import MovieSwiftCore
import Platform

/// Reads a text file with one film a line. It is the last reader, so it says what a text of another kind looks like.
struct TitleLinesReader: Reader {
  private let file: String
  private let skipped: [SkippedLine]
  /// This is nil for a followed file in which every line is held back.
  private let table: (any Reader)?
  private let hasYearlessDates: Bool

  init?(_ input: Input) throws {
    guard input.form == .text, !input.file.bytes.isEmpty, try input.sheet() == nil else { return nil }
    if input.isInSet {
      guard input.lines.hasYears, try input.guessedSheet() == nil else { return nil }
    }
    switch input.lines.kind {
    case .films: try self.init(try input.lines.all(), in: input)
    // A followed file may have no film yet, or only a line that is yet to be mended.
    case _ where input.options.isFollowed && !input.file.hasEnding(among: [".csv", ".tsv"]) && input.lines.isShort:
      try self.init(try input.lines.all(), in: input)
    case .table, .unknown: return nil
    case let kind:
      throw Problem.notAnExport(input.file.name, "it looks like \(kind.rawValue), and not like a list of films")
    }
  }

  /// Fails if none of the lines is a film.
  init?(_ lines: FilmLines, in input: Input) throws {
    var lines = lines
    let isOnList = input.options.list != nil || input.file.namedList != nil || input.options.areOwned
    if input.options.isFollowed {
      lines.settleOneByOne(isOnList: isOnList)
    } else if !isOnList {
      lines.settleAsLog()
    }
    let table = lines.films.isEmpty ? nil : try input.reader(forTable: lines.table(of: input.file))
    guard table != nil || input.options.isFollowed && lines.films.isEmpty else { return nil }
    file = input.file.name
    skipped = lines.skipped
    hasYearlessDates = lines.films.contains(where: \.lacksYearOfDate)
    self.table = table
  }

  func read(into reading: inout Reading) throws {
    reading.skip(skipped, of: file)
    if hasYearlessDates {
      reading.warnings.append(
        "Some dates in \(file) have no year. Put a line such as “2024:” above them, and import it again.")
    }
    if table == nil { reading.usedFlags.insert(.list) }
    try table?.read(into: &reading)
  }
}

/// The lines of a text file, as films.
struct TitleLines {
  private typealias NumberedLine = (number: Int, text: String)

  private let file: InputFile
  /// What the file's first lines show it to be.
  let kind: TextKind
  let hasYears: Bool
  /// Whether it has too few lines to show what it is.
  let isShort: Bool

  init(_ file: InputFile) {
    self.file = file
    let sample = Self.films(in: Self.lines(of: file.bytes.prefix(16 << 10)), of: file).films
    hasYears = sample.hasYears
    isShort = sample.count < 3
    kind = (hasYears ? nil : TextKind(namedBy: file)) ?? TextKind(of: sample)
  }

  func all() throws(Problem) -> FilmLines {
    let lines = Self.lines(of: file.bytes[...])
    guard lines.count <= ImportLimits.rows else { throw .tooManyRows(file.name) }
    let (films, headings) = Self.films(in: lines, of: file)
    return FilmLines(films, skipped: headings.map(SkippedLine.heading))
  }

  /// Returns the lines that are not blank, without their bullets. It stops at one past the limit on rows.
  private static func lines(of bytes: ArraySlice<UInt8>) -> [NumberedLine] {
    var rest = String(decoding: bytes, as: UTF8.self)[...]
    var lines: [NumberedLine] = []
    var number = 0
    while !rest.isEmpty, lines.count <= ImportLimits.rows {
      let end = rest.firstIndex(where: \.isNewline) ?? rest.endIndex
      let line = String(rest[..<end]).withPlainSpaces.trimmed
      rest = rest[end...].dropFirst()
      number += 1
      let text = ["- ", "* ", "• ", "•\t", "– "].lazy.compactMap(line.removingPrefix).first?.trimmed ?? line
      if !text.isEmpty { lines.append((number, text)) }
    }
    return lines
  }

  /// Returns the films, and the line numbers of the headings.
  private static func films(in lines: [NumberedLine], of file: InputFile) -> (films: [FilmLine], headings: [Int]) {
    let areHeadings = lines.indices.map { isHeading(at: $0, in: lines) }
    let texts = zip(lines, areHeadings).filter { !$1 }.map(\.0.text)
    let isNumbered = texts.count > 1 && texts.count { numbered($0) != nil } * 10 >= texts.count * 8
    let sample = texts.prefix(500).map { numbered($0)?.text ?? $0 }
    let (takesBareYear, bareMarks) = (FilmLine.haveBareYears(sample), FilmLine.BareMarks(among: sample))
    var status: FilmLine.Status?
    var year = file.stem.yearOfHeading
    var films: [FilmLine] = []
    var headings: [Int] = []
    for ((number, text), isHeading) in zip(lines, areHeadings) {
      guard !isHeading else {
        headings.append(number)
        year = text.yearOfHeading ?? year
        // A year or a month under "Watched" does not end that section.
        if text.contains(where: \.isLetter) {
          status = FilmLine.Status(heading: text) ?? (text.contains(where: \.isNumber) ? status : nil)
        }
        continue
      }
      let read = { (text: String) in FilmLine(text, number: number, takesBareYear: takesBareYear, bareMarks: bareMarks)
      }
      let entry = numbered(text).flatMap { isNumbered || read($0.text).isIdentified ? $0 : nil }
      var film = read(entry?.text ?? text)
      film.position = entry?.position
      film.status = film.status ?? status
      film.completeDate(withYear: year)
      films.append(film)
    }
    return (films, headings)
  }

  private static func isHeading(at index: Int, in lines: [NumberedLine]) -> Bool {
    let text = lines[index].text
    let isRule = { (text: String) in text.count > 2 && text.allSatisfy("-=_*~".contains) }
    let isHashed = text.hasPrefix("#") && text.drop { $0 == "#" }.first == " "
    if isHashed || text.hasSuffix(":") || isRule(text) || FilmLine.Status(label: text) != nil { return true }
    guard text.utf8.count < 80, let next = lines[safe: index + 1] else { return false }
    // The first line may be the list's own title, as "Films that I saw in 2024" is.
    if index == 0, !FilmLine(text, number: 0).isIdentified,
      isRule(next.text) || Folding.words(text).contains(where: ["films", "movies", "watchlist"].contains)
    {
      return true
    }
    guard text.utf8.count < 16, text.suffix(4).digits ?? 0 >= 2000, case .certain(let period) = LooseDate(text),
      period.day == nil
    else { return false }
    // 2012 is a film too, but not above a line that has a date or a year.
    let below = FilmLine(next.text, number: 0)
    return period.month != nil || below.date != nil || below.year != nil
  }

  /// Splits "2. Vertigo" or "2) Vertigo" into its place and its text.
  private static func numbered(_ line: String) -> (position: Int?, text: String)? {
    let number = line.prefix(while: \.isNumber)
    let rest = line.dropFirst(number.count)
    guard !number.isEmpty, rest.first == "." || rest.first == ")", rest.dropFirst().first?.isWhitespace == true
    else { return nil }
    return (number.digits, rest.dropFirst().trimmed)
  }
}
