extension Sequence {
  /// Keeps the first element for each key, in order.
  package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var met: Set<Key> = []
    return filter { met.insert(key($0)).inserted }
  }

  package func sorted<Key: Comparable>(on key: (Element) -> Key) -> [Element] {
    sorted { key($0) < key($1) }
  }

  /// The last element wins where two share a key.
  package func keyed<Key: Hashable>(by key: (Element) -> Key) -> [Key: Element] {
    Dictionary(map { (key($0), $0) }) { _, later in later }
  }
}

extension Sequence where Element: Hashable {
  package func uniqued() -> [Element] { uniqued { $0 } }
}

extension Collection {
  package subscript(safe index: Index) -> Element? { index >= startIndex && index < endIndex ? self[index] : nil }

  package var nonEmpty: Self? { isEmpty ? nil : self }
}

extension Comparable {
  package func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}

extension Sequence<UInt8> {
  /// FNV-1a, which unlike `Hasher` is the same in every run.
  @inlinable package var stableHash: UInt64 { reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 } }
}
