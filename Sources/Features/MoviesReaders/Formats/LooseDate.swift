import MovieSwiftCore
import Platform

/// Whether the day or the month comes first in a date such as 01/02/2024.
package enum DateOrder: String, CaseIterable, Codable, Sendable {
  case dmy, mdy
}

/// A date as exports and spreadsheets spell it.
enum LooseDate: Equatable {
  case unknown
  case certain(CalendarDate)
  /// A date such as 01/02/2024, read each way. A reading that is no valid date is nil.
  case either(dayFirst: CalendarDate?, monthFirst: CalendarDate?)

  /// Fails if the text is no date at all. An empty text, or a word for "not known", gives `unknown`.
  init?(_ typed: String) {
    // Nearly every cell is empty or in ISO form, and needs none of the rest.
    if typed.isEmpty {
      self = .unknown
      return
    }
    if let date = CalendarDate(typed), date.day != nil, Film.years.contains(date.year), typed.utf8.count == 10 {
      self = .certain(date)
      return
    }
    let text = typed.trimmed.lowercased()
    guard text.utf8.count <= 60 else { return nil }
    if ["", "unknown", "no", "n/a", "na", "null", "none", "-", "?"].contains(text) || text.hasPrefix("1970-01-01t")
      || text.hasPrefix("0000")
    {
      self = .unknown
    } else if let date = Self.day(ofInstant: text) ?? Self.spreadsheetDay(text) {
      self = .certain(date)
    } else {
      // Whatever has a colon is a time of day or a zone, which does not move the date.
      let hasLetterT =
        text.first?.isNumber == true && text.dropFirst(10).first == "t" && text.dropFirst(11).first?.isNumber == true
      let isOffset = { (piece: Substring) in
        text.contains(":") && piece.count == 5 && "+-".contains(piece.prefix(1)) && piece.dropFirst().digits != nil
      }
      let pieces = (hasLetterT ? text.prefix(10) : text[...]).split { $0.isWhitespace || $0 == "," }.filter {
        !$0.contains(":") && !isOffset($0)
      }
      let words = pieces.flatMap { $0.split { "-/.年月日".contains($0) } }
      guard let date = Self.read(words) else { return nil }
      self = date
    }
  }

  /// The order of day and month that this value proves, if only one reading of it is a valid date.
  var evidence: DateOrder? {
    guard case .either(let dayFirst, let monthFirst) = self, (dayFirst == nil) != (monthFirst == nil) else {
      return nil
    }
    return dayFirst == nil ? .mdy : .dmy
  }

  var needsOrder: Bool {
    if case .either(let dayFirst, let monthFirst) = self { dayFirst != monthFirst } else { false }
  }

  func date(in order: DateOrder?) -> CalendarDate? {
    switch self {
    case .unknown: nil
    case .certain(let date): date
    case .either(let dayFirst, let monthFirst):
      order == .dmy ? dayFirst : order == .mdy || dayFirst == monthFirst ? monthFirst : nil
    }
  }

  private static func read(_ words: [Substring]) -> LooseDate? {
    let weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
    var (numbers, month) = ([Substring](), Int?.none)
    for word in words {
      let digits = word.prefix { $0.isASCII && $0.isNumber }
      if (1...8).contains(digits.count), ["", "st", "nd", "rd", "th", "er"].contains(word.dropFirst(digits.count)) {
        numbers.append(digits)
      } else if month == nil, let named = Self.month(named: word) {
        month = named
      } else if !["am", "pm", "utc", "gmt", "of", "at", "de"].contains(word),
        !weekdays.contains(where: { word.count >= 3 && $0.hasPrefix(word) })
      {
        return nil
      }
    }
    let values = numbers.compactMap(\.digits)
    func date(_ year: Int, _ month: Int? = nil, _ day: Int? = nil) -> CalendarDate? {
      let year = year >= 100 ? year : year + (year < 69 ? 2000 : 1900)
      return Film.years.contains(year) ? CalendarDate(year: year, month: month, day: day) : nil
    }
    let found: CalendarDate?
    switch (month, numbers.map(\.count)) {
    case (let month, [4]): found = date(values[0], month)
    case (nil, [8]): found = date(values[0] / 10_000, values[0] / 100 % 100, values[0] % 100)
    case (let month?, let sizes) where sizes.count == 2:
      found = sizes[0] == 4 ? date(values[0], month, values[1]) : date(values[1], month, values[0])
    case (nil, [4, 1]), (nil, [4, 2]): found = date(values[0], values[1])
    case (nil, [1, 4]), (nil, [2, 4]): found = date(values[1], values[0])
    case (nil, let sizes) where sizes.count == 3 && sizes[0] == 4: found = date(values[0], values[1], values[2])
    case (nil, let sizes) where sizes.count == 3:
      let (dayFirst, monthFirst) = (date(values[2], values[1], values[0]), date(values[2], values[0], values[1]))
      return dayFirst == nil && monthFirst == nil ? nil : .either(dayFirst: dayFirst, monthFirst: monthFirst)
    default: found = nil
    }
    return found.map(LooseDate.certain)
  }

  /// Each month's names in English, German, French, Spanish, Italian, Portuguese and Dutch.
  private static let monthNames: [[Substring]] = [
    "january januar janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz mars marzo marco maart", "april avril abril aprile", "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho", "july juli juillet julio luglio julho", "august aout agosto augustus",
    "september septembre septiembre settembre setembro", "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro", "december dezember decembre diciembre dicembre dezembro",
  ].map { $0.split(separator: " ") }

  /// Whether two words are a day and an English month with no year, as "23 Dec" and "March 3rd" are.
  static func isDayAndMonth(_ words: [Substring]) -> Bool {
    let hasMonth = words.contains { word in
      let key = Folding.key(String(word))
      return key == "sept" || monthNames.contains { $0[0] == key || $0[0].prefix(3) == key }
    }
    // A leap year has every day that there is.
    return words.count == 2 && hasMonth && ColumnProfile.day(in: words.joined(separator: " ") + " 2000") != nil
  }

  /// Returns the month's number. The start of a name will do, if only one month's name starts that way.
  private static func month(named word: Substring) -> Int? {
    let key = Folding.key(String(word))
    let found = monthNames.indices.filter { monthNames[$0].contains { $0.hasPrefix(key) } }
    return key.count >= 3 && found.count == 1 ? found[0] + 1 : nil
  }

  /// The local day of a UTC instant such as `2026-07-05T15:14:00.000Z`. With any other offset the day written is
  /// already the writer's own, and midnight exactly is how programs write a plain day.
  private static func day(ofInstant text: String) -> CalendarDate? {
    guard let (day, minute) = utcTime(in: text) else { return nil }
    return minute.map { CalendarDate(Date(timeIntervalSince1970: Double($0 * 60))) } ?? day
  }

  /// Parses a UTC instant into the day that is written and the minutes since 1970. The minutes are nil at midnight.
  static func utcTime(in typed: String) -> (day: CalendarDate, minute: Int?)? {
    guard typed.utf8.count > 10 else { return nil }
    let text = typed.trimmed.lowercased()
    guard text.hasSuffix("z") || text.hasSuffix("+00:00"), let day = CalendarDate(String(text.prefix(10))),
      day.day != nil, Film.years.contains(day.year)
    else { return nil }
    let time = text.dropFirst(11).prefix(8).split { $0 == ":" || $0 == "z" }.compactMap(\.digits)
    guard time.count >= 2, time[0] < 24, time[1] < 60 else { return nil }
    return (day, time.allSatisfy { $0 == 0 } ? nil : day.dayNumber * 1_440 + time[0] * 60 + time[1])
  }

  /// Reads a spreadsheet's count of days since 1899, which a cell shows once it has lost its date format.
  private static func spreadsheetDay(_ text: String) -> CalendarDate? {
    guard let serial = Double(decimal: text), (20_000..<80_000).contains(serial) else { return nil }
    return CalendarDate(dayNumber: Int(serial) - 25_569)
  }
}

extension ViewingClaim {
  /// Notes the time of the play, where the cell that gave its date has one.
  mutating func noteTime(in text: String) {
    guard let date, let minute = LooseDate.utcTime(in: text)?.minute else { return }
    self.minute = minute
    let evening = CalendarDate(Date(timeIntervalSince1970: Double((minute - Self.smallHours * 60) * 60)))
    if evening < date { possibleDays = evening...date }
  }
}
