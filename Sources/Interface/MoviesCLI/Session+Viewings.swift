import MovieSwiftCore
import MoviesCollection
import Platform
import TerminalKit

/// From what was typed to viewings.
extension Session {
  /// An id, `last` for the viewing logged last, or `-` for those on standard input.
  func viewings(_ typed: String) throws -> [DiaryEntry] {
    let services = try services
    switch typed.lowercased() {
    case "last":
      guard let id = try services.library.lastViewingID() else {
        throw Problem(.notFound, "Your diary is empty.", "Log a viewing with `movies watch FILM`.")
      }
      return [try services.finder.diaryEntry(String(id))]
    case "-":
      return try zip(1..., inputLines()).filter { $1.nonBlank != nil }.map(viewing).uniqued(by: \.viewing.id)
    default:
      return [try services.finder.diaryEntry(typed)]
    }
  }

  /// As they are now, after a wait for the user or for TMDB.
  func reread(_ entries: [DiaryEntry]) throws -> [DiaryEntry] {
    let finder = try services.finder
    return try entries.map { try finder.diaryEntry(String($0.viewing.id)) }
  }

  private func viewing(inLine number: Int, _ text: Substring) throws -> DiaryEntry {
    let advice = "Nothing was changed. Pipe in the lines of `movies diary`, or ids alone."
    guard let line = DiaryLine(String(text)) else {
      throw Problem(.badInput, "Line \(number) of the input names no viewing.", advice)
    }
    let entry = try services.finder.diaryEntry(String(line.id))
    if let film = line.film, try library.currentID(for: film) != entry.film.id {
      throw Problem(
        .badInput, "Line \(number) of the input is about \(film), but entry \(line.id) is of \(entry.film.film.label).",
        advice)
    }
    return entry
  }
}
