import MovieSwiftCore
import Platform

/// Reads films that are given as fields. They become one table, so that the scale of ratings and the order of dates
/// are settled from all of them, and `--column` can name a field.
struct FieldTable {
  private let table: any Reader
  private let warnings: [String]

  /// `file` gives the table its name. Fails if there is no film.
  init?(_ given: [FilmFields], as file: InputFile, options: ImportOptions) throws {
    var films = given.flatMap(Self.rows)
    guard !films.isEmpty else { return nil }
    guard films.count <= ImportLimits.rows else { throw Problem.tooManyRows(file.name) }
    let hasSiteRatings = Self.hasSiteRatings(films)
    let hasReleaseDates = Self.hasReleaseDates(films)
    let statusInName: FilmLine.Status? = file.namedList == .seen ? .seen : file.namedList == .wishlist ? .wanted : nil
    var siteRatings: [String?] = []
    for index in films.indices {
      siteRatings.append(hasSiteRatings ? films[index].cells.removeValue(forKey: .rating) : nil)
      films[index].settle(dateIsRelease: hasReleaseDates, usualStatus: options.list == nil ? statusInName : nil)
    }
    warnings =
      hasReleaseDates ? ["The dates in \(file.name) look like days of release, and were not read as viewings."] : []

    var columns: [(title: String, cells: [String?])] = FilmFields.Slot.allCases.map { slot in
      (slot.rawValue, films.map { $0.cells[slot] })
    }
    columns = (columns + [("Site rating", siteRatings)]).filter { $0.cells.contains { $0 != nil } }
    let names = films.flatMap { $0.others.map(\.name) }.uniqued().filter { Folding.key($0) != "description" }
    guard names.count <= ImportLimits.columns else {
      throw Problem.pastLimit(file.name, ImportLimits.columns.counted("field"))
    }
    guard names.count * films.count <= ImportLimits.cells else { throw Problem.tooManyCells(file.name) }
    columns += names.map { name in (name, films.map { film in film.others.first { $0.name == name }?.text }) }

    let rows = films.indices.map { index in
      CSVReader.Record(line: films[index].line, fields: columns.map { $0.cells[index] ?? "" })
    }
    var records = InputFile(records: [CSVReader.Record(line: 0, fields: columns.map(\.title))] + rows, of: file)
    records.isNameApplied = statusInName != nil
    guard let table = try TableReader(Input(records, in: nil, options: options)) else { return nil }
    self.table = table
  }

  func read(into reading: inout Reading) throws {
    reading.warnings += warnings
    try table.read(into: &reading)
  }

  /// Makes a row for each viewing that is listed under the film. The film's own rating and note go with the last.
  private static func rows(of film: FilmFields) -> [FilmFields] {
    guard !film.viewings.isEmpty else { return [film] }
    return film.viewings.enumerated().map { index, viewing in
      var row = film
      row.status = .seen
      if index < film.viewings.count - 1 {
        for slot in [FilmFields.Slot.rating, .ownRating, .note, .tags] { row.cells[slot] = nil }
      }
      row.cells[.watched] = viewing.cells[.watched] ?? viewing.cells[.date]
      row.cells[.ownRating] =
        viewing.cells[.ownRating] ?? viewing.cells[.rating] ?? row.cells[.ownRating] ?? row.cells[.rating]
      row.cells[.note] = viewing.cells[.note].adding(paragraph: row.cells[.note])
      row.cells[.tags] = viewing.cells[.tags] ?? row.cells[.tags]
      row.cells[.rating] = nil
      return row
    }
  }

  /// Whether the plain ratings are not the user's: a film has the user's own beside one, they are certificates such
  /// as PG, or they are in tenths and a film that was not seen has one.
  private static func hasSiteRatings(_ films: [FilmFields]) -> Bool {
    let rated = films.filter { $0.has(.rating) }
    let records = rated.map { CSVReader.Record(line: $0.line, fields: [$0.cells[.rating] ?? ""]) }
    let profile = ColumnProfile(ofColumn: 0, in: records)
    return rated.contains { $0.has(.ownRating) }
      || profile.isMostly { ["g", "pg", "pg13", "r", "nc17", "nr", "notrated"].contains(Folding.key($0)) }
      || profile.isInTenths && rated.contains { $0.status == .wanted || $0.isUnticked }
  }

  /// Whether the plain dates are days of release: they fall in their films' years, and reach back too far for a diary.
  private static func hasReleaseDates(_ films: [FilmFields]) -> Bool {
    let dated = films.compactMap { film -> (year: Int, ofFilm: Int?)? in
      guard let text = film.cells[.date], let year = text.digits ?? ColumnProfile.day(in: text)?.year else {
        return nil
      }
      return (year, film.cells[.year]?.digits)
    }
    let fitting = dated.filter { $0.year == $0.ofFilm ?? $0.year }.map(\.year)
    guard let first = fitting.min(), let last = fitting.max(), fitting.count * 10 >= dated.count * 9 else {
      return false
    }
    return first < 2000 || last - first > 5 && dated.allSatisfy { $0.ofFilm != nil }
  }
}

extension FilmFields {
  /// Leaves one rating and a status that a table understands, and moves a date of release to its own slot.
  fileprivate mutating func settle(dateIsRelease: Bool, usualStatus: FilmLine.Status?) {
    if let own = cells.removeValue(forKey: .ownRating) { cells[.rating] = own }
    if cells[.rating].flatMap(Rating.mark(inCell:))?.mark == 0 { cells[.rating] = nil }
    if dateIsRelease || cells[.date] == cells[.released] { fill(.released, cells.removeValue(forKey: .date)) }
    let said = status ?? (has(.watched, .rating) ? .seen : isUnticked ? .wanted : nil)
    // A word such as "watching" is left for the table to judge. One such as "draft" is about the note.
    let word = cells[.status].flatMap { ["draft", "published", "publish"].contains($0.lowercased()) ? nil : $0 }
    cells[.status] = said?.rawValue ?? word ?? usualStatus?.rawValue
  }
}
