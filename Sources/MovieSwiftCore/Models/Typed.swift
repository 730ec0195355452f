import Platform

// What users type for a rating, a date or some years. Each refusal shows a valid form.

extension Double {
  /// Digits with a point or a comma. `Double.init` would also take "nan", "0x1" and "1e3".
  package init?(decimal text: String) {
    let point = UInt8(ascii: ".")
    let bytes = text.utf8.map { $0 == UInt8(ascii: ",") ? point : $0 }
    let parts = bytes.split(separator: point, omittingEmptySubsequences: false)
    guard parts.count <= 2, (1...24).contains(bytes.count), parts.allSatisfy({ $0.isEmpty || $0.decimalValue != nil })
    else { return nil }
    self.init(String(decoding: bytes, as: UTF8.self))
  }
}

extension Rating {
  /// Reads a rating as the user typed it. Returns nil for "none".
  package static func typed(_ text: String) throws(Problem) -> Rating? {
    if text.trimmed.lowercased() == "none" { return nil }
    guard let (mark, top) = mark(in: text), let rating = Rating(stars: mark * 5 / (top ?? 5)) else {
      throw Problem(
        .badInput, "“\(text)” is no rating.", "Give 0.5 to 5 stars in halves, such as 3.5, or 8/10, or none.")
    }
    return rating
  }

  /// Reads `3.5`, `3,5`, `3½`, `★★★½` and `7/10`. The top of the scale is nil where the text does not say it.
  package static func mark(in text: String) -> (mark: Double, top: Double?)? {
    if let plain = Double(decimal: text) { return (plain, nil) }
    let text = text.trimmed.filter { $0 != "☆" }
    if !text.isEmpty, text.allSatisfy({ $0 == "★" || $0 == "*" || $0 == "½" }) {
      return (text.reduce(0) { $0 + ($1 == "½" ? 0.5 : 1) }, 5)
    }
    let parts = text.split(separator: "/", omittingEmptySubsequences: false)
      .map { Double(decimal: $0.hasSuffix("½") ? String($0.dropLast()) + ".5" : $0.trimmed) }
    guard let mark = parts[0], parts.count == 1 || (parts.count == 2 && (parts[1] ?? 0) > 0) else { return nil }
    return (mark, parts[safe: 1] ?? nil)
  }
}

extension CalendarDate {
  /// Reads the date of a viewing as the user typed it. Returns nil for "unknown".
  package static func typed(_ text: String, today: CalendarDate) throws(Problem) -> CalendarDate? {
    let forms = "Give one as in 2024-03-01, 2019-05, 2019, \"Dec 20\", \"last friday\", \"2 days ago\" or unknown."
    let text = text.trimmed
    if text.lowercased() == "unknown" { return nil }
    let date = CalendarDate(String(text.map { $0 == "/" ? "-" : $0 })) ?? CalendarDate(words: text, today: today)
    guard let date, date.year >= Film.years.lowerBound else { throw Problem(.badInput, "“\(text)” is no date.", forms) }
    guard date <= today else { throw Problem(.badInput, "\(date) has not come yet.", forms) }
    return date
  }
}

extension DiscoverFilter {
  /// Reads `1970..1979`, `1990..`, `..1960`, `1979` and `1970s`.
  package mutating func setYears(_ text: String) throws(Problem) {
    var ends = text.trimmed.split(separator: "..", omittingEmptySubsequences: false).map(String.init)
    if text.hasSuffix("0s"), let decade = text.dropLast().digits, Film.years.contains(decade) {
      ends = [String(decade), String(decade + 9)]
    }
    let years = ends.map { $0.digits.flatMap { Film.years.contains($0) ? $0 : nil } }
    guard ends.count <= 2, years.contains(where: { $0 != nil }),
      zip(ends, years).allSatisfy({ $0.isEmpty || $1 != nil }),
      (years[0] ?? 0) <= (years[years.count - 1] ?? .max)
    else {
      throw Problem(.badInput, "“\(text)” is no span of years.", "Give one as in 1970..1979, 1990.., ..1960 or 1979.")
    }
    firstYear = years[0]
    lastYear = years[years.count - 1]
  }

  package var summary: String {
    let years =
      firstYear == lastYear
      ? firstYear.map(String.init) : "\(firstYear.map(String.init) ?? "")..\(lastYear.map(String.init) ?? "")"
    return [genre?.name, years, region].compactMap { $0 }.joined(separator: ", ").nonEmpty ?? "any film"
  }
}
