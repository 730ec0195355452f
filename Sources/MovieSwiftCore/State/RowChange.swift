/// One row of a dictionary, before and after. Nil is absent.
struct RowChange<Key: Hashable & Codable & Sendable, Value: Equatable & Codable & Sendable>: Codable, Equatable,
  Sendable
{
  let key: Key
  let before: Value?
  let after: Value?

  var reversed: RowChange { RowChange(key: key, before: after, after: before) }
}

extension Dictionary where Key: Codable & Sendable & Comparable, Value: Equatable & Codable & Sendable {
  func changes(to new: Self) -> [RowChange<Key, Value>] {
    guard self != new else { return [] }
    let changed = new.keys.filter { self[$0] != new[$0] } + keys.filter { new[$0] == nil }
    return changed.sorted().map { RowChange(key: $0, before: self[$0], after: new[$0]) }
  }
}
