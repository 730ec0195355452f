/// Builds FTS5 queries. Folded text has no quotes or operators in it, so what a user typed stays text.
enum FullText {
  /// Splits typed text at spaces and folds each piece: "spider-man 2" gives "spider man" and "2".
  static func terms(_ text: String) -> [String] {
    text.split(whereSeparator: \.isWhitespace).compactMap { Folding.spaced(String($0)).nonEmpty }
  }

  static func prefixPhrase(_ folded: String) -> String { "\"\(folded)\"*" }
}
