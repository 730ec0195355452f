import MovieSwiftCore
import Platform
import TerminalKit

extension ShelvedCopy {
  /// The copy's format and picture quality, such as "file 2160p HDR".
  package var kind: String {
    let hdr = files?.streams?.isHDR == true ? "HDR" : nil
    return [copy.details.format, resolution, hdr].compactMap { $0 }.joined(separator: " ")
  }

  package var loanWords: String? { copy.details.loan?.words }

  /// One line with everything that tells this copy from another.
  package var words: String {
    let facts = [kind.nonEmpty ?? "a copy", copy.details.edition, copy.details.place, loanWords]
    return facts.compactMap { $0 }.joined(separator: " · ")
  }

  package var wordsWithFile: String { words + (fileName.map { " · " + $0 } ?? "") }

  fileprivate var fileName: String? { files?.parts.first.map { Files.name(of: $0.path) } }

  /// A file's length and languages, such as "1h 57m · audio en, fr · subtitles de". It is nil for a disc.
  var streamWords: String? {
    guard let streams = files?.streams else { return nil }
    let minutes = Int(streams.lengths.reduce(0, +).clamped(to: 0...1e9) / 60)
    func languages(_ name: String, _ codes: [String]) -> String? {
      codes.isEmpty ? nil : name + " " + codes.joined(separator: ", ")
    }
    let facts = [
      minutes > 0 ? minutes.runningTime : nil, languages("audio", streams.audio),
      languages("subtitles", streams.subtitles),
    ]
    return facts.compactMap { $0 }.nonEmpty?.joined(separator: " · ")
  }
}

/// Returns a table of copies. Unlike other views it reads the disk, to see whether each file is there.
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
