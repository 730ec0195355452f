import Platform

/// A day, a month or a year on the calendar. It is no instant, so it does not move with the time zone.
public struct CalendarDate: Hashable, Comparable, Sendable, Codable, LosslessStringConvertible {
  /// The date as one number, such as 20190500 for May 2019, which sorts before that month's days.
  package let packed: Int

  /// The year, from 1000 to 9999.
  public var year: Int { packed / 10_000 }
  /// The month, from 1 to 12. It is nil for a whole year.
  public var month: Int? { packed / 100 % 100 == 0 ? nil : packed / 100 % 100 }
  /// The day of the month, from 1. It is nil for a whole month or year.
  public var day: Int? { packed % 100 == 0 ? nil : packed % 100 }

  /// Returns nil for a date that the calendar lacks.
  public init?(year: Int, month: Int? = nil, day: Int? = nil) {
    guard (1000...9999).contains(year), (1...12).contains(month ?? 1) else { return nil }
    if let day {
      guard let month, (1...Self.days(inMonth: month, of: year)).contains(day) else { return nil }
    }
    packed = year * 10_000 + (month ?? 0) * 100 + (day ?? 0)
  }

  /// Reads `2019-05-25`, `2019-05` or `2019`.
  public init?(_ text: String) {
    let parts = text.utf8.split(separator: UInt8(ascii: "-"), omittingEmptySubsequences: false)
    let numbers = parts.compactMap(\.decimalValue)
    guard numbers.count == parts.count, (1...3).contains(parts.count) else { return nil }
    self.init(year: numbers[0], month: numbers[safe: 1], day: numbers[safe: 2])
  }

  package init(packed: Int) { self.packed = packed }

  /// The day on which `instant` falls in the system's time zone.
  public init(_ instant: Date) {
    var (seconds, parts) = (time_t(instant.timeIntervalSince1970), tm())
    localtime_r(&seconds, &parts)
    self.init(parts)
  }

  /// `dayNumber` counts days from 1 January 1970.
  package init(dayNumber: Int) {
    var (seconds, parts) = (time_t(dayNumber * 86_400), tm())
    gmtime_r(&seconds, &parts)
    self.init(parts)
  }

  private init(_ parts: tm) {
    packed = Int(parts.tm_year + 1900) * 10_000 + Int(parts.tm_mon + 1) * 100 + Int(parts.tm_mday)
  }

  /// The days since 1 January 1970. A month or a year counts as its first day.
  package var dayNumber: Int {
    var parts = tm()
    parts.tm_year = Int32(year - 1900)
    parts.tm_mon = Int32((month ?? 1) - 1)
    parts.tm_mday = Int32(day ?? 1)
    return Int(timegm(&parts)) / 86_400
  }

  /// Returns the weekday of a day number, from 0 for Monday.
  package static func weekday(ofDay number: Int) -> Int { ((number + 3) % 7 + 7) % 7 }

  /// The packed values of every date within this one.
  package var span: ClosedRange<Int> { packed...packed + (month == nil ? 1231 : day == nil ? 31 : 0) }

  package func adding(days: Int) -> CalendarDate { CalendarDate(dayNumber: dayNumber + days) }

  /// The date as `2019-05-25`, `2019-05` or `2019`.
  public var description: String {
    guard let month else { return String(year) }
    return String(year) + "-" + month.padded(to: 2) + (day.map { "-" + $0.padded(to: 2) } ?? "")
  }

  /// A year or a month comes before the dates within it.
  public static func < (left: CalendarDate, right: CalendarDate) -> Bool { left.packed < right.packed }

  /// Decodes the text of a `description`.
  public init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  /// Encodes the date as its `description`.
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }

  package static let monthNames: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]

  private static func days(inMonth month: Int, of year: Int) -> Int {
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    switch month {
    case 2: return isLeap ? 29 : 28
    case 4, 6, 9, 11: return 30
    default: return 31
    }
  }
}

extension CalendarDate: TextCoded {}
