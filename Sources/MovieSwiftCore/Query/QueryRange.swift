import Platform

/// A value, or a range as in `7..9`, `7..`, `..9`, `>7` and `<=9`. A range holds both its ends.
struct QueryRange: Equatable {
  var low: Double = -.infinity
  var high: Double = .infinity

  static func years(_ text: String) throws(Problem) -> QueryRange {
    try QueryRange(text, what: "year", forms: "year:1979, year:1960..1979 or year:1970s") { text in
      let isDecade = text.hasSuffix("0s")
      guard let year = text.dropLast(isDecade ? 1 : 0).digits, (1000...9999).contains(year) else { return nil }
      return Double(year)...Double(year + (isDecade ? 9 : 0))
    }
  }

  static func minutes(_ text: String) throws(Problem) -> QueryRange {
    try QueryRange(text, what: "length", forms: "runtime:..110, runtime:90..120 or runtime:..1h45") {
      Length.minutes(in: $0).map { Double($0)...Double($0) }
    }
  }

  static func stars(_ text: String) throws(Problem) -> QueryRange {
    try QueryRange(text, what: "rating", forms: "rating:4.5 or rating:4.., in stars up to 5") { text in
      Rating.mark(in: text).map { $0.mark * 5 / ($0.top ?? 5) }.flatMap { $0 <= 5 ? $0...$0 : nil }
    }
  }

  /// Alone, 7 means 7.0 to 7.9, and 7.5 whatever is shown as 7.5.
  static func scores(_ text: String) throws(Problem) -> QueryRange {
    let range = try QueryRange(text, what: "score", forms: "score:7.. or score:6.5..8, out of 10") {
      Double(decimal: $0).flatMap { $0 <= 10 ? $0...$0 : nil }
    }
    guard let score = Double(decimal: text) else { return range }
    return text.digits == nil
      ? QueryRange(low: score - 0.05, high: (score + 0.05).nextDown)
      : QueryRange(low: score, high: (score + 1).nextDown)
  }

  static func dates(_ text: String, of field: QueryField) throws(Problem) -> QueryRange {
    let forms = ["2024", "2024-03", "2024-03-01..2024-06"].map { "\(field.rawValue):\($0)" }.listed(with: "or")
    return try QueryRange(text, what: "date", forms: forms) { text in
      guard let date = CalendarDate(text) else { return nil }
      // The first day of a month or a year starts where a viewing dated only to that month or year does.
      let monthStart = (date.month ?? 1) > 1 ? date.packed / 100 * 100 : date.year * 10_000
      let start = (date.day ?? 1) > 1 ? date.packed : monthStart
      let isMonthEnd = date.day != nil && date.adding(days: 1).day == 1
      return Double(start)...Double(isMonthEnd ? date.packed / 100 * 100 + 31 : date.span.upperBound)
    }
  }

  func condition(on column: SQL) -> SQL { "\(column) BETWEEN \(low) AND \(high)" }

  /// A date that is only a month or a year counts only if all of that lies in the range.
  func condition(onDate date: SQL) -> SQL {
    "\(condition(on: date)) AND \(date) + iif(\(date) % 10000 = 0, 1231, iif(\(date) % 100 = 0, 31, 0)) <= \(high)"
  }
}

extension QueryRange {
  /// `read` gives all that one written value covers, as a decade covers ten years.
  private init(_ text: String, what: String, forms: String, read: (String) -> ClosedRange<Double>?) throws(Problem) {
    func value(_ part: String) throws(Problem) -> ClosedRange<Double> {
      guard let value = read(part.trimmed) else {
        throw Problem(.badInput, "“\(part.nonEmpty ?? text)” is no \(what).", "Write it as in \(forms).")
      }
      return value
    }
    self.init()
    if let rest = text.removingPrefix(">=") {
      low = try value(rest).lowerBound
    } else if let rest = text.removingPrefix("<=") {
      high = try value(rest).upperBound
    } else if let rest = text.removingPrefix(">") {
      low = try value(rest).upperBound.nextUp
    } else if let rest = text.removingPrefix("<") {
      high = try value(rest).lowerBound.nextDown
    } else if let dots = text.firstRange(of: ".."), text != ".." {
      if let first = String(text[..<dots.lowerBound]).nonEmpty { low = try value(first).lowerBound }
      if let last = String(text[dots.upperBound...]).nonEmpty { high = try value(last).upperBound }
    } else {
      let only = try value(text)
      low = only.lowerBound
      high = only.upperBound
    }
    guard low <= high else {
      throw Problem(.badInput, "The range “\(text)” runs backwards.", "Put the lower end first.")
    }
  }
}
