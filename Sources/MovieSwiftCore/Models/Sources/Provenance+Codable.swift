import Platform

// Provenance is most of a large library's rows, so it is stored flat, and what is absent is left out. Libraries, backups
// and shared folders hold these keys.

extension Provenance: Codable {
  private enum CodingKeys: String, CodingKey {
    case traces = "facts"
    case conflicts = "disputes"
    case copies
    case playCount = "plays"
  }

  package init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    let copies = try fields.decodeIfPresent([CopyClaim].self, forKey: .copies) ?? []
    traces = try fields.decode([Trace].self, forKey: .traces) + copies.map(Trace.init(copy:))
    conflicts = try fields.decodeIfPresent([KeptConflict].self, forKey: .conflicts) ?? []
    playCount = try fields.decodeIfPresent(PlayCount.self, forKey: .playCount)
  }

  package func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: CodingKeys.self)
    try fields.encode(traces.filter { $0.lastSeen.copy == nil }, forKey: .traces)
    try fields.encodeIfPresent(traces.compactMap(\.lastSeen.copy).nonEmpty, forKey: .copies)
    try fields.encodeIfPresent(conflicts.nonEmpty, forKey: .conflicts)
    try fields.encodeIfPresent(playCount, forKey: .playCount)
  }
}

extension Trace: Codable {
  private enum CodingKeys: String, CodingKey {
    case slot, date, rating, text, tags, isRewatch, isCover, firstDay, lastDay, isImplied, isIncidental, viewingID, copy
    case company, isSpoiler, isPrivate
    case wasCreatedBySource = "isOwned"
    case original = "joinedTo"
  }

  /// A copy follows the row that speaks of it, so it always counts as the source's.
  package init(copy: CopyClaim) { self.init(.owned(copy), wasCreatedBySource: true) }

  package init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    let isSet = { (key: CodingKeys) in try fields.decodeIfPresent(Bool.self, forKey: key) == true }
    let strength: Claim.Strength = try isSet(.isImplied) ? .implied : isSet(.isIncidental) ? .incidental : .stated
    self.init(
      Claim(try Self.value(in: fields), strength), viewingID: try fields.decodeIfPresent(Int.self, forKey: .viewingID),
      wasCreatedBySource: try isSet(.wasCreatedBySource))
    original = try fields.decodeIfPresent(Original.self, forKey: .original)
  }

  private static func value(in fields: KeyedDecodingContainer<CodingKeys>) throws -> Claim.Value {
    let day = { (key: CodingKeys) in try fields.decodeIfPresent(CalendarDate.self, forKey: key) }
    let rating = { try fields.decodeIfPresent(Rating.self, forKey: .rating) }
    let text = { try fields.decodeIfPresent(String.self, forKey: .text) }
    switch try fields.decode(Claim.Slot.self, forKey: .slot) {
    case .rating: return .rating(try rating(), givenOn: try day(.date))
    case .note: return .note(try text())
    case .list(let list):
      let isCover = try fields.decodeIfPresent(Bool.self, forKey: .isCover) == true
      return .entry(EntryClaim(on: list, added: try day(.date), note: try text(), isCover: isCover))
    case .viewing(let key):
      var viewing = ViewingClaim(key: key, date: try day(.date), rating: try rating(), review: try text())
      viewing.tags = try fields.decodeIfPresent([String].self, forKey: .tags) ?? []
      viewing.isRewatch = try fields.decodeIfPresent(Bool.self, forKey: .isRewatch) == true
      viewing.company = try fields.decodeIfPresent([String].self, forKey: .company) ?? []
      viewing.isSpoiler = try fields.decodeIfPresent(Bool.self, forKey: .isSpoiler) == true
      viewing.isPrivate = try fields.decodeIfPresent(Bool.self, forKey: .isPrivate) == true
      if let first = try day(.firstDay), let last = try day(.lastDay), first <= last {
        viewing.possibleDays = first...last
      }
      return .viewing(viewing)
    case .copy: return .copy(try fields.decode(CopyClaim.self, forKey: .copy))
    }
  }

  package func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: CodingKeys.self)
    func mark(_ key: CodingKeys, if isSet: Bool) throws { if isSet { try fields.encode(true, forKey: key) } }
    try fields.encode(slot, forKey: .slot)
    try fields.encodeIfPresent(lastSeen.date, forKey: .date)
    try fields.encodeIfPresent(lastSeen.rating, forKey: .rating)
    try fields.encodeIfPresent(lastSeen.text, forKey: .text)
    if let viewing = lastSeen.viewing {
      try fields.encodeIfPresent(viewing.tags.nonEmpty, forKey: .tags)
      try fields.encodeIfPresent(viewing.possibleDays?.lowerBound, forKey: .firstDay)
      try fields.encodeIfPresent(viewing.possibleDays?.upperBound, forKey: .lastDay)
      try mark(.isRewatch, if: viewing.isRewatch)
      try fields.encodeIfPresent(viewing.company.nonEmpty, forKey: .company)
      try mark(.isSpoiler, if: viewing.isSpoiler)
      try mark(.isPrivate, if: viewing.isPrivate)
    }
    try fields.encodeIfPresent(lastSeen.copy, forKey: .copy)
    try mark(.isCover, if: lastSeen.entry?.isCover == true)
    try mark(.isImplied, if: lastSeen.strength == .implied)
    try mark(.isIncidental, if: lastSeen.strength == .incidental)
    try mark(.wasCreatedBySource, if: wasCreatedBySource)
    try fields.encodeIfPresent(viewingID, forKey: .viewingID)
    try fields.encodeIfPresent(original, forKey: .original)
  }
}

extension KeptConflict.Matter: TextCoded {
  package init?(_ text: String) {
    let all: [Self] = [.removedHere, .removedThere] + Claim.Field.allCases.map(Self.field)
    guard let matter = all.first(where: { $0.description == text }) else { return nil }
    self = matter
  }

  package var description: String {
    switch self {
    case .field(let field): field.rawValue
    case .removedHere: "removedHere"
    case .removedThere: "removedThere"
    }
  }

  package init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
