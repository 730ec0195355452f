import MovieSwiftCore
import Platform

/// A text file with one `Title (Year)` a line.
struct TitleLines {
  private typealias NumberedLine = (number: Int, text: String)

  private let file: SourceFile
  private let sample: [String]

  init(_ file: SourceFile) {
    self.file = file
    sample = Self.withYears(Self.lines(of: file.bytes.prefix(16 << 10))).map(\.text)
  }

  var hasYears: Bool {
    let named = sample.count { line in
      switch try? FilmName(line) {
      case nil, .title(_, nil), .letterboxd: false
      default: true
      }
    }
    return named > 0 && named * 3 >= sample.count
  }

  /// Without years, titles are told from prose, code and tables by being short and plain.
  var looksLikeTitles: Bool {
    let plain = sample.count {
      $0.count < 80 && $0.count(where: \.isWhitespace) < 9 && !$0.contains(where: "\t;={}<>|_".contains)
        && !$0.hasSuffix(".")
    }
    let isTable = sample.count > 1 && sample.allSatisfy { $0.contains(",") }
    return plain > 0 && plain * 10 >= sample.count * 8 && !isTable
  }

  func read(into export: inout ImportFile, list: ListID) throws(Problem) {
    let typed = Self.lines(of: file.bytes[...])
    guard export.rows.count + typed.count <= ImportLimits.rows else { throw .tooManyRows(file.name) }
    let lines = Self.withYears(typed)
    let isNumbered = lines.count > 1 && lines.count(where: { Self.unnumbered($0.text) != nil }) * 10 >= lines.count * 8
    for (number, line) in lines {
      guard let name = try? FilmName(isNumbered ? Self.unnumbered(line) ?? line : line), let clue = FilmClue(name)
      else {
        export.skipped.append(
          line.unicodeScalars.count > FilmName.longestTitle
            ? .longTitle(in: file.name, line: number)
            : SkippedRow(file: file.name, line: number, reason: "it names no film"))
        continue
      }
      export.rows.append(
        SourceRow(
          file: file.name, line: number, service: ImportFile.plainService, clue: clue, facts: [Fact(.list(list))]))
    }
  }

  /// Without blank lines and headings. It stops at one past the limit.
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
      if !text.isEmpty, !text.hasPrefix("# ") { lines.append((number, text)) }
    }
    return lines
  }

  private static func withYears(_ lines: [NumberedLine]) -> [NumberedLine] {
    // A bare number may end a title, as in Blade Runner 2049, so it is a year only where most lines have one.
    let hasBareYears =
      lines.count > 1 && lines.count { bracketed($0.text, bare: true).hasSuffix(")") } * 10 >= lines.count * 8
      && lines.count { $0.text.hasSuffix(")") } * 2 < lines.count
    return lines.map { ($0.number, bracketed($0.text, bare: hasBareYears)) }
  }

  /// "Alien, 1979", "Alien - 1979" and "Alien [1979]" give "Alien (1979)".
  private static func bracketed(_ line: String, bare: Bool) -> String {
    let text = line.hasSuffix("]") ? line.dropLast() : line[...]
    guard let year = text.suffix(4).digits, Film.years.contains(year) else { return line }
    let rest = text.dropLast(4)
    let gaps = line.hasSuffix("]") ? ["["] : [", ", ",", "; ", ";", "\t", " - ", " – "] + (bare ? [" "] : [])
    guard let gap = gaps.first(where: rest.hasSuffix), let title = rest.dropLast(gap.count).trimmed.nonEmpty else {
      return line
    }
    // With another comma it is more likely a row of some table.
    return gap == "," && title.contains(",") ? line : "\(title) (\(year))"
  }

  private static func unnumbered(_ line: String) -> String? {
    let rest = line.drop(while: \.isNumber)
    return rest.count < line.count ? rest.removingPrefix(". ") ?? rest.removingPrefix(") ") : nil
  }
}

extension FilmClue {
  /// A film named only by an id has that id for a title, until TMDB gives a better one.
  fileprivate init?(_ name: FilmName) {
    self.init(title: name.description)
    switch name {
    case .title(let title, let year): (self.title, self.year) = (title, year)
    case .imdb(let id): imdbID = id
    case .id(.tmdb(let number)): tmdbID = number
    case .id(.local), .letterboxd: return nil
    }
  }
}
