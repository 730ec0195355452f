import MovieSwiftCore
import Platform

/// The smallest thing that two machines can disagree about. The raw values are in the folder's files.
enum Field: String, CaseIterable, Sendable {
  /// Removing an item clears only this, so that an edit made meanwhile brings it back whole.
  case exists
  case title, year, imdb, rating, note
  case film, date, rewatch, tags
  /// The tags that a viewing has lost, so that one does not come back with another machine's new tag.
  case untagged
  case name, description, query, cover
  case added, place
  /// Of a copy. Its place is `shelf`, since an entry's is no text of the user's.
  case format, edition, shelf, barcode, loan
  /// All of an item that is not merged in parts.
  case value
  /// A digest of a list's entries, which tells a copy that has something of its own from a stale one.
  case holds

  /// The value of `exists` and `rewatch`.
  static let yes: String = "yes"

  var isProse: Bool { self == .note || self == .description }
}

/// An item's values. A field that has none is absent.
typealias Fields = [Field: String]

extension Fields {
  var exists: Bool { self[.exists] != nil }
}

/// New values for some fields of one item. It is one line of a batch.
struct FieldChange: Equatable, Sendable {
  enum Origin: String, Codable, Sendable {
    /// The user's own.
    case edit
    /// What a library had when it joined, or took from an import. Another library may have had the same, and moved on.
    case copy
    /// What a library did to make a merge whole. Every library does the same.
    case repair
  }

  let item: ItemKey
  var set: Fields = [:]
  var cleared: [Field] = []
  var origin: Origin = .edit

  var fields: [Field] { self.set.keys + cleared }
  var isEmpty: Bool { self.set.isEmpty && cleared.isEmpty }
}

extension FieldChange {
  private struct Line: Decodable {
    let item: String
    let set: [String: String]?
    let clear: [String]?
    let origin: Origin?
  }

  /// Nil for a line that this version of the format does not have.
  init?(line text: String) {
    guard let line = try? text.decodedJSON(as: Line.self), let item = ItemKey(line.item) else { return nil }
    self.init(item: item, origin: line.origin ?? .edit)
    for (name, value) in line.set ?? [:] {
      guard let field = Field(rawValue: name) else { return nil }
      set[field] = value
    }
    for name in line.clear ?? [] {
      guard let field = Field(rawValue: name), !fields.contains(field) else { return nil }
      cleared.append(field)
    }
  }

  var line: String {
    let values = Field.allCases.compactMap { field in set[field].map { value in (field.rawValue, value.json) } }
    var parts: [(name: String, value: JSON)] = [("item", item.description.json)]
    if !values.isEmpty { parts.append(("set", .fields(values))) }
    if !cleared.isEmpty { parts.append(("clear", cleared.map(\.rawValue).json)) }
    if origin != .edit { parts.append(("origin", origin.rawValue.json)) }
    return JSON.fields(parts).text
  }
}
