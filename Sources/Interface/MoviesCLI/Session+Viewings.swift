import MovieSwiftCore
import MoviesCollection
import MoviesViews
import Platform
import TerminalKit

/// From what was typed to viewings.
extension Session {
  /// The viewings to change: an id, a film, `last` for the viewing logged last, or `-` for those on standard input.
  func viewings(_ typed: String) async throws -> [DiaryEntry] {
    if let entries = try viewings(byKeyword: typed) { return entries }
    guard typed.digits == nil else { return [try viewing(numbered: typed)] }
    let entries = try await viewings(ofFilm: typed)
    guard entries.count > 1 else { return entries }
    return [try choose(among: entries, because: "Your diary has \(entries[0].film.film.label) \(entries.count) times.")]
  }

  /// The viewing to read, followed by the film's older ones if a film was named. It is never empty.
  func viewingsToRead(_ typed: String) async throws -> [DiaryEntry] {
    if let entries = try viewings(byKeyword: typed) {
      guard entries.count == 1 else {
        throw Problem(
          .badInput, "This takes one viewing, and standard input has \(entries.count).",
          "Give it one line, as with `head -1`.")
      }
      return entries
    }
    guard typed.digits != nil else { return try await viewings(ofFilm: typed) }
    if try entry(withID: typed) == nil, let entries = try viewings(ofFilmsTitled: typed).nonEmpty {
      if entries.allSatisfy({ $0.film.id == entries[0].film.id }) { return entries }
    }
    return [try viewing(numbered: typed)]
  }

  private func viewings(byKeyword typed: String) throws -> [DiaryEntry]? {
    switch typed.lowercased() {
    case "last":
      guard let id = try library.lastViewingID() else {
        throw Problem(.notFound, "Your diary is empty.", startingAdvice(or: "log a film with `movies watch FILM`"))
      }
      return [try services.finder.diaryEntry(String(id))]
    case "-":
      return try zip(1..., inputLines()).filter { $1.nonBlank != nil }.map(viewing).uniqued(by: \.viewing.id)
    default: return nil
    }
  }

  /// A number may also be a title, such as 1917, and a terminal then asks. In a script it is always an id, so that
  /// removing an entry twice can't remove a viewing of the film.
  private func viewing(numbered typed: String) throws -> DiaryEntry {
    let numbered = try entry(withID: typed)
    let titled = try viewings(ofFilmsTitled: typed).filter { $0 != numbered }
    guard let film = titled.first?.film.film else { return try services.finder.diaryEntry(typed) }
    if console.isInteractive {
      let cause = numbered == nil ? "Your diary has no entry \(typed), but has the film." : "\(typed) is also a film."
      return try choose(among: (numbered.map { [$0] } ?? []) + titled, because: cause)
    }
    let advice = "For the film, name it as “\(film.label)” or \(film.id)."
    guard let numbered else { throw Problem(.notFound, "Your diary has no entry \(typed).", advice) }
    console.remark("Taking \(typed) to mean that entry, of \(numbered.film.film.label). \(advice)", .warning)
    return numbered
  }

  private func entry(withID typed: String) throws -> DiaryEntry? {
    do { return try services.finder.diaryEntry(typed) } catch let problem as Problem where problem.kind == .notFound {
      return nil
    }
  }

  private func viewings(ofFilmsTitled title: String) throws -> [DiaryEntry] {
    try library.movies(titled: title).flatMap { movie in try viewings(of: movie.id) }
  }

  private func viewings(ofFilm typed: String) async throws -> [DiaryEntry] {
    let (name, resolver, library) = (try FilmName(typed), try services.resolver, try library)
    let isInDiary = { (id: MovieID) in try library.record(id)?.viewings.isEmpty == false }
    let movie = try await picking { try resolver.film(name, among: isInDiary, place: "in your diary") }
    guard let entries = try viewings(of: movie.id).nonEmpty else {
      throw Problem(.notFound, "\(movie.film.label) is not in your diary.", "Run `movies diary` to see what is.")
    }
    return entries
  }

  /// The newest comes first.
  private func viewings(of film: MovieID) throws -> [DiaryEntry] {
    let finder = try services.finder
    return try (library.record(film)?.viewings ?? []).reversed().map { try finder.diaryEntry(String($0.id)) }
  }

  private func choose(among entries: [DiaryEntry], because cause: String) throws -> DiaryEntry {
    let advice = "Give the viewing's id: \(entries.listedByID)."
    guard console.isInteractive else { throw Problem(.ambiguous, cause, advice) }
    let table = viewingChoices(entries, width: console.width)
    guard let index = console.pick(cause, from: table, count: entries.count) else {
      throw Problem(.ambiguous, "No viewing was chosen, so nothing was changed.", advice)
    }
    return entries[index]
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

extension [DiaryEntry] {
  /// The ids with their dates, as in "7 (2024-05-01) or 2 (no date)".
  var listedByID: String {
    map { entry in "\(entry.viewing.id) (\(entry.viewing.date?.description ?? "no date"))" }.listed(with: "or")
  }
}
