import Platform

/// The values that several kinds of claim have, so that one merge serves all of them. Setting a value that the
/// claim's kind lacks does nothing.
extension Claim {
  /// A value in which the user and a source can disagree. The raw values are stored.
  package enum Field: String, CaseIterable, Sendable {
    case date, rating, text, tags, rewatch, company, spoiler
    case isPrivate = "private"
  }

  package enum FieldValue: Equatable, Sendable {
    case none
    case date(CalendarDate)
    case rating(Rating)
    case text(String)
    case tags([String])
    case yes
  }

  /// The fields that are merged. The day of a rating or of a listing only tells how new an export is.
  package var mergedFields: [Field] {
    switch value {
    case .viewing: Field.allCases
    case .rating: [.rating]
    case .note, .entry: [.text]
    case .copy: []
    }
  }

  package subscript(field: Field) -> FieldValue {
    switch field {
    case .date: date.map(FieldValue.date) ?? .none
    case .rating: rating.map(FieldValue.rating) ?? .none
    case .text: text.map(FieldValue.text) ?? .none
    case .tags: viewing?.tags.nonEmpty.map(FieldValue.tags) ?? .none
    case .rewatch: viewing?.isRewatch == true ? .yes : .none
    case .company: viewing?.company.nonEmpty.map(FieldValue.tags) ?? .none
    case .spoiler: viewing?.isSpoiler == true ? .yes : .none
    case .isPrivate: viewing?.isPrivate == true ? .yes : .none
    }
  }

  package mutating func take(_ field: Field, from other: Claim) {
    switch field {
    case .date: date = other.date
    case .rating: rating = other.rating
    case .text: text = other.text
    case .tags: changeViewing { $0.tags = other.viewing?.tags ?? [] }
    case .rewatch: changeViewing { $0.isRewatch = other.viewing?.isRewatch ?? false }
    case .company: changeViewing { $0.company = other.viewing?.company ?? [] }
    case .spoiler: changeViewing { $0.isSpoiler = other.viewing?.isSpoiler ?? false }
    case .isPrivate: changeViewing { $0.isPrivate = other.viewing?.isPrivate ?? false }
    }
  }

  /// The day of the viewing, of the rating, or of joining the list.
  package var date: CalendarDate? {
    get {
      switch value {
      case .viewing(let viewing): viewing.date
      case .rating(_, let day): day
      case .entry(let entry): entry.added
      case .note, .copy: nil
      }
    }
    set {
      if case .rating(let rating, _) = value { value = .rating(rating, givenOn: newValue) }
      changeViewing { $0.date = newValue }
      changeEntry { $0.added = newValue }
    }
  }

  package var rating: Rating? {
    get { if case .rating(let rating, _) = value { rating } else { viewing?.rating } }
    set {
      if case .rating(_, let day) = value { value = .rating(newValue, givenOn: day) }
      changeViewing { $0.rating = newValue }
    }
  }

  /// The viewing's review, the film's note, or the note on its place in the list.
  package var text: String? {
    get {
      switch value {
      case .viewing(let viewing): viewing.review
      case .note(let text): text
      case .entry(let entry): entry.note
      case .rating, .copy: nil
      }
    }
    set {
      if case .note = value { value = .note(newValue) }
      changeViewing { $0.review = newValue }
      changeEntry { $0.note = newValue }
    }
  }

  package mutating func changeViewing(_ change: (inout ViewingClaim) -> Void) {
    guard case .viewing(var viewing) = value else { return }
    change(&viewing)
    value = .viewing(viewing)
  }

  package mutating func changeEntry(_ change: (inout EntryClaim) -> Void) {
    guard case .entry(var entry) = value else { return }
    change(&entry)
    value = .entry(entry)
  }

  /// Whether the two agree in every field.
  package func saysTheSame(as other: Claim) -> Bool {
    Field.allCases.allSatisfy { field in self[field] == other[field] } && copy?.details == other.copy?.details
  }

  /// Takes the other's value for each field that has none.
  package mutating func fillGaps(from other: Claim) {
    for field in Field.allCases where self[field] == .none && other[field] != .none { take(field, from: other) }
  }

  /// The same claim with no value in any field.
  package var emptied: Claim {
    var claim = self
    for field in Field.allCases { claim.take(field, from: .noted(nil)) }
    return claim
  }
}
