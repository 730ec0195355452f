import Platform

/// The files that Letterboxd's importer takes, and what they can't hold.
package struct LetterboxdExport {
  /// Letterboxd takes 1 MB a file.
  static let sizeLimit: Int = 990_000

  package private(set) var files: [(name: String, text: String, rows: Int)] = []
  package private(set) var losses: [String] = []

  package init(_ collection: ExportedCollection) {
    let identity = ["tmdbID", "imdbID", "Title", "Year", "Directors"]
    let films = collection.films.keyed(by: \.row.id)
    if collection.isWhole {
      let viewings = collection.films.flatMap { film in (film.record?.viewings ?? []).map { (film: film, viewing: $0) }
      }
      let dated = viewings.filter { $0.viewing.date?.day != nil }.sorted(on: { $0.viewing.date?.packed ?? 0 })
      add(
        "diary", identity + ["Rating", "WatchedDate", "Rewatch", "Tags", "Review"],
        dated.map { $0.film.identifyingCells + $0.viewing.cells })
      let seen = collection.films.filter { $0.row.isSeen || $0.row.rating != nil }
      add("watched", identity + ["Rating"], seen.map { $0.identifyingCells + [$0.row.rating?.description ?? ""] })

      lose(viewings.count - dated.count, "viewing", "without a full date (the films are still marked watched)")
      lose(
        dated.count - dated.uniqued { "\($0.film.row.id) \($0.viewing.date?.packed ?? 0)" }.count, "viewing",
        "on the same day as another of the film, which Letterboxd merges")
      lose(collection.films.count { $0.record?.note != nil }, "note", "on films")
      lose(collection.films.count(where: \.row.isLiked), "like", "(list-liked.csv has the films, to import as a list)")
      lose(collection.state.fanClub.count, "followed person", plural: "followed people", "")
      lose(collection.state.filters.count, "saved filter", "")
    }
    for (list, contents) in collection.lists where !(collection.isWhole && list.id == .builtIn(.seen)) {
      guard list.id != .builtIn(.liked) || !contents.entries.isEmpty else { continue }
      let slug = String(Folding.words(list.name).joined(separator: "-").unicodeScalars.prefix(50))
      let name = list.id == .builtIn(.wishlist) ? "watchlist" : "list-" + (slug.nonEmpty ?? "unnamed")
      add(name, identity, contents.entries.compactMap { films[$0.movie]?.identifyingCells })
    }
    lose(collection.lists.flatMap(\.contents.entries).count { $0.note != nil }, "note", "on places in lists")
    lose(
      collection.lists.count { $0.info.description != nil || $0.contents.cover != nil }, "list's description or cover",
      plural: "lists' descriptions or covers", "")
    lose(
      collection.lists.count { $0.info.query != nil }, "smart list's query", plural: "smart lists' queries",
      "(the present films are written)")
    lose(
      collection.films.count { $0.row.id.tmdbID == nil && $0.movie.imdbID == nil }, "local film's id",
      plural: "local films' ids", "(Letterboxd will guess by title)")
  }

  /// Splits at the size limit, with the header again in each part.
  private mutating func add(_ name: String, _ header: [String], _ rows: [[String]]) {
    let top = Spreadsheet.line(header)
    var parts = [(text: top, rows: 0)]
    for row in rows {
      // An apostrophe would show in the review at Letterboxd. A space does not, and stops a formula as well.
      let line = Spreadsheet.line(row.map { Spreadsheet.isFormula($0[...]) ? " " + $0.trimmed : $0 })
      if parts[parts.count - 1].rows > 0, parts[parts.count - 1].text.utf8.count + line.utf8.count > Self.sizeLimit {
        parts.append((top, 0))
      }
      parts[parts.count - 1].text += line
      parts[parts.count - 1].rows += 1
    }
    var stem = name
    while files.contains(where: { $0.name == stem + ".csv" || $0.name == stem + ".part1.csv" }) { stem += "_" }
    files += parts.enumerated().map { (stem + (parts.count == 1 ? "" : ".part\($0 + 1)") + ".csv", $1.text, $1.rows) }
  }

  private mutating func lose(_ count: Int, _ noun: String, plural: String? = nil, _ rest: String) {
    if count > 0 { losses.append((count.counted(noun, plural: plural) + " " + rest).trimmed) }
  }
}
