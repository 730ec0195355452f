import Platform

/// A film's length, as people type it.
package enum Length {
  /// Reads `90`, `90m`, `90 min`, `2h`, `1.5h`, `1h30`, `1h 30m` or `1:30`.
  package static func minutes(in text: String) -> Int? {
    // Spaces are dropped below, which would turn "1 30" into 130.
    let words = text.split(whereSeparator: \.isWhitespace)
    let hasBareGap = zip(words, words.dropFirst()).contains { $0.last?.isNumber == true && $1.first?.isNumber == true }
    guard !hasBareGap else { return nil }
    var rest = text.lowercased().filter { !$0.isWhitespace }[...]
    if let unit = ["minutes", "mins", "min", "m"].first(where: { rest.hasSuffix($0) }) {
      rest = rest.dropLast(unit.count)
    }
    guard let mark = ["hours", "hour", "hrs", "hr", "h", ":"].lazy.compactMap({ rest.firstRange(of: $0) }).first else {
      return rest.digits
    }
    let (hours, minutes) = (String(rest[..<mark.lowerBound]), rest[mark.upperBound...])
    if minutes.isEmpty { return Double(decimal: hours).flatMap { $0 < 100_000 ? Int(($0 * 60).rounded()) : nil } }
    guard let whole = hours.digits, whole < 100_000, let part = minutes.digits, part < 60 else { return nil }
    return whole * 60 + part
  }
}
