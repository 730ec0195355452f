import MovieSwiftCore
import Platform

/// Reads a text file with one film a line.
struct TitleLinesReader: Reader {
  private let file: String
  private let headings: [Int]
  private let table: any Reader

  init?(_ input: Input) throws {
    guard input.form == .text, try input.sheet() == nil else { return nil }
    if input.isInSet, try input.guessedSheet() != nil { return nil }
    guard input.lines.hasYears || !input.isInSet && input.lines.looksLikeTitles else { return nil }
    let (films, headings) = try input.lines.table()
    guard let table = try input.reader(forTable: films) else { return nil }
    file = input.file.name
    self.headings = headings
    self.table = table
  }

  func read(into reading: inout Reading) throws {
    for line in headings {
      reading.skip(line: line, of: file, from: RowSource.fileService, RowFault(leftOutAs: "it is a heading"))
    }
    try table.read(into: &reading)
  }
}

/// The lines of a text file, as films.
struct TitleLines {
  private typealias NumberedLine = (number: Int, text: String)

  private let file: InputFile
  private let sample: [FilmLine]

  init(_ file: InputFile) {
    self.file = file
    sample = Self.films(in: Self.lines(of: file.bytes.prefix(16 << 10))).films
  }

  var hasYears: Bool { sample.hasYears }
  var looksLikeTitles: Bool { sample.looksLikeTitles }

  /// The films as a table, and the numbers of the lines that are headings.
  func table() throws(Problem) -> (table: InputFile, headings: [Int]) {
    let lines = Self.lines(of: file.bytes[...])
    guard lines.count <= ImportLimits.rows else { throw .tooManyRows(file.name) }
    let (films, headings) = Self.films(in: lines)
    return (InputFile(films, of: file), headings)
  }

  /// Returns the lines that are not blank, without their bullets. It stops at one past the limit on rows.
  private static func lines(of bytes: ArraySlice<UInt8>) -> [NumberedLine] {
    var rest = String(decoding: bytes, as: UTF8.self)[...]
    var lines: [NumberedLine] = []
    var number = 0
    while !rest.isEmpty, lines.count <= ImportLimits.rows {
      let end = rest.firstIndex(where: \.isNewline) ?? rest.endIndex
      let line = rest[..<end].trimmed
      rest = rest[end...].dropFirst()
      number += 1
      let text = ["- ", "* ", "• "].lazy.compactMap(line.removingPrefix).first ?? line
      if !text.isEmpty { lines.append((number, text)) }
    }
    return lines
  }

  /// Returns the films, and the line numbers of the headings. Headings that start with a hash are not reported.
  private static func films(in lines: [NumberedLine]) -> (films: [FilmLine], headings: [Int]) {
    let isHashed = { (text: String) in text.hasPrefix("#") && text.drop { $0 == "#" }.first == " " }
    let isHeading = { (text: String) in
      isHashed(text) || text.hasSuffix(":") || text.count > 2 && text.allSatisfy("-=_*~".contains)
    }
    let texts = lines.map(\.text).filter { !isHeading($0) }
    let isNumbered = texts.count > 1 && texts.count { unnumbered($0) != nil } * 10 >= texts.count * 8
    let takesBareYear = FilmLine.haveBareYears(texts)
    var status: FilmLine.Status?
    var films: [FilmLine] = []
    var headings: [Int] = []
    for (number, text) in lines {
      guard !isHeading(text) else {
        if !isHashed(text) { headings.append(number) }
        // A year or a month under "Watched" does not end that section.
        if text.contains(where: \.isLetter) {
          status = FilmLine.Status(heading: text) ?? (text.contains(where: \.isNumber) ? status : nil)
        }
        continue
      }
      var film = FilmLine(isNumbered ? unnumbered(text) ?? text : text, number: number, takesBareYear: takesBareYear)
      film.status = status
      films.append(film)
    }
    return (films, headings)
  }

  private static func unnumbered(_ line: String) -> String? {
    let rest = line.drop(while: \.isNumber)
    return rest.count < line.count ? rest.removingPrefix(". ") ?? rest.removingPrefix(") ") : nil
  }
}

extension [FilmLine] {
  var hasYears: Bool { !isEmpty && count(where: \.isIdentified) * 3 >= count }

  /// Without years, titles are told from prose, code and tables by being short and plain.
  var looksLikeTitles: Bool {
    let plain = map(\.title).count {
      $0.count < 80 && $0.count(where: \.isWhitespace) < 9 && !$0.contains(where: "\t;={}<>|_".contains)
        && !$0.hasSuffix(".")
    }
    let isTable = count > 1 && allSatisfy { $0.title.contains(",") }
    return plain > 0 && plain * 10 >= count * 8 && !isTable
  }
}
