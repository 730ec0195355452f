import Platform

/// Reads dates as people say them. A date with no year is the latest such date up to today.
extension CalendarDate {
  private static let weekdayNames: [String] = [
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
  ]
  private static let countNames: [String] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
  ]
  /// This limit keeps the arithmetic in range, and is further back than any film.
  private static let mostUnitsAgo: Int = 100_000

  /// Reads `yesterday`, `last friday`, `2 days ago`, `Dec 20`, `20 December 2019` and `May 2019`.
  init?(words text: String, today: CalendarDate) {
    let words = text.lowercased().split { $0.isWhitespace || $0 == "," || $0 == "." }.map(String.init)
    let date: CalendarDate? =
      switch words.count {
      case 1 where words == ["today"]: today
      case 1 where words == ["yesterday"]: today.adding(days: -1)
      case 1: today.latest(words[0], mayBeThis: true)
      case 2 where words == ["last", "night"]: today.adding(days: -1)
      case 2 where words[0] == "last": today.latest(words[1], mayBeThis: false) ?? today.going(back: 1, words[1])
      case 3 where words[2] == "ago": Self.count(words[0]).flatMap { today.going(back: $0, words[1]) }
      default: today.date(withMonthAmong: words)
      }
    guard let date else { return nil }
    self = date
  }

  /// Returns the latest weekday or month of that name. It can be the present one only if `mayBeThis` is true.
  private func latest(_ name: String, mayBeThis: Bool) -> CalendarDate? {
    if let weekday = Self.index(of: name, in: Self.weekdayNames) {
      let days = (Self.weekday(ofDay: dayNumber) - weekday + 7) % 7
      return adding(days: days == 0 && !mayBeThis ? -7 : -days)
    }
    guard let index = Self.index(of: name, in: Self.monthNames) else { return nil }
    let months = ((month ?? 1) - 1 - index + 12) % 12
    return going(back: months == 0 && !mayBeThis ? 12 : months, "months")
  }

  /// Going back by months gives a month, and by years a year, since nobody who says so means the exact day.
  private func going(back count: Int, _ unit: String) -> CalendarDate? {
    switch unit {
    case "day", "days": return adding(days: -count)
    case "week", "weeks": return adding(days: -7 * count)
    case "month", "months":
      let months = year * 12 + (month ?? 1) - 1 - count
      return CalendarDate(year: months / 12, month: months % 12 + 1)
    case "year", "years": return CalendarDate(year: year - count)
    default: return nil
    }
  }

  /// Reads a month's name with a day, a year or both, in any order.
  private func date(withMonthAmong words: [String]) -> CalendarDate? {
    let words = words.filter { $0 != "of" }
    let months = words.compactMap { Self.index(of: $0, in: Self.monthNames) }
    let years = words.filter { $0.count == 4 }.compactMap(\.digits)
    let days = words.compactMap(Self.dayOfMonth)
    guard months.count == 1, years.count <= 1, days.count <= 1, 1 + years.count + days.count == words.count else {
      return nil
    }
    let month = months[0] + 1
    if let year = years.first { return CalendarDate(year: year, month: month, day: days.first) }
    // Leap days can be eight years apart.
    return (0...8).compactMap { CalendarDate(year: year - $0, month: month, day: days.first) }.first { $0 <= self }
  }

  private static func dayOfMonth(_ word: String) -> Int? {
    let number = ["st", "nd", "rd", "th"].contains(word.suffix(2)) ? word.dropLast(2) : word[...]
    return number.count <= 2 ? number.digits : nil
  }

  private static func count(_ word: String) -> Int? {
    let count = word == "a" ? 1 : word.digits ?? countNames.firstIndex(of: word).map { $0 + 1 }
    return count.flatMap { $0 <= mostUnitsAgo ? $0 : nil }
  }

  /// Finds a name by at least its first three letters.
  private static func index(of word: String, in names: [String]) -> Int? {
    word.count < 3 ? nil : names.firstIndex { $0.lowercased().hasPrefix(word) }
  }
}
