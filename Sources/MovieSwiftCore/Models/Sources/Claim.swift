import Platform

/// One thing that a source says of a film.
package struct Claim: Equatable, Sendable {
  package enum Value: Equatable, Sendable {
    case viewing(ViewingClaim)
    /// A nil rating says outright that the film has none.
    case rating(Rating?, givenOn: CalendarDate?)
    case note(String?)
    /// The film is on a list. Being wanted, seen or liked is a place on a built-in list.
    case entry(EntryClaim)
    indirect case copy(CopyClaim)
  }

  /// How directly the source says it.
  package enum Strength: Sendable {
    /// It is in a file that holds all of its kind, so a later file that lacks it shows a removal.
    case stated
    /// It came in passing, in a file about something else. No file's lack of it proves anything.
    case incidental
    /// It follows from another claim, as being seen follows from a rating. It gives way to one that is said outright.
    case implied
  }

  /// What a claim is about. A source's newer claim replaces its older one in the same slot.
  package enum Slot: Hashable, Sendable {
    case list(ListID)
    case rating, note
    /// This holds the `key` of the viewing's claim.
    case viewing(String)
    /// This holds the copy's hidden id, where that is known.
    case copy(String?)
  }

  /// A kind of claim of which a source may hold all.
  package enum Kind: Hashable, Sendable {
    case list(ListID)
    case ratings, viewings, reviews, copies
  }

  package var value: Value
  package var strength: Strength
  /// The claim's position among all that were read, which gives a list its order. It is not stored.
  package var order: Int?

  package init(_ value: Value, _ strength: Strength = .stated, order: Int? = nil) {
    self.value = value
    self.strength = strength
    self.order = order
  }

  package var slot: Slot {
    switch value {
    case .viewing(let viewing): .viewing(viewing.key)
    case .rating: .rating
    case .note: .note
    case .entry(let entry): .list(entry.list)
    case .copy(let copy): .copy(copy.uid)
    }
  }

  package var kind: Kind {
    switch value {
    case .viewing: .viewings
    case .rating: .ratings
    case .note: .reviews
    case .entry(let entry): .list(entry.list)
    case .copy: .copies
    }
  }

  package var isImplied: Bool { strength == .implied }
  package var isViewing: Bool { if case .viewing = value { true } else { false } }
  package var viewing: ViewingClaim? { if case .viewing(let viewing) = value { viewing } else { nil } }
  package var entry: EntryClaim? { if case .entry(let entry) = value { entry } else { nil } }
  package var copy: CopyClaim? { if case .copy(let copy) = value { copy } else { nil } }
}

/// A viewing as a source gives it.
package struct ViewingClaim: Equatable, Sendable {
  /// People count a film that ends before this hour as seen on the evening before.
  package static let smallHours: Int = 5

  /// What the source knows the viewing by: its address or id, or else its date and its number on that date.
  package var key: String
  package var date: CalendarDate?
  package var rating: Rating?
  package var review: String?
  package var tags: [String]
  package var isRewatch: Bool
  package var isSpoiler: Bool = false
  package var isPrivate: Bool = false
  package var company: [String] = []
  /// The days that someone else may give for it, as for a film that ran past midnight or took two evenings.
  package var possibleDays: ClosedRange<CalendarDate>?
  /// When the film was played, in minutes since 1970, if the source has the time. It is not stored.
  package var minute: Int?

  package init(
    key: String = "", date: CalendarDate?, rating: Rating? = nil, review: String? = nil, tags: [String] = [],
    isRewatch: Bool = false
  ) {
    self.key = key
    self.date = date
    self.rating = rating
    self.review = review
    self.tags = tags
    self.isRewatch = isRewatch
  }

  package init(_ viewing: Viewing, key: String) {
    self.init(
      key: key, date: viewing.date, rating: viewing.rating, review: viewing.note, tags: viewing.tags,
      isRewatch: viewing.isRewatch)
    company = viewing.company
    isSpoiler = viewing.isSpoiler
    isPrivate = viewing.isPrivate
  }

  package func viewing(id: Viewing.ID) -> Viewing {
    var viewing = Viewing(id: id, date: date, rating: rating, isRewatch: isRewatch, note: review, tags: tags)
    viewing.company = company
    viewing.isSpoiler = isSpoiler
    viewing.isPrivate = isPrivate
    return viewing
  }

  /// Whether someone else may give that day for the viewing.
  package func mayBe(on day: CalendarDate) -> Bool {
    date == day || day.day != nil && possibleDays?.contains(day) == true
  }

  /// The entry's own page at its source.
  package var address: String? { key.utf8.contains(UInt8(ascii: "/")) && key.contains("://") ? key : nil }

  /// The viewing's hidden id, which only this program's own export gives.
  package var hiddenID: String? { key.removingPrefix(Self.hiddenIDPrefix).flatMap { $0.isHiddenID ? $0 : nil } }

  package static func key(forHiddenID uid: String?) -> String {
    guard let uid, uid.isHiddenID else { return "" }
    return hiddenIDPrefix + uid
  }

  private static let hiddenIDPrefix: String = "uid:"
}

/// A film's place on a list, as a source gives it.
package struct EntryClaim: Equatable, Sendable {
  package var list: ListID
  package var added: CalendarDate?
  package var note: String?
  package var isCover: Bool

  package init(on list: ListID, added: CalendarDate? = nil, note: String? = nil, isCover: Bool = false) {
    self.list = list
    self.added = added
    self.note = note
    self.isCover = isCover
  }
}

/// A copy as a source gives it.
package struct CopyClaim: Codable, Equatable, Sendable {
  /// The copy's hidden id. It is nil until the claim is merged, unless the source has one.
  package var uid: String?
  package var added: CalendarDate?
  package var details: Copy.Details

  package init(uid: String? = nil, added: CalendarDate? = nil, details: Copy.Details) {
    self.uid = uid
    self.added = added
    self.details = details
  }
}

/// Short ways for a reader to make a claim.
extension Claim {
  package static func watched(_ viewing: ViewingClaim, _ strength: Strength = .stated) -> Claim {
    Claim(.viewing(viewing), strength)
  }

  package static func rated(_ rating: Rating?, on day: CalendarDate? = nil, _ strength: Strength = .stated) -> Claim {
    Claim(.rating(rating, givenOn: day), strength)
  }

  package static func noted(_ text: String?) -> Claim { Claim(.note(text)) }

  package static func listed(on list: ListID, added: CalendarDate? = nil, note: String? = nil) -> Claim {
    Claim(.entry(EntryClaim(on: list, added: added, note: note)))
  }

  package static func seen(_ strength: Strength = .stated) -> Claim {
    Claim(.entry(EntryClaim(on: .builtIn(.seen))), strength)
  }

  package static func owned(_ copy: CopyClaim) -> Claim { Claim(.copy(copy)) }
}

extension Claim.Slot {
  package static let seen: Claim.Slot = .list(.builtIn(.seen))
}

extension Claim.Slot: TextCoded {
  package init?(_ text: String) {
    if let key = text.removingPrefix("viewing:") {
      self = .viewing(key)
    } else if let uid = text.removingPrefix("copy:") {
      self = .copy(uid.nonEmpty)
    } else if let list = ListID(text) {
      self = .list(list)
    } else if text == "rating" || text == "note" {
      self = text == "rating" ? .rating : .note
    } else {
      return nil
    }
  }

  package var description: String {
    switch self {
    case .list(let list): list.description
    case .rating: "rating"
    case .note: "note"
    case .viewing(let key): "viewing:" + key
    case .copy(let uid): "copy:" + (uid ?? "")
    }
  }

  package init(from decoder: any Decoder) throws { self = try Self.decoded(from: decoder) }
  package func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
