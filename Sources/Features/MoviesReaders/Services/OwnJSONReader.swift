import MovieSwiftCore
import Platform

/// The parts of `movies export --format json` that an import needs.
private enum OwnJSON {
  struct Film: Decodable {
    struct Viewing: Decodable {
      let date: CalendarDate?, rating: Rating?, rewatch: Bool?, note: String?, tags: [String]?, uid: String?
      let with: [String]?, spoiler: Bool?, `private`: Bool?
    }
    let id: MovieID, title: String, year: Int?, imdbId: String?, uid: String?, ownFilm: Bool?
    let rating: Rating?, note: String?, viewings: [Viewing]?, copies: [ExportedCopy]?
  }

  struct List: Decodable {
    struct Entry: Decodable { let id: MovieID, added: CalendarDate?, note: String? }
    let name: String, description: String?, query: String?, cover: MovieID?, uid: String?, entries: [Entry]
  }

  struct Member: Decodable { let tmdbId: Int, name: String, department: String? }
}

/// Reads what `movies export --format json` wrote.
struct OwnJSONReader: Reader {
  private let file: String
  private let json: JSONRows

  init?(_ input: Input) throws {
    struct Stamp: Decodable { let format: String, version: Int }
    guard let json = try input.json(), !json.isArray, input.file.bytes.firstRange(of: "\"movies-".utf8) != nil,
      let stamp = try? JSONDecoder().decode(Stamp.self, from: Data(input.file.bytes))
    else { return nil }
    file = input.file.name
    self.json = json
    if stamp.format == OwnFormat.backup {
      throw Problem(.badInput, "\(file) is a backup, not an export.", "Use `movies restore` for it.")
    }
    guard stamp.format == OwnFormat.export else { return nil }
    guard stamp.version <= OwnFormat.exportVersion else {
      throw Problem(.failed, "A newer release of movies wrote \(file).", "Upgrade movies to import it.")
    }
  }

  func read(into reading: inout Reading) throws(Problem) {
    // A viewing counts as a row, as it does in a table. The limits are checked before anything is decoded.
    guard json.innerObjects["films", default: 0] <= ImportLimits.rows else { throw .tooManyRows(file) }
    guard json.innerObjects["lists", default: 0] <= ImportLimits.places else { throw .tooManyPlaces(file) }

    let entries = try readLists(into: &reading)
    for item in json.items where item.field == "films" {
      do throws(RowFault) {
        reading.rows.append(try row(for: item, entries: entries))
      } catch {
        reading.skip(line: item.line, of: file, from: RowSource.fileService, error)
      }
    }
    reading.people += try (decoded("fan_club") as [OwnJSON.Member]).map { member in
      Person(id: member.tmdbId, name: member.name, department: member.department)
    }
    reading.filters += try decoded("filters") as [DiscoverFilter]
    let kinds = Set(ExportedRow.kinds)
    for item in json.items where kinds.contains(item.field) {
      guard let row = ExportedRow(kind: item.field, json: item.bytes) else {
        throw .notAnExport(file, "one of its \(item.field) can't be read")
      }
      reading.otherRows.append(row)
    }
  }

  private func decoded<Value: Decodable>(_ field: String) throws(Problem) -> [Value] {
    let items = json.items.filter { $0.field == field }
    let values = items.compactMap { $0.decoded(Value.self) }
    guard values.count == items.count else { throw .notAnExport(file, "one of its \(field) can't be read") }
    return values
  }

  /// Adds the lists to the reading, and returns each film's entries on them.
  private func readLists(into reading: inout Reading) throws(Problem) -> [MovieID: [Claim]] {
    var claims: [MovieID: [Claim]] = [:]
    for list in try decoded("lists") as [OwnJSON.List] {
      let id =
        BuiltInList(named: list.name).map(ListID.builtIn)
        ?? reading.list(key: "own:" + Folding.caseless(list.name), name: list.name, service: RowSource.fileService) {
          $0.description = list.description
          $0.query = list.query
          $0.ownID = list.uid.flatMap(UUID.init(uuidString:))
        }
      for (order, entry) in list.entries.enumerated() where list.query == nil {
        let claim = EntryClaim(on: id, added: entry.added, note: entry.note, isCover: entry.id == list.cover)
        claims[entry.id, default: []].append(Claim(.entry(claim), order: order))
      }
    }
    return claims
  }

  private func row(for item: JSONRows.Item, entries: [MovieID: [Claim]]) throws(RowFault) -> SourceRow {
    guard let film = item.decoded(OwnJSON.Film.self), film.title.nonBlank != nil, film.id.isInRange else {
      throw RowFault("it is not a film as this program writes one")
    }
    guard film.title.unicodeScalars.count <= FilmName.longestTitle else {
      throw RowFault("its title is over \(FilmName.longestTitle) characters")
    }
    var clue = FilmClue(title: film.title, year: film.year)
    clue.tmdbID = film.id.tmdbID
    clue.imdbID = film.imdbId
    clue.setOwnID(film.id.description)
    var row = SourceRow(at: SourceRow.Place(file: file, line: item.line), service: RowSource.fileService, clue: clue)
    row.author = .thisProgram
    if film.id.tmdbID == nil { row.localFilm = ExportedLocalFilm(hiddenID: film.uid, isUsersOwn: film.ownFilm == true) }

    row.claims = entries[film.id, default: []]
    for viewing in film.viewings ?? [] {
      var claim = ViewingClaim(
        key: ViewingClaim.key(forHiddenID: viewing.uid), date: viewing.date, rating: viewing.rating,
        review: viewing.note, tags: viewing.tags ?? [], isRewatch: viewing.rewatch == true)
      claim.company = viewing.with ?? []
      claim.isSpoiler = viewing.spoiler == true
      claim.isPrivate = viewing.private == true
      row.claims.append(.watched(claim))
    }
    row.claims.append(.rated(film.rating))
    if let note = film.note { row.claims.append(.noted(note)) }
    row.claims += (film.copies ?? []).map { .owned($0.copy) }
    return row
  }
}

/// A copy as this program's own exports write it.
struct ExportedCopy: Decodable {
  private enum CodingKeys: String, CodingKey {
    case format, edition, place, barcode, note, lentTo, lentOn, due, added, uid
  }

  let copy: CopyClaim

  init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    let text = { (key: CodingKeys) in try fields.decodeIfPresent(String.self, forKey: key) }
    let day = { (key: CodingKeys) in try text(key).flatMap { CalendarDate($0) } }
    var details = Copy.Details()
    (details.format, details.edition, details.place) = try (text(.format), text(.edition), text(.place))
    (details.barcode, details.note) = try (text(.barcode), text(.note))
    details.loan = try text(.lentTo).map { try Copy.Loan(to: $0, since: day(.lentOn), due: day(.due)) }
    copy = try CopyClaim(uid: text(.uid).flatMap { $0.isHiddenID ? $0 : nil }, added: day(.added), details: details)
  }
}
