import Platform

/// A disc, a file or a digital purchase of a film.
public struct Copy: Codable, Equatable, Sendable {
  package typealias ID = Int

  package struct Loan: Codable, Equatable, Sendable {
    package var borrower: String
    package var since: CalendarDate?
    package var due: CalendarDate?

    package init(to borrower: String, since: CalendarDate?, due: CalendarDate?) {
      self.borrower = borrower
      self.since = since
      self.due = due
    }

    /// A phrase such as "lent to Sam until 2027-01-05".
    package var words: String { "lent to \(borrower)" + (due.map { " until \($0)" } ?? "") }
  }

  /// All that the user can say of a copy.
  public struct Details: Codable, Equatable, Sendable {
    package var format: String?
    package var edition: String?
    package var place: String?
    package var barcode: String?
    package var note: String?
    package var loan: Loan?

    package init() {}
  }

  /// The copy's number on this machine.
  package let id: Int
  /// Its hidden id, by which other machines and exports know it.
  package let uid: String
  package var film: MovieID
  package var added: CalendarDate?
  package var details: Details

  package static let fileFormat: String = "file"

  package init(id: Int, uid: String, film: MovieID, added: CalendarDate?, details: Details) {
    self.id = id
    self.uid = uid
    self.film = film
    self.added = added
    self.details = details
  }

  /// The usual formats have one spelling each. Any other is kept as it was written.
  package static func format(named name: String) -> String? {
    switch Folding.key(name) {
    case "4k", "uhd", "4kuhd", "uhd4k", "ultrahd", "4kultrahd", "uhdbluray", "4kbluray", "ultrahdbluray", "4kuhdbluray":
      "4k"
    case "bluray", "bd", "bluraydisc": "blu-ray"
    case "dvd", "vhs", "digital", "file": Folding.key(name)
    default: name.trimmed.nonEmpty
    }
  }
}

extension Copy.Details {
  /// Returns these details, with each field that differs between `old` and `new` set to its new value.
  package func following(from old: Self, to new: Self) -> Self {
    var result = self
    func follow<Value: Equatable>(_ field: WritableKeyPath<Self, Value>) {
      if old[keyPath: field] != new[keyPath: field] { result[keyPath: field] = new[keyPath: field] }
    }
    for field in Self.textFields { follow(field) }
    follow(\.loan)
    return result
  }

  package static var textFields: [WritableKeyPath<Self, String?>] { [\.format, \.edition, \.place, \.barcode, \.note] }
}

extension String {
  /// Derives a hidden id that is the same on every machine.
  package init(hiddenIDFrom seed: String) {
    let digits = String(seed.utf8.stableHash, radix: 16)
    self = String(repeating: "0", count: 16 - digits.utf8.count) + digits
  }
}
