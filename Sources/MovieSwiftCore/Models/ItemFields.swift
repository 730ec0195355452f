import Platform

/// The smallest thing that two machines can disagree about. The raw values are in a shared folder's files.
package enum Field: String, CaseIterable, Sendable {
  /// Removing an item clears only this, so that an edit made meanwhile brings it back whole.
  case exists
  case title, year, imdb, rating, note
  case film, date, rewatch, tags, company, spoiler
  case isPrivate = "private"
  /// The tags that a viewing has lost, so that one does not come back with another machine's new tag.
  case untagged
  /// What a viewing did to its film, as `ViewingCauses`.
  case caused
  case name, description, query, cover
  case added, place
  /// These are a copy's details. Its place is stored as `shelf`, since `place` is an entry's position in a list.
  case format, edition, shelf, barcode, loan
  /// The whole value of an item that is not merged field by field.
  case value
  /// A digest of a list's entries. It shows whether another machine's copy of the list has anything new.
  case holds

  /// The value of `exists`, and of a viewing's marks.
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
  /// Makes the fields of an item that exists.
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
      .company: viewing.company.nonEmpty?.json.text, .spoiler: viewing.isSpoiler ? Field.yes : nil,
      .isPrivate: viewing.isPrivate ? Field.yes : nil,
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

  /// Returns the value of `holds`, which is the same for equal lists on any machine, whatever their order.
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
    var viewing = Viewing(
      id: id, date: self[.date].flatMap { text in CalendarDate(text) }, rating: rating,
      isRewatch: self[.rewatch] != nil,
      note: self[.note], tags: self[.tags].map(Self.tags(in:)) ?? [])
    viewing.company = self[.company].map(Self.tags(in:)) ?? []
    viewing.isSpoiler = self[.spoiler] != nil
    viewing.isPrivate = self[.isPrivate] != nil
    return viewing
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

  /// Decodes an item that travels whole. Returns nil if the item does not exist.
  package func whole<Item: Decodable>(as type: Item.Type = Item.self) -> Item? {
    exists ? try? self[.value]?.decodedJSON() : nil
  }

  /// Returns the value that `untagged` must have when a viewing's fields change from these to `new`.
  package func untagged(becoming new: Fields) -> String? {
    guard self[.tags] != new[.tags] else { return self[.untagged] }
    let kept = Set(new[.tags].map(Self.tags(in:))?.map(Folding.caseless) ?? [])
    let earlier = [self[.untagged], self[.tags]].compactMap { $0 }.flatMap(Self.tags(in:)).map(Folding.caseless)
    return Set(earlier).subtracting(kept).sorted().nonEmpty?.json.text
  }

  package static func tags(in text: String) -> [String] { (try? text.decodedJSON()) ?? [] }
}

extension Field {
  /// Returns a hash that stands for a value without revealing it. Libraries and shared folders store these, so the rule
  /// can't change.
  package func digest(of value: String?) -> Int {
    Int(truncatingIfNeeded: (rawValue + (value.map { "=" + $0 } ?? "")).utf8.stableHash >> 11)
  }

  /// Like `digest(of:)`, but ignores what a trip through a spreadsheet or Letterboxd can change in a text.
  package func looseDigest(of value: String?) -> Int {
    guard let value, isProse else { return digestIgnoringSpacing(of: value) }
    return digestIgnoringSpacing(of: String(decoding: value.comparableProse, as: UTF8.self))
  }

  /// Ignores spaces, quotes and commas, but not Markdown. Release 1.1.0 stored this as a text's loose digest.
  package func digestIgnoringSpacing(of value: String?) -> Int {
    guard let value, isProse || [.title, .name, .tags, .company].contains(self) else { return digest(of: value) }
    let kept = value.unicodeScalars.filter { scalar in
      !scalar.properties.isWhitespace && !scalar.isInstruction && !"\"“”\\,\u{fffd}".unicodeScalars.contains(scalar)
    }
    return digest(of: String(kept))
  }
}
