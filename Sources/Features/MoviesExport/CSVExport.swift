import MovieSwiftCore
import Platform

/// The collection for a spreadsheet. A film has a row for each viewing, or one if it has none.
package enum CSVExport {
  /// Where a film stands: a list's index in the export, and the entry's in that list.
  private struct ListPosition {
    let list: Int
    let entry: Int
  }

  /// Letterboxd's import columns come first, then those for what Letterboxd lacks.
  static let header: [String] =
    OwnFormat.filmColumns + [
      "Rating", "WatchedDate", "Rewatch", "Tags", "Review",
      "DiaryEntry", "FilmRating", "FilmNote", "Seen", "Liked", "Wishlist", "Lists", "LocalID", "ListPlaces", "Copies",
      "OwnFilm", "With", "Spoiler", "Private",
    ]
  private static let pieceSize: Int = 1 << 16

  /// Writes the export, and returns the number of films.
  package static func write(_ collection: ExportedCollection, to sink: ByteSink) throws -> Int {
    var places: [MovieID: [ListPosition]] = [:]
    for (index, list) in collection.lists.enumerated() where list.info.query == nil {
      for (position, entry) in list.contents.entries.enumerated() {
        places[entry.movie, default: []].append(ListPosition(list: index, entry: position))
      }
    }
    var bytes = Spreadsheet.line(header)
    let count = try collection.forEachFilm { film in
      let places = places[film.row.id, default: []].map { place in
        let list = collection.lists[place.list]
        let entry = list.contents.entries[place.entry]
        return JSON.object([
          "list": list.info.name, "position": place.entry + 1, "added": entry.added, "note": entry.note,
        ])
      }
      for row in rows(of: film, places: .array(places)) { bytes += Spreadsheet.line(row.map(Spreadsheet.guarded)) }
      guard bytes.count >= pieceSize else { return }
      try sink(bytes)
      bytes.removeAll(keepingCapacity: true)
    }
    try sink(bytes)
    return count
  }

  private static func rows(of film: ExportedFilm, places: JSON) -> [[String]] {
    let row = film.row
    let rating = row.rating?.description ?? ""
    let customLists = film.summary.lists.filter { BuiltInList(rawValue: $0) == nil }
    let rest = [
      rating, film.summary.note ?? "", String(row.isSeen), String(row.isLiked), String(row.isWished),
      customLists.joined(separator: "\n"), row.id.tmdbID == nil ? row.id.description : "", places.text,
      film.copies.nonEmpty?.json.text ?? "", film.isUsersOwn ? "true" : "",
    ]
    guard !film.viewings.isEmpty else {
      return [film.identifyingCells + [rating, "", "", "", "", "false"] + rest + ["", "", ""]]
    }
    return film.viewings.map { viewing in
      let marks = [viewing.isSpoiler, viewing.isPrivate].map { $0 ? "true" : "" }
      return film.identifyingCells + viewing.cells + ["true"] + rest + [viewing.company.joined(separator: ", ")] + marks
    }
  }
}
