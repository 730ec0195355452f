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
    var identifyingCells: [MovieID: [String]] = [:]
    var undatedViewings: Int = 0
    var partialDates: Int = 0
    var sameDayViewings: Int = 0
    var privateNotes: Int = 0
    var notesOnUnseenFilms: Int = 0
    var requotedTexts: Int = 0
    var likes: Int = 0
    var spoilers: Int = 0
    var filmsWithoutIDs: Int = 0

    /// `note` is as much of the film's note as may go.
    mutating func add(_ film: ExportedFilm, note: String?) {
      let cells = film.identifyingCells
      identifyingCells[film.row.id] = cells
      let dated = film.viewings.filter { $0.date?.day != nil }
      for viewing in film.viewings {
        if viewing.date?.day != nil {
          diary.append((viewing.date?.packed ?? 0, line(cells + viewing.letterboxdCells)))
        } else if viewing.note != nil {
          // Letterboxd takes a review with no date as an undated one, which can have no tags.
          let undated = Viewing(
            id: viewing.id, date: nil, rating: viewing.rating, isRewatch: viewing.isRewatch, note: viewing.note)
          diary.append((0, line(cells + undated.letterboxdCells)))
          if undated != viewing { partialDates += 1 }
        } else {
          undatedViewings += 1
        }
      }
      // A review marks its film watched, so the note on an unseen film can't go as one.
      let isWatched = film.row.isSeen || film.row.rating != nil
      if isWatched {
        watched.append(line(cells + [film.row.rating?.description ?? "", note.map(LetterboxdHTML.convert) ?? ""]))
      }
      if note != nil, !isWatched { notesOnUnseenFilms += 1 }
      if note != film.summary.note { privateNotes += 1 }
      sameDayViewings += dated.count - Set(dated.map(\.date)).count
      spoilers += film.viewings.count { $0.isSpoiler && $0.note != nil }
      if film.row.isLiked { likes += 1 }
      if film.row.id.tmdbID == nil, film.summary.imdbID == nil { filmsWithoutIDs += 1 }
    }

    mutating func line(_ cells: [String]) -> [UInt8] {
      requotedTexts += cells.count { $0.utf8.contains(UInt8(ascii: "\"")) }
      return Spreadsheet.line(cells.map(LetterboxdExport.cell))
    }
  }

  /// Letterboxd takes at most 1 MB in a file.
  static let sizeLimit: Int = 990_000
  private static let identity: [String] = OwnFormat.filmColumns

  package private(set) var files: [File] = []
  package private(set) var losses: [String] = []
  /// The number of private notes on films that were held back.
  package private(set) var privateNotes: Int = 0

  /// With `includesNotes`, the private notes on films go too, as undated reviews.
  package init(_ collection: ExportedCollection, includesNotes: Bool = false) throws {
    var lines = Lines()
    try collection.forEachFilm(findsOwnFilms: false) { film in
      lines.add(film, note: includesNotes ? film.summary.note : try collection.publishedPart(ofNoteOn: film))
    }
    if collection.isWhole {
      let columns = ["Rating", "WatchedDate", "Rewatch", "Tags", "Review"]
      add("diary", Self.identity + columns, lines.diary.sorted(on: \.date).map(\.line))
      add("watched", Self.identity + ["Rating", "Review"], lines.watched)
      privateNotes = lines.privateNotes
      noteLoss(lines.undatedViewings, "viewing", "with no full date and no review (the films are still marked watched)")
      noteLoss(
        lines.partialDates, "undated review's year or tags", plural: "undated reviews' years or tags",
        "(the reviews are written)")
      noteLoss(lines.sameDayViewings, "viewing", "on the same day as another of the film, which Letterboxd merges")
      noteLoss(lines.notesOnUnseenFilms, "note", "on films that you have not seen")
      noteLoss(lines.spoilers, "review's spoiler mark", plural: "reviews' spoiler marks", "(mark them again there)")
      noteLoss(lines.likes, "like", "(list-liked.csv has the films, to import as a list)")
      noteLoss(collection.people.count, "followed person", plural: "followed people")
      noteLoss(collection.filters.count, "saved filter")
    }
    for (list, stem) in zip(collection.lists, Self.stems(of: collection.lists.map(\.info))) {
      if collection.isWhole, list.info.id == .builtIn(.seen) { continue }
      if list.info.id == .builtIn(.liked), list.contents.entries.isEmpty { continue }
      let hasNotes = Self.takesNotes(list.info) && list.contents.entries.contains { $0.note != nil }
      let rows = list.contents.entries.compactMap { entry in
        lines.identifyingCells[entry.movie].map { cells in
          lines.line(cells + (hasNotes ? [entry.note.map(LetterboxdHTML.convert) ?? ""] : []))
        }
      }
      add(stem, Self.identity + (hasNotes ? ["Review"] : []), rows)
    }
    let lists = collection.lists
    let unwritten = lists.filter { !Self.takesNotes($0.info) }.flatMap(\.contents.entries).count { $0.note != nil }
    noteLoss(unwritten, "blurb", "on the wishlist or the seen list")
    let described = lists.count { $0.info.description != nil || $0.contents.cover != nil }
    noteLoss(described, "list's description or cover", plural: "lists' descriptions or covers")
    let smart = lists.count { $0.info.query != nil }
    noteLoss(smart, "smart list's query", plural: "smart lists' queries", "(the present films are written)")
    noteLoss(
      lines.requotedTexts, "text's straight quotes", plural: "texts' straight quotes",
      "(they are written as curly ones)")
    noteLoss(
      lines.filmsWithoutIDs, "film's id", plural: "films' ids",
      "(they have none at TMDB, so Letterboxd will guess by title)")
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

  /// A watchlist has no notes at Letterboxd, and a note on the seen list would become a review there.
  private static func takesNotes(_ list: ListInfo) -> Bool {
    ![.builtIn(.wishlist), .builtIn(.seen)].contains(list.id)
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

extension Viewing {
  fileprivate var letterboxdCells: [String] {
    var viewing = self
    viewing.note = note.map(LetterboxdHTML.convert)
    return viewing.cells
  }
}
