import Platform

/// The films to export, from one moment of the library.
package struct ExportedCollection {
  let state: MoviesState
  package let films: [FilmProfile]
  /// With a smart list's present films as its entries.
  let lists: [(info: ListInfo, contents: ListContents)]
  let isWhole: Bool

  /// All of it, or only one list's films.
  package init(from finder: Finder, list: ListInfo?) throws {
    let library = finder.library
    (state, films, lists) = try library.database.read {
      let state = try library.loadState()
      let lists = try (list.map { [$0] } ?? library.lists()).map { info in
        var contents = state[info.id] ?? ListContents()
        if info.query != nil { contents.entries = try finder.films(on: info).map { ListEntry(movie: $0.id) } }
        return (info: info, contents: contents)
      }
      let rows = try list.map { try finder.films(on: $0) } ?? state.records.keys.sorted().compactMap(library.row)
      return (state, try library.profiles(of: rows).filter { $0.row.isCollected || $0.record?.note != nil }, lists)
    }
    isWhole = list == nil
  }

  /// Letterboxd's import columns, then those for what it lacks. A film has a row for each viewing, or one if it has none.
  package var csv: String {
    let header = [
      "tmdbID", "imdbID", "Title", "Year", "Directors", "Rating", "WatchedDate", "Rewatch", "Tags", "Review",
      "DiaryEntry", "FilmRating", "FilmNote",
      "Seen", "Liked", "Wishlist", "Lists", "LocalID", "ListPlaces",
    ]
    var places: [MovieID: [JSON]] = [:]
    for (list, contents) in lists where list.query == nil {
      for (index, entry) in contents.entries.enumerated() {
        places[entry.movie, default: []].append(
          .object(["list": list.name, "position": index + 1, "added": entry.added, "note": entry.note]))
      }
    }
    let rows = films.flatMap { film in
      let (row, viewings) = (film.row, film.record?.viewings ?? [])
      let rest = [
        row.rating?.description ?? "", film.record?.note ?? "", String(row.isSeen), String(row.isLiked),
        String(row.isWished),
        film.lists.filter { BuiltInList(named: $0) == nil }.joined(separator: "\n"),
        row.id.tmdbID == nil ? row.id.description : "", places[row.id, default: []].json.text,
      ]
      let middles =
        viewings.map { $0.cells + ["true"] }.nonEmpty ?? [[row.rating?.description ?? "", "", "", "", "", "false"]]
      return middles.map { (film.identifyingCells + $0 + rest).map(Spreadsheet.guarded) }
    }
    return ([header] + rows).map(Spreadsheet.line).joined()
  }

  /// One film or list a line.
  package var json: String {
    let films = films.map { $0.json.adding(["viewings": ($0.record?.viewings ?? []).map(\.json)]) }
    let lists = lists.map { info, contents in
      let entries = contents.entries.map { JSON.object(["id": $0.movie, "added": $0.added, "note": $0.note]) }
      return JSON.object([
        "name": info.name, "description": info.description, "query": isWhole ? info.query : nil,
        "cover": contents.cover, "entries": entries,
      ])
    }
    let people = state.fanClub.values.sorted(on: \.id).map(\.json)
    let filters = state.filters.values.sorted(on: \.name).map { filter in
      JSON.object([
        "name": filter.name, "genre": filter.genre.map { JSON.object(["id": $0.id, "name": $0.name]) },
        "first_year": filter.firstYear,
        "last_year": filter.lastYear, "region": filter.region,
      ])
    }
    let parts = [
      ("films", films), ("lists", lists), ("fan_club", isWhole ? people : []), ("filters", isWhole ? filters : []),
    ]
    let arrays = parts.map { name, items in "\"\(name)\":[" + items.map { "\n" + $0.text }.joined(separator: ",") + "]"
    }
    return "{\"format\":\"\(JSONExport.format)\",\"version\":\(JSONExport.version),\n" + arrays.joined(separator: ",\n")
      + "}\n"
  }
}

enum JSONExport {
  static let format: String = "movies-export"
  static let version: Int = 1
}

extension FilmProfile {
  /// tmdbID, imdbID, Title, Year and Directors.
  var identifyingCells: [String] {
    [
      row.id.tmdbID.map(String.init) ?? "", movie.imdbID ?? "", row.title, row.year.map(String.init) ?? "",
      row.directors.joined(separator: ", "),
    ]
  }
}

extension Viewing {
  /// Rating, WatchedDate, Rewatch, Tags and Review.
  var cells: [String] {
    [rating?.description ?? "", date?.description ?? "", String(isRewatch), tags.joined(separator: ", "), note ?? ""]
  }

  package var json: JSON {
    .object(["id": id, "date": date, "rating": rating, "rewatch": isRewatch, "note": note, "tags": tags])
  }
}

extension Person: JSONConvertible {
  package var json: JSON {
    .object(["id": handle, "tmdb_id": id, "name": name, "department": department, "known_for": knownFor])
  }
}
