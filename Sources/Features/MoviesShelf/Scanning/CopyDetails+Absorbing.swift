import MovieSwiftCore
import Platform

extension Copy.Details {
  /// Takes in each value of `other` that `scanned` does not have. One for a field that is taken goes into the note.
  mutating func absorb(_ other: Self, except scanned: Self) {
    var lines = [other.note].compactMap { $0 }
    let fields: KeyValuePairs<String, WritableKeyPath<Self, String?>> = [
      "format": \.format, "edition": \.edition, "place": \.place, "barcode": \.barcode,
    ]
    for (name, field) in fields {
      guard let value = other[keyPath: field], value != scanned[keyPath: field], value != self[keyPath: field] else {
        continue
      }
      if self[keyPath: field] == nil || self[keyPath: field] == scanned[keyPath: field] {
        self[keyPath: field] = value
      } else {
        lines.append("Another part's \(name): \(value)")
      }
    }
    if let theirs = other.loan, theirs != loan {
      if loan == nil { loan = theirs } else { lines.append("Another part is \(theirs.words)") }
    }
    // Another machine may have joined the same two copies already.
    let isNew = { [note] (line: String) in note.map { "\n\($0)\n".contains("\n\(line)\n") } != true }
    note = ([note].compactMap { $0 } + lines.filter(isNew)).joined(separator: "\n\n").nonEmpty
  }
}
