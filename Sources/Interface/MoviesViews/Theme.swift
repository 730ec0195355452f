import MovieSwiftCore
import Platform
import TerminalKit

/// What each colour means, the same on every page. They are mid-tones, which read on light and dark terminals alike;
/// a terminal's own cyan and yellow are often too pale on white.
extension TextStyle {
  package static let accent: TextStyle = TextStyle(.indexed(32))
  package static let heading: TextStyle = TextStyle(accent.color, bold: true)
  package static let stars: TextStyle = TextStyle(.indexed(172))
  package static let seen: TextStyle = TextStyle(.indexed(35))
  package static let wanted: TextStyle = TextStyle(.indexed(98))
  package static let liked: TextStyle = TextStyle(.indexed(167))
  package static let warning: TextStyle = stars
  package static let failure: TextStyle = TextStyle(liked.color, bold: true)
}

extension Rating {
  package var line: Line { Line(symbols, .stars) }
}

extension Int {
  /// This number of bytes in words, such as "1.2 MB".
  package var fileSize: String {
    self < 100_000 ? "\((self + 999) / 1000) kB" : "\((Double(self) / 1e6).oneDecimal) MB"
  }
}

extension FilmRow {
  /// The user's marks on the film (seen, wanted, liked, owned and the rating), as symbols that need no colour.
  package var marks: Line {
    [
      isSeen ? Line("✓", .seen) : "", isWished ? Line("+", .wanted) : "", isLiked ? Line("♥", .liked) : "",
      isOwned ? Line("◉", .accent) : "", rating?.line ?? "",
    ].joined(by: " ")
  }
}

extension [FilmRow] {
  /// Explains the marks that are in use.
  var legend: [Line] {
    legendLines([
      "✓ seen": contains(where: \.isSeen), "+ on your wishlist": contains(where: \.isWished),
      "♥ liked": contains(where: \.isLiked), "◉ owned": contains(where: \.isOwned),
    ])
  }
}

/// Returns one line with the meanings that are in use, or no line if none is.
func legendLines(_ meanings: KeyValuePairs<String, Bool>) -> [Line] {
  let inUse = meanings.filter(\.value).map(\.key)
  return inUse.isEmpty ? [] : [Line(inUse.joined(separator: "  "), .dim)]
}

extension ListProgress {
  package var words: String { count == 0 ? "no films" : "\(seen.grouped) of \(count.grouped) seen" }
}

/// Draws the closing line of a command, with a tick if something changed.
package func outcomeLines(_ text: String, isChanged: Bool = true, width: Int) -> [Line] {
  Layout.hanging(isChanged ? Line("✓ ", .seen) : Line("· ", .dim), text, to: width)
}

/// Draws a bar filled to `share`, which runs from 0 to 1.
package func meter(_ share: Double, width: Int, _ style: TextStyle = .accent) -> Line {
  let filled = Int((share.clamped(to: 0...1) * Double(width)).rounded())
  return Line(String(repeating: "━", count: filled), style) + Line(String(repeating: "─", count: width - filled), .dim)
}

/// Draws hints such as "w want  s seen", with the keys highlighted.
package func keyHints(_ hints: [(key: String, meaning: String)]) -> Line {
  hints.map { hint in Line(hint.key, .accent) + Line(" " + hint.meaning, .dim) }.joined(by: "  ")
}
