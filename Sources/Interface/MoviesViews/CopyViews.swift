import MovieSwiftCore
import Platform
import TerminalKit

extension ShelvedCopy {
  /// "file 2160p HDR".
  package var kind: String {
    [copy.details.format, resolution, files?.streams?.isHDR == true ? "HDR" : nil].compactMap { $0 }.joined(
      separator: " ")
  }

  package var loanWords: String? { copy.details.loan?.words }

  /// All that tells it from another copy, in one line.
  package var words: String {
    [kind.nonEmpty ?? "a copy", copy.details.edition, copy.details.place, loanWords].compactMap { $0 }.joined(
      separator: " · ")
  }

  package var wordsWithFile: String { words + (fileName.map { " · " + $0 } ?? "") }

  fileprivate var fileName: String? { files?.parts.first.map { Files.name(of: $0.path) } }

  /// What only a file has, as in "1h 57m · audio en, fr · subtitles de".
  var streamWords: String? {
    guard let streams = files?.streams else { return nil }
    let minutes = Int(streams.lengths.reduce(0, +).clamped(to: 0...1e9) / 60)
    let languages = { (name: String, codes: [String]) in codes.nonEmpty.map { name + " " + $0.joined(separator: ", ") }
    }
    let facts = [
      minutes > 0 ? minutes.runningTime : nil, languages("audio", streams.audio),
      languages("subtitles", streams.subtitles),
    ]
    return facts.compactMap { $0 }.nonEmpty?.joined(separator: " · ")
  }
}

/// It asks the disk whether each file is there.
package func copyTable(_ copies: [(film: FilmRow, copy: ShelvedCopy)], today: CalendarDate) -> Table {
  let columns: [Table.Column] = [
    .init("Id", right: true), .init("Title", shrinksTo: 20), .init("Year", priority: 4), .init("Format", shrinksTo: 10),
    .init("Edition", shrinksTo: 10, priority: 1), .init("Place", shrinksTo: 10, priority: 3),
    .init("Now", shrinksTo: 14), .init("You", priority: 2), .init("File", shrinksTo: 20, priority: 1),
  ]
  let rows = copies.map { film, shelved -> [Line] in
    let details = shelved.copy.details
    let isOverdue = details.loan?.due.map { $0 < today } == true
    let whereabouts =
      shelved.loanWords.map { isOverdue ? Line("overdue: " + $0, .warning) : Line($0) }
      ?? Line(shelved.files?.isAvailable == false ? "away" : "", .dim)
    var unowned = film
    unowned.isOwned = false
    return [
      Line(String(shelved.copy.id), .dim), Line(film.title, .bold), Line(film.year?.description ?? ""),
      Line(shelved.kind),
      Line(details.edition ?? "", .italic), Line(details.place ?? ""), whereabouts, unowned.marks,
      Line(shelved.fileName ?? "", .dim),
    ]
  }
  return Table(columns, rows: rows)
}
