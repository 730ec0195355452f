import MovieSwiftCore
import Platform

/// A hand-made table's title cell, which may hold more than the title, as in "Heat, 1995 - ★★★★½" or "Heat [Blu-ray]".
struct TitleCell {
  private(set) var title: String
  private(set) var year: Int?
  private(set) var rating: Rating?
  private(set) var note: String?
  private(set) var format: String?
  private(set) var edition: String?

  /// Makes the cell of a table that keeps nothing but titles in it.
  init(plain text: String) { title = text }

  /// "Berlin, 1945" may be a whole title, so a year after a comma counts only beside a rating or with `endsInYear`.
  init(_ text: String, endsInYear: Bool = false, isOfCopy: Bool = false) {
    title = text
    if isOfCopy { takeDiscLabel() }
    guard endsInYear || Self.mayHoldRating(title) else { return }
    // Letterboxd's feed adds this remark to its titles.
    let line = FilmLine(title.replacing(" (contains spoilers)", with: ""), number: 0)
    if let (mark, top) = line.rating.flatMap(Rating.mark(inCell:)), let top {
      rating = Rating(nearest: mark, outOf: top)
    }
    guard !line.title.isEmpty, rating != nil || endsInYear && line.year != nil && line.note == nil else { return }
    (title, year, note) = (line.title, line.year ?? year, line.note)
    if isOfCopy { takeDiscLabel() }
  }

  static func mayHoldRating(_ text: String) -> Bool {
    text.unicodeScalars.contains { "★⭐".unicodeScalars.contains($0) } || text.hasSuffix(" - ½") || text.hasSuffix("/5")
      || text.hasSuffix("/10")
  }

  /// Whether the title ends in a year that is set off by a comma or a dash, once any rating is taken off.
  static func endsInYear(_ text: String) -> Bool {
    guard text.suffix(4).digits != nil || mayHoldRating(text) else { return false }
    return TitleCell(text, endsInYear: true).year != nil
  }

  private mutating func takeDiscLabel() {
    let label = DiscLabel(title)
    (title, year, format, edition) = (label.title, year ?? label.year, format ?? label.format, edition ?? label.edition)
  }
}
