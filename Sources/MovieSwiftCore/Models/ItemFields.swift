import Platform

/// The smallest thing that two machines can disagree about. The raw values are in a shared folder's files.
package enum Field: String, CaseIterable, Sendable {
  /// Removing an item clears only this, so that an edit made meanwhile brings it back whole.
  case exists
  case title, year, imdb, rating, note
  case film, date, rewatch, tags
  /// The tags that a viewing has lost, so that one does not come back with another machine's new tag.
  case untagged
  /// What a viewing did to its film, as `ViewingCauses`.
  case caused
  case name, description, query, cover
  case added, place
  /// Of a copy. Its place is `shelf`, since an entry's is no text of the user's.
  case format, edition, shelf, barcode, loan
  /// All of an item that is not merged in parts.
  case value
  /// A digest of a list's entries, which tells a copy that has something of its own from a stale one.
  case holds

  /// The value of `exists` and `rewatch`.
  package static let yes: String = "yes"

  package var isProse: Bool { self == .note || self == .description }
}

/// An item's values. A field that has none is absent.
package typealias Fields = [Field: String]

extension Fields {
  package var exists: Bool { self[.exists] != nil }
}

// Each kind of item as fields, and back. A value that can't be read counts as none.

extension Fields {
  /// Of an item that exists.
  package init(existing values: KeyValuePairs<Field, String?>) {
    self = [.exists: Field.yes]
    for case (let field, let value?) in values { self[field] = value }
  }

  package init(_ record: FilmRecord) {
    let film = record.film
    // A local film that lacks its title shows its number, which means nothing on another machine.
    let isUntitled = film.id.tmdbID == nil && film.title == film.id.description
    self.init(existing: [
      .title: isUntitled ? nil : film.title, .year: film.year?.description, .imdb: film.imdbID,
      .rating: record.rating?.description,
      .note: record.note,
    ])
  }

  package init(_ viewing: Viewing, of film: FilmKey) {
    self.init(existing: [
      .film: film.description, .date: viewing.date?.description, .rating: viewing.rating?.description,
      .rewatch: viewing.isRewatch ? Field.yes : nil, .note: viewing.note, .tags: viewing.tags.nonEmpty?.json.text,
    ])
  }

  package init(_ list: CustomList, cover: FilmKey?) {
    self.init(existing: [
      .name: list.name, .description: list.description, .query: list.query, .cover: cover?.description,
    ])
  }

  package init(_ entry: ListEntry) { self.init(existing: [.added: entry.added?.description, .note: entry.note]) }

  package init(_ details: Copy.Details) throws {
    self.init(existing: [
      .format: details.format, .edition: details.edition, .shelf: details.place, .barcode: details.barcode,
      .note: details.note, .loan: try details.loan.map { try String(json: $0) },
    ])
  }

  package init(_ copy: Copy, of film: FilmKey) throws {
    try self.init(copy.details)
    self[.film] = film.description
    self[.added] = copy.added?.description
  }

  /// The value of `holds`. It is the same for equal lists on any machine, whatever their order.
  package static func digest(of entries: [ListEntry], namedBy identities: any HiddenIDLookup) throws -> String {
    let lines = try entries.map { entry in
      (try identities.key(of: entry.movie)?.description ?? "") + " " + (entry.note ?? "")
    }
    return String(lines.sorted().joined(separator: "\n").utf8.stableHash, radix: 16)
  }

  package init(whole value: some Encodable) throws { self.init(existing: [.value: try String(json: value)]) }

  package var rating: Rating? { self[.rating].flatMap(Double.init).flatMap(Rating.init(stars:)) }

  package func filmKey(_ field: Field) -> FilmKey? { self[field].flatMap { text in FilmKey(text) } }

  package func film(id: MovieID) -> Film {
    let year = self[.year]?.digits.flatMap { year in year < 10_000 ? year : nil }
    return Film(id: id, title: self[.title] ?? id.description, year: year, imdbID: self[.imdb])
  }

  package func viewing(id: Viewing.ID) -> Viewing {
    Viewing(
      id: id, date: self[.date].flatMap { text in CalendarDate(text) }, rating: rating,
      isRewatch: self[.rewatch] != nil,
      note: self[.note], tags: self[.tags].map(Self.tags(in:)) ?? [])
  }

  package func copy(id: Copy.ID, uid: String, of film: MovieID) -> Copy {
    var details = Copy.Details()
    (details.format, details.edition, details.place) = (self[.format], self[.edition], self[.shelf])
    (details.barcode, details.note) = (self[.barcode], self[.note])
    details.loan = try? self[.loan]?.decodedJSON()
    return Copy(
      id: id, uid: uid, film: film, added: self[.added].flatMap { text in CalendarDate(text) }, details: details)
  }

  package func list(id: CustomList.ID) -> CustomList {
    CustomList(id: id, name: self[.name] ?? "", description: self[.description], query: self[.query])
  }

  package func entry(for film: MovieID) -> ListEntry {
    ListEntry(movie: film, added: self[.added].flatMap { text in CalendarDate(text) }, note: self[.note])
  }

  /// Nil where the item does not exist.
  package func whole<Item: Decodable>(as type: Item.Type = Item.self) -> Item? {
    exists ? try? self[.value]?.decodedJSON() : nil
  }

  /// The value of `untagged`, once a viewing with these fields has those.
  package func untagged(becoming new: Fields) -> String? {
    guard self[.tags] != new[.tags] else { return self[.untagged] }
    let kept = Set(new[.tags].map(Self.tags(in:))?.map(Folding.caseless) ?? [])
    let earlier = [self[.untagged], self[.tags]].compactMap { $0 }.flatMap(Self.tags(in:)).map(Folding.caseless)
    return Set(earlier).subtracting(kept).sorted().nonEmpty?.json.text
  }

  package static func tags(in text: String) -> [String] { (try? text.decodedJSON()) ?? [] }
}

extension Field {
  /// Stands for a value of this field without giving the value away. Libraries and shared folders hold these, so it
  /// can't change.
  package func digest(of value: String?) -> Int {
    Int(truncatingIfNeeded: (rawValue + (value.map { "=" + $0 } ?? "")).utf8.stableHash >> 11)
  }

  /// The same, but equal for a text and for what is left of it after a trip through a spreadsheet or Letterboxd.
  package func looseDigest(of value: String?) -> Int {
    guard let value, isProse || [.title, .name, .tags].contains(self) else { return digest(of: value) }
    let kept = value.unicodeScalars.filter { scalar in
      !scalar.properties.isWhitespace && !scalar.isInstruction && !"\"“”\\,\u{fffd}".unicodeScalars.contains(scalar)
    }
    return digest(of: String(kept))
  }
}
