import MovieSwiftCore
import Platform

/// What a column's cells look like, from a sample of them.
struct ColumnProfile {
  private static let sampleSize: Int = 300
  private static let yes: Set<String> = [
    "yes", "true", "1", "y", "x", "1.0", "wahr", "vrai", "✓", "✔", "✔️", "✅", "☑", "☑️", "si", "sí", "sì", "sim", "oui",
    "ja",
    "tak", "да", "verdadero", "vero", "verdadeiro", "evet", "是", "はい", "♥", "❤", "❤️", "seen", "watched",
  ]
  private static let no: Set<String> = [
    "no", "false", "0", "n", "0.0", "falsch", "faux", "non", "nein", "nee", "nie", "não", "nao", "нет", "falso", "❌",
    "✗",
    "否", "-", "hayır",
  ]

  private static let unknown: Set<String> = Set(
    ("unknown, unk, n/a, na, none, null, tbd, unrated, not rated, not sure, don't know, don't remember, can't remember, forgot, long ago, "
      + "desconhecido, desconhecida, não sei, desconocido, desconocida, no sé, inconnu, inconnue, unbekannt, "
      + "sconosciuto, sconosciuta, onbekend, nieznana, okänt, неизвестно, 不明, 未知")
      .split(separator: ",").map { Folding.key(String($0)) })

  /// The sampled cells that are not blank, each with its row.
  let cells: [(row: Int, text: String)]

  init(ofColumn index: Int, in records: [CSVReader.Record]) {
    let step = max(1, records.count / Self.sampleSize)
    cells = stride(from: 0, to: records.count, by: step).compactMap { row in
      records[row].fields[safe: index].flatMap { text in
        text.isBlankCell ? nil : (row, String(text.trimmed.prefix(200)))
      }
    }
  }

  static func isYes(_ text: String) -> Bool { yes.contains(text.lowercased()) }
  static func isNo(_ text: String) -> Bool { no.contains(text.lowercased()) }

  /// Whether the cell says that its value is not known, in a word or with marks such as "??".
  static func saysUnknown(_ text: String) -> Bool {
    guard text.first?.isNumber != true, text.utf8.count < 30 else { return false }
    return text.allSatisfy("?-–—/ ".contains) || unknown.contains(Folding.key(text))
  }

  /// Whether a cell is plainly a value, and no header or title.
  static func isFigure(_ text: String) -> Bool {
    Rating.mark(inCell: text) != nil || day(in: text) != nil || FilmName.imdbID(text) != nil || text.hasPrefix("http")
  }

  /// Reads a whole date that is not merely a number. Either order of day and month will do.
  static func day(in text: String) -> CalendarDate? {
    guard Double(decimal: text) == nil || text.utf8.count == 8, let loose = LooseDate(String(text.prefix { $0 != "(" }))
    else { return nil }
    return (loose.date(in: .dmy) ?? loose.date(in: .mdy)).flatMap { date in date.day == nil ? nil : date }
  }

  /// Whether at least two thirds of the cells pass.
  func isMostly(_ passes: (String) -> Bool) -> Bool {
    !cells.isEmpty && cells.count { passes($0.text) } * 3 >= cells.count * 2
  }

  var isYears: Bool { isMostly { $0.digits.map(Film.years.contains) == true } }
  var isDays: Bool { isMostly { Self.day(in: $0) != nil } }

  /// Whether some cells are days, months or years, and few others have a number. The rest may say "long ago".
  var hasDates: Bool {
    let numbered = cells.map(\.text).filter { $0.contains(where: \.isNumber) }
    let dates = numbered.count { text in
      Self.day(in: text) != nil || text.digits.map(Film.years.contains) ?? (LooseDate(text)?.date(in: .dmy) != nil)
    }
    return dates > 0 && dates * 3 >= numbered.count * 2
  }

  var hasTicks: Bool { cells.contains { Self.isYes($0.text) } }
  var isFormats: Bool { !cells.isEmpty && cells.allSatisfy { RowKind($0.text) == .format } }
  var isKinds: Bool { isMostly { $0.count <= 30 && ![.unknown, .format].contains(RowKind($0)) } }
  var isMarks: Bool { isMostly { Rating.mark(inCell: $0).map { $0.mark <= ($0.top ?? 100) } == true } }
  var isIMDbIDs: Bool { isMostly { FilmName.imdbID($0) != nil } }
  var isTicks: Bool { !cells.isEmpty && cells.allSatisfy { Self.isYes($0.text) || Self.isNo($0.text) } }
  var isText: Bool { !isTicks && isMostly { !Self.isFigure($0) && $0.contains(where: \.isLetter) } }

  /// Whether the cells are the addresses of films at IMDb or TMDB.
  var isAddresses: Bool { isMostly { FilmName(address: $0) != nil } }

  /// Whether the cells number the rows, as 1, 2, 3 and so on do, in either direction.
  var isNumbering: Bool {
    let numbered = cells.compactMap { cell in cell.text.digits.map { (cell.row, $0) } }
    guard numbered.count == cells.count, cells.count > 2 else { return false }
    return Set(numbered.map { row, number in number &- row }).count == 1
      || Set(numbered.map { row, number in number &+ row }).count == 1
  }

  /// Whether most marks fall between whole and half ones, as a crowd's averages do and a person's ratings do not.
  var isInTenths: Bool {
    let marks = cells.compactMap { Rating.mark(inCell: $0.text)?.mark }
    return !marks.isEmpty && marks.count { Int(exactly: $0 * 2) == nil } * 2 >= marks.count
  }

  /// Whether the cells are whole or half marks of up to ten.
  var isPersonalMarks: Bool {
    !isInTenths && !isNumbering && !isTicks
      && isMostly { Rating.mark(inCell: $0).map { $0.mark <= ($0.top ?? 10) } == true }
  }

  /// Whether the cells are text that is short, and different in most rows.
  var isTitles: Bool { isText && isMostly { $0.count <= 80 } && Set(cells.map(\.text)).count * 2 > cells.count }
}

extension String {
  /// Whether the cell is empty, or has a word such as "null" that a program writes for nothing.
  var isBlankCell: Bool {
    utf8.count <= 6 ? ["", "null", "none", "nan", "n/a", "\\n"].contains(trimmed.lowercased()) : nonBlank == nil
  }
}

extension Rating {
  /// Reads what `mark(in:)` does, and also `⭐⭐⭐`, `4 stars`, `4★`, `80%` and `8 out of 10`.
  static func mark(inCell text: String) -> (mark: Double, top: Double?)? {
    guard text.utf8.count <= 80 else { return nil }
    if let mark = mark(in: text) { return mark }
    let scalars = text.lowercased().unicodeScalars.filter { $0 != "\u{fe0f}" }.map {
      "⭐🌟".unicodeScalars.contains($0) ? "★" : $0
    }
    let plain = String(String.UnicodeScalarView(scalars)).replacing(" out of ", with: "/").filter { !$0.isWhitespace }
    // A spreadsheet may save 4.5 as 4.5E+00.
    if plain.contains("e+") || plain.contains("e-"), let number = Double(plain.replacing(",", with: ".")) {
      return mark(in: String(number))
    }
    let units: KeyValuePairs<String, String> = ["stars": "/5", "star": "/5", "★": "/5", "*": "/5", "%": "/100"]
    guard plain.first?.isNumber == true, let unit = units.first(where: { plain.hasSuffix($0.key) }) else {
      return mark(in: plain)
    }
    let figure = plain.dropLast(unit.key.count)
    return mark(in: figure.contains("/") ? String(figure) : figure + unit.value)
  }
}
