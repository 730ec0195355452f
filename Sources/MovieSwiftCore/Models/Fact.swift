import Platform

/// One thing that an export says of a film. What is absent is nil, to keep the memory of imports small.
package struct Fact: Codable, Equatable, Sendable {
  /// What it is about. A newer export's fact replaces the older one in its slot.
  package enum Slot: Hashable, Sendable {
    case list(ListID)
    case rating, note
    /// With the entry's address at the source, or else its date and its number on that date.
    case viewing(String)
  }

  /// A viewing or a note of the user's, as it was before an import's fact was joined to it.
  /// Few facts have one, so it is a class, and takes no room in the others.
  package final class Original: Codable, Equatable, Sendable {
    package let rating: Rating?
    package let text: String?
    package let tags: [String]?
    package let isRewatch: Bool?

    package init(_ fact: Fact) {
      rating = fact.rating
      text = fact.text
      tags = fact.tags
      isRewatch = fact.isRewatch
    }

    package static func == (left: Original, right: Original) -> Bool {
      left.rating == right.rating && left.text == right.text && left.tags == right.tags
        && left.isRewatch == right.isRewatch
    }
  }

  package var slot: Slot
  /// Of a viewing, of a rating, or of joining a list.
  package var date: CalendarDate?
  package var rating: Rating?
  package var text: String?
  package var tags: [String]?
  package var isRewatch: Bool?
  /// Follows from another fact, as being seen does from a rating, and gives way to one said outright.
  package var isImplied: Bool?
  /// Among all the facts of its import, which is the order of a list. It is not remembered.
  package var order: Int?
  package var isCover: Bool?
  /// The import brought it here. Only then may a later import, or a corrected match, take it away.
  package var isOwned: Bool?
  package var viewingID: Viewing.ID?
  /// It came only in passing, in a file that is not all of its kind. So no file's lack of it proves anything.
  package var isIncidental: Bool?
  /// Where it added to something that was here. That is how it can be taken out again without editing any text.
  package var joinedTo: Original?

  package init(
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

  package var isViewing: Bool { if case .viewing = slot { true } else { false } }

}

extension Fact.Slot: TextCoded {
  package init?(_ text: String) {
    switch text {
    case "rating": self = .rating
    case "note": self = .note
    default:
      guard let slot = text.removingPrefix("viewing:").map(Self.viewing) ?? ListID(text).map(Self.list) else {
        return nil
      }
      self = slot
    }
  }

  package var description: String {
    switch self {
    case .list(let list): list.description
    case .rating: "rating"
    case .note: "note"
    case .viewing(let key): "viewing:" + key
    }
  }

  package init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
