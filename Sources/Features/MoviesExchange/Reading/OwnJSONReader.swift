import MovieSwiftCore
import Platform

/// The parts of `movies export --format json` that an import needs.
private enum OwnJSON {
  struct Film: Decodable {
    struct Viewing: Decodable {
      let date: CalendarDate?, rating: Rating?, rewatch: Bool?, note: String?, tags: [String]?, uid: String?
    }
    let id: MovieID, title: String, year: Int?, imdbId: String?, uid: String?
    let rating: Rating?, note: String?, viewings: [Viewing]?, copies: [ExportedCopy]?
  }

  struct List: Decodable {
    struct Entry: Decodable { let id: MovieID, added: CalendarDate?, note: String? }
    let name: String, description: String?, query: String?, cover: MovieID?, uid: String?, entries: [Entry]
  }

  struct Member: Decodable { let tmdbId: Int, name: String, department: String? }
}

extension ImportFile {
  /// Returns false for any other JSON.
  mutating func readOwnJSON(_ json: JSONRows, of file: SourceFile) throws(Problem) -> Bool {
    struct Stamp: Decodable { let format: String, version: Int }
    guard file.bytes.firstRange(of: "\"movies-".utf8) != nil,
      let stamp = try? JSONDecoder().decode(Stamp.self, from: Data(file.bytes))
    else { return false }
    if stamp.format == Backup.format {
      throw Problem(.badInput, "\(file.name) is a backup, not an export.", "Use `movies restore` for it.")
    }
    guard stamp.format == JSONExport.format else { return false }
    guard stamp.version <= JSONExport.version else {
      throw Problem(.failed, "A newer release of movies wrote \(file.name).", "Upgrade movies to import it.")
    }
    // A viewing is a row, as it is in a table. The places on lists are counted before they are decoded, too.
    guard json.innerObjects["films", default: 0] <= ImportLimits.rows else { throw .tooManyRows(file.name) }
    guard json.innerObjects["lists", default: 0] <= ImportLimits.places else { throw .tooManyPlaces(file.name) }

    func decoded<Value: Decodable>(_ field: String) throws(Problem) -> [Value] {
      let items = json.items.filter { $0.field == field }
      let values = items.compactMap { $0.decoded(Value.self) }
      guard values.count == items.count else { throw .notAnExport(file.name, "one of its \(field) can't be read") }
      return values
    }
    var places: [MovieID: [Fact]] = [:]
    for list in try decoded("lists") as [OwnJSON.List] {
      let id =
        BuiltInList(named: list.name).map(ListID.builtIn)
        ?? self.list(key: "own:" + Folding.caseless(list.name), name: list.name, service: Self.plainService)
      if let index = lists.firstIndex(where: { .custom($0.id) == id }) {
        (lists[index].description, lists[index].query) = (list.description, list.query)
        lists[index].ownID = list.uid.flatMap(UUID.init(uuidString:))
      }
      for (order, entry) in list.entries.enumerated() where list.query == nil {
        places[entry.id, default: []].append(
          Fact(
            .list(id), date: entry.added, text: entry.note, order: order, isCover: entry.id == list.cover ? true : nil))
      }
    }
    for item in json.items where item.field == "films" {
      guard let film = item.decoded(OwnJSON.Film.self), film.title.nonBlank != nil,
        film.id.isInRange
      else {
        skipped.append(
          SkippedRow(file: file.name, line: item.line, reason: "it is not a film as this program writes one"))
        continue
      }
      guard film.title.unicodeScalars.count <= FilmName.longestTitle else {
        skipped.append(.longTitle(in: file.name, line: item.line))
        continue
      }
      var clue = FilmClue(title: film.title, year: film.year)
      clue.tmdbID = film.id.tmdbID
      clue.imdbID = film.imdbId
      clue.setOwnID(film.id.description)
      if let uid = film.uid, uid.isHiddenID, let address = clue.address { hiddenFilmIDs[address] = uid }
      let viewings = (film.viewings ?? []).map {
        Fact(
          Fact.Slot(hiddenID: $0.uid), date: $0.date, rating: $0.rating, text: $0.note, tags: $0.tags?.nonEmpty,
          isRewatch: $0.rewatch == true ? true : nil)
      }
      let own = [Fact(.rating, rating: film.rating)] + (film.note.map { [Fact(.note, text: $0)] } ?? [])
      rows.append(
        SourceRow(
          file: file.name, line: item.line, service: Self.plainService, clue: clue,
          facts: places[film.id, default: []] + viewings + own, copies: (film.copies ?? []).map(\.copy)))
    }
    people += try (decoded("fan_club") as [OwnJSON.Member]).map {
      Person(id: $0.tmdbId, name: $0.name, department: $0.department)
    }
    filters += try decoded("filters") as [DiscoverFilter]
    return true
  }
}
