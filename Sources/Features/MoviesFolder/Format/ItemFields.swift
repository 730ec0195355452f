import MovieSwiftCore
import Platform

// Each kind of item as fields, and back. A value that can't be read counts as none.

extension Fields {
  /// Of an item that exists.
  init(existing values: KeyValuePairs<Field, String?>) {
    self = [.exists: Field.yes]
    for case (let field, let value?) in values { self[field] = value }
  }

  init(_ record: FilmRecord) {
    let film = record.film
    self.init(existing: [
      .title: film.title, .year: film.year?.description, .imdb: film.imdbID, .rating: record.rating?.description,
      .note: record.note,
    ])
  }

  init(_ viewing: Viewing, of film: FilmKey) {
    self.init(existing: [
      .film: film.description, .date: viewing.date?.description, .rating: viewing.rating?.description,
      .rewatch: viewing.isRewatch ? Field.yes : nil, .note: viewing.note, .tags: viewing.tags.nonEmpty?.json.text,
    ])
  }

  init(_ list: CustomList, cover: FilmKey?) {
    self.init(existing: [
      .name: list.name, .description: list.description, .query: list.query, .cover: cover?.description,
    ])
  }

  init(_ entry: ListEntry) { self.init(existing: [.added: entry.added?.description, .note: entry.note]) }

  init(_ copy: Copy, of film: FilmKey) throws {
    let details = copy.details
    self.init(existing: [
      .film: film.description, .added: copy.added?.description, .format: details.format, .edition: details.edition,
      .shelf: details.place, .barcode: details.barcode, .note: details.note,
      .loan: try details.loan.map { try String(json: $0) },
    ])
  }

  init(whole value: some Encodable) throws { self.init(existing: [.value: try String(json: value)]) }

  var rating: Rating? { self[.rating].flatMap(Double.init).flatMap(Rating.init(stars:)) }
  var place: Place? { self[.place].flatMap(Place.init) }

  func filmKey(_ field: Field) -> FilmKey? { self[field].flatMap { text in FilmKey(text) } }

  func film(id: MovieID) -> Film {
    let year = self[.year]?.digits.flatMap { year in year < 10_000 ? year : nil }
    return Film(id: id, title: self[.title] ?? id.description, year: year, imdbID: self[.imdb])
  }

  func viewing(id: Viewing.ID) -> Viewing {
    Viewing(
      id: id, date: self[.date].flatMap { text in CalendarDate(text) }, rating: rating,
      isRewatch: self[.rewatch] != nil,
      note: self[.note], tags: self[.tags].map(Self.tags(in:)) ?? [])
  }

  func copy(id: Copy.ID, uid: String, of film: MovieID) -> Copy {
    var details = Copy.Details()
    (details.format, details.edition, details.place) = (self[.format], self[.edition], self[.shelf])
    (details.barcode, details.note) = (self[.barcode], self[.note])
    details.loan = try? self[.loan]?.decodedJSON()
    return Copy(
      id: id, uid: uid, film: film, added: self[.added].flatMap { text in CalendarDate(text) }, details: details)
  }

  func list(id: CustomList.ID) -> CustomList {
    CustomList(id: id, name: self[.name] ?? "", description: self[.description], query: self[.query])
  }

  func entry(for film: MovieID) -> ListEntry {
    ListEntry(movie: film, added: self[.added].flatMap { text in CalendarDate(text) }, note: self[.note])
  }

  /// Nil where the item does not exist.
  func whole<Item: Decodable>(as type: Item.Type = Item.self) -> Item? {
    exists ? try? self[.value]?.decodedJSON() : nil
  }

  /// The value of `untagged`, once a viewing with these fields has those.
  func untagged(becoming new: Fields) -> String? {
    guard self[.tags] != new[.tags] else { return self[.untagged] }
    let kept = Set(new[.tags].map(Self.tags(in:))?.map(Folding.caseless) ?? [])
    let earlier = [self[.untagged], self[.tags]].compactMap { $0 }.flatMap(Self.tags(in:)).map(Folding.caseless)
    return Set(earlier).subtracting(kept).sorted().nonEmpty?.json.text
  }

  static func tags(in text: String) -> [String] { (try? text.decodedJSON()) ?? [] }
}

extension ItemKey {
  /// What removing it clears. A film's record can come back for a viewing's sake, and must then be blank.
  var fieldsOfRemoval: [Field] { if case .film = self { [.exists, .rating, .note] } else { [.exists] } }

  /// Whether changing these fields shows that the user wants it, so that it outlives a removal made meanwhile.
  func isRevived(byChanging fields: [Field]) -> Bool {
    // What TMDB fills in is no such sign, and a film's rating or note keeps its record by itself.
    if case .film = self { return false }
    return fields.contains { field in field != .place }
  }
}
