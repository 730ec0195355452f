/// A list's change, as one run of entries replaced by another. Finding it is linear, which a true diff is not.
package struct ListSplice: Codable, Equatable, Sendable {
  package let list: ListID
  let index: Int
  package let removed: [ListEntry]
  package let inserted: [ListEntry]
  let oldCover: MovieID?
  let newCover: MovieID?

  var reversed: ListSplice {
    ListSplice(list: list, index: index, removed: inserted, inserted: removed, oldCover: newCover, newCover: oldCover)
  }

  /// The films that join the list, leave it or change their note, but not those that only shift.
  var films: [MovieID] { Set(removed).symmetricDifference(inserted).map(\.movie).sorted() }

  /// Whether the list still has what the splice replaces.
  func fits(_ contents: ListContents) -> Bool {
    index <= contents.entries.count && contents.entries[index...].starts(with: removed) && contents.cover == oldCover
  }
}

extension ListSplice {
  /// Returns nil if nothing changed.
  init?(_ list: ListID, from old: ListContents?, to new: ListContents?) {
    let old = old ?? ListContents()
    let new = new ?? ListContents()
    guard old != new else { return nil }
    let before = old.entries
    let after = new.entries
    let shorter = min(before.count, after.count)
    var head = 0
    var tail = 0
    while head < shorter, before[head] == after[head] { head += 1 }
    while head + tail < shorter, before[before.count - 1 - tail] == after[after.count - 1 - tail] { tail += 1 }
    self.init(
      list: list, index: head, removed: Array(before[head..<before.count - tail]),
      inserted: Array(after[head..<after.count - tail]), oldCover: old.cover, newCover: new.cover)
  }
}

extension ListContents {
  mutating func apply(_ splice: ListSplice) {
    let start = min(splice.index, entries.count)
    entries.replaceSubrange(start..<min(start + splice.removed.count, entries.count), with: splice.inserted)
    cover = splice.newCover
  }
}
