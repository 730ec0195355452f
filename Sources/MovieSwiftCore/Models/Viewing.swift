import Platform

/// One entry of the diary.
public struct Viewing: Codable, Hashable, Identifiable, Sendable {
  /// The id is unique in the whole diary.
  public package(set) var id: Int
  /// The date is nil if the user does not know it.
  public var date: CalendarDate?
  /// The rating that the user gave at this viewing.
  public var rating: Rating?
  /// This is stored and not derived, since people rewatch films that they first saw before they kept a diary.
  public var isRewatch: Bool
  /// The user's review of this viewing, in Markdown.
  public var note: String?
  /// The tags, in the user's order and spelling.
  public var tags: [String]
  /// The names of the people whom the user watched with.
  public var company: [String] = []
  /// Whether the review gives the plot away, so that it is folded until it is asked for.
  public var isSpoiler: Bool = false
  /// Whether the entry is kept out of every site for others, and every export to a service.
  public var isPrivate: Bool = false

  /// A new viewing needs an id from `Library.reserveIDs(_:for:)`.
  public init(
    id: Int, date: CalendarDate?, rating: Rating? = nil, isRewatch: Bool = false, note: String? = nil,
    tags: [String] = []
  ) {
    self.id = id
    self.date = date
    self.rating = rating
    self.isRewatch = isRewatch
    self.note = note
    self.tags = tags
  }
}

extension Viewing: JSONConvertible {
  package var json: JSON {
    .object([
      "id": id, "date": date, "rating": rating, "rewatch": isRewatch, "note": note, "tags": tags, "with": company,
      "spoiler": isSpoiler, "private": isPrivate,
    ])
  }
}

extension Viewing {
  private enum CodingKeys: String, CodingKey {
    case id, date, rating, isRewatch, note, tags, company, isSpoiler, isPrivate
  }

  /// Decodes a viewing. One that was stored without company or marks has none.
  public init(from decoder: any Decoder) throws {
    let fields = try decoder.container(keyedBy: CodingKeys.self)
    id = try fields.decode(Int.self, forKey: .id)
    date = try fields.decodeIfPresent(CalendarDate.self, forKey: .date)
    rating = try fields.decodeIfPresent(Rating.self, forKey: .rating)
    isRewatch = try fields.decode(Bool.self, forKey: .isRewatch)
    note = try fields.decodeIfPresent(String.self, forKey: .note)
    tags = try fields.decode([String].self, forKey: .tags)
    company = try fields.decodeIfPresent([String].self, forKey: .company) ?? []
    isSpoiler = try fields.decodeIfPresent(Bool.self, forKey: .isSpoiler) ?? false
    isPrivate = try fields.decodeIfPresent(Bool.self, forKey: .isPrivate) ?? false
  }

  /// Encodes the viewing. Its company and marks are left out unless it has them, as few do.
  public func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: CodingKeys.self)
    try fields.encode(id, forKey: .id)
    try fields.encodeIfPresent(date, forKey: .date)
    try fields.encodeIfPresent(rating, forKey: .rating)
    try fields.encode(isRewatch, forKey: .isRewatch)
    try fields.encodeIfPresent(note, forKey: .note)
    try fields.encode(tags, forKey: .tags)
    try fields.encodeIfPresent(company.nonEmpty, forKey: .company)
    if isSpoiler { try fields.encode(true, forKey: .isSpoiler) }
    if isPrivate { try fields.encode(true, forKey: .isPrivate) }
  }

  /// Whether it says no more than when the film was seen, as a viewing from a server does.
  package var isBare: Bool { self == Viewing(id: id, date: date, isRewatch: isRewatch) }

  /// Takes over all that another record of the same viewing adds, except its review.
  package mutating func fillGaps(from other: Viewing) {
    rating = rating ?? other.rating
    isRewatch = isRewatch || other.isRewatch
    tags = (tags + other.tags).uniqued(by: Folding.caseless)
    company = (company + other.company).uniqued(by: Folding.caseless)
    isSpoiler = isSpoiler || other.isSpoiler
    isPrivate = isPrivate || other.isPrivate
  }
}
