import MovieSwiftCore
import Platform
import TerminalKit

extension UnconfirmedMatch {
  /// The warning that a film's page shows for this match.
  var sentence: String { "A match to check, for “\(rowLabel)”: \(doubt.words)." }

  /// The imported row's other facts, which help the user to remember the film.
  package var rowFacts: String {
    let facts = [
      clue.directors?.joined(separator: ", "), rating?.words, lastWatched.map { "watched \($0)" },
      source.map { "from \($0)" },
    ]
    return facts.compactMap { $0 }.joined(separator: " · ")
  }
}

/// Draws the imported row above the film that it was matched to.
package func reviewCard(_ match: UnconfirmedMatch, movie: Movie, width: Int) -> [Line] {
  func field(_ name: String, _ text: String?, _ style: TextStyle) -> [Line] {
    guard let text = text?.nonEmpty else { return [] }
    return Layout.hanging(Line(name, .dim).fitted(to: 11), text, to: width, style)
  }
  let facts = [
    movie.originalTitle == movie.title ? nil : movie.originalTitle, movie.directors.joined(separator: ", ").nonEmpty,
    movie.runtime?.runningTime, movie.votes?.counted("vote"), movie.id.description,
  ]
  let row = field("Your row", match.rowLabel, .bold) + field("", match.rowFacts, .plain)
  let film =
    field("Taken for", movie.film.label, .bold) + field("", facts.compactMap { $0 }.joined(separator: " · "), .plain)
  let story = Array(field("", movie.overview, .dim).prefix(4))
  return row + film + story + field("To check", match.doubt.words, .warning)
}

package func unconfirmedTable(_ matches: [UnconfirmedMatch]) -> Table {
  let columns: [Table.Column] = [
    .init("Your row", shrinksTo: 20), .init("Taken for", shrinksTo: 20), .init("To check", shrinksTo: 14, priority: 1),
    .init("Id", priority: 2),
  ]
  let rows = matches.map { match in
    [
      Line(match.rowLabel), Line(match.film.label, .bold), Line(match.doubt.words),
      Line(match.film.id.description, .dim),
    ]
  }
  return Table(columns, rows: rows)
}
