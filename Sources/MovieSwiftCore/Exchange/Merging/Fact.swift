import Platform

/// One thing that an export says of a film. What is absent is nil, to keep the memory of imports small.
package struct Fact: Codable, Equatable, Sendable {
  /// What it is about. A newer export's fact replaces the older one in its slot.
  enum Slot: Hashable, Sendable {
    case list(ListID)
    case rating, note
    /// With the entry's address at the source, or else its date and its number on that date.
    case viewing(String)
  }

  var slot: Slot
  /// Of a viewing, of a rating, or of joining a list.
  var date: CalendarDate?
  var rating: Rating?
  var text: String?
  var tags: [String]?
  var isRewatch: Bool?
  /// Follows from another fact, as being seen does from a rating, and gives way to one said outright.
  var isImplied: Bool?
  /// Among all the facts of its import, which is the order of a list. It is not remembered.
  var order: Int?
  var isCover: Bool?
  /// The import brought it here. Only then may a later import, or a corrected match, take it away.
  var isOwned: Bool?
  var viewingID: Viewing.ID?

  init(
    _ slot: Slot, date: CalendarDate? = nil, rating: Rating? = nil, text: String? = nil, tags: [String]? = nil,
    isRewatch: Bool? = nil, isImplied: Bool? = nil, order: Int? = nil, isCover: Bool? = nil
  ) {
    self.slot = slot
    self.date = date
    self.rating = rating
    self.text = text
    self.tags = tags
    self.isRewatch = isRewatch
    self.isImplied = isImplied
    self.order = order
    self.isCover = isCover
  }

  init(_ viewing: Viewing, slot: Slot) {
    self.init(
      slot, date: viewing.date, rating: viewing.rating, text: viewing.note, tags: viewing.tags.nonEmpty,
      isRewatch: viewing.isRewatch ? true : nil)
    viewingID = viewing.id
  }

  var isViewing: Bool { if case .viewing = slot { true } else { false } }

  /// The kind of file that would have to lack it for it to count as removed.
  var channel: Channel {
    switch slot {
    case .list(let list): .list(list)
    case .rating: .rating
    case .note: .reviews
    case .viewing: .viewings
    }
  }

  /// Whether two remembered facts stand for one thing here.
  func isSame(as other: Fact) -> Bool {
    isViewing ? other.viewingID == viewingID : other.slot == slot && other.rating == rating
  }

  mutating func fillGaps(from old: Fact) {
    date = date ?? old.date
    rating = rating ?? old.rating
    text = text ?? old.text
    tags = tags ?? old.tags
    isRewatch = isRewatch ?? old.isRewatch
  }

  func viewing(id: Viewing.ID) -> Viewing {
    Viewing(id: id, date: date, rating: rating, isRewatch: isRewatch == true, note: text, tags: tags ?? [])
  }
}

extension Fact.Slot: TextCoded, Codable {
  init?(_ text: String) {
    let slot =
      text.removingPrefix("viewing:").map(Self.viewing) ?? ListID(text).map(Self.list)
      ?? ["rating": .rating, "note": .note][text]
    guard let slot else { return nil }
    self = slot
  }

  var description: String {
    switch self {
    case .list(let list): list.description
    case .rating: "rating"
    case .note: "note"
    case .viewing(let key): "viewing:" + key
    }
  }

  init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
