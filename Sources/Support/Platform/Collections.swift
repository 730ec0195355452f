extension Sequence {
  /// Keeps the first element for each key, in order.
  @inlinable package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    let elements = Array(self)
    guard elements.count > 1 else { return elements }
    var met: Set<Key> = []
    return elements.filter { met.insert(key($0)).inserted }
  }

  /// Each key is worked out once, and elements with equal keys keep their order.
  @inlinable package func sorted<Key: Comparable>(on key: (Element) -> Key) -> [Element] {
    let elements = Array(self)
    guard elements.count > 1 else { return elements }
    let keys = elements.map(key)
    return sortedIndices(count: keys.count) { first, second in keys[first] < keys[second] }.map { elements[$0] }
  }

  /// The last element wins where two share a key.
  @inlinable package func keyed<Key: Hashable>(by key: (Element) -> Key) -> [Key: Element] {
    Dictionary(map { (key($0), $0) }) { _, later in later }
  }
}

extension Sequence where Element: Hashable {
  @inlinable package func uniqued() -> [Element] { uniqued { $0 } }
}

extension Collection {
  @inlinable package subscript(safe index: Index) -> Element? {
    index >= startIndex && index < endIndex ? self[index] : nil
  }

  /// In runs of `size`, of which the last may be shorter.
  @inlinable package func chunks(of size: Int) -> [SubSequence] {
    var chunks: [SubSequence] = []
    var rest = self[...]
    while !rest.isEmpty {
      chunks.append(rest.prefix(size))
      rest = rest.dropFirst(size)
    }
    return chunks
  }

  @inlinable package var nonEmpty: Self? { isEmpty ? nil : self }
}

extension RandomAccessCollection {
  /// The first index that passes the test, where all after it do too. It is found by halving.
  @inlinable package func partitionPoint(where passes: (Element) throws -> Bool) rethrows -> Index {
    var rest = self[...]
    while !rest.isEmpty {
      let middle = rest.index(rest.startIndex, offsetBy: rest.count / 2)
      rest = try passes(rest[middle]) ? rest[..<middle] : rest[middle...].dropFirst()
    }
    return rest.startIndex
  }
}

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

extension Sequence<UInt8> {
  /// FNV-1a, which unlike `Hasher` is the same in every run.
  @inlinable package var stableHash: UInt64 { reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 } }
}

/// The one sort behind `sorted(on:)`. A sort of its own for each caller takes a tenth of the optimizer's time.
@inline(never) @usableFromInline
package func sortedIndices(count: Int, by isBefore: (Int, Int) -> Bool) -> [Int] { (0..<count).sorted(by: isBefore) }
