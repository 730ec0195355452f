import MovieSwiftCore
import Platform

/// The files that Letterboxd's importer takes, and what they can't hold.
package struct LetterboxdExport {
  package struct File {
    package var name: String = ""
    package var bytes: [UInt8]
    package var rows: Int = 0
  }

  /// The CSV lines for all the films, and counts of what they leave out, gathered in one pass.
  private struct Lines {
    var diary: [(date: Int, line: [UInt8])] = []
    var watched: [[UInt8]] = []
    var identifyingLines: [MovieID: [UInt8]] = [:]
    var undatedViewings: Int = 0
    var sameDayViewings: Int = 0
    var notes: Int = 0
    var requotedTexts: Int = 0
    var likes: Int = 0
    var filmsWithoutIDs: Int = 0

    mutating func add(_ film: ExportedFilm) {
      let cells = film.identifyingCells
      identifyingLines[film.row.id] = Self.line(cells)
      let dated = film.viewings.filter { $0.date?.day != nil }
      diary += dated.map { ($0.date?.packed ?? 0, Self.line(cells + $0.cells)) }
      if film.row.isSeen || film.row.rating != nil {
        watched.append(Self.line(cells + [film.row.rating?.description ?? ""]))
      }
      undatedViewings += film.viewings.count - dated.count
      sameDayViewings += dated.count - Set(dated.map(\.date)).count
      if film.summary.note != nil { notes += 1 }
      requotedTexts += (cells + dated.flatMap(\.cells)).count { $0.utf8.contains(UInt8(ascii: "\"")) }
      if film.row.isLiked { likes += 1 }
      if film.row.id.tmdbID == nil, film.summary.imdbID == nil { filmsWithoutIDs += 1 }
    }

    private static func line(_ cells: [String]) -> [UInt8] { Spreadsheet.line(cells.map(LetterboxdExport.cell)) }
  }

  /// Letterboxd takes at most 1 MB in a file.
  static let sizeLimit: Int = 990_000
  private static let identity: [String] = OwnFormat.filmColumns

  package private(set) var files: [File] = []
  package private(set) var losses: [String] = []

  package init(_ collection: ExportedCollection) throws {
    var lines = Lines()
    try collection.forEachFilm { lines.add($0) }
    if collection.isWhole {
      let columns = ["Rating", "WatchedDate", "Rewatch", "Tags", "Review"]
      add("diary", Self.identity + columns, lines.diary.sorted(on: \.date).map(\.line))
      add("watched", Self.identity + ["Rating"], lines.watched)
      noteLoss(lines.undatedViewings, "viewing", "without a full date (the films are still marked watched)")
      noteLoss(lines.sameDayViewings, "viewing", "on the same day as another of the film, which Letterboxd merges")
      noteLoss(lines.notes, "note", "on films")
      noteLoss(lines.likes, "like", "(list-liked.csv has the films, to import as a list)")
      noteLoss(collection.people.count, "followed person", plural: "followed people")
      noteLoss(collection.filters.count, "saved filter")
    }
    for (list, stem) in zip(collection.lists, Self.stems(of: collection.lists.map(\.info))) {
      if collection.isWhole, list.info.id == .builtIn(.seen) { continue }
      if list.info.id == .builtIn(.liked), list.contents.entries.isEmpty { continue }
      add(stem, Self.identity, list.contents.entries.compactMap { lines.identifyingLines[$0.movie] })
    }
    let lists = collection.lists
    noteLoss(lists.flatMap(\.contents.entries).count { $0.note != nil }, "note", "on places in lists")
    let described = lists.count { $0.info.description != nil || $0.contents.cover != nil }
    noteLoss(described, "list's description or cover", plural: "lists' descriptions or covers")
    let smart = lists.count { $0.info.query != nil }
    noteLoss(smart, "smart list's query", plural: "smart lists' queries", "(the present films are written)")
    noteLoss(
      lines.requotedTexts, "text's straight quotes", plural: "texts' straight quotes",
      "(they are written as curly ones)")
    noteLoss(lines.filmsWithoutIDs, "local film's id", plural: "local films' ids", "(Letterboxd will guess by title)")
  }

  /// Letterboxd says that it reads `\"` as a quote inside a field, yet its own export doubles quotes. A cell with no
  /// straight quote and no backslash at its end reads the same by either rule.
  static func cell(_ text: String) -> String {
    var cell = text.utf8.contains(UInt8(ascii: "\"")) ? withCurlyQuotes(text) : text
    // An apostrophe would show in the review at Letterboxd. A space does not, and stops a formula as well.
    if Spreadsheet.guarded(cell) != cell, Spreadsheet.isFormula(cell[...]) { cell = " " + cell.trimmed }
    return cell.utf8.last == UInt8(ascii: "\\") ? cell + " " : cell
  }

  private static func withCurlyQuotes(_ text: String) -> String {
    var result = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      let opens = result.last.map { $0.properties.isWhitespace || "([{".unicodeScalars.contains($0) } ?? true
      result.append(scalar != "\"" ? scalar : opens ? "“" : "”")
    }
    return String(result)
  }

  /// The names of the lists' files, in order.
  private static func stems(of lists: [ListInfo]) -> [String] {
    let custom = lists.filter { if case .custom = $0.id { true } else { false } }
    let slugs = Dictionary(uniqueKeysWithValues: zip(custom.map(\.id), OwnFormat.slugs(ofLists: custom.map(\.name))))
    return lists.map { list in
      list.id == .builtIn(.wishlist) ? "watchlist" : OwnFormat.listFilePrefix + (slugs[list.id] ?? list.name)
    }
  }

  /// Adds a file, split at the size limit with the header repeated in each part.
  private mutating func add(_ stem: String, _ header: [String], _ lines: [[UInt8]]) {
    let empty = File(bytes: Spreadsheet.line(header))
    var parts: [File] = []
    var part = empty
    for line in lines {
      if part.rows > 0, part.bytes.count + line.count > Self.sizeLimit {
        parts.append(part)
        part = empty
      }
      part.bytes += line
      part.rows += 1
    }
    parts.append(part)
    for index in parts.indices { parts[index].name = stem + (parts.count == 1 ? "" : ".part\(index + 1)") + ".csv" }
    files += parts
  }

  private mutating func noteLoss(_ count: Int, _ noun: String, plural: String? = nil, _ rest: String = "") {
    if count > 0 { losses.append((count.counted(noun, plural: plural) + " " + rest).trimmed) }
  }
}
