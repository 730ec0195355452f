import Platform

/// The term at the end of a query that is still being typed.
struct UnfinishedTerm: Equatable {
  private enum Quoting {
    /// The user has opened a quote.
    case always
    /// A shell argument that starts with its field is one term, spaces and all.
    case forSyntax
    case forSpacesToo
  }

  /// All that stands before its value, or before the term where it has no field yet.
  let before: String
  let field: QueryField?
  let value: String
  private let quoting: Quoting

  /// Returns nil if the text ends inside a quoted phrase that is not a field's value.
  init?(_ typed: String, isWhole: Bool) {
    let isInQuote = !typed.count(where: { $0 == "\"" }).isMultiple(of: 2)
    let openQuote = isInQuote ? typed.lastIndex(of: "\"") : nil
    let unquoted = typed[..<(openQuote ?? typed.endIndex)]
    let isOneTerm = !isWhole && Self.field(starting: unquoted) != nil
    let words = unquoted.split(omittingEmptySubsequences: false, whereSeparator: \.isWhitespace)
    let term = (isOneTerm ? unquoted : words.last ?? unquoted).drop { "(-".contains($0) }
    field = Self.field(starting: term)
    let bareValue = term.dropFirst(field.map { $0.rawValue.count + 1 } ?? 0)
    if isInQuote, field == nil || !bareValue.isEmpty { return nil }
    before = String(typed[..<bareValue.startIndex])
    value = String(typed[bareValue.startIndex...].dropFirst(isInQuote ? 1 : 0))
    quoting = isInQuote ? .always : isOneTerm ? .forSyntax : .forSpacesToo
  }

  /// Returns the query with the term completed. The value is quoted if it would otherwise be misread.
  func finished(with value: String) -> String {
    let hasSyntax = value.contains { "\"“”():".contains($0) } || value.lowercased() == "none"
    let needsQuotes =
      switch quoting {
      case .always: true
      case .forSyntax: hasSyntax
      case .forSpacesToo: hasSyntax || value.contains(where: \.isWhitespace)
      }
    return before + (needsQuotes ? QueryLexer.quoted(value) : value)
  }

  private static func field(starting text: Substring) -> QueryField? {
    text.firstIndex(of: ":").flatMap { colon in QueryField(rawValue: text[..<colon].lowercased()) }
  }
}
