import MovieSwiftCore
import Platform

/// New values for some fields of one item. It is one line of a batch.
struct FieldChange: Equatable, Sendable {
  enum Origin: String, Codable, Sendable {
    /// The user made the change.
    case edit
    /// The library had the value when it joined, or imported it. Another library may have replaced it since.
    case copy
    /// The library made the change to mend a merge. Every library makes the same repair.
    case repair
  }

  /// In a checkpoint, the batch that made the change.
  struct Source: Equatable, Sendable {
    let batch: String
    let clock: Int
  }

  let item: ItemKey
  var set: Fields = [:]
  var cleared: [Field] = []
  var origin: Origin = .edit
  /// This is set if the change takes back an import or a scan, and so speaks only for the machine that made it.
  var withdrawal: Withdrawal?
  /// The digests of values that the item has had and lost.
  var past: [Int] = []
  var source: Source?

  var fields: [Field] { self.set.keys + cleared }
  var fieldCount: Int { self.set.count + cleared.count }
  var isEmpty: Bool { self.set.isEmpty && cleared.isEmpty }
}

extension FieldChange {
  /// Returns nil for a line that is not valid in this version of the format.
  init?(line text: String) { self.init(line: Array(text.utf8)[...]) }

  /// The line is split by hand, since `JSONDecoder` adds half a second to joining a folder of 20,000 films.
  init?(line bytes: ArraySlice<UInt8>) {
    var item: ItemKey?
    var set: Fields = [:]
    var cleared: [Field] = []
    var origin: Origin = .edit
    var withdrawal: Withdrawal?
    var past: [Int] = []
    var batch: String?
    var clock: Int?
    func required<Value>(_ value: Value?) throws -> Value {
      guard let value else { throw Batch.Fault.foreign }
      return value
    }
    do {
      try EncodedJSON(bytes).forEachField { name, value in
        switch name {
        case "item": item = try ItemKey(value.string())
        case "set":
          try value.forEachField { name, text in set[try required(Field(rawValue: name))] = try text.string() }
        case "clear": cleared = try value.decoded(as: [String].self).map { try required(Field(rawValue: $0)) }
        case "origin": origin = try required(Origin(rawValue: value.string()))
        case "withdraws": withdrawal = Withdrawal(try value.string())
        case "past": past = try value.decoded()
        case "batch": batch = try value.string()
        case "clock": clock = try value.decoded()
        default: break
        }
      }
    } catch {
      return nil
    }
    guard let item, item.isOfKnownKind, cleared.uniqued() == cleared, cleared.allSatisfy({ set[$0] == nil }) else {
      return nil
    }
    self.init(item: item, set: set, cleared: cleared, origin: origin, withdrawal: withdrawal, past: past)
    if let batch {
      guard Batch.name(claimedBy: batch) == batch, let clock, Batch.clocks.contains(clock) else { return nil }
      source = Source(batch: batch, clock: clock)
    }
  }

  var line: String {
    let values = Field.allCases.compactMap { field in set[field].map { value in (field.rawValue, value.json) } }
    var parts: [(name: String, value: JSON)] = [("item", item.description.json)]
    if !values.isEmpty { parts.append(("set", .fields(values))) }
    if !cleared.isEmpty { parts.append(("clear", cleared.map(\.rawValue).json)) }
    if origin != .edit { parts.append(("origin", origin.rawValue.json)) }
    if let withdrawal { parts.append(("withdraws", withdrawal.description.json)) }
    if !past.isEmpty { parts.append(("past", past.json)) }
    if let source { parts += [("batch", source.batch.json), ("clock", source.clock.json)] }
    return JSON.fields(parts).text
  }
}

extension ItemKey {
  /// The fields that removing the item clears. A viewing can bring a film's record back, which must then be blank.
  var fieldsOfRemoval: [Field] { if case .film = self { [.exists, .rating, .note] } else { [.exists] } }

  /// The fields that the user can empty while the item stays.
  var optionalFields: [Field] {
    switch self {
    case .film: [.rating, .note]
    case .viewing: [.date, .rating, .rewatch, .note, .tags, .company, .spoiler, .isPrivate]
    case .list: [.description, .query]
    case .entry: [.note]
    case .copy: [.format, .edition, .shelf, .barcode, .note, .loan]
    case .link, .row, .sourceRow, .importSource: []
    }
  }

  /// Whether changing these fields shows that the user wants the item, so that it outlives a concurrent removal.
  func isRevived(byChanging fields: [Field]) -> Bool {
    // A film's details may come from TMDB and not the user, and a rating or note keeps its record anyway.
    if case .film = self { return false }
    return fields.contains { field in field != .place && field != .caused }
  }
}
